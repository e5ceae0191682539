import { D6, addInto, binomial, mixOfSums, sumBetween, zeros } from "./distribution.ts";
import type { Distribution } from "./distribution.ts";

/**
 * The total of the `keep` highest of some d6, worked out for totals below `ceiling`.
 *
 * Call the lowest kept face the pivot. The total is `keep` times the pivot, plus what the dice above it
 * exceed it by; and those are fair dice with `6 - pivot` sides. So no roll is ever enumerated.
 */
export function keepHighest(dice: number, keep: number, ceiling = Infinity): Distribution {
  const chances = zeros(Math.min(ceiling, 6 * keep + 1));
  for (let pivot = 1; pivot <= 6 && pivot * keep < chances.length; pivot++) {
    const room = chances.length - pivot * keep;
    const mostAbove = pivot < 6 ? Math.min(keep, room) - 1 : 0;
    const weights = binomial(dice, (6 - pivot) / 6, mostAbove).map((chance, above) => {
      // Of the other dice, only those that are dropped may lie below the pivot.
      const below = binomial(dice - above, (pivot - 1) / pivot, dice - keep);
      return chance * sumBetween(below, 0, Infinity);
    });
    addInto(chances, pivot * keep, mixOfSums(weights, D6.slice(0, 6 - pivot), room));
  }
  const beyond = ceiling > 6 * keep ? 0 : Math.max(0, 1 - sumBetween(chances, 0, Infinity));
  return { least: 0, chances, beyond };
}

/** Turned upside down, the lowest dice are the highest. */
export function keepLowest(dice: number, keep: number): Distribution {
  return { least: keep, chances: keepHighest(dice, keep).chances.slice(keep).reverse() };
}
