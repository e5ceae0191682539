// Twin games of a whole heist: crews, pointed questions, observers out of sight, and a site.
import type { Kind } from "../../src/engine/kind.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { sitesIn } from "../../src/site/model/details.ts";
import { siteKind } from "../../src/site/model/kind.ts";
import { settle } from "../../src/site/model/settle.ts";
import type { Script, Twin } from "./twin-games.ts";
import { FRIEND, HERO, SHOWN, at, inSecret, seatTwins } from "./twin-scripts.ts";

const ruses = new WeakMap<Twin, string>();
const viewOf = (twin: Twin) => twin.table.view(bluffKind, ruses.get(twin));
const idOf = (twin: Twin, name: string) =>
  viewOf(twin).observers.find(({ token }) => token === at(name).uuid)?.id ?? "none";
const about = (twin: Twin, command: object) => ({ ruse: ruses.get(twin), command });

/** With a `seed`, the dice are the same in both games. */
async function startCrew(twin: Twin, names: string[], terms: object, seed?: number) {
  const crew = { bluffer: at("Hero").uuid, crew: [at("Friend")], style: "walkIn", observers: names.map(at) };
  ruses.set(
    twin,
    await twin.ask({ kind: "bluff", command: { type: "start", ...crew, ...terms } }, undefined, seed),
  );
}

/** The same command in both games, which is sometimes taken back. */
async function inTheOpen(
  twins: readonly Twin[],
  commandFor: (twin: Twin) => object,
  takenBack: boolean,
  seed?: number,
) {
  for (const twin of twins) {
    const ledger = twin.table.ledgers.ofRuse(ruses.get(twin));
    const before = ledger.entries.length;
    await twin.ask(about(twin, commandFor(twin)), undefined, seed);
    if (takenBack && ledger.entries.length > before) await twin.ask(about(twin, { type: "undo" }));
  }
}

/** A blind roll: the games differ in who has failed, who doubts, and who has a question that was never put. */
export const crewTwins =
  (kind: Kind = bluffKind): Script =>
  async (seed) => {
    const { twins, open } = await seatTwins(kind, seed, seed % 2 === 0 ? FRIEND : HERO, false);
    for (const twin of twins) await startCrew(twin, ["Guard", "Stranger"], { blind: true });
    const round = async () => {
      const name = open.pick(SHOWN);
      const command = open.pick([
        (twin) => ({ type: "workOn", observer: idOf(twin, "Guard") }),
        (twin) => ({ type: "slip", dice: 1, by: viewOf(twin).crew[0]?.id }),
        (twin) => ({ type: "leave", by: viewOf(twin).crew[0]?.id ?? "none" }),
        () => ({ type: "join", ...at("Friend") }),
        () => ({ type: "meet", observers: [at(name)] }),
        () => ({ type: "reinforce" }),
      ]);
      await inTheOpen(twins, command, open.odds(0.2));
      for (const twin of twins) {
        const { pick, between } = twin.secrets;
        await inSecret(twin, () => [
          about(twin, { type: "setTotal", total: between(0, 40) }),
          about(twin, { type: "setObserver", observer: idOf(twin, pick(SHOWN)), int: between(1, 30) }),
          about(twin, { type: "meet", observers: [at("Spy")] }),
        ]);
      }
    };
    return { twins, round };
  };

/** Under a veil the table hears the question. One game's answer is good, and the other's is bad. */
export const questionTwins =
  (kind: Kind = bluffKind): Script =>
  async (seed) => {
    const { twins, open } = await seatTwins(kind, seed, seed % 2 === 0 ? FRIEND : HERO, true);
    for (const [index, twin] of twins.entries()) {
      await startCrew(twin, ["Guard"], { roll: 18, dice: 6 }, seed);
      await twin.ask(about(twin, { type: "deplete", dice: 1, secret: true }), undefined, seed);
      if (viewOf(twin).status !== "running") continue;
      await twin.ask(about(twin, { type: "setObserver", observer: idOf(twin, "Guard"), threshold: 99 }));
      await twin.ask(about(twin, { type: "setTotal", total: 20 }));
      if (!viewOf(twin).question) throw new Error("Nobody has asked a question");
      await twin.ask(about(twin, { type: "answer", answer: ["good", "bad"][index] }));
    }
    const round = async () => {
      const type = open.pick(["slip", "reinforce", "deplete"]);
      await inTheOpen(twins, () => ({ type, dice: 1 }), open.odds(0.2));
      for (const twin of twins) {
        await inSecret(twin, () => [about(twin, { type: "setTotal", total: twin.secrets.between(5, 40) })]);
      }
    };
    return { twins, round };
  };

const UNSEEN = ["Clerk", "Cook"];

/** The pool is in the open, and the crew cannot see two of those who hear them. */
export const unseenTwins =
  (kind: Kind = bluffKind): Script =>
  async (seed) => {
    const { twins, open } = await seatTwins(kind, seed, seed % 2 === 0 ? FRIEND : HERO, true);
    for (const twin of twins) {
      const { table, secrets } = twin;
      table.sees = (...tokens) => !UNSEEN.some((name) => tokens.includes(at(name).uuid));
      for (const name of UNSEEN) table.person(name, { int: secrets.between(3, 40), perception: 9 });
      await startCrew(twin, ["Guard", "Clerk"], { roll: 18, dice: 4, questions: false }, seed);
    }
    const round = async () => {
      const name = open.pick(SHOWN);
      const command = open.pick([
        ...["slip", "reinforce", "deplete"].map((type) => () => ({ type, dice: 1 })),
        () => ({ type: "meet", observers: [at(name)] }),
        (twin) => ({ type: "workOn", observer: idOf(twin, "Guard") }),
      ]);
      await inTheOpen(twins, command, open.odds(0.2), open.between(0, 1e9));
      for (const twin of twins) {
        const { pick, between } = twin.secrets;
        await inSecret(twin, () => [
          about(twin, { type: "setObserver", observer: idOf(twin, pick(UNSEEN)), int: between(1, 40) }),
        ]);
      }
    };
    return { twins, round };
  };

const OPEN_SITE = { kind: "site", command: { type: "open", scene: "here", name: "Laboratory" } };
const siteOf = ({ table }: Twin) => Object.entries(sitesIn(table.ledgers))[0] ?? [];

/** The games differ in whether there is a site at all, in its chain of command, and in all that passes on it. */
export const siteTwins =
  (kind: Kind = siteKind): Script =>
  async (seed) => {
    const { twins, open } = await seatTwins(kind, seed, HERO, false, [bluffKind]);
    for (const twin of twins) {
      const { table, secrets } = twin;
      const dossier = () => ({
        group: secrets.pick(["Gate", "Hall"]),
        contact: secrets.pick(["radio", "runner"]),
      });
      const dossiers = new Map(
        SHOWN.map((name) => [`Actor.${name}`, { ...dossier(), superior: "Actor.Spy" }]),
      );
      const lookUp = (who: string) => {
        const { name, named, token, actor, hidden, player } = table.people.get(who);
        return {
          name,
          named,
          token,
          actor,
          hidden,
          player,
          group: "",
          contact: "none",
          ...dossiers.get(who),
        };
      };
      table.followUp = (_ledger, send) => settle({ ledgers: table.ledgers, send, lookUp });
      if (twin === twins[0] || secrets.odds(0.5)) await twin.ask(OPEN_SITE);
      await startCrew(twin, ["Guard", "Clerk"], { blind: true, questions: false });
    }
    const round = async () => {
      const [name, type] = [open.pick(SHOWN), open.pick(["meet", "meet", "slip", "reinforce"])];
      await inTheOpen(twins, () => ({ type, observers: [at(name)] }), open.odds(0.2));
      const heat = open.odds(0.25) ? open.pick([0, 50]) : undefined;
      for (const twin of twins) {
        const { pick, between, odds } = twin.secrets;
        while (siteOf(twin)[0] && odds(0.5)) {
          const [ruse, { underWay }] = siteOf(twin);
          const command = pick([
            ...[{ type: "beat" }, { type: "setHeat", heat: between(0, 12) }],
            { type: "silence", who: [`Actor.${pick(SHOWN)}`] },
            ...underWay.map(({ id }) => ({ type: pick(["deliver", "hold"]), messages: [id] })),
          ]);
          await twin.ask({ ruse, command });
        }
        // A player who has found the site's id in the flags is refused as for any other.
        await twin.ask({ ruse: siteOf(twin)[0] ?? "none", command: { type: "beat" } }, twin.player);
        if (heat === undefined) continue;
        // An announcement tells the level, so it is made alike in both.
        const ruse = siteOf(twin)[0] ?? (await twin.ask(OPEN_SITE));
        for (let tries = 0; tries < 5 && siteOf(twin)[1].heat !== heat; tries++)
          await twin.ask({ ruse, command: { type: "setHeat", heat } });
        await twin.ask({ ruse, command: { type: "announce" } });
      }
    };
    return { twins, round };
  };
