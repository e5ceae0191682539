// A small house with a plan: what is pressed in it, and what must be true of it afterwards.
import type { Ledger } from "../../../src/engine/ledger.ts";
import type { Ledgers } from "../../../src/engine/ledgers.ts";
import { isAbove } from "../../../src/rules/alarm/levels.ts";
import { sitesIn } from "../../../src/site/model/details.ts";
import { enterOrders, type Scenery } from "../../../src/site/model/heist.ts";
import { progressOf } from "../../../src/site/model/progress.ts";
import { UNBOUND } from "../../../src/site/plan/model/schema.ts";
import type { Chance } from "../chance.ts";
import { DECEIVERS, SCENE, tokenOf } from "./people.ts";
import type { Data } from "./server.ts";

const ROOMS = ["gate", "hall", "study"];
/** By door: the level that locks it. */
export const DOORS = { postern: "uneasy", portcullis: "alert" } as const;
export const SCENERY: Scenery = { find: () => undefined, standingIn: () => [] };

const plan = {
  brazen: "plan/1",
  name: "House",
  rooms: ROOMS.map((id) => ({ id, name: id, obstacles: [{ id: `${id}Lock`, name: "A lock", steps: 4 }] })),
  people: ROOMS.map((room) => ({
    id: `${room}Guard`,
    name: `Guard of the ${room}`,
    room,
    sharpness: "ordinary",
  })),
  doors: Object.keys(DOORS).map((id) => ({ id, name: id })),
  alarm: Object.fromEntries(Object.entries(DOORS).map(([door, level]) => [level, { lock: [door] }])),
};
const bindings = { ...UNBOUND, doors: Object.fromEntries(Object.keys(DOORS).map((door) => [door, [door]])) };

export const OPEN_HOUSE = {
  kind: "site",
  command: { type: "open", name: "House", scenes: [SCENE], plan: { plan, bindings }, planId: "house" },
};

const [speaker, ...companions] = DECEIVERS.map(tokenOf);
export const WALK_IN = {
  kind: "bluff",
  command: {
    ...{
      type: "start",
      style: "walkIn",
      bluffer: speaker,
      crew: companions.map((uuid) => ({ uuid, quiet: true })),
    },
    ...{ room: "gate", observers: [{ name: "Porter", int: 3 }], dice: 8, questions: false },
    assets: DECEIVERS.map((name) => ({ owner: tokenOf(name), name: "Forged papers" })),
  },
};

/** What a crew does in a room. */
export function movesFor({ deceiver, crew, failure, assets }, { pick }: Chance, obstacle?: string): object[] {
  const by = () => pick([deceiver, ...crew]).id;
  const spend = { type: "spend", asset: pick(assets)?.id ?? "none" };
  return [
    ...(failure ? [spend, spend, spend, { type: "letStand" }] : []),
    { type: "move", move: "reinforce", by: by(), skill: "7-" },
    ...(obstacle
      ? [1, 2, 3].map(() => ({ type: "move", move: "tackle", target: obstacle, by: by(), skill: "8-" }))
      : []),
    { type: "stay" },
  ];
}

/** Undefined where this tab shows no heist. */
export function heistOrder(ledgers: Ledgers, bluffs: readonly object[], chance: Chance) {
  const [id, site] = Object.entries(sitesIn(ledgers)).find(([, each]) => each.plan && !each.closed) ?? [];
  const view = bluffs.find((each) => each.id === site?.crew?.lead && each.status === "running");
  if (!view) return undefined;
  const ofSite = (command: object) => ({ ruse: id, command });
  const ofBluff = (command: object) => ({ ruse: view.id, command });
  const noises = site.log.filter(({ does, undone }) => does === "deed" && !undone);
  return chance.pick([
    ...movesFor(view, chance, `${site.room}Lock`).map(ofBluff),
    ...enterOrders(id, site, chance.pick(ROOMS), SCENERY),
    ofBluff({ type: "undo" }),
    ...[1, 2].map((amount) => ofSite({ type: "noise", amount })),
    ...noises.slice(-2).map((entry) => ofSite({ type: "takeBack", entry: entry.id })),
  ]);
}

/** Each door is locked just while the alarm has reached its level. `unheard` ones were written with no answer. */
export function* wrongDoors(ledgers: Ledgers, { doors }: Data, unheard: ReadonlySet<string>, count) {
  for (const site of Object.values(sitesIn(ledgers)).filter((each) => each.plan && !each.closed)) {
    for (const [door, level] of Object.entries(DOORS)) {
      const due = !isAbove(level, progressOf(site).reached);
      if (doors[door]) count(due ? "doorLocked" : "doorUnlocked");
      if ((doors[door]?.state === "locked") !== due && !unheard.has(door))
        yield `wrong door: the ${door} is ${doors[door]?.state}`;
    }
  }
}

/** Among the steps that stand, nobody moves twice in a round, and each asset is spent by one step. */
export function* doubledMoves({ now }: Ledger, count) {
  const events = [];
  for (let point = now; point; point = point.previous)
    events.push({ ...point.secret.event, ...{ round: point.state.round } });
  const moves = events
    .filter(({ type }) => type === "moved")
    .map(({ round, attempt }) => `${round} ${attempt.by}`);
  if (new Set(moves).size < moves.length) yield "moved twice";
  const spent = events.filter(({ type }) => type === "spent").length;
  if (spent !== (now.state.assets ?? []).filter((asset) => asset.spent).length)
    yield "an asset was spent twice";
  if (moves.length > 0) count("moved");
  if (spent > 0) count("assetSpent");
}
