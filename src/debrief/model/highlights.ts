import { beliefAt, type Belief, type Line, type Story } from "./story.ts";

export interface Highlight {
  readonly step: number;
  readonly line: Line;
  readonly belief: Belief;
  /** The points that he was short of seeing through it, or that the move won. Undefined without a margin. */
  readonly points: number | undefined;
}

/** The earliest of the highest. A rank is compared number by number. */
function best(ranked: readonly (Highlight & { readonly rank: readonly number[] })[]): Highlight | undefined {
  const [first] = ranked.toSorted(
    (a, b) => a.rank.map((value, index) => (b.rank[index] ?? 0) - value).find(Boolean) ?? a.step - b.step,
  );
  return first && { step: first.step, line: first.line, belief: first.belief, points: first.points };
}

/** Where someone came nearest to seeing through it, and then never did. */
export function closestCall({ lines }: Story): Highlight | undefined {
  return best(
    lines.flatMap((line) => {
      const since = line.changes.findLastIndex(({ belief }) => belief?.stance === "knows") + 1;
      return line.changes.slice(since).flatMap(({ step, belief }) => {
        if (!belief?.stance) return [];
        const points = belief.margin !== undefined && belief.margin >= 0 ? belief.margin + 1 : undefined;
        const doubts = belief.stance === "doubts";
        if (points === undefined && !doubts) return [];
        return {
          step,
          line,
          belief,
          points,
          rank: [Number(doubts), -(belief.margin ?? Number.MAX_SAFE_INTEGER)],
        };
      });
    }),
  );
}

/** The step that won back the most rows, over all observers, and then the most points. Its line gained most. */
export function bestMove({ lines }: Story): Highlight | undefined {
  const gains = lines.flatMap((line) =>
    line.changes.flatMap(({ step, belief }) => {
      const before = beliefAt(line, step - 1);
      if (!belief || !before || belief.stance === "knows") return [];
      // A line loses its numbers where someone who is withheld has moved it, which is not this step's doing.
      if (before.margin !== undefined && belief.margin === undefined) return [];
      const rows = Math.max(0, belief.row - before.row);
      const points =
        belief.margin === undefined || before.margin === undefined ? 0 : belief.margin - before.margin;
      return rows > 0 || points > 0
        ? { step, line, belief, rows, points: Math.max(0, points), from: before }
        : [];
    }),
  );
  const totals = new Map<number, { rows: number; points: number }>();
  for (const { step, rows, points } of gains) {
    const total = totals.get(step) ?? { rows: 0, points: 0 };
    totals.set(step, { rows: total.rows + rows, points: total.points + points });
  }
  return best(
    gains.map(({ step, line, belief, rows, points, from }) => {
      const total = totals.get(step) ?? { rows, points };
      const rank = [total.rows, total.points, rows, points, -(from.margin ?? 0)];
      return { step, line, belief, points: points || undefined, rank };
    }),
  );
}
