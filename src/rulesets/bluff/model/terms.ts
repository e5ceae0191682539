import { findDeceiver, storedPersonOf } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { rowOf } from "../../../rules/bluff/modifiers.ts";
import { styleRules, type StyleRules } from "../../../rules/bluff/styles.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Terms } from "./commands.ts";
import { enlist } from "./crew.ts";
import { isTargetPick } from "./observers.ts";
import { BLUFF_OPTIONS } from "./options.ts";
import { gameOf, isPosing, skillOf, type Skill } from "./skill.ts";
import type { State } from "./state.ts";

/** A player names the people and describes their own side. Every number is the sheet's or the GM's. */
export function checkPlayersTerms(terms: Terms): void {
  const {
    bluffer,
    observers,
    crew = [],
    claim,
    identity,
    picks,
    threat,
    blind,
    style,
    face,
    ...reserved
  } = terms;
  const typed = [
    reserved,
    ...observers.map(({ uuid, ...numbers }) => numbers),
    ...crew.map(({ uuid, quiet, ...numbers }) => numbers),
  ].flatMap((each) => Object.values<unknown>(each));
  if (typed.some((value) => value !== undefined) || picks.some(isTargetPick)) refuse("gmNumbers");
}

/** What the style sets, but for the parts that the GM has changed. */
export function rulesOf(terms: Terms, { world }: Context): StyleRules {
  const { pace, method, erosion, lingering } = BLUFF_OPTIONS;
  const style = styleRules(terms.style, {
    pace: world.option(pace),
    method: world.option(method),
    erosion: world.option(erosion),
    lingering: world.option(lingering),
  });
  const picks = [terms.picks, ...terms.observers.map((observer) => observer.picks ?? [])].flat();
  return {
    opening: terms.opening ?? style.opening,
    pace: terms.pace ?? style.pace,
    method: terms.method ?? style.method,
    erosion: terms.erosion ?? style.erosion,
    lingering: terms.lingering ?? style.lingering,
    questions: terms.questions ?? style.questions,
    threat: terms.threat ?? (style.threat || picks.some((pick) => rowOf(pick)?.threatsOnly)),
  };
}

/** The bluff that these terms describe, with nobody met and nothing rolled. */
export function unrolled(terms: Terms, context: Context, id?: string): { state: State; skill: Skill } {
  const person = findDeceiver(terms.bluffer, context);
  const bluffer = storedPersonOf(person, id ?? context.world.newId());
  const game = gameOf(person, terms);
  const skill = skillOf(person, game, terms.roll, isPosing(terms));
  const crew = enlist(terms.crew ?? [], [bluffer], { game, posing: isPosing(terms) }, context);
  const { threat, pace, method, questions } = rulesOf(terms, context);
  const state: State = {
    bluffer,
    claim: terms.claim,
    identity: terms.identity,
    threat,
    picks: terms.picks,
    custom: [...(terms.custom ?? []), ...(terms.dice ? [{ label: "", dice: terms.dice }] : [])],
    pace,
    secrecy: person.hidden || (terms.blind ?? !person.player) ? "blind" : "open",
    ended: false,
    rollSource: skill.source,
    pool: { faces: [], held: 0, total: 0, lost: [], taken: [] },
    turns: [],
    observers: [],
    method,
    lingering: "off",
    answered: {},
    style: terms.style,
    d20: game.d20 ? { bonus: skill.skill, mode: skill.mode, luck: skill.luck, level: game.level } : undefined,
    crew: crew.length > 0 ? crew : undefined,
    questions: questions || undefined,
  };
  return { state, skill };
}
