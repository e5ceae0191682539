import { bluff } from "../../../src/rules/index.ts";

function afterStep(pool, { reinforce, points, method, count, rolled }) {
  if (reinforce !== undefined) return bluff.reinforce(pool, reinforce);
  if (points !== undefined) return bluff.losePoints(pool, points);
  return bluff.deplete(pool, { method, dice: count, rolled });
}

export default {
  "bluff.skill": bluff.skillRoll,
  "bluff.check": bluff.check,
  "bluff.modifiers": (given) => ({ dice: bluff.modifierDice(given) }),
  "bluff.share": bluff.share,
  "bluff.meet": (given) => ({ dice: bluff.meetingCost(given) }),
  "bluff.odds.opening": bluff.openingOdds,
  "bluff.odds.outlook": bluff.outlookOdds,

  "bluff.bracket": (given) => {
    const threshold = bluff.threshold(given);
    return { threshold, ...bluff.judge({ ...given, threshold }) };
  },

  "bluff.pool": ({ faces, steps }) => {
    let pool = bluff.poolOf(faces);
    const totals = steps.map((step) => (pool = afterStep(pool, step)).total);
    return { totals, held: pool.held, faces: pool.faces.toSorted((a, b) => a - b) };
  },

  "bluff.erosion": ({ per, start, times }) => {
    let charged = 0;
    return { points: times.map((now) => (charged = bluff.erosion({ per, start, now, charged }))) };
  },
};
