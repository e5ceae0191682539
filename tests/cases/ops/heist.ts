import { heist } from "../../../src/rules/index.ts";

export default {
  "heist.degree": ({ difficulty, ...attempt }) => ({ degree: heist.degreeOf(attempt, difficulty) }),
  "heist.difficulty": ({ move, obstacle, ...given }) =>
    heist.difficultyOf(move, { ...given, target: obstacle && heist.obstacleDifficulty(obstacle, given) }),
  "heist.effect"({ move, degree, covered }) {
    const { poolDice = 0, ownDice = 0, steps = 0, noise = 0 } = heist.effectOf(move, degree);
    return { poolDice, ownDice, steps, heat: heist.heatOf(noise, covered) };
  },
  "heist.ending": (given) => ({ ending: heist.endingOf(given) }),
};
