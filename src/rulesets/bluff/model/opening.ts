import { rollD6 } from "../../../engine/dice.ts";
import { hasSeenThrough } from "../../../engine/outline.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { share } from "../../../rules/bluff/audience.ts";
import { MOST_CREW_DICE } from "../../../rules/bluff/crew.ts";
import { rowOf } from "../../../rules/bluff/modifiers.ts";
import { MOVE_DICE } from "../../../rules/bluff/moves.ts";
import { losePoints, poolOf } from "../../../rules/bluff/pool.ts";
import type { StyleRules } from "../../../rules/bluff/styles.ts";
import { succeeds } from "../../../rules/heist/degree.ts";
import { refuse } from "../../../rules/refusal.ts";
import { totalOf } from "../../../rules/sum.ts";
import { waiting, withNamedAssets, withSiteAssets, type Settled } from "./assets.ts";
import { restartClocks, withVariants } from "./clock.ts";
import type { Terms } from "./commands.ts";
import { playAlong } from "./crew.ts";
import { gain, shownFor } from "./depletion.ts";
import { faceOf } from "./face.ts";
import { checkHeadcount, inRoom } from "./meeting.ts";
import { membersOf } from "./members.ts";
import { UNEXPECTED, enrol, ownDice, rollOwn } from "./observers.ts";
import { listenersOf, modifierSum, openingSums } from "./opening-sum.ts";
import { heistOf, withDeed } from "./rooms.ts";
import { gameAt, marginsOfSkill, rollCheck, type Skill } from "./skill.ts";
import {
  hasPool,
  hasRooms,
  headcountOf,
  type Attempt,
  type Check,
  type CommandResult,
  type Observer,
  type State,
  type Sum,
} from "./state.ts";
import { rulesOf, unrolled } from "./terms.ts";

/** An opening that nothing can refuse any more. */
export interface Opening {
  readonly state: State;
  readonly skill: Skill;
  readonly modifier: number;
  readonly rules: StyleRules;
}

/** See docs/bluff.md#starting. Every refusal comes here, before the first die is rolled. */
export async function prepare(terms: Terms, context: Context, proposed?: State): Promise<Opening> {
  const { state: bare, skill } = unrolled(terms, context, proposed?.bluffer.id);
  const { picks, modifier = 0 } = terms;
  const asked = proposed !== undefined && !proposed.proposal?.handed;
  const face =
    terms.face === undefined
      ? undefined
      : faceOf({ ...terms, face: terms.face, asked }, bare.bluffer, context);
  const posing = { ...bare, face, identity: terms.identity || (face?.name ?? "") };
  const { room, newcomers } = await inRoom(posing, terms, context);
  const { fresh: observers } = await enrol(newcomers, posing, context, {
    shared: picks,
    begins: room && true,
  });
  if (observers.length === 0 && !room) refuse("noAudience");
  for (const observer of observers) {
    ownDice(observer.picks, bare.threat);
    const twice = observer.picks.find((own) => picks.some((pick) => rowOf(pick) === rowOf(own)));
    if (twice) refuse("twoPicksInRow", { row: rowOf(twice)?.id ?? twice });
  }
  checkHeadcount(headcountOf(observers), terms.massCommunication);

  const rules = rulesOf(terms, context);
  const met = { ...posing, observers, room, split: rules.opening === "split" || undefined };
  const heist = hasRooms(met) ? await heistOf(met, context) : undefined;
  const earlier = heist?.earlier.openings ? heist.earlier : undefined;
  const state = withSiteAssets(withNamedAssets({ ...met, earlier }, terms.assets, context), heist, context);
  // Judged by the best rolls, so that a good roll is never thrown away for making the pool too large.
  const { successes } = marginsOfSkill(skill, gameAt(bare), modifier);
  const best = Math.max(0, ...successes.map(({ margin }) => margin));
  const crew = Math.min(MOST_CREW_DICE, bare.crew?.length ?? 0);
  share({ ...listenersOf(state), dice: totalOf(modifierSum(bare)) + best + crew });
  return { state, skill, modifier, rules };
}

export async function open(
  { state: prepared, skill, modifier, rules }: Opening,
  context: Context,
): Promise<CommandResult> {
  const occasion = { shown: shownFor(prepared), modifier, opening: true };
  const check = await rollCheck({ ...prepared.bluffer, ...skill }, prepared, occasion, context);
  const { erosion, lingering } = rules;
  const { room, observers, bluffer } = prepared;
  const deed =
    room || headcountOf(observers) > 0
      ? ({ does: "enter", room: room?.id } as const)
      : ({ does: "join" } as const);
  const rolled = withDeed(
    withVariants({ ...prepared, check }, { erosion, lingering }, context.world.time()),
    deed,
    context,
  );
  if (check.success) {
    const state = await rollPool(rolled, check, context);
    return { state, event: { type: "opened", sum: sumOf(state) } };
  }
  const failed = { ...rolled, observers: observers.map((observer) => ({ ...observer, bracket: undefined })) };
  const made: Attempt = { id: context.step, move: "opening", by: bluffer.id, degree: "failure" };
  // The crew does not know that a blind roll failed, and so can spend nothing on it.
  const waits = failed.secrecy === "open" ? waiting(failed, made) : undefined;
  const { state, attempt } = waits ?? (await settleOpening(failed, made, context));
  return { state, event: { type: "opened", attempt: (attempt.waits ?? attempt.dice) ? attempt : undefined } };
}

export const sumOf = ({ sum }: State): Sum | undefined =>
  sum && { headcount: sum.headcount, parts: sum.parts };

/** The companions roll, and then the pool. */
async function rollPool(bare: State, check: Check, context: Context): Promise<State> {
  const crew = [];
  for (const companion of bare.crew ?? []) crew.push(await playAlong(companion, bare, context));
  // Ruling: the odd die goes to the second observer in view. A crowd that comes first is judged as one.
  const second = bare.observers.filter(({ hidden }) => !hidden)[1];
  const audience = listenersOf(bare);
  const { shared, extra, points, parts, known } = openingSums(
    { ...bare, crew },
    check.margin,
    audience,
    second !== undefined,
  );
  const faces = await rollD6(context.dice, shared + extra, shownFor(bare));
  const pool = losePoints(poolOf(faces.slice(0, shared)), points);
  const observers: Observer[] = [];
  for (const observer of bare.observers) {
    observers.push({
      ...(await firstOwn(observer, bare, context)),
      extra: observer === second ? faces[shared] : undefined,
    });
  }
  const apart = bare.picks.includes(UNEXPECTED) ? shared - 1 : undefined;
  return {
    ...bare,
    check,
    crew: bare.crew && crew,
    observers,
    split: undefined,
    pool: { ...bare.pool, ...pool, faces: [...pool.faces], apart },
    sum: { headcount: audience.headcount, parts, known },
  };
}

/** Someone who was met while there was no pool has his dice already. */
function firstOwn(observer: Observer, { threat }: State, context: Context): Promise<Observer> {
  const picks = observer.unexpected ? observer.picks : [];
  return rollOwn({ ...observer, picks }, threat, context, observer.picks);
}

/** A failed opening, once no asset can change it. On a site it limps on, so that an evening does not end at the door. */
export async function settleOpening(failed: State, attempt: Attempt, context: Context): Promise<Settled> {
  if (succeeds(attempt.degree) && failed.check) {
    const check = { ...failed.check, success: true, margin: 0, saved: true } as const;
    return { state: await rollPool(await resumed(failed, context), check, context), attempt };
  }
  if (!hasRooms(failed) || !(await heistOf(failed, context))) return { state: failed, attempt };
  return { state: (await limpOn(failed, context)).state, attempt: { ...attempt, dice: MOVE_DICE.limpOn } };
}

/** The clocks count from now, and whoever has seen through another of the crew's ruses still knows. */
async function resumed(state: State, context: Context): Promise<State> {
  const others = await context.others();
  const observers = state.observers.map((each): Observer =>
    hasSeenThrough(each, membersOf(state), others) ? { ...each, bracket: "exposed" } : each,
  );
  return restartClocks({ ...state, observers, failures: undefined }, context.world.time());
}

/** A failed bluff goes on, with the least pool that there is. */
export async function limpOn(failed: State, context: Context): Promise<CommandResult> {
  if (failed.ended) refuse("ended");
  if (hasPool(failed) || failed.proposal) refuse("notFailed");
  const state = await resumed({ ...failed, limped: true }, context);
  const pooled = await gain(state, { type: "limped" }, MOVE_DICE.limpOn, context);
  const observers: Observer[] = [];
  for (const observer of state.observers) observers.push(await firstOwn(observer, state, context));
  return { ...pooled, state: { ...pooled.state, observers } };
}
