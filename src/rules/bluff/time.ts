import { refuse } from "../refusal.ts";
import { count, oneOf, quote, whole } from "../guards.ts";

export const EROSION_INTERVALS = ["turn", "minute", "hour", "day"] as const;
export type ErosionInterval = (typeof EROSION_INTERVALS)[number];

/** The choices of the two variants. */
export const EROSIONS = ["off", ...EROSION_INTERVALS] as const;
export const LINGERINGS = ["off", "point", "dice"] as const;

export const INTERVAL_SECONDS = { turn: 12, minute: 60, hour: 3_600, day: 86_400 } as const;

/** A jump of the clock that would cost more points than this asks the GM first. */
export const ASK_ABOVE_POINTS = 5;

/** Times are world seconds. `charged` is the previous result, so that turning the clock back refunds nothing. */
export interface Erosion {
  readonly per: ErosionInterval;
  /** The seconds in a `turn`, where that is not Hero's Turn. */
  readonly turn?: number;
  readonly start: number;
  readonly now: number;
  readonly charged?: number;
}

/** World time may be negative, or a fraction of a second. */
function seconds(name: string, value: number): number {
  const usable = Number.isFinite(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return usable ? value : refuse("argumentNotTime", { name, value: quote(value) });
}

function intervalOf({ per, turn = INTERVAL_SECONDS.turn }: Pick<Erosion, "per" | "turn">): number {
  return oneOf("per", per, EROSION_INTERVALS) === "turn"
    ? whole("turn", turn, { min: 1, max: 60 })
    : INTERVAL_SECONDS[per];
}

/** The points lost since `start`, one for each completed interval: docs/bluff.md#time */
export function erosion({ start, now, charged = 0, ...clock }: Erosion): number {
  const interval = intervalOf(clock);
  const elapsed = seconds("now", now) - seconds("start", start);
  return Math.max(count("charged", charged), Math.floor(elapsed / interval));
}

/** Erosion as a bluff keeps it. For lingering, `per` is `turn` and `start` is the end of the free Turn. */
export interface Clock extends Pick<Erosion, "per" | "turn"> {
  readonly start: number;
  readonly charged: number;
  /** The stretches of world time that the GM waived. `start` has been moved later by their length. */
  readonly waived?: readonly { readonly from: number; readonly to: number }[];
}

export interface TimeDue {
  /** The clock to keep. It changes, with nothing due, when waived time is wound back. */
  readonly clock: Clock;
  /** The intervals newly completed. An empty pool owes none. */
  readonly intervals: number;
  /** What they cost at a point each, which is never more than the pool's total. */
  readonly points: number;
  /** The GM is asked before it is charged. */
  readonly asks: boolean;
}

/** Brings a clock up to `now`. Call it before an empty pool is reinforced too, or that time is charged later. */
export function timeDue(old: Clock, now: number, poolTotal: number): TimeDue {
  const wound = windBack(old, seconds("now", now));
  const charged = erosion({ ...wound, now });
  const intervals = count("poolTotal", poolTotal) === 0 ? 0 : charged - wound.charged;
  return {
    clock: charged === wound.charged ? wound : { ...wound, charged },
    intervals,
    points: Math.min(intervals, poolTotal),
    asks: intervals > ASK_ABOVE_POINTS,
  };
}

/** The GM waives the last intervals that `timeDue` counted. */
export function waive(clock: Clock, intervals: number): Clock {
  const interval = intervalOf(clock);
  const length = Math.min(count("intervals", intervals), clock.charged) * interval;
  const to = clock.start + clock.charged * interval;
  return {
    ...clock,
    start: clock.start + length,
    charged: clock.charged - length / interval,
    waived: [...(clock.waived ?? []), { from: to - length, to }],
  };
}

/** Waived time was never paid for, so once it is wound back it counts again. */
function windBack(clock: Clock, now: number): Clock {
  const { waived = [] } = clock;
  if (waived.every(({ to }) => to <= now)) return clock;
  // Whole intervals only, so that a part interval still carries over.
  const interval = intervalOf(clock);
  const kept = waived.map(({ from, to }) => ({
    from,
    to: Math.min(to, from + Math.max(0, Math.floor((now - from) / interval)) * interval),
  }));
  const length = (stretches: typeof waived): number =>
    stretches.reduce((total, { from, to }) => total + to - from, 0);
  const start = clock.start - length(waived) + length(kept);
  return { ...clock, start, waived: kept.filter(({ from, to }) => to > from) };
}
