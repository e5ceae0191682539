// What a user might press next, judging by what their own tab shows.
import { newestSeen, viewAt } from "../../../src/engine/reading.ts";
import type { Order } from "../../../src/engine/request.ts";
import type { Chance } from "../chance.ts";
import { heistOrder, movesFor } from "./heist.ts";
import { DECEIVERS, OBSERVERS, SCENE, actorOf, tokenOf } from "./people.ts";
import type { Tab } from "./tab.ts";

export const OPEN_SITE = { kind: "site", command: { type: "open", scene: SCENE, name: "Laboratory" } };

/** Any other command may find nothing to do, and is then acknowledged without a step. */
export const ALWAYS_A_STEP =
  "start add addIfEven deplete reinforce approve move spend stay noise undo check benny keep observerBenny play announce".split(
    " ",
  );

const times = (count: number, command: object) => Array(count).fill(command);
const someone = ({ pick }: Chance) => ({ uuid: tokenOf(pick(OBSERVERS)), attentive: true });

const OPENINGS = {
  tally: () => ({}),
  bluff: (deceiver, chance) => ({
    bluffer: deceiver,
    style: "walkIn",
    crew: DECEIVERS.map(tokenOf).flatMap((uuid) => (uuid === deceiver ? [] : { uuid })),
    dice: chance.pick([0, 6, 6]),
    observers: [{ uuid: tokenOf("Porter") }, someone(chance)],
  }),
  disguise: (deceiver, { odds }, gm) => ({
    deceiver,
    model: { name: "Duke" },
    ...(gm && { offer: "always", blind: odds(0.3) }),
  }),
  cards: (who, chance) => ({
    who,
    use: chance.pick(["prowling", "haggling"]),
    others: [{ uuid: someone(chance).uuid }],
  }),
};

/** By kind: the commands for a running ruse. */
const COMMANDS = {
  tally: () => [{ type: "add" }, { type: "addIfEven" }],
  bluff: ({ observers, ...view }, chance) => [
    ...movesFor(view, chance),
    ...[{ type: "deplete", dice: 1 }, { type: "deplete", secret: true }, { type: "reinforce" }],
    ...[
      { type: "approve", request: "asked" },
      { type: "meet", observers: [someone(chance)] },
    ],
    ...times(4, { type: "unguard", observer: observers[0]?.id ?? "none" }),
    ...times(2, { type: "undo" }),
    ...times(2, { type: "end" }),
  ],
  disguise: ({ observers, check }, chance) =>
    check?.question
      ? [
          ...times(4, { type: "benny", question: check.question.id }),
          ...times(2, { type: "keep", question: check.question.id }),
          ...[{ type: "undo" }, { type: "undo" }, { type: "end" }, { type: "newScene" }],
        ]
      : [
          ...times(4, { type: "check", observers: [someone(chance)] }),
          { type: "observerBenny", observer: chance.pick(observers)?.id ?? "none" },
          ...[{ type: "reveal" }, { type: "undo" }, { type: "end" }],
        ],
  cards: ({ deceiver }, chance) => [
    ...times(3, { type: "play", card: chance.pick(deceiver.hand ?? []) }),
    ...[{ type: "meet", observers: [{ uuid: someone(chance).uuid }] }, { type: "undo" }, { type: "end" }],
  ],
  site: ({ underWay }, { pick }) => [
    ...times(2, { type: "beat" }),
    ...[{ type: "announce" }, { type: "silence", who: [actorOf(pick(OBSERVERS))] }],
    ...underWay.map(({ id }) => ({ type: pick(["deliver", "hold", "show"]), messages: [id] })),
  ],
};

export function openingFor(kind: string, chance: Chance, gm: boolean): Order {
  return { kind, command: { type: "start", ...OPENINGS[kind](tokenOf(chance.pick(DECEIVERS)), chance, gm) } };
}

/** `kinds` are those that this game starts. Most orders go to the newest ruses, so that those get far. */
export function orderFor({ ledgers, user }: Tab, kinds: readonly string[], chance: Chance): Order {
  const viewer = { ...user, stranger: "" };
  const known = [...ledgers.all, ...ledgers.unread.flatMap(({ id }) => ledgers.ofRuse(id) ?? [])].flatMap(
    (ledger) =>
      ledger.ruses.slice(-2).flatMap((ruse) => {
        const view = viewAt(ledger.kind, ledger.now, ruse, viewer);
        return view && (view.status === "running" || !ledger.kind.shared) ? { ledger, view } : [];
      }),
  );
  const inHouse =
    user.gm &&
    heistOrder(
      ledgers,
      known.map(({ view }) => view),
      chance,
    );
  if (inHouse) return inHouse;
  if (known.length === 0 || chance.odds(0.12)) return openingFor(chance.pick(kinds), chance, user.gm);
  const { ledger, view } = chance.pick(known);
  const seen = chance.odds(0.3) ? newestSeen(ledger, view.id, user)?.step.id : undefined;
  const commands =
    view.status === "running"
      ? COMMANDS[view.kind](view, chance)
      : ["archive", "archive", "shelve", "shelve", "shelve", "shelve", "undo"].map((type) => ({ type }));
  // A ruse that has only just begun is seldom ended or undone.
  const early = view.status === "running" && ledger.entries.length < 3 && chance.odds(0.7);
  const command = chance.pick(commands.filter(({ type }) => !early || !["undo", "end"].includes(type)));
  return { ruse: view.id, seen, command };
}
