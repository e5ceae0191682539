import { announce, some } from "../../../engine/announcements.ts";
import { diff } from "../../../engine/patch.ts";
import type { Announcement, Outcome } from "../../../engine/rulebook.ts";
import type { Audience } from "../../../engine/step.ts";
import { passesInattentive } from "../../../rules/disguise/check.ts";
import { countedTotal } from "../../../rules/disguise/traits.ts";
import { dieText } from "./commands.ts";
import { PLAIN_OUTFIT } from "./numbers.ts";
import { project } from "./projection.ts";
import {
  HALVES,
  outcomeFor,
  type AudienceState,
  type CommandResult,
  type DisguiseEvent,
  type Half,
  type Look,
  type Observer,
  type ShownCheck,
  type State,
  type Tries,
} from "./state.ts";
import { best } from "./throws.ts";

type Type = DisguiseEvent["type"];
type Values = Readonly<Record<string, string | number | boolean | undefined>>;

const ROLLING: readonly Type[] = [
  "checked",
  "scrutinised",
  "rerolled",
  "kept",
  "observerRerolled",
  "revealed",
];
/** What players hear of by its name, if it changes what they see. */
const NAMED: readonly Type[] = [...ROLLING, "donned", "changed", "newScene", "ended"];
const LOUD: readonly Type[] = ["donned", "checked", "scrutinised", "kept", "revealed"];

type Sides = Pick<Look, Half> | undefined;

/** How many tries were made before this step. A roll that was made afresh has none. */
const keptOf = (before: Tries | undefined, after: Tries | undefined): number =>
  before && diff(before[0], after?.[0]).length === 0 ? before.length : 0;

function thrownIn(before: Sides, after: Sides, id?: string): NonNullable<DisguiseEvent["thrown"]> {
  return HALVES.flatMap((half) => {
    const [from, to] = [keptOf(before?.[half], after?.[half]), after?.[half]?.length ?? 0];
    return to > from ? { id, half, from, to } : [];
  });
}

/** An event with what became of the deceiver's rolls, as far as both sides of the step show them. */
function withRolls(
  event: DisguiseEvent,
  before?: ShownCheck,
  after?: ShownCheck,
): Announcement<DisguiseEvent> {
  const loud = LOUD.includes(event.type);
  if (before?.question && (event.type === "newScene" || event.type === "ended")) {
    return {
      event: { ...event, refunded: (before[before.question.half]?.length ?? 1) - 1 || undefined },
      loud,
    };
  }
  if (!after || !ROLLING.includes(event.type)) return { event, loud };
  const { id, edition, question } = after;
  const old = before?.id === id ? before : undefined;
  const rolls = HALVES.flatMap((half) => {
    const tries = after[half];
    if (!tries || tries.length === keptOf(old?.[half], tries)) return [];
    const roll = best(tries, edition);
    return [{ half, total: countedTotal(roll, edition), criticalFailure: roll.criticalFailure }];
  });
  const decided = (!old || old.question?.half === "persuasion") && question?.half !== "persuasion";
  const drew = decided && !passesInattentive(best(after.persuasion, edition), edition);
  // A check that stops or goes on gets a new card. A reroll only brings its card up to date.
  return {
    event: {
      ...event,
      check: id,
      rolls,
      drew,
      thrown: some([...thrownIn(old, after), ...(event.thrown ?? [])]),
    },
    loud: loud || old?.question?.half !== question?.half,
  };
}

function changesIn(before: Values, after: Values): DisguiseEvent["changes"] {
  const fields = Object.keys({ ...after, ...before }).filter((field) => before[field] !== after[field]);
  return some(fields.map((field) => ({ field, value: after[field] })));
}

function outfitValues({ outfit, typed }: Pick<State, "outfit" | "typed">): Values {
  const { model, appliedBy, face, effects, onlyAName, wearsFace, ...plain } = outfit;
  return {
    model: model?.name,
    ...plain,
    appliedBy: appliedBy?.name,
    face: face?.name,
    effects: effects.join(", ") || undefined,
    ...typed,
  };
}

const SHEET = ["wildCard", "conviction", "penalty"] as const;
const TIES = ["attentive", "knowsModel", "knowsDeceiver", "level", "told"] as const;

function observerValues(observer: Observer | undefined): Values {
  if (!observer) return {};
  return {
    notice: dieText(observer.notice),
    effects: observer.effects.join(", ") || undefined,
    ...Object.fromEntries([...SHEET, ...TIES].map((field) => [field, observer[field]])),
  };
}

/** What the GMs are told besides the rolls. Where several observers were changed, it is what they share. */
function detailsOf(
  event: DisguiseEvent,
  before: State | undefined,
  after: State,
): Pick<DisguiseEvent, "changes" | "judged" | "thrown"> {
  const old = new Map(before?.observers.map((observer) => [observer.id, observer]));
  if (event.type === "donned" || event.type === "changed") {
    const changes = changesIn(
      { ...outfitValues(before ?? { outfit: PLAIN_OUTFIT, typed: {} }), offer: (before ?? after).offer },
      { ...outfitValues(after), offer: after.offer },
    );
    return { changes };
  }
  if (event.type === "edited" || event.type === "alarmed") {
    const changed = after.observers.filter(({ id }) => event.who?.includes(id));
    const all = changed.flatMap(
      (each) => changesIn(observerValues(old.get(each.id)), observerValues(each)) ?? [],
    );
    const unique = new Map(all.map((change) => [change.field, change]));
    const shared = [...unique.values()].filter(({ field, value }) =>
      changed.every((each) => observerValues(each)[field] === value),
    );
    return { changes: some(shared) };
  }
  const judged = after.observers.flatMap((observer) => {
    const { id, look } = observer;
    const band = look?.reaction && (look.outcome ? outcomeFor(observer) : look.reaction);
    return band && diff(old.get(id)?.look, look).length > 0 ? { id, band } : [];
  });
  const thrown = after.observers.flatMap(({ id, look }) => {
    const earlier = old.get(id)?.look;
    return thrownIn(earlier?.check === look?.check ? earlier : undefined, look, id);
  });
  return { judged: some(judged), thrown: some(thrown) };
}

/** Made from what the audience knows, so that what they lack cannot be told. Nobody sees an observer spend a Benny. */
function tellPlayers(
  type: Type,
  before: AudienceState | undefined,
  after: AudienceState,
): Announcement<DisguiseEvent> {
  if (!NAMED.includes(type)) return { event: { type: "adjusted" } };
  const old = new Map(before?.observers.map((seen) => [seen.id, seen.outcome ?? seen.reaction]));
  const judged = after.observers.flatMap(({ id, outcome, reaction }) => {
    const band = outcome ?? reaction;
    return band && band !== old.get(id) ? { id, band } : [];
  });
  const guise = ({ model, part = "" }: Partial<AudienceState> = {}): Values => ({ model, part });
  const details = {
    changes: changesIn(guise(before), guise(after)),
    judged: ROLLING.includes(type) ? some(judged) : undefined,
  };
  const { event, loud } = withRolls({ type, ...details }, before?.check, after.check);
  return { event: type === "observerRerolled" ? { ...event, type: "reacted" } : event, loud };
}

/** A new number or token only brings the players' screens up to date, and is nothing to tell. */
function worthTelling(state: State): Record<Audience, AudienceState> {
  const observers = state.observers.map((observer) => ({
    ...observer,
    seen: observer.seen && { ...observer.seen, token: undefined },
  }));
  return project({ ...state, observers }, new Map());
}

/** Words a step for the GMs, and for the players if there is anything for them to know. */
export function tell(
  before: State | undefined,
  { state, event }: CommandResult,
): Outcome<State, DisguiseEvent> {
  return {
    state,
    home: state.deceiver.actor,
    ...withRolls({ ...event, ...detailsOf(event, before, state) }, before?.check, state.check),
    announcements: announce(before && worthTelling(before), worthTelling(state), (known, now) =>
      tellPlayers(event.type, known, now),
    ),
  };
}
