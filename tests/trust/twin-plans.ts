// Twin games of a plan: the same moves in the open, in two houses that differ wherever the crew cannot see.
import { PRESENTERS, storyOf } from "../debrief/table.ts";
import type { Kind } from "../../src/engine/kind.ts";
import { DEGREES } from "../../src/rules/heist/degree.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { movesOpen } from "../../src/rulesets/bluff/model/open-moves.ts";
import { chronicleOf } from "../../src/site/model/chronicle.ts";
import { enterOrders } from "../../src/site/model/heist.ts";
import { siteTable } from "../site/table.ts";
import { Chance } from "./chance.ts";
import { Twin, type Script } from "./twin-games.ts";
import { FRIEND, HERO, at } from "./twin-scripts.ts";

const ROOMS = ["gate", "hall", "vault"];
const SKILLS = [{ id: "wit", label: "Wit", value: 12, uses: ["lie", "tools"] }];

function planFor({ id, odds, pick, between }: Chance, wired: boolean) {
  const secret = (room: string) => ({ id: `trap${room}`, name: id(), steps: between(1, 8), secret: true });
  const post = () => (wired ? { group: pick(["A", "B"]), contact: pick(["radio", "runner"]) } : {});
  const own = (room: string) => ({
    id: `lock${room}`,
    name: `Lock ${room}`,
    steps: 3,
    prize: room === "vault",
    difficulty: pick(["easy", "hard"]),
  });
  return {
    brief: "Fetch the ledger.",
    notes: id(),
    rooms: [
      ...ROOMS.map((room) => ({
        id: room,
        name: room,
        obstacles: [...(odds(0.5) ? [secret(room)] : []), own(room)],
      })),
      { id: "attic", name: id(), obstacles: [{ id: "chest", name: id() }] },
    ],
    people: [
      ...ROOMS.flatMap((room) => [
        ...(odds(0.6)
          ? [{ id: `spy${room}`, name: odds(0.5) ? "Guard" : id(), room, hidden: true, ...post() }]
          : []),
        ...(room === "hall"
          ? []
          : [{ id: room, name: "Guard", room, note: id(), superior: "chief", ...post() }]),
      ]),
      { id: "chief", name: id(), room: "attic" },
    ],
  };
}

/**
 * With `wired`, the hidden see through it and report, and the alarm differs without being announced. Otherwise the
 * games must also give the same debrief, whose margins would show an alarm.
 */
export const planTwins =
  (wired: boolean) =>
  (kind: Kind = bluffKind): Script =>
  async (seed) => {
    const open = new Chance(3 * seed);
    const seat = seed % 2 === 0 ? FRIEND : HERO;
    const games = new Map<Twin, { lab: ReturnType<typeof siteTable>; ruse: string }>();
    for (const side of [1, 2]) {
      const lab = siteTable();
      const { table } = lab;
      table.ledgers.kinds.splice(table.ledgers.kinds.indexOf(bluffKind), 1, kind);
      for (const name of ["Hero", "Friend"])
        table.person(name, { bluffRoll: 18 }, { player: true, skills: SKILLS });
      const twin = new Twin(table, seat, new Chance(3 * seed + side));
      await lab.openPlan(planFor(twin.secrets, wired));
      const crew = {
        bluffer: at("Hero").uuid,
        crew: [at("Friend")],
        assets: [{ owner: at("Hero").uuid, name: "Pass", skill: "wit" }],
      };
      // A pool that leaves everyone in view certain, whatever the alarm.
      const terms = { style: "walkIn", room: "gate", observers: [], dice: 50, questions: false };
      games.set(twin, {
        lab,
        ruse: await twin.ask(
          { kind: "bluff", command: { type: "start", ...crew, ...terms } },
          undefined,
          seed,
        ),
      });
    }

    async function inTheOpen(twin: Twin, chance: Chance) {
      const { lab, ruse } = games.get(twin);
      const { pick, odds, between } = chance;
      const view = twin.table.view(bluffKind, ruse, seat);
      const { told } = twin.table.view(PRESENTERS.site.kind, lab.id(), seat);
      const obstacles = (told.obstacles ?? []).filter(({ done, steps }) => done < steps);
      const offered = movesOpen(view, { obstacles, messages: [] });
      twin.heard.push(offered);
      // A watch that is kept shows the alarm, as it should.
      const { move, targets } = pick(offered.filter((each) => each.move !== "keepWatch"));
      const degree = pick(DEGREES);
      const made = {
        type: "move",
        move,
        target: pick(targets)?.id,
        by: pick([view.deceiver, ...view.crew]).id,
        degree,
      };
      const spend = {
        type: "spend",
        asset: view.assets.find(({ spent }) => !spent)?.id ?? "none",
        name: "Key",
      };
      const [entered] = enterOrders(lab.id(), lab.site(), pick(ROOMS), {
        find: () => undefined,
        standingIn: () => [],
      });
      const command =
        view.failure && odds(0.7)
          ? spend
          : pick([made, made, made, { type: "stay" }, entered?.command ?? made]);
      twin.table.clock++;
      const done = await twin.ask({ ruse, command }, undefined, between(0, 1e9));
      if (odds(0.15) && done) await twin.ask({ ruse, command: { type: "undo" } });
      // Refusals must not tell a secret obstacle, or someone hidden, from what is not there.
      const hidden = twin.table.view(bluffKind, ruse).observers.find((each) => each.hidden)?.id ?? "none";
      for (const [move, target] of [
        ["tackle", `trap${lab.site().room}`],
        ["workOn", hidden],
        ["headOff", hidden],
      ])
        await twin.ask({ ruse, command: { type: "move", move, target } }, seat);
      return hidden;
    }

    async function round() {
      const dice = open.between(0, 1e9);
      for (const [twin, { lab, ruse }] of games) {
        const observer = await inTheOpen(twin, new Chance(dice));
        const { odds, pick, between } = twin.secrets;
        if (odds(0.5))
          await twin.ask({
            ruse,
            command: {
              type: "setObserver",
              observer,
              ...(wired ? { bracket: "exposed" } : { int: between(5, 20) }),
            },
          });
        const command = pick([
          { type: "setHeat", heat: between(0, 5) },
          ...lab.site().underWay.map(({ id }) => ({ type: "deliver", messages: [id] })),
        ]);
        if (wired && odds(0.5)) await twin.ask({ ruse: lab.id(), command });
      }
    }

    function atLast(twin: Twin) {
      const chronicle = chronicleOf(twin.table.ledgers, games.get(twin).lab.id());
      return wired
        ? undefined
        : storyOf(twin.table, chronicle.ruses, { ...chronicle, site: chronicle.knownAs });
    }
    return { twins: [...games.keys()], round, atLast };
  };
