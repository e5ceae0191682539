import { rollD6 } from "../../../engine/dice.ts";
import { hasSeenThrough } from "../../../engine/outline.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { share } from "../../../rules/bluff/audience.ts";
import { MOST_CREW_DICE } from "../../../rules/bluff/crew.ts";
import { rowOf } from "../../../rules/bluff/modifiers.ts";
import { MOVE_DICE } from "../../../rules/bluff/moves.ts";
import { losePoints, poolOf } from "../../../rules/bluff/pool.ts";
import type { StyleRules } from "../../../rules/bluff/styles.ts";
import { refuse } from "../../../rules/refusal.ts";
import { totalOf } from "../../../rules/sum.ts";
import { restartClocks, withVariants } from "./clock.ts";
import type { BroughtRoll, Terms } from "./commands.ts";
import { playAlong } from "./crew.ts";
import { gain, shownFor } from "./depletion.ts";
import { faceOf } from "./face.ts";
import { membersOf } from "./members.ts";
import { UNEXPECTED, enrol, ownDice, rollOwn } from "./observers.ts";
import { modifierSum, openingSums, type Listeners } from "./opening-sum.ts";
import { gameAt, marginsOfSkill, rollCheck, type Skill } from "./skill.ts";
import { hasPool, headcountOf, type CommandResult, type Observer, type State } from "./state.ts";
import { rulesOf, unrolled } from "./terms.ts";

/** An opening that nothing can refuse any more. */
export interface Plan {
  readonly state: State;
  readonly skill: Skill;
  readonly modifier: number;
  readonly rules: StyleRules;
  readonly audience: Listeners;
}

/** See docs/bluff.md#starting. Every refusal comes here, before the first die is rolled. */
export async function plan(terms: Terms, context: Context, speakerId?: string): Promise<Plan> {
  const { state: bare, skill } = unrolled(terms, context, speakerId);
  const { picks, modifier = 0, massCommunication } = terms;
  const face =
    terms.face === undefined ? undefined : faceOf(terms.face, bare.bluffer, terms.identity, context);
  const posing = { ...bare, face, identity: terms.identity || (face?.name ?? "") };
  const { fresh: observers } = await enrol(terms.observers, posing, context, picks);
  if (observers.length === 0) refuse("noAudience");

  const bonus = totalOf(modifierSum(bare));
  for (const observer of observers) {
    ownDice(observer.picks, bare.threat);
    const twice = observer.picks.find((own) => picks.some((pick) => rowOf(pick) === rowOf(own)));
    if (twice) refuse("twoPicksInRow", { row: rowOf(twice)?.id ?? twice });
  }
  const rules = rulesOf(terms, context);
  const headcount = Math.max(1, headcountOf(observers));
  const audience = { headcount, massCommunication, pace: rules.pace, opening: rules.opening };
  // Judged by the best rolls, so that a good roll is never thrown away for making the pool too large.
  const { successes } = marginsOfSkill(skill, gameAt(bare), modifier);
  const best = Math.max(0, ...successes.map(({ margin }) => margin));
  share({ ...audience, dice: bonus + best + Math.min(MOST_CREW_DICE, bare.crew?.length ?? 0) });
  return { state: { ...posing, observers }, skill, modifier, rules, audience };
}

export async function open(
  { state: planned, skill, modifier, rules, audience }: Plan,
  rolled: readonly BroughtRoll[] | undefined,
  context: Context,
): Promise<CommandResult> {
  const shown = shownFor(planned);
  const attempt = { game: gameAt(planned), shown, modifier, rolled };
  const check = await rollCheck({ ...planned.bluffer, ...skill }, attempt, context);
  const { erosion, lingering } = rules;
  const bare = withVariants({ ...planned, check }, { erosion, lingering }, context.world.time());
  if (!check.success) {
    const observers = bare.observers.map((observer) => ({ ...observer, bracket: undefined }));
    return { state: { ...bare, observers }, event: { type: "opened" } };
  }

  const crew = [];
  for (const companion of bare.crew ?? []) crew.push(await playAlong(companion, bare, rolled, context));
  // Ruling: the odd die goes to the second observer in view. A crowd that comes first is judged as one.
  const second = bare.observers.filter(({ hidden }) => !hidden)[1];
  const sums = openingSums({ ...bare, crew }, check.margin, audience, second !== undefined);
  const { shared, extra, points, parts, known } = sums;
  const faces = await rollD6(context.dice, shared + extra, shown);
  const pool = losePoints(poolOf(faces.slice(0, shared)), points);
  const observers: Observer[] = [];
  for (const observer of bare.observers) {
    const own = await rollOwn({ ...observer, picks: [] }, bare.threat, context, observer.picks);
    observers.push({ ...own, extra: observer === second ? faces[shared] : undefined });
  }
  const apart = bare.picks.includes(UNEXPECTED) ? shared - 1 : undefined;
  const { headcount } = audience;
  return {
    state: {
      ...bare,
      crew: bare.crew && crew,
      observers,
      pool: { ...bare.pool, ...pool, faces: [...pool.faces], apart },
      sum: { headcount, parts, known },
    },
    event: { type: "opened", sum: { headcount, parts } },
  };
}

/** The GM lets a failed bluff go on, with the least pool that there is. */
export async function limpOn(failed: State, context: Context): Promise<CommandResult> {
  if (failed.ended) refuse("ended");
  if (hasPool(failed) || failed.proposal) refuse("notFailed");
  const state = restartClocks({ ...failed, limped: true }, context.world.time());
  const pooled = await gain(state, { type: "limped" }, MOVE_DICE.limpOn, context);
  const others = await context.others();
  const observers: Observer[] = [];
  for (const observer of state.observers) {
    // Someone who was met while a blind failure was played out has his dice already.
    const picks = observer.unexpected ? observer.picks : [];
    const own = await rollOwn({ ...observer, picks }, state.threat, context, observer.picks);
    observers.push(hasSeenThrough(observer, membersOf(state), others) ? { ...own, bracket: "exposed" } : own);
  }
  return { ...pooled, state: { ...pooled.state, observers } };
}
