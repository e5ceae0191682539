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
