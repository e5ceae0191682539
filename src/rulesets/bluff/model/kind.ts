import { defineKind } from "../../../engine/kind.ts";
import { labelled, publicNumbers } from "../../../engine/numbering.ts";
import { displayPersonOf, type Viewer } from "../../../engine/people.ts";
import { judge, pointsLeft, resistance } from "../../../rules/bluff/brackets.ts";
import { EventSchema } from "./events.ts";
import {
  AudienceStateSchema,
  StateSchema,
  hasPool,
  hasRooms,
  ownPoints,
  statusOf,
  wasWorkedOn,
  type AudienceState,
  type Companion,
  type Observer,
  type State,
} from "./state.ts";
import type { BluffCompanion, BluffObserver, BluffView } from "./view.ts";

export type * from "./view.ts";

function crewViews(companions: readonly BluffCompanion[]): Pick<BluffView, "crew" | "formerCrew"> {
  const all = labelled(companions);
  return { crew: all.filter(({ left }) => !left), formerCrew: all.filter(({ left }) => left) };
}

type Rooms = "moved" | "assets" | "failures";

function roomViews(
  known: Pick<AudienceState | State, Rooms | "style" | "crew">,
): Pick<BluffView, Rooms | "failure"> {
  const { moved = [], assets = [], failures = [], crew } = known;
  return {
    moved: hasRooms(known) ? moved : undefined,
    assets: assets
      .filter(({ owner, spent }) => spent || !crew?.some(({ id, left }) => left && id === owner))
      .map(({ id, owner, name, skill, spent }) => ({ id, owner, name, skill, spent })),
    failures,
    failure: failures.at(-1),
  };
}

function gmCompanion({ skill, mode, luck, source, ...companion }: Companion, viewer: Viewer): BluffCompanion {
  const { actor, quiet, check, left, player } = companion;
  return {
    ...displayPersonOf(companion, viewer),
    actor,
    quiet,
    check,
    left,
    secrets: { skill, mode, luck, source, player },
  };
}

/** A jump is kept in full, so that it can be waived. It cannot cost more than the pool has. */
function jumpCost({ jump, pool, lingering }: State): State["jump"] {
  if (!jump) return undefined;
  const points = Math.min(jump.points, pool.total);
  const turns = lingering === "dice" ? Math.ceil(pool.held / 2) : pool.total - points;
  return { points, turns: Math.min(jump.turns, turns) };
}

function gmView(state: State, id: string, viewer: Viewer): BluffView {
  const { bluffer, claim, secrecy, check, picks, answered } = state;
  const { identity, threat, rollSource, custom, pace, method, erosion, lingering, company } = state;
  const { rolledFor, style = "article", d20, sum, question, questions, limped, used, face, proposal } = state;
  const pool = hasPool(state) ? state.pool : undefined;
  return {
    id,
    kind: "bluff",
    gm: true,
    status: statusOf(state),
    secrecy,
    actor: bluffer.actor,
    mine: false,
    deceiver: displayPersonOf(bluffer, viewer),
    claim,
    check,
    picks,
    total: pool?.total,
    pool,
    answered,
    rolledFor,
    style,
    d20: d20 && true,
    sum,
    question,
    limped,
    used,
    face,
    proposal: proposal && { agreed: proposal.agreed },
    room: state.room,
    headedOff: state.headedOff,
    escaping: state.escaping,
    ...roomViews(state),
    ...crewViews((state.crew ?? []).map((companion) => gmCompanion(companion, viewer))),
    observers: labelled(
      state.observers.map((observer) => gmObserver(observer, state.pool.total, viewer)),
      publicNumbers(state.observers),
    ),
    secrets: {
      identity,
      threat,
      rollSource,
      custom,
      pace,
      method,
      erosion,
      lingering,
      company,
      jump: jumpCost(state),
      questions,
      d20,
      face,
      proposal,
      player: bluffer.player,
    },
  };
}

function gmObserver(observer: Observer, poolTotal: number, viewer: Viewer): BluffObserver {
  const { id, name, named, img, token, hidden, count, bracket, extra, unseen, behind, ...numbers } = observer;
  const standing = { poolTotal, own: ownPoints(observer), threshold: observer.threshold };
  const { total, margin } = judge(standing);
  const secrets = {
    ...numbers,
    points: standing.own,
    total,
    margin,
    left: bracket === "exposed" ? 0 : pointsLeft(standing),
    resistance: resistance({ int: observer.int, bracket: bracket ?? "exposed" }),
  };
  return {
    ...displayPersonOf(observer, viewer),
    count,
    bracket,
    extra,
    unseen,
    present: !behind,
    workedOn: wasWorkedOn(observer),
    secrets,
  };
}

function playerView(
  [audienceState]: readonly AudienceState[],
  id: string,
  viewer: Viewer,
): BluffView | undefined {
  if (!audienceState) return undefined;
  const { bluffer, observers, crew = [], style = "article", ...known } = audienceState;
  const members = [known, ...crew.filter(({ left }) => !left)];
  return {
    id,
    kind: "bluff",
    gm: false,
    ...known,
    style,
    ...roomViews(audienceState),
    total: audienceState.pool?.total,
    mine: members.some(({ actor }) => actor !== undefined && viewer.owns(actor)),
    ...crewViews(crew.map((companion) => ({ ...companion, ...displayPersonOf(companion, viewer) }))),
    deceiver: displayPersonOf(bluffer, viewer),
    observers: labelled(
      observers.map(({ number, behind, ...observer }) => ({
        ...observer,
        present: !behind,
        ...displayPersonOf(observer, viewer),
      })),
      new Map(observers.map(({ id, number }) => [id, number])),
    ),
  };
}

export const bluffKind = defineKind({
  name: "bluff",
  state: StateSchema,
  audienceState: AudienceStateSchema,
  event: EventSchema,
  gmView,
  playerView,
  rulebook: async () => (await import("./rulebook.ts")).rulebook,
});
