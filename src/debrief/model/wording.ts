import type { View } from "../../engine/kind.ts";
import { diff, isRecord } from "../../engine/patch.ts";
import type { Frame, Replay } from "./frames.ts";
import type { StoryStep } from "./story.ts";

/** Everyone in one ruse, by id. The withheld have no label. */
export type Labels = ReadonlyMap<string, string | undefined>;

export interface Wording {
  /** Undefined for bookkeeping, and where the words would need someone who is withheld. */
  readonly words: Pick<StoryStep, "name" | "sentences" | "about"> | undefined;
  /** It cannot be told without someone who is withheld. */
  readonly withheld: boolean;
  /** Some of its dice may have been thrown for someone who is withheld. */
  readonly trimmed: boolean;
}

const isList = (value: unknown): value is unknown[] => Array.isArray(value);

function idOf(item: unknown): unknown {
  return isRecord(item) ? item.id : item;
}

/** Plain data with the withheld taken out of every list, and the others under their labels. */
function scrubbed(data: object, labels: Labels): Record<string, unknown> {
  const isWithheld = (id: unknown): boolean =>
    typeof id === "string" && labels.has(id) && labels.get(id) === undefined;
  const namesWithheld = (item: unknown): boolean =>
    isWithheld(item) || (isRecord(item) && Object.values(item).some(isWithheld));
  const scrub = (value: unknown): unknown => {
    if (isList(value)) return value.filter((item) => !namesWithheld(item)).map(scrub);
    return isRecord(value) ? scrubbed(value, labels) : value;
  };
  const record = Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key, isWithheld(idOf(value)) ? undefined : scrub(value)]),
  );
  const label = typeof record.id === "string" && "label" in record ? labels.get(record.id) : undefined;
  return label === undefined ? record : { ...record, name: label, label };
}

/** A list that had only the withheld in it would not have been there at all. */
function scrubbedEvent(event: Record<string, unknown>, labels: Labels): Record<string, unknown> {
  const emptied = (key: string, value: unknown): boolean =>
    isList(value) && value.length === 0 && diff(event[key], value).length > 0;
  return Object.fromEntries(
    Object.entries(scrubbed(event, labels)).filter(([key, value]) => !emptied(key, value)),
  );
}

/** Someone who has left the ruse is in no view, so an event gives his label in place of his id. */
function leaverNamed(value: unknown, frame: Frame, before: Frame | undefined): string | undefined {
  if (typeof value !== "string" || !before || before.observers.length <= frame.observers.length)
    return undefined;
  return before.observers.find(
    ({ id, name }) =>
      value.replace(/ \d+$/, "") === name.replace(/ \d+$/, "") &&
      !frame.observers.some((each) => each.id === id),
  )?.id;
}

/** An event's own fields, and those of a record in it, such as a move. */
const valuesOf = (event: Record<string, unknown>): unknown[] =>
  Object.values(event).flatMap((value) => (isRecord(value) ? Object.values(value) : value));

/**
 * Puts a step into its rule set's words, as if the withheld had not been there. An event names the people whom
 * it is about by their ids. Without `numbers` it says only what players were told, since a total would show what
 * someone who is withheld has done to it.
 */
export function wordingOf(
  { kind, narrator }: Replay,
  frame: Frame,
  before: Frame | undefined,
  labels: Labels,
  numbers: boolean,
): Wording {
  const { event, told } = frame;
  if (!isRecord(event)) return { words: undefined, withheld: false, trimmed: false };
  const isPerson = (id: unknown): id is string => typeof id === "string" && labels.has(id);
  const isWithheld = (id: string): boolean => labels.get(id) === undefined;
  const name = narrator.stepName(event);
  const alike = isRecord(told) && narrator.stepName(told) === name ? told : undefined;

  // Where players were told a fact that is about nobody, such as which rolls were made, their version stands.
  const standing = Object.entries(alike ?? {}).filter(
    ([key]) => ![event[key]].flat().map(idOf).some(isPerson),
  );
  const trimmed = standing.some(([key, value]) => isList(value) && diff(event[key], value).length > 0);

  const leavers = Object.entries(event).flatMap(([key, value]) => {
    const id = leaverNamed(value, frame, before);
    return id === undefined ? [] : { key, id };
  });
  // Those of the crew who are shown do not count: "Ann works on Cy" is about Cy.
  const about = [...valuesOf(event).filter(isPerson), ...leavers.map(({ id }) => id)].filter(
    (id) => isWithheld(id) || !frame.deceivers.some((each) => each.id === id),
  );
  const missing = about.filter(isWithheld);
  const [there, crew] = [before?.observers ?? [], frame.deceivers].map(
    (people) => new Set(people.map(({ id }) => id)),
  );
  // A room is entered whether or not someone hides in it, and players were told of that without him.
  const toldWithout = alike && missing.every((id) => !valuesOf(alike).includes(id) && !crew?.has(id));
  const onlyThem = missing.length > 0 && missing.length === about.length && !toldWithout;
  // "Ann meets Bo and Cy" can lose Cy, and so can an alarm that reaches both. "Cy talks Bo round" cannot.
  const needed = missing.some((id) => crew?.has(id) || (!alike && !frame.automatic && there?.has(id)));
  if (before && (onlyThem || needed)) return { words: undefined, withheld: true, trimmed };

  const view: View = { ...frame.view, ...scrubbed(frame.view, labels) };
  const subtitle = before ? undefined : narrator.subtitle?.(view);
  // An opening adds up what each companion has done for it.
  if (!before && frame.deceivers.some(({ id }) => isWithheld(id)))
    return { words: { name, sentences: [], about: subtitle }, withheld: false, trimmed: true };

  const renamed = Object.fromEntries(leavers.map(({ key, id }) => [key, labels.get(id)]));
  const source = numbers ? { ...event, ...Object.fromEntries(standing), ...renamed } : alike;
  const safe = kind.event(scrubbedEvent(source ?? event, labels));
  const sentences = safe === undefined ? [] : (narrator.brief?.(safe, view) ?? narrator.describe(safe, view));
  const words = { name, sentences: source ? sentences : [], about: subtitle };
  return {
    words: sentences.length > 0 || !before ? words : undefined,
    withheld: safe === undefined,
    trimmed,
  };
}
