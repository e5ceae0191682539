import { announce } from "../../../engine/announcements.ts";
import type { Announcement, Outcome } from "../../../engine/rulebook.ts";
import { isTargetPick } from "./observers.ts";
import { project } from "./projection.ts";
import { withSightOf } from "./sight.ts";
import {
  hasPool,
  headcountOf,
  type AudienceState,
  type BluffEvent,
  type CommandResult,
  type State,
} from "./state.ts";

type Type = BluffEvent["type"];

/** What happens in plain view, so that players are told of it even while the numbers are not theirs to see. */
const IN_VIEW: readonly Type[] = [
  ...(["opened", "depleted", "slipped", "reinforced", "declined", "revealed", "ended"] as const),
  ...(["proposed", "agreed", "gotOut", "escalated", "held", "faltered"] as const),
];
/** What players may hear of by its name, if it changes what they see. The rest reaches them as `adjusted`. */
const NAMED: readonly Type[] = [
  ...IN_VIEW,
  ...(["met", "eroded", "lingered", "dismissed", "limped", "joined", "left", "modified"] as const),
  ...(["workedOn", "posed", "answered"] as const),
];
const LOUD: readonly Type[] = [
  ...(["opened", "reinforced", "proposed", "agreed", "limped", "workedOn", "gotOut"] as const),
  ...(["posed", "answered", "escalated", "faltered"] as const),
];
const LOUD_FOR_GM: readonly Type[] = [...LOUD, "depletedInSecret", "jumped"];

interface Judged extends Pick<State, "question"> {
  readonly pool?: { readonly total: number } | undefined;
  readonly observers: readonly Pick<AudienceState["observers"][number], "id" | "bracket">[];
}

type Movement = Pick<BluffEvent, "total" | "delta" | "changes" | "asks">;

const some = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);

/** How the total and the brackets moved, and who began to ask, as far as both sides of the step show it. */
function movement(before: Judged | undefined, after: Judged): Movement {
  const old = new Map(before?.observers.map(({ id, bracket }) => [id, bracket]));
  const changes = after.observers.flatMap(({ id, bracket: to }) => {
    const from = old.get(id);
    return from && to && from !== to ? [{ id, from, to }] : [];
  });
  return {
    total: after.pool?.total,
    delta: before?.pool && after.pool && after.pool.total - before.pool.total,
    changes: some(changes),
    asks: some(after.question?.askers.filter((id) => !before?.question?.askers.includes(id))),
  };
}

/** A skill roll is worth a card, whatever comes of it. */
const isNews = ({ changes, asks, check }: BluffEvent): boolean => (changes ?? asks ?? check) !== undefined;

/** Words a step for the GMs, and for the players if there is anything for them to know. */
export function tell(old: State | undefined, result: CommandResult): Outcome<State, BluffEvent> {
  const { state, event, automatic } = result;
  const before = old?.proposal && !state.proposal ? undefined : old;
  const full = hasPool(state) ? { ...event, ...movement(before, state) } : { ...event, dice: undefined };
  const announcements = announce(
    before && project(withSightOf(state, before)),
    project(state),
    (known, now) => tellPlayers(result, known, now),
    { always: IN_VIEW.includes(event.type) },
  );
  return {
    state,
    home: state.bluffer.actor,
    event: full,
    loud: LOUD_FOR_GM.includes(event.type) || isNews(full),
    automatic,
    announcements: event.type === "looked" ? [] : announcements,
  };
}

/** Made from what the audience knows, so that a number which they lack cannot be told. */
function tellPlayers(
  { event }: CommandResult,
  before: AudienceState | undefined,
  after: AudienceState,
): Announcement<BluffEvent> {
  const moved = movement(before, after);
  const sum = event.sum && after.sum;
  const told: BluffEvent =
    event.type === "depletedInSecret"
      ? { type: "veiled", asks: moved.asks }
      : { ...(namedFor(event, after) ?? { type: "adjusted" }), sum, ...moved };
  // A reveal brings back brackets that have been "?", which is as much news as a change.
  return { event: told, loud: LOUD.includes(told.type) || told.type === "revealed" || isNews(told) };
}

/** Undefined for a step that is about nothing that they know of. */
function namedFor(event: BluffEvent, after: AudienceState): BluffEvent | undefined {
  const { type, text, move, dice, gained, method, faces, answer } = event;
  const who = event.who?.filter((id) => after.observers.some((observer) => observer.id === id));
  const by = [after.bluffer, ...(after.crew ?? [])].find(({ id }) => id === event.by)?.id;
  const [picks, lifted] = [event.picks, event.lifted].map((ids) =>
    some(ids?.filter((id) => !isTargetPick(id))),
  );
  const isSecret =
    !NAMED.includes(type) ||
    who?.length === 0 ||
    (type === "modified" && !picks && !lifted) ||
    ((type === "joined" || type === "left") && by === undefined);
  if (isSecret) return undefined;
  const numbers = after.pool
    ? { dice, gained, method, faces, answer, check: by === undefined ? undefined : event.check }
    : { dice: type === "reinforced" ? dice : undefined };
  const headcount = type === "met" && after.pool ? headcountOf(after.observers) : undefined;
  return { type, text, move, who, by, picks, lifted, headcount, ...numbers };
}
