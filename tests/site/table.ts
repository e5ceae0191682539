import { NO_BRIEFING } from "../../src/engine/briefing.ts";
import { cardsToDelete } from "../../src/engine/posts.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { cardsKind } from "../../src/rulesets/cards/model/kind.ts";
import { disguiseKind } from "../../src/rulesets/disguise/model/kind.ts";
import { alarmOf } from "../../src/site/model/progress.ts";
import { detailedKind, sitesIn } from "../../src/site/model/details.ts";
import { briefed, enterOrders, escapeOrder, heistOf, type Scenery } from "../../src/site/model/heist.ts";
import { siteKind } from "../../src/site/model/kind.ts";
import { settle } from "../../src/site/model/settle.ts";
import { rusesIn } from "../../src/site/model/sightings.ts";
import type { Member, Position } from "../../src/site/model/state.ts";
import { UNBOUND } from "../../src/site/plan/model/schema.ts";
import { Table, player } from "../engine/table.ts";

export const SPY = player("Vesper");

/** The thresholds of someone whom a pool of 32 fools, who doubts it, whom an alert topples, and who sees through it. */
export const WITS = { fooled: 5, doubts: 30, shaky: 28, knows: 99 };

/** The real referee and reconciler, over a world in memory. */
export function siteTable() {
  const table = new Table([bluffKind, disguiseKind, cardsKind, siteKind]);
  // Every die shows a 4.
  table.random = () => 0.5;
  const dossiers = new Map<string, Partial<Position & Member>>();
  table.followUp = (_ledger, send) =>
    settle({
      ledgers: table.ledgers,
      send,
      lookUp(who, seen) {
        const person = table.people.get(seen ?? who);
        if (!person) return undefined;
        const { name, named, token, actor, hidden, player } = person;
        return {
          name,
          named,
          token,
          actor,
          hidden,
          player,
          group: "",
          contact: "runner",
          ...dossiers.get(who),
        };
      },
    });
  /** The tokens that stand in each Region. */
  const regions = new Map<string, string[]>();
  const scenery: Scenery = {
    find: (uuid) => table.people.get(uuid),
    standingIn: (uuid) => regions.get(uuid) ?? [],
  };
  table.heist = (party) => heistOf(table.ledgers, party, scenery);
  const bluffer = table.person("Vesper", { bluffRoll: 13 }, { player: true });
  let id = "";
  const site = () => {
    const found = sitesIn(table.ledgers)[id];
    if (!found) throw new Error("No site is open");
    return found;
  };

  return {
    table,
    dossiers,
    regions,
    kind: detailedKind,
    id: () => id,
    bluffer,
    site,
    alarm: () => alarmOf(site()),
    told: () => table.read(detailedKind, id, SPY),
    cards() {
      const [ledger, posts] = [table.ledgers.ofRuse(id), table.posts.filter(({ ruse }) => ruse === id)];
      const deleted = ledger
        ? cardsToDelete(
            ledger,
            posts.map((post) => [post, post] as const),
          )
        : [];
      return posts.filter((post) => !deleted.includes(post));
    },
    underWay: () => site().underWay.map(({ from, kind, beats }) => `${from} ${kind} ${beats}`),
    send: (type: string, command: object = {}) => table.send(id, type, command),

    npc(name: string, wits: number, { superior, ...dossier }: Partial<Position> = {}, rest = {}) {
      dossiers.set(`Actor.${name}`, { ...dossier, superior: superior && `Actor.${superior}` });
      return { uuid: table.person(name, { int: wits, perception: wits }, rest) };
    },

    async open() {
      table.clock++;
      return (id = await table.ask({ kind: "site", command: { type: "open", scene: "here", name: "Lab" } }));
    },

    /** From then on, people are briefed as the site would. */
    async openPlan(plan: object, bindings = {}, scenes: string[] = []) {
      table.clock++;
      table.briefings.get = (key) =>
        briefed(
          table.ledgers,
          {
            planned: key,
            actor: key,
            token: table.people.get(key.replace("Actor.", "Scene.here.Token."))?.token,
          },
          NO_BRIEFING,
        );
      const bound = {
        plan: { brazen: "plan/1", name: "House", ...plan },
        bindings: { ...UNBOUND, ...bindings },
      };
      return (id = await table.ask({
        kind: "site",
        command: { type: "open", name: "House", scenes, plan: bound, planId: "house" },
      }));
    },

    async enter(room: string) {
      for (const order of enterOrders(id, site(), room, scenery)) await table.ask({ ...order });
    },

    getOut: () => table.ask({ ...escapeOrder(id, site()) }),

    /** Against one or two observers, the pool is 32. */
    bluff(observers: object[], options = {}) {
      return table.start("bluff", {
        bluffer,
        observers,
        dice: observers.length === 1 ? 7 : 15,
        method: "lowest",
        ...options,
      });
    },

    /** Each observer of a ruse as `name stance level`. */
    async standing(ruse: string) {
      const ledger = table.ledgers.ofRuse(ruse);
      const outline = ledger && (await rusesIn(ledger)).find((each) => each.id === ruse);
      return outline?.observers.map(
        ({ name, stance, level = NO_BRIEFING.level }) => `${name} ${stance} ${level}`,
      );
    },
  };
}
