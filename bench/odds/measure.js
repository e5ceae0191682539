// One measurement in a process of its own, so that no side is warmed up. Loading is not timed on either side.
// Usage: node measure.js dialog | sheet  brazen | peer,  or  node measure.js largest OBSERVERS
const [job, side] = process.argv.slice(2);

const { bluff } = await import("brazen/rules");
const { roll } = side === "peer" ? await import("@yipe/dice/builder") : {};

const THRESHOLDS = [8, 9, 10, 11, 12, 13, 14];
const SHARPEST = Math.max(...THRESHOLDS);
const [SKILL, MODIFIERS] = [13, 6];
const POOL = bluff.poolOf([1, 2, 3, 3, 4, 4, 5, 6]);
const LOSSES = [2, 4, 6];

/** The chance of each total of so many d6, as the peer works it out. */
function peerTotals(dice) {
  const distribution = roll(dice).d6().toPMF();
  return distribution.support().map((total) => [total, distribution.pAt(total)]);
}

const chanceOf = (totals, test) =>
  totals.reduce((sum, [total, chance]) => sum + (test(total) ? chance : 0), 0);

/** Each gives a list of chances, and both sides must give the same. */
const JOBS = {
  /** The start dialog: the chance that none of seven people sees through a walk-in. */
  dialog: {
    brazen() {
      const observers = THRESHOLDS.map((threshold) => ({ threshold }));
      return [
        bluff.audienceOdds({ target: SKILL, modifierDice: MODIFIERS, opening: "whole", observers }).holds,
      ];
    },
    peer() {
      const dice = MODIFIERS - bluff.crowdPenalty(THRESHOLDS.length);
      const holds = peerTotals(3)
        .filter(([rolled]) => rolled <= SKILL)
        .map(
          ([rolled, chance]) =>
            chance * chanceOf(peerTotals(dice + SKILL - rolled), (total) => total >= SHARPEST),
        );
      return [holds.reduce((sum, chance) => sum + chance)];
    },
  },
  /** The sheet: the chance that each of them sees through it once 2, 4 or 6 dice are rolled off. */
  sheet: {
    brazen: () =>
      LOSSES.flatMap((lose) => {
        const totals = bluff.tableTotals({ pool: POOL, lose, method: "rolled" });
        return THRESHOLDS.map((threshold) => bluff.bracketOdds(totals, { threshold }).exposed);
      }),
    peer: () =>
      LOSSES.map(peerTotals).flatMap((totals) =>
        THRESHOLDS.map((threshold) => chanceOf(totals, (lost) => POOL.total - lost < threshold)),
      ),
  },
};

/** No two observers are alike, half the pools have an odd die, and no total is out of the question. */
function largest(count) {
  const observers = Array.from({ length: count }, (_, index) => ({
    threshold: 1200 - index,
    ownDice: (index % 401) - 200,
  }));
  const crew = Array(8).fill({ margins: bluff.heroMargins(11) });
  return () => [bluff.audienceOdds({ target: 18, modifierDice: 382, headcount: 2, crew, observers }).holds];
}

const run = job === "largest" ? largest(Number(side)) : JOBS[job][side];
const start = process.hrtime.bigint();
const chances = run();
const ms = Number(process.hrtime.bigint() - start) / 1e6;
console.log(JSON.stringify({ ms, chances }));
