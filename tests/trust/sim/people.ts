// The people of the simulated world, and the kinds of ruse that are played in it.
import { EMPTY_SHEET } from "../../../src/rules/sheet.ts";
import { bluffKind } from "../../../src/rulesets/bluff/model/kind.ts";
import { cardsKind } from "../../../src/rulesets/cards/model/kind.ts";
import { disguiseKind } from "../../../src/rulesets/disguise/model/kind.ts";
import { siteKind } from "../../../src/site/model/kind.ts";
import { die } from "../../rulesets/disguise/table.ts";
import { tallyKind } from "./tally.ts";

export const KINDS = [bluffKind, disguiseKind, cardsKind, siteKind, tallyKind];
// Fetching a rulebook takes real time, which the virtual clock would not wait for.
await Promise.all(KINDS.map((kind) => kind.rulebook()));

export const SCENE = "here";
export const BENNIES = 3;
export const DECEIVERS = ["Vesper", "Rook"];
/** From the easiest to fool to the hardest. Each reports to the last, by radio or on foot. */
export const OBSERVERS = ["Porter", "Clerk", "Sergeant", "Director"];

export const tokenOf = (name: string) => `Scene.${SCENE}.Token.${name}`;
export const actorOf = (name: string) => `Actor.${name}`;
const nameAt = (uuid: string) => uuid.slice(uuid.lastIndexOf(".") + 1);

function looksOf(name: string) {
  const player = DECEIVERS.includes(name);
  return { token: tokenOf(name), actor: actorOf(name), name, named: true, hidden: false, player };
}

export function personAt(uuid: string, bennies: (actor: string) => number) {
  const name = nameAt(uuid);
  if (![...DECEIVERS, ...OBSERVERS].includes(name)) return undefined;
  const rank = OBSERVERS.indexOf(name);
  const sheet = {
    ...{ ...EMPTY_SHEET, bluffRoll: 17, int: [3, 15, 30, 45][rank] ?? 10, wildCard: true },
    ...{ persuasion: die(8), stealth: die(8), notice: die(6 + 2 * rank), bennies: bennies(actorOf(name)) },
  };
  return { ...looksOf(name), img: undefined, sheet, sources: {}, skills: [] };
}

/** Someone as the site knows him. */
export function lookUp(who: string) {
  const name = nameAt(who);
  if (!OBSERVERS.includes(name)) return undefined;
  const superior = name === "Director" ? undefined : actorOf("Director");
  return {
    ...looksOf(name),
    group: name === "Clerk" ? "Office" : "Gate",
    superior,
    contact: name === "Sergeant" ? "radio" : "runner",
  };
}
