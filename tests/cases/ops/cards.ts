import * as cards from "../../../src/rules/cards/index.ts";

const { resultOf } = cards;

const difficulties = {
  jump: (given) => cards.jumpDifficulty(given),
  balance: (given) => cards.balanceDifficulty(given.base, given),
  climb: (given) => cards.climbDifficulty(given.base, given),
  hunt: (given) => cards.huntDifficulty(given.base, given),
};

const grades = {
  creation: ({ result, specialized }) => ({ quality: cards.quality({ total: result }, specialized) }),
  presence: ({ result }) => ({ reaction: cards.firstImpression({ total: result }) }),
  feed: ({ result, difficulty }) => ({ fed: cards.peopleFed({ total: result }, { difficulty }) }),
};

export default {
  "cards.conceal": ({ feet }) => ({ modifier: cards.concealmentModifier(feet) }),
  "cards.contest": (given) => cards.runContest(given, given.rounds),
  "cards.difficulty": (given) => ({ difficulty: difficulties[given.task](given) }),
  "cards.grade": (given) => grades[given.task](given),
  "cards.pierce": (given) => ({
    pierced: cards.pierces(resultOf(given.disguise), resultOf(given.observer), cards.piercingBonus(given)),
  }),
  "cards.spot": ({ sneak, spotter }) => ({ outcome: cards.spot(resultOf(sneak), resultOf(spotter)) }),
  "cards.test": ({ skill, play, difficulty, specialized, impossible }) => ({
    success: cards.succeeds(resultOf(play), {
      difficulty,
      impossible,
      cap: cards.skillCap(skill, specialized),
    }),
  }),
};
