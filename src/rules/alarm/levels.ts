import type { Method } from "../bluff/pool.ts";
import { count } from "../guards.ts";

export const LEVELS = ["calm", "uneasy", "alert", "lockdown"] as const;
export type Level = (typeof LEVELS)[number];

export const LEAST_HEAT: Readonly<Record<Level, number>> = { calm: 0, uneasy: 1, alert: 3, lockdown: 6 };

/** What a group's gravest message about one ruse adds to the heat. */
export const MESSAGE_HEAT = { concern: 1, report: 3 } as const;

/** The beats that a report loses when it is headed off. */
export const HEAD_OFF_BEATS = 2;

/** After this much world time, the GM is offered to cool the site. */
export const COOLING_SECONDS = 3_600;

export interface LevelEffects {
  /** Bluff: added to an observer's threshold. */
  readonly threshold: number;
  /** Bluff: the method to suggest. */
  readonly method: Method | null;
  /** Disguise: everyone is attentive. */
  readonly attentive: boolean;
  /** Disguise: added to Notice. */
  readonly notice: number;
  /** Card skills: added to an observer's result. */
  readonly result: number;
}

export const EFFECTS: Readonly<Record<Level, LevelEffects>> = {
  calm: { threshold: 0, method: null, attentive: false, notice: 0, result: 0 },
  uneasy: { threshold: 1, method: null, attentive: false, notice: 0, result: 1 },
  alert: { threshold: 3, method: "middle", attentive: true, notice: 0, result: 2 },
  lockdown: { threshold: 6, method: "middle", attentive: true, notice: 2, result: 4 },
};

export const isAbove = (level: Level, other: Level): boolean => LEAST_HEAT[level] > LEAST_HEAT[other];

export function levelOf(heat: number): Level {
  count("heat", heat);
  return LEVELS.findLast((level) => heat >= LEAST_HEAT[level]) ?? "calm";
}

/** The heat after cooling by one level: the most that the level below can have. */
export function cooled(heat: number): number {
  return Math.max(0, LEAST_HEAT[levelOf(heat)] - 1);
}

/** `seconds` is the world time since the heat last changed. */
export function offersCooling(heat: number, seconds: number): boolean {
  return count("heat", heat) > 0 && seconds >= COOLING_SECONDS;
}
