// Random play for the test of true words. Each game gives the next request, by what the GM sees.
import { DEGREES } from "../../src/rules/heist/degree.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { disguiseKind } from "../../src/rulesets/disguise/model/kind.ts";
import { enterOrders, escapeOrder } from "../../src/site/model/heist.ts";
import { Table, player, type Seat } from "../engine/table.ts";
import { CardTable, HIDDEN, others, randomMove } from "../rulesets/cards/moves.ts";
import { die } from "../rulesets/disguise/table.ts";
import { siteTable } from "../site/table.ts";
import type { Chance } from "./chance.ts";

export interface Order {
  readonly ruse?: string;
  readonly kind?: string;
  readonly command: { readonly type: string; readonly [field: string]: unknown };
  readonly sender?: Seat;
}

export interface Game {
  readonly table: Table;
  readonly players: readonly Seat[];
  /** The id of the site that it is played on. */
  readonly site?: string;
  next(): Order;
}

const SHOWN = ["Guard", "Clerk", "Cook"];
const CREW = ["Hero", "Friend", "Third"];
const uuid = (name: string) => `Scene.here.Token.${name}`;

/** A crew of three with a hidden fourth, three people in view, and a hidden spy. */
export function people(table: Table, { between, pick }: Chance): void {
  const traits = { persuasion: die(8), stealth: die(6), wildCard: true, bennies: 3 };
  const skills = [
    { id: "wit", label: "Wit", value: 12, uses: ["lie", "persuade", "tools", "perceive", "sneak"] },
  ];
  for (const name of [...CREW, "Shadow"])
    table.person(
      name,
      { bluffRoll: between(11, 15), ...traits },
      { player: name !== "Shadow", hidden: name === "Shadow", skills },
    );
  for (const name of [...SHOWN, "Spy"]) {
    const sheet = { int: between(5, 18), perception: between(9, 14), notice: die(pick([4, 8, 12])) };
    table.person(name, sheet, { hidden: name === "Spy", named: name !== "Cook" });
  }
}

const newestOf = (table: Table, kind: string) =>
  table.ledgers.all.findLast((each) => each.kind.name === kind && each.now)?.id;

/** `more` are further commands, such as those that need a site. */
export function bluffOrder(
  table: Table,
  chance: Chance,
  opening: object = {},
  more: Order["command"][] = [],
): Order {
  const { pick, odds, between } = chance;
  const someone = () => ({ uuid: uuid(pick([...SHOWN, "Spy"])) });
  const ruse = newestOf(table, "bluff");
  const view = ruse && table.view(bluffKind, ruse);
  if (!view || (view.status !== "running" && odds(0.6))) {
    const crew = [
      { uuid: uuid("Friend"), quiet: odds(0.3) },
      ...(odds(0.3) ? [{ uuid: uuid("Shadow") }] : []),
    ];
    const style = pick(["walkIn", "walkIn", "longCon", "article", "standOff"]);
    const terms = {
      bluffer: uuid("Hero"),
      observers: [{ uuid: uuid("Guard") }, someone()],
      crew,
      style,
      claim: "Inspection",
    };
    const secrets = {
      blind: odds(0.2),
      dice: between(0, 5),
      assets: [{ owner: uuid("Hero"), name: "Pass", skill: "wit" }],
    };
    return { kind: "bluff", command: { type: "start", ...terms, ...secrets, ...opening } };
  }
  const [by, observer] = [pick([view.deceiver, ...view.crew]).id, pick(view.observers)?.id ?? "none"];
  const degree = odds(0.5) ? pick(DEGREES) : undefined;
  const urgent = [
    ...(view.question ? [{ type: "answer", answer: pick(["good", "bad", "roll"]) }] : []),
    ...(view.failure
      ? [
          {
            type: "spend",
            asset: pick(view.assets.filter(({ spent }) => !spent))?.id ?? "none",
            name: "Key",
          },
          { type: "letStand" },
        ]
      : []),
  ];
  const commands = [
    ...[
      { type: "move", move: "reinforce", by, degree },
      { type: "move", move: "workOn", by, degree, target: observer },
    ],
    ...[
      { type: "meet", observers: [someone()], join: odds(0.3) },
      { type: "stay" },
      { type: "reinforce" },
      { type: "rollFor", by },
    ],
    ...[
      { type: "deplete", dice: between(1, 3), secret: true },
      { type: "slip", dice: 1, by },
      { type: "workOn", observer, by },
    ],
    ...[
      { type: "join", uuid: uuid(pick(["Third", "Shadow"])), quiet: odds(0.3) },
      { type: "leave", by },
    ],
    ...[
      { type: "setTotal", total: between(5, 20) },
      { type: "setObserver", observer, int: between(5, 25) },
    ],
    ...[
      { type: "talk", speaker: pick(view.observers)?.id ?? "none", observer },
      { type: "pose", text: "Why?", by },
    ],
    ...[
      { type: "modify", picks: [pick(["demand.reasonable", "means.apparent"])] },
      { type: "giveAsset", by, name: "Map" },
    ],
    ...[{ type: "reveal" }, { type: pick(["standOff", "getOut", "limpOn", "end"]) }],
    ...more.map((command) => ({ by, degree, ...command })),
  ];
  return { ruse, command: pick(urgent.length > 0 && odds(0.7) ? urgent : commands) };
}

export function disguiseOrder(table: Table, { pick, odds }: Chance): Order {
  const ruse = newestOf(table, "disguise");
  const view = ruse && table.view(disguiseKind, ruse);
  if (!view || (view.status !== "running" && odds(0.6))) {
    const outfit = { model: { name: "Duke" }, part: "host", offer: pick(["always", "failure", "never"]) };
    return {
      kind: "disguise",
      command: { type: "start", deceiver: uuid("Hero"), blind: odds(0.2), ...outfit },
    };
  }
  const observer = pick(view.observers)?.id ?? "none";
  const observers = [0, 1].map(() => ({
    uuid: uuid(pick([...SHOWN, "Spy"])),
    attentive: odds(0.6),
    knowsModel: pick(["no", "close"]),
  }));
  const question = view.check?.question?.id;
  if (question && odds(0.8)) return { ruse, command: { type: pick(["benny", "keep", "keep"]), question } };
  const fooled = view.observers.find(({ secrets }) => secrets?.look?.outcome === "fooled")?.id;
  if (fooled && odds(0.3))
    return { ruse, command: { type: "observerBenny", observer: fooled, fromGM: true } };
  const command = pick([
    ...[0, 1, 2].map(() => ({ type: "check", observers, scrutiny: odds(0.5) })),
    ...[
      { type: "meet", observers },
      { type: "observerBenny", observer, fromGM: true },
      { type: "change", part: pick(["cook", "guest"]), noTools: odds(0.5) },
    ],
    ...[
      { type: pick(["clear", "dismiss", "reveal"]), observer },
      { type: "reveal" },
      { type: pick(["newScene", "newScene", "end"]) },
    ],
  ]);
  return { ruse, command };
}

const gameOf =
  (kind: typeof bluffKind, order: typeof bluffOrder) =>
  (chance: Chance): Game => {
    const table = new Table([kind], chance.between(0, 1e9));
    people(table, chance);
    return { table, players: [player("Hero"), player("Nobody")], next: () => order(table, chance) };
  };

export const bluffGame = gameOf(bluffKind, bluffOrder);
export const disguiseGame = gameOf(disguiseKind, disguiseOrder);

export function cardsGame(chance: Chance): Game {
  const table = new CardTable(chance.between(0, 1e9));
  function next(): Order {
    const view = chance.pick(
      table.views().filter(({ status, test }) => status === "running" && ["kept", "spot"].includes(test)),
    );
    if (view && chance.odds(0.35)) {
      const seat = chance.pick(view.observers)?.id ?? "none";
      const command = chance.pick([
        { type: "meet", observers: others(chance.pick(HIDDEN)) },
        { type: "reveal" },
        { type: "retest", seat },
        { type: "amend", modifier: chance.between(-3, 3) },
      ]);
      return { ruse: view.id, command };
    }
    const { request, sender } = randomMove(table, () => chance.next());
    return { ...request, sender };
  }
  return { table, players: [player("Wren"), player("Nobody")], next };
}

const PLAN = {
  brief: "Fetch the ledger.",
  rooms: [
    { id: "gate", name: "Gate", obstacles: [{ id: "lock", name: "Lock", steps: 2 }] },
    { id: "hall", name: "Hall", obstacles: [{ id: "wire", name: "Wire", steps: 1, secret: true }] },
    { id: "vault", name: "Vault", obstacles: [{ id: "safe", name: "Safe", steps: 2, prize: true }] },
  ],
  people: [
    { id: "porter", name: "Porter", room: "gate", contact: "radio", superior: "chief" },
    { id: "butler", name: "Butler", room: "hall", sharpness: "sharp", question: "Who sent you?" },
    { id: "lurker", name: "Lurker", room: "hall", hidden: true },
    { id: "chief", name: "Chief", sharpness: "sharp" },
  ],
  alarm: { alert: { announce: "Sirens", arrive: ["chief"] } },
};

/** A site, with a plan or without, under any of the three rule sets. */
export async function siteGame(chance: Chance): Promise<Game> {
  const { pick, odds, between } = chance;
  const lab = siteTable();
  const { table } = lab;
  table.random = () => chance.next();
  people(table, chance);
  for (const name of [...SHOWN, "Spy"])
    lab.dossiers.set(`Actor.${name}`, { group: pick(["Gate", "Hall"]), contact: pick(["radio", "runner"]) });
  const planned = odds(0.7);
  const site = await (planned ? lab.openPlan(PLAN, {}, ["here"]) : lab.open());
  const kind = pick(["bluff", "bluff", "bluff", "disguise", "cards"]);

  function ruseOrder(): Order {
    if (kind === "disguise") return disguiseOrder(table, chance);
    const moves = ["tackle", "tackle", "keepWatch", "headOff"].map((move) => ({ type: "move", move }));
    if (kind === "bluff")
      return bluffOrder(table, chance, { style: "walkIn", ...(planned && { room: "gate" }) }, moves);
    const ruse = lab.site().crew?.ruses.at(-1);
    if (ruse)
      return {
        ruse,
        command: pick([{ type: "play" }, { type: "meet", observers: [{ uuid: uuid(pick(SHOWN)) }] }]),
      };
    return {
      kind,
      command: {
        type: "start",
        who: uuid("Hero"),
        use: pick(["prowling", "disguise"]),
        others: [{ uuid: uuid("Guard") }],
      },
    };
  }

  function siteOrder(): Order {
    const { underWay, log, ending } = lab.site();
    const scenery = { find: (who: string) => table.people.get(who), standingIn: () => [] };
    const onward = () =>
      odds(0.15)
        ? escapeOrder(site, lab.site())
        : enterOrders(site, lab.site(), pick(PLAN.rooms).id, scenery)[0];
    const order = planned && !ending && odds(0.3) && onward();
    if (order) return order;
    const who = [pick(["Actor.Guard", "plan.porter", "plan.butler"])];
    const command = pick([
      ...[
        { type: "beat" },
        { type: "noise" },
        { type: "announce", text: pick(["", "Bells"]) },
        { type: "setHeat", heat: between(0, 7) },
      ],
      ...[
        { type: pick(["silence", "unsilence"]), who },
        { type: pick(["mark", "showObstacle"]), obstacle: pick(["lock", "wire", "safe"]) },
      ],
      ...underWay.flatMap(({ id }) => ["show", "deliver"].map((type) => ({ type, messages: [id] }))),
      ...log
        .filter(({ does }) => does !== "judged")
        .slice(-2)
        .map(({ id }) => ({ type: "takeBack", entry: id })),
    ]);
    return { ruse: site, command };
  }

  return {
    table,
    site,
    players: [player("Hero"), player("Nobody")],
    next: () => (odds(0.45) ? siteOrder() : ruseOrder()),
  };
}
