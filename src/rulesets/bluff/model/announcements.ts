import { announce } from "../../../engine/announcements.ts";
import type { Announcement, Outcome } from "../../../engine/rulebook.ts";
import { isTargetPick } from "./observers.ts";
import { attemptKnown, knowledgeOf, project } from "./projection.ts";
import { withSightOf } from "./sight.ts";
import {
  hasPool,
  hasRooms,
  headcountOf,
  type Attempt,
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
  ...(["handed", "entered", "stayed", "escaping"] as const),
];
/** What players may hear of by its name, if it changes what they see. The rest reaches them as `adjusted`. */
const NAMED: readonly Type[] = [
  ...IN_VIEW,
  ...(["met", "eroded", "lingered", "dismissed", "limped", "joined", "left", "modified"] as const),
  ...(["workedOn", "posed", "answered", "moved", "spent", "stood", "assetGiven"] as const),
];
/** What is always worth a new card. */
const NEW_CARD: readonly Type[] = [
  ...(["opened", "proposed", "agreed", "handed", "limped", "gotOut", "depletedInSecret", "jumped"] as const),
  ...(["entered", "stayed", "escaping"] as const),
];
/** In rooms these are further lines on the round's card. */
const OWN_CARD: readonly Type[] = ["reinforced", "workedOn", "posed", "answered", "escalated", "faltered"];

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

/** In rooms a round is one card. Otherwise a skill roll is worth one, and so is anyone's change of mind. */
function needsCard({ type, changes, asks, check }: BluffEvent, state: Pick<State, "style">): boolean {
  if (NEW_CARD.includes(type)) return true;
  if (type === "looked") return false;
  return hasRooms(state)
    ? type === "ended"
    : OWN_CARD.includes(type) || (changes ?? asks ?? check) !== undefined;
}

/** Keeps what players are not told of an answer or a companion's roll, so that the reveal can tell it. */
function withholding(state: State, { type, by, who, answer, check }: BluffEvent): State {
  const isFact = type === "answered" || (type === "joined" && check !== undefined);
  if (!isFact || state.secrecy === "open") return state;
  return { ...state, withheld: [...(state.withheld ?? []), { type, by, who, answer, check }] };
}

/** Words a step for the GMs, and for the players if there is anything for them to know. */
export function tell(old: State | undefined, result: CommandResult): Outcome<State, BluffEvent> {
  const { state, event, automatic, stood = [] } = result;
  const before = old?.proposal && !state.proposal ? undefined : old;
  // The event tells its own part of the step. Failures stand before it, or after the last asset is spent.
  const own =
    event.type === "spent"
      ? { before, after: stood[0]?.before ?? state }
      : { before: stood.at(-1)?.after ?? before, after: state };
  const full = {
    ...event,
    ...(hasPool(state) ? movement(own.before, own.after) : { dice: undefined }),
    stood: some(
      stood.map((each) => ({ ...each.attempt, ...(hasPool(state) && movement(each.before, each.after)) })),
    ),
  };
  const known = (at: State): AudienceState => knowledgeOf(withSightOf(state, at));
  const announcements = announce(
    before && project(withSightOf(state, before)),
    project(state),
    (then, now) => {
      if (stood.length === 0) return tellPlayers(event, then, now);
      const lines = stood.flatMap((each) => {
        const attempt = attemptFor(each.attempt, now);
        return attempt ? { ...attempt, ...movement(known(each.before), known(each.after)) } : [];
      });
      return tellPlayers(event, own.before && known(own.before), known(own.after), some(lines));
    },
    { always: IN_VIEW.includes(event.type) },
  );
  return {
    state: withholding(state, event),
    home: state.bluffer.actor,
    event: full,
    loud: needsCard(full, state) || (event.type === "revealed" && hasRooms(state)),
    automatic,
    announcements: event.type === "looked" ? [] : announcements,
  };
}

/** Made from what the audience knows, so that a number which they lack cannot be told. */
function tellPlayers(
  event: BluffEvent,
  before: AudienceState | undefined,
  after: AudienceState,
  stood?: BluffEvent["stood"],
): Announcement<BluffEvent> {
  const moved = movement(before, after);
  const unnamed = { type: moved.asks && !after.pool ? "asked" : "adjusted" } as const;
  const told: BluffEvent =
    event.type === "depletedInSecret" && before?.secrecy === "open"
      ? { type: "veiled", asks: moved.asks }
      : { ...(namedFor(event, after) ?? unnamed), sum: event.sum && after.sum, stood, ...moved };
  // A reveal brings back brackets that have been "?", which is as much news as a change.
  return { event: told, loud: told.type === "revealed" || needsCard(told, after) };
}

const memberFor = (id: string | undefined, { bluffer, crew = [] }: AudienceState): string | undefined =>
  [bluffer, ...crew].find((member) => member.id === id)?.id;

/** Behind the screen the crew still learns how its moves go, but not how an answer or a blind opening went. */
function attemptFor(attempt: Attempt, after: AudienceState): Attempt | undefined {
  const isSecret =
    attempt.move === "opening"
      ? after.secrecy === "blind"
      : attempt.move === "answer" && after.secrecy !== "open";
  return isSecret || !memberFor(attempt.by, after)
    ? undefined
    : attemptKnown(attempt, after.pool !== undefined);
}

/** Undefined for a step that is about nothing that they know of. */
function namedFor(event: BluffEvent, after: AudienceState): BluffEvent | undefined {
  const { type, text, move, dice, gained, method, faces, answer, own, room, changed, refused, asset } = event;
  const inView = new Set(after.observers.map(({ id }) => id));
  const who = event.who?.filter((id) => inView.has(id));
  const by = memberFor(event.by, after);
  const [picks, lifted] = [event.picks, event.lifted].map((ids) =>
    some(ids?.filter((id) => !isTargetPick(id))),
  );
  const isSecret =
    !NAMED.includes(type) ||
    (who?.length === 0 && type !== "entered") ||
    (type === "modified" && !picks && !lifted) ||
    ((type === "joined" || type === "left" || type === "moved") && by === undefined);
  if (isSecret) return undefined;
  const numbers = after.pool
    ? { dice, gained, method, faces, answer, own, check: by === undefined ? undefined : event.check }
    : { dice: type === "reinforced" ? dice : undefined, own: type === "workedOn" ? own : undefined };
  return {
    ...{ type, text, move, who, by, picks, lifted, room, changed, refused, ...numbers },
    headcount: event.headcount !== undefined && after.pool ? headcountOf(after.observers) : undefined,
    attempt: event.attempt && attemptFor(event.attempt, after),
    asset: asset?.roll?.private ? { ...asset, roll: undefined } : asset,
    withheld: some(event.withheld?.filter((fact) => memberFor(fact.by, after))),
  };
}
