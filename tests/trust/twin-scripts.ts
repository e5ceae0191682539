// For each kind of ruse: what both twins do in the open, and what each does in secret.
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { cardsKind } from "../../src/rulesets/cards/model/kind.ts";
import { disguiseKind } from "../../src/rulesets/disguise/model/kind.ts";
import type { Kind } from "../../src/engine/kind.ts";
import { EMPTY_SHEET } from "../../src/rules/sheet.ts";
import { Table, player, type Seat } from "../engine/table.ts";
import { die } from "../rulesets/disguise/table.ts";
import { Chance } from "./chance.ts";
import { Twin, type Script } from "./twin-games.ts";

export const [HERO, FRIEND] = [player("Hero"), player("Friend")];
export const SHOWN = ["Guard", "Clerk", "Stranger", "Cook"];
export const at = (name: string) => ({ uuid: `Scene.here.Token.${name}` });

/** The same people in both games, with other numbers and true names. Only one game has a token `Lurker`. */
export async function seatTwins(
  kind: Kind,
  seed: number,
  watcher: Seat,
  judgedOpenly: boolean,
  others: Kind[] = [],
) {
  const book = await kind.rulebook();
  const twin = (side: number) => {
    const secrets = new Chance(3 * seed + side);
    const table = new Table([{ ...kind, rulebook: async () => book }, ...others]);
    table.options.playersRoll = true;
    const own = { ...EMPTY_SHEET, bluffRoll: 15, int: 10, wildCard: true, bennies: 3 };
    const traits = { persuasion: die(8), stealth: die(8), notice: die(6) };
    for (const name of ["Hero", "Friend"]) table.person(name, { ...own, ...traits }, { player: true });
    for (const name of [...SHOWN, "Spy", "Thief", ...(side === 1 ? ["Lurker"] : [])]) {
      // Players learn how someone in view reacts, so the numbers that decide it must then be alike.
      const fate = judgedOpenly && SHOWN.includes(name) ? new Chance(seed + name.length) : secrets;
      const numbers = { int: fate.between(3, 20), perception: fate.between(9, 15) };
      const looks = name === "Stranger" ? { name: secrets.id(), named: false } : {};
      const sheet = { ...own, ...traits, ...numbers, notice: die(fate.pick([4, 8, 12])) };
      table.person(name, sheet, { hidden: !SHOWN.includes(name), ...looks });
    }
    return new Twin(table, watcher, secrets);
  };
  return { twins: [twin(1), twin(2)] as const, open: new Chance(3 * seed) };
}

const depth = ({ table }: Twin) => table.ledgers.all.reduce((sum, { entries }) => sum + entries.length, 0);

/** Each twin takes its own few secret steps, and undoes some. */
export async function inSecret(twin: Twin, requests: () => { ruse?: string; [key: string]: unknown }[]) {
  while (twin.secrets.odds(0.45)) {
    const [before, request] = [depth(twin), twin.secrets.pick(requests())];
    const ruse = await twin.ask(request);
    if (depth(twin) > before && twin.secrets.odds(0.3)) await twin.ask({ ruse, command: { type: "undo" } });
  }
}

/** A player tries each ruse that the flags name, and a token that may be there unseen. Refusals must be alike. */
async function pry(twin: Twin, known: string[], start: object) {
  const unknown = twin.table.ledgers.all.flatMap(({ ruses }) => ruses).find((ruse) => !known.includes(ruse));
  for (const type of ["end", "nonsense"])
    await twin.ask({ ruse: unknown ?? "none", command: { type } }, twin.player);
  await twin.ask({ ...start }, twin.player);
}

export const bluffTwins =
  (kind: Kind = bluffKind): Script =>
  async (seed) => {
    const blind = seed % 4 === 0;
    const { twins, open } = await seatTwins(kind, seed, seed % 3 === 0 ? FRIEND : HERO, !blind);
    const start = (bluffer: string, names: string[], rest = {}) => ({
      kind: "bluff",
      command: { type: "start", bluffer: at(bluffer).uuid, observers: names.map(at), ...rest },
    });
    const ruses = new Map<Twin, string>();
    for (const twin of twins) {
      const names = ["Guard", ...(twin.secrets.odds(0.5) ? ["Thief"] : []), "Stranger"];
      const request = start("Hero", names, { dice: 6, blind, identity: twin.secrets.id() });
      ruses.set(twin, (await twin.ask(request, undefined, blind ? undefined : seed)) ?? "");
    }
    let veiled = blind;
    const round = async () => {
      const command = open.pick<{ type: string; [key: string]: unknown }>([
        { type: "deplete", dice: 1, method: open.pick(["rolled", "lowest", "highest"]) },
        ...[{ type: "deplete", dice: 1, secret: true }, { type: "slip", dice: 1 }, { type: "reinforce" }],
        { type: "meet", observers: [at(open.pick(SHOWN))] },
        ...(open.odds(0.3) ? [{ type: "end" }] : []),
      ]);
      const [dice, takenBack] = [open.between(0, 1e9), open.odds(0.2)];
      const hidden = veiled || command.secret === true;
      for (const twin of twins) {
        const ruse = ruses.get(twin) ?? "";
        const before = depth(twin);
        await twin.ask({ ruse, command }, undefined, hidden ? undefined : dice);
        if (takenBack && depth(twin) > before) await twin.ask({ ruse, command: { type: "undo" } });
      }
      veiled = twins[0].table.view(bluffKind, ruses.get(twins[0]) ?? "").secrecy !== "open";
      for (const twin of twins) {
        const [ruse, { between, pick }] = [ruses.get(twin) ?? "", twin.secrets];
        const { observers } = twin.table.view(bluffKind, ruse);
        const unseen = observers.filter((observer) => veiled || observer.hidden).map(({ id }) => id);
        const commands = [
          { type: "meet", observers: [at("Spy")] },
          { type: "setObserver", observer: pick(unseen) ?? "none", int: between(1, 30) },
          ...(veiled
            ? [
                { type: "deplete", dice: 1, secret: true },
                { type: "setTotal", total: between(0, 60) },
              ]
            : []),
        ];
        await inSecret(twin, () => [
          start("Cook", ["Hero"]),
          ...commands.map((command) => ({ ruse, command })),
        ]);
        await pry(twin, [ruse], start(twin.player === HERO ? "Hero" : "Friend", ["Lurker"]));
      }
    };
    return { twins, round };
  };

export const disguiseTwins =
  (kind: Kind = disguiseKind): Script =>
  async (seed) => {
    const blind = seed % 4 === 0;
    const { twins, open } = await seatTwins(kind, seed, seed % 3 === 0 ? FRIEND : HERO, !blind);
    const start = (who: string, rest = {}) => ({
      kind: "disguise",
      command: { type: "start", deceiver: at(who).uuid, model: { name: "Duke" }, ...rest },
    });
    const ruses = new Map<Twin, string>();
    for (const twin of twins) ruses.set(twin, (await twin.ask(start("Hero", { blind }))) ?? "");
    const round = async () => {
      const type = open.pick(["check", "check", "meet", "keep", "keep", "benny", "newScene"]);
      const [name, dice, byPlayer] = [open.pick(SHOWN), open.between(0, 1e9), open.odds(0.5)];
      for (const twin of twins) {
        const ruse = ruses.get(twin) ?? "";
        const question = twin.table.view(disguiseKind, ruse).check?.question?.id ?? "none";
        const command = { type, question, observers: [{ ...at(name), attentive: true }] };
        await twin.ask(
          { ruse, command },
          byPlayer && ["keep", "benny"].includes(type) ? HERO : undefined,
          dice,
        );
        await inSecret(twin, () => [
          start("Cook", { blind: true }),
          { ruse, command: { type: "check", observers: [{ ...at("Spy"), attentive: true }] } },
          { ruse, command: { type: "meet", observers: [at(twin.secrets.pick(["Spy", "Thief"]))] } },
        ]);
        await pry(twin, [ruse], start("Lurker"));
      }
    };
    return { twins, round };
  };

export const cardsTwins =
  (kind: Kind = cardsKind): Script =>
  async (seed) => {
    const { twins, open } = await seatTwins(kind, seed, HERO, true);
    const order = (type: string, who: string, rest = {}) => ({
      kind: "cards",
      command: { type, who: at(who).uuid, ...rest },
    });
    const ruses = new Map<Twin, string[]>(twins.map((twin) => [twin, []]));
    for (const twin of twins) {
      await twin.ask(order("deal", "Hero"), undefined, seed);
      await twin.ask(order("deal", "Friend"));
    }
    const round = async () => {
      const use = open.pick(["balance", "prowling", "camouflage", "fastTalk", "haggling", "hunting"]);
      const others = ["balance", "hunting"].includes(use) ? [] : [at(open.pick(SHOWN))];
      const [plays, card, dice] = [open.odds(0.6), open.between(0, 9), open.between(0, 1e9)];
      for (const twin of twins) {
        const mine = ruses.get(twin) ?? [];
        const ruse = mine.at(-1);
        const hand =
          ruse === undefined ? undefined : twin.table.read(cardsKind, ruse, HERO)?.view.deceiver.hand;
        if (plays && hand)
          await twin.ask({ ruse, command: { type: "play", card: hand[card % hand.length] } }, HERO, dice);
        else mine.push((await twin.ask(order("start", "Hero", { use, others }), HERO, dice)) ?? "none");
        await inSecret(twin, () => [
          order("edit", "Friend", { reshuffle: true }),
          order("edit", "Thief", { ratings: { stealth: twin.secrets.between(0, 4) } }),
          order("start", "Spy", { use: "prowling", others: [at("Thief")] }),
          order("edit", "Guard", { ratings: { lore: twin.secrets.between(0, 4) } }),
        ]);
        await pry(twin, mine, order("start", "Hero", { use: "haggling", others: [at("Lurker")] }));
      }
    };
    return { twins, round };
  };
