import { addDie, addInto, binomial, zeros, type Distribution } from "../dice/distribution.ts";

/*
 * The `middle` method, without trying every roll.
 *
 * Lay the dice out in two lanes. The long lane holds the commoner of the 3s and 4s, and then the 6s. The short
 * lane holds the rarer, and then the 5s. Each pair that is lost is the head of each lane; when one lane is
 * empty the other gives both; and only when both are empty do the 2s go, and then the 1s.
 * So what is kept depends on three counts at a time, never on all six.
 */

/** `table[n][t]`: the chance that the dice counted so far keep a total of t, and n dice are still uncounted. */
type Table = Float64Array[];

function tableOf(rows: number, columns: number): Table {
  return Array.from({ length: rows }, () => new Float64Array(columns));
}

function add(row: Float64Array | undefined, column: number, chance: number): void {
  if (row) row[column] = (row[column] ?? 0) + chance;
}

/** The total of `dice` d6 after the `middle` method has taken `lose` of them, but not all. */
export function middleTotals(dice: number, lose: number): Distribution {
  const { settled, lanes } = countThreesToFives(dice, lose);
  const counted = countSixes(lanes, dice, lose);
  const chances = zeros(6 * (dice - lose) + 1);
  addInto(chances, 0, keepUncounted(settled, [1, 2, 6]));
  addInto(chances, 0, keepUncounted(counted, [1, 2]));
  addInto(chances, 0, lowDiceLost(dice, lose));
  return { least: 0, chances };
}

/**
 * If the loss ends before it can reach a 6, the roll is `settled`. Otherwise every 3 and 4 is lost, and
 * `lanes[short][long]` holds the chance of each length of the lanes, the 6s not yet counted.
 */
function countThreesToFives(dice: number, lose: number): { settled: Table; lanes: Table } {
  const pairs = Math.floor(lose / 2);
  const settled = tableOf(dice + 1, 5 * (dice - lose) + 1);
  const lanes = tableOf(dice + 1, dice + 1);
  const fivesAmong = Array.from({ length: dice + 1 }, (_, rest) => binomial(rest, 1 / 4));

  binomial(dice, 1 / 6).forEach((ofThrees, threes) => {
    binomial(dice - threes, 1 / 5).forEach((ofFours, fours) => {
      const rare = Math.min(threes, fours);
      const common = Math.max(threes, fours);
      const commonFace = threes > fours ? 3 : 4;
      const rest = dice - threes - fours;
      const ofFives = fivesAmong[rest] ?? [];
      for (let fives = 0; fives <= rest; fives++) {
        const chance = ofThrees * ofFours * (ofFives[fives] ?? 0);
        if (common <= pairs || common + rare + fives < lose) {
          add(lanes[rare + fives], common, chance);
          continue;
        }
        const fivesLost = Math.min(fives, pairs - rare);
        const lost =
          rare > pairs
            ? 7 * pairs + 3 * (lose % 2)
            : (7 - commonFace) * rare + 5 * fivesLost + commonFace * (lose - rare - fivesLost);
        add(settled[rest - fives], 3 * threes + 4 * fours + 5 * fives - lost, chance);
      }
    });
  });
  return { settled, lanes };
}

/** The 5s and 6s that are kept, in the rolls whose lanes are long enough to bear the whole loss. */
function countSixes(lanes: Table, dice: number, lose: number): Table {
  const counted = tableOf(dice + 1, 6 * (dice - lose) + 1);
  const sixesAmong = Array.from({ length: dice + 1 }, (_, rest) => binomial(rest, 1 / 3));
  lanes.forEach((row, short) => {
    // With no 3 or 4 left a pair starts with its 5, so the odd die is the short lane's.
    const spareFives = Math.max(0, short - Math.ceil(lose / 2));
    row.forEach((chance, long) => {
      if (chance === 0) return;
      const rest = dice - short - long;
      const ofSixes = sixesAmong[rest] ?? [];
      for (let sixes = Math.max(0, lose - short - long); sixes <= rest; sixes++) {
        const kept = short + long + sixes - lose;
        add(counted[rest - sixes], 6 * kept - Math.min(kept, spareFives), chance * (ofSixes[sixes] ?? 0));
      }
    });
  });
  return counted;
}

/** Chances by total, once the uncounted dice, each showing one of `faces`, are all kept. */
function keepUncounted(table: Table, faces: readonly number[]): number[] {
  return table.reduceRight<number[]>(
    (chances, row) => {
      const next = addDie(chances, faces);
      addInto(next, 0, row);
      return next;
    },
    zeros(table[0]?.length ?? 0),
  );
}

/** The rolls in which the loss empties both lanes and goes on: the 1s are kept first, and then 2s. */
function lowDiceLost(dice: number, lose: number): number[] {
  const keep = dice - lose;
  const chances = new Float64Array(2 * keep + 1);
  binomial(dice, 1 / 3).forEach((ofLow, low) => {
    if (low <= keep) return;
    binomial(low, 1 / 2).forEach((ofOnes, ones) => {
      add(chances, keep + Math.max(0, keep - ones), ofLow * ofOnes);
    });
  });
  return Array.from(chances);
}
