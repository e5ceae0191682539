// How a crew plays with care: docs/plans.md#rehearsal
import type { Stance } from "../alarm/stance.ts";
import { difficultyOf, type Situation } from "./moves.ts";
import type { CarefulMove, Member, Roll } from "./rehearsal-crew.ts";

/** The least chance at which the crew tries each thing. */
const WORTH = {
  keepWatch: 0.5,
  report: 0.3,
  concern: 0.6,
  reinforce: 0.45,
  workOn: 0.5,
  joinIn: 0.6,
} as const;

/** A sum of chances can fall this short of what it is. */
const ROUNDING = 1e-9;

/** The crew reinforces while anyone's margin is lower. */
const SAFE_MARGIN = 16;

/** From this heat on, a failed Tackle is worth an asset. */
const WORRYING_HEAT = 2;

/** Whether a companion rolls at the opening, or keeps quiet. */
export const playsAlong = ({ lie }: Member): boolean => lie.opens > WORTH.joinIn - ROUNDING;

/** What the crew has before it when it chooses a move. */
export interface Round extends Pick<Situation, "alarm" | "reinforced"> {
  /** Everyone met who is not hidden. */
  readonly observers: readonly {
    readonly id: string;
    readonly threshold: number;
    readonly margin: number;
    readonly stance: Stance;
    readonly present: boolean;
    readonly workedOn: boolean;
  }[];
  /** The first of the room that is unfinished. */
  readonly obstacle: { readonly id: string; readonly difficulty: number } | undefined;
  /** Each group that can be headed off, and whose heat is not counted yet. */
  readonly senders: readonly { readonly id: string; readonly threshold: number; readonly report: boolean }[];
  readonly watched: boolean;
  readonly covered: boolean;
  readonly heat: number;
}

export interface Choice {
  readonly move: CarefulMove;
  readonly member: Member;
  readonly roll: Roll;
  readonly target: string | undefined;
  readonly difficulty: number;
  readonly chance: number;
  /** The crew would spend an asset on its failure. */
  readonly worthAsset: boolean;
}

/** The next move of one of the `free` members of the `crew`, or undefined if none is worth making. */
export function carefulMove(
  round: Round,
  free: readonly Member[],
  crew: readonly Member[],
): Choice | undefined {
  const { alarm, reinforced, observers, obstacle, senders, covered } = round;
  const present = observers.filter((each) => each.present);

  function best(
    move: CarefulMove,
    among: readonly Member[],
    target?: string,
    against?: number,
  ): Choice | undefined {
    if (among.length === 0) return undefined;
    const at = (stretch: boolean): number =>
      difficultyOf(move, { alarm, reinforced, present, target: against, stretch }).difficulty;
    let usual: number | undefined;
    let choice: Choice | undefined;
    for (const member of among) {
      const roll = (move === "tackle" ? member.obstacles.get(target ?? "") : undefined) ?? member[move];
      const difficulty = roll.stretch ? at(true) : (usual ??= at(false));
      const chance = roll.chanceAt(difficulty);
      if (chance > (choice?.chance ?? -1))
        choice = { move, member, roll, target, difficulty, chance, worthAsset: false };
    }
    return choice;
  }

  const kept = obstacle && best("tackle", crew, obstacle.id, obstacle.difficulty)?.member;
  const spare = free.filter((member) => member !== kept);
  const doubters = present.filter(({ stance }) => stance === "doubts");
  const worth = (choice: Choice | undefined, least: number): choice is Choice =>
    (choice?.chance ?? -1) > least - ROUNDING;

  if (!covered && (obstacle || (doubters.length > 0 && !round.watched))) {
    const choice = best("keepWatch", spare);
    if (worth(choice, WORTH.keepWatch)) return choice;
  }
  for (const { id, threshold, report } of senders.toSorted((a, b) => Number(b.report) - Number(a.report))) {
    const choice = best("headOff", spare, id, threshold);
    if (worth(choice, report ? WORTH.report : WORTH.concern))
      return Object.assign(choice, { worthAsset: report });
  }
  if (
    present.length > 0 &&
    observers.some(({ stance, margin }) => stance !== "knows" && margin < SAFE_MARGIN)
  ) {
    const choice = best("reinforce", spare);
    if (worth(choice, WORTH.reinforce)) return Object.assign(choice, { worthAsset: true });
  }
  for (const { id, threshold } of doubters
    .filter(({ workedOn }) => !workedOn)
    .sort((a, b) => b.margin - a.margin)) {
    const choice = best("workOn", spare, id, threshold);
    if (worth(choice, WORTH.workOn)) return choice;
  }
  const choice = obstacle && best("tackle", free, obstacle.id, obstacle.difficulty);
  return choice && (choice.member === kept || worth(choice, WORTH.joinIn))
    ? Object.assign(choice, { worthAsset: !covered && round.heat >= WORRYING_HEAT })
    : undefined;
}
