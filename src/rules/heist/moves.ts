import type { Stance } from "../alarm/stance.ts";
import { count } from "../guards.ts";
import { refuse } from "../refusal.ts";
import { addends, totalOf, type Addend } from "../sum.ts";
import type { Degree } from "./degree.ts";
import type { Level } from "../alarm/levels.ts";

/** What a skill is good for, in words that belong to no game system. */
export const SKILL_USES = [
  ...(["lying", "performing", "persuading", "lore", "charm", "insight", "threats", "bribes"] as const),
  ...(["tools", "stealth", "searching", "force", "perception", "athletics"] as const),
] as const;
export type SkillUse = (typeof SKILL_USES)[number];

/** What each alarm level adds to thresholds and difficulties. */
export const ALARM_BONUS: Readonly<Record<Level, number>> = { calm: 0, uneasy: 1, alert: 3, lockdown: 6 };

/** The least difficulty of a story or a watch, and that of an asset's legwork. */
export const BASE_DIFFICULTY = 10;

/** The heat of an asset that is named only as it is spent. No cover stops it. */
export const FLASHBACK_HEAT = 1;

const STRETCH = 3;
const EACH_REINFORCEMENT = 2;
const WATCHED = 3;

/** All that a move's difficulty can depend on. */
export interface Situation {
  readonly alarm: Level;
  readonly present: readonly {
    readonly threshold: number;
    readonly stance: Stance;
    readonly hidden?: boolean | undefined;
  }[];
  /** How often Reinforce has succeeded in this bluff. */
  readonly reinforced?: number | undefined;
  /** The observer's threshold, the highest among the senders, or the obstacle's difficulty. */
  readonly target?: number | undefined;
  /** The skill is not one of the move's usual ones. */
  readonly stretch?: boolean | undefined;
}

export type DifficultyPart = Addend<
  "base" | "threshold" | "obstacle" | "alarm" | "reinforced" | "watched" | "stretch"
>;

/** What comes of a move. Dice are negative where they are lost. */
export interface Effect {
  /** The pool loses its lowest. */
  readonly poolDice?: number;
  /** The observer's own. */
  readonly ownDice?: number;
  readonly steps?: number;
  readonly noise?: number;
  /** The crew sees the alarm, and its next noise in this room is covered. */
  readonly watch?: true;
  /** Concerns are dropped, and reports are delayed or dropped too. */
  readonly reports?: "delayed" | "dropped";
}

export interface MoveRule {
  readonly uses: readonly SkillUse[];
  readonly target?: "observer" | "obstacle" | "sender";
  readonly needsSite?: true;
  readonly needsSomeone?: true;
  /** Its `present` holds no hidden observer. */
  readonly difficulty: (situation: Situation) => DifficultyPart[];
  readonly effects: Readonly<Record<Exclude<Degree, "botch">, Effect>>;
}

const byThreshold = ({ target }: Situation): DifficultyPart[] =>
  addends(["threshold", count("target", target)]);

const byAlarm = ({ alarm }: Situation): DifficultyPart[] =>
  addends(["base", BASE_DIFFICULTY], ["alarm", ALARM_BONUS[alarm]]);

const TABLE = {
  reinforce: {
    uses: ["lying", "performing", "persuading", "lore"],
    needsSomeone: true,
    difficulty(situation) {
      const { present, reinforced = 0 } = situation;
      const least = byAlarm(situation);
      const highest = Math.max(
        ...present.map(({ stance, threshold }) => (stance === "knows" ? 0 : threshold)),
      );
      return [
        ...(highest > totalOf(least) ? addends(["threshold", highest]) : least),
        ...addends(["reinforced", EACH_REINFORCEMENT * reinforced]),
      ];
    },
    effects: { strong: { poolDice: 3 }, success: { poolDice: 2 }, failure: { poolDice: -1 } },
  },
  workOn: {
    uses: ["charm", "insight", "threats", "bribes"],
    target: "observer",
    difficulty: byThreshold,
    effects: { strong: { ownDice: 4 }, success: { ownDice: 3 }, failure: { ownDice: -1 } },
  },
  tackle: {
    uses: ["tools", "stealth", "searching", "force"],
    target: "obstacle",
    needsSite: true,
    difficulty: ({ target, alarm, present }) =>
      addends(
        ["obstacle", count("target", target)],
        ["alarm", ALARM_BONUS[alarm]],
        ["watched", present.some(({ stance }) => stance !== "fooled") ? WATCHED : 0],
      ),
    effects: { strong: { steps: 2 }, success: { steps: 1 }, failure: { noise: 1 } },
  },
  keepWatch: {
    uses: ["perception", "insight"],
    needsSite: true,
    difficulty: byAlarm,
    effects: { strong: { watch: true }, success: { watch: true }, failure: {} },
  },
  headOff: {
    uses: ["stealth", "athletics", "threats"],
    target: "sender",
    needsSite: true,
    difficulty: byThreshold,
    effects: { strong: { reports: "dropped" }, success: { reports: "delayed" }, failure: {} },
  },
} as const satisfies Record<string, MoveRule>;

export type Move = keyof typeof TABLE;

/** The moves that a member of the crew rolls for. */
export const MOVES: Readonly<Record<Move, MoveRule>> = TABLE;

export const isMove = (id: unknown): id is Move => typeof id === "string" && Object.hasOwn(TABLE, id);

/** Hidden observers count for nothing, or a degree would betray them. */
export function difficultyOf(
  move: Move,
  situation: Situation,
): { difficulty: number; parts: DifficultyPart[] } {
  const present = situation.present.filter(({ hidden }) => !hidden);
  if (MOVES[move].needsSomeone && present.length === 0) refuse("nobodyPresent");
  const parts = MOVES[move].difficulty(
    present.length < situation.present.length ? { ...situation, present } : situation,
  );
  if (situation.stretch) parts.push({ id: "stretch", value: STRETCH });
  return { difficulty: totalOf(parts), parts };
}

/** A botch is a failure that also makes a noise. */
export function effectOf(move: Move, degree: Degree): Effect {
  const { effects } = MOVES[move];
  return degree === "botch"
    ? { ...effects.failure, noise: (effects.failure.noise ?? 0) + 1 }
    : effects[degree];
}

/** Cover takes one noise away. */
export const heatOf = (noise: number, covered: boolean): number => Math.max(0, noise - Number(covered));
