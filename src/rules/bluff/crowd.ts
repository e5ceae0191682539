import { count } from "../typed/guards.ts";

/** Bluff §3: the headcounts at which two more dice go. The article rounds its doublings twice. */
const LADDER = [
  4, 8, 16, 32, 64, 128, 250, 500, 1_000, 2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 125_000, 250_000,
  500_000, 1_000_000, 2_000_000, 4_000_000, 8_000_000, 16_000_000, 32_000_000,
];

/** The dice that a crowd costs, as a number at or above 0. Ruling: only a completed doubling counts. */
export function crowdPenalty(headcount: number): number {
  count("headcount", headcount);
  return 2 * LADDER.filter((step) => step <= headcount).length;
}

/** The headcount at which the next dice go; `undefined` at the top of the ladder. */
export function nextDoubling(headcount: number): number | undefined {
  count("headcount", headcount);
  return LADDER.find((step) => step > headcount);
}
