import { whole } from "./guards.ts";
import { DEFAULT_HOUSE_RULES } from "./house-rules.ts";
import { lead, withModifier, type Result } from "./result.ts";

export interface Entrant {
  readonly result: Result;
  /** In a chase, the difficulty of this entrant's own ground. */
  readonly difficulty?: number;
}

/** Places from first to last. Ruling: those who tie share a place, and act at the same time. */
export function ranking<T extends Entrant>(entrants: readonly T[], house = DEFAULT_HOUSE_RULES): T[][] {
  const scored = entrants.map((entrant) => {
    whole("result", entrant.result.total);
    return { entrant, net: withModifier(entrant.result, -whole("difficulty", entrant.difficulty ?? 0, 0)) };
  });
  const places: { net: Result; entrants: T[] }[] = [];
  for (const { entrant, net } of scored.sort((a, b) => lead(b.net, a.net, house))) {
    const last = places.at(-1);
    if (last && lead(last.net, net, house) === 0) last.entrants.push(entrant);
    else places.push({ net, entrants: [entrant] });
  }
  return places.map((place) => place.entrants);
}
