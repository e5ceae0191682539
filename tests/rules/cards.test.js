import { describe, expect, test } from "vitest";
import lang from "../../lang/en.json" with { type: "json" };
import * as cards from "../../src/rules/cards/index.ts";

const { houseRules, useOf } = cards;
const of = (total) => ({ total });
const joker = (total = 13) => ({ total, joker: true });
const terms = (id, inputs, setting) => cards.termsFor(useOf(id), inputs, setting);
const outcome = (id, inputs, result, opposing, setting) =>
  cards.judge(useOf(id), terms(id, inputs, setting), { result, opposing }).outcome;

describe("house rules", () => {
  test("card values and both bonuses can be changed", () => {
    const house = houseRules({ ace: 14, suitBonus: 1, specializationBonus: 2 });
    expect(cards.resultOf({ card: "AD", rating: 3, suit: "diamonds", specialized: true }, house).total).toBe(
      20,
    );
    expect(cards.resultOf({ card: "AS", rating: 3, suit: "diamonds" }, house).total).toBe(17);
    expect(cards.resultOf({ card: "A", rating: 3 }, house).total).toBe(17);
  });

  test.each([
    [{ fixedTie: "fails" }, true, (house) => cards.succeeds(of(10), { difficulty: 10 }, house)],
    [{ opposedTie: "actor" }, false, (house) => cards.overcomes(of(10), of(10), house)],
    [{ jokerTie: "total" }, false, (house) => cards.overcomes(joker(15), joker(14), house)],
  ])("%o reverses its tie", (change, usual, tie) => {
    expect([tie(), tie(houseRules(change))]).toEqual([usual, !usual]);
  });

  test.each([
    ["value", 13],
    ["half", 7],
    ["withRating", 16],
  ])("a joker's damage by %s is %i", (damage, dealt) => {
    expect(cards.mentalDamage("joker1", 3, houseRules({ damage }))).toBe(dealt);
  });
});

describe("uses", () => {
  test.each([
    ["jumping", { length: 5, height: 2, standing: true }, { difficulty: 18 }],
    ["jumping", { length: 4.2 }, { difficulty: 5 }],
    ["balance", { difficulty: 20, badFooting: true, landing: true }, { difficulty: 30 }],
    ["hunting", { difficulty: 5, unarmed: true, chosenPrey: true }, { difficulty: 20 }],
    ["climbing", { difficulty: 3, rope: true }, { difficulty: 0 }],
    ["endurance", { activity: "fastWalk" }, { difficulty: 10, interval: 43200 }],
    ["direction", { darkness: true }, { difficulty: 15 }],
    ["roughGround", {}, { difficulty: 15 }],
    ["itemConcealment", { feet: 3 }, { modifier: -4 }],
    ["disguise", { radical: true, knowsModel: true }, { opposingModifier: 7 }],
    ["research", {}, { cap: 10 }],
    ["research", { fittingLore: true }, { cap: null }],
    ["streetwise", {}, { cap: null }],
    ["melee", { surprised: true }, { shownFirst: "opponent" }],
    ["shadowing", { unobserved: false, strangerInCrowd: true }, { modifier: 0 }],
  ])("%s with %o comes to %o", (id, inputs, expected) => {
    expect(terms(id, inputs)).toMatchObject(expected);
  });

  test("a joker passes any difficulty, but no cap and nothing impossible", () => {
    expect(outcome("lore", { difficulty: 40, specialized: true }, joker())).toBe("success");
    expect(outcome("lore", { difficulty: 11 }, joker())).toBe("failure");
    expect(outcome("jumping", {}, joker(), undefined, { impossible: true })).toBe("failure");
  });

  test("a tie goes to the dodger, whichever side makes the test", () => {
    expect(outcome("melee", {}, of(9), of(9))).toBe("failure");
    expect(outcome("dodgeMelee", {}, of(9), of(9))).toBe("success");
  });

  test("a kept result is met by equalling it, and a kept joker only by a joker", () => {
    expect(outcome("disguise", { radical: true }, of(12), of(10))).toBe("pierced");
    expect(outcome("disguise", { radical: true }, of(12), of(9))).toBe("holds");
    expect(outcome("disguise", {}, joker(), of(99))).toBe("holds");
    expect(outcome("disguise", {}, joker(20), joker())).toBe("pierced");
  });

  test("grades change at each 5, and quality needs the specialization past intermediate", () => {
    expect([4, 5, 19, 20].map((total) => cards.firstImpression(of(total)))).toEqual([
      "hostile",
      "cautious",
      "comfortable",
      "friendly",
    ]);
    expect([9, 10, 14, 15].map((total) => cards.peopleFed(of(total), { difficulty: 10 }))).toEqual([
      0, 1, 1, 2,
    ]);
    expect(cards.peopleFed(joker(), { difficulty: 30 })).toBe(1);
    expect(outcome("art", {}, of(20), undefined, { specializations: ["art"] })).toBe("expert");
    expect(outcome("art", {}, of(20), undefined, { specializations: ["music"] })).toBe("intermediate");
  });

  test("moving gives away a located prowler but not a shadow, and attacking gives away either", () => {
    expect(cards.degreeAfter("located", "moves", "prowling")).toBe("seen");
    expect(cards.degreeAfter("located", "moves", "shadowing")).toBe("located");
    expect(cards.degreeAfter("unnoticed", "attacks", "shadowing")).toBe("seen");
  });

  test("jokers lead a group, and ties share a place", () => {
    const entrants = [of(9), of(20), joker(), of(9)].map((result, id) => ({ id, result }));
    expect(cards.ranking(entrants).map((place) => place.map(({ id }) => id))).toEqual([[2], [1], [0, 3]]);
  });

  test("a chase goes to the best result less difficulty, and a tie to nobody", () => {
    const easy = { result: of(12), difficulty: 5 };
    expect(cards.ranking([{ result: of(16), difficulty: 10 }, easy])[0]).toEqual([easy]);
    expect(cards.ranking([{ result: of(17), difficulty: 10 }, easy])[0]).toHaveLength(2);
  });
});

describe("the table of skills", () => {
  const text = lang.BRAZEN.Cards;

  test("each suit has four skills, and each use its own id", () => {
    expect(cards.SUITS.map((suit) => cards.SKILLS.filter((skill) => skill.suit === suit).length)).toEqual([
      4, 4, 4, 4,
    ]);
    expect(cards.USES.map(({ id }) => id).sort()).toEqual(Object.keys(text.Use).sort());
  });

  test.each(cards.USES)("$id runs on its defaults, and all that it shows has a name", (use) => {
    const usual = cards.termsFor(use);
    if (use.kind !== "group")
      expect(text.Outcome).toHaveProperty(
        cards.judge(use, usual, { result: of(12), opposing: of(8) }).outcome,
      );
    for (const side of use.against ? [use, use.against] : [use]) {
      const { specializations } = cards.skillOf(side.skill);
      expect(text.Skill).toHaveProperty(side.skill);
      expect([...specializations, null]).toContain(side.specialization);
      for (const id of specializations) expect(text.Specialization).toHaveProperty(id);
    }
    for (const input of use.inputs) {
      expect(text.Input).toHaveProperty(input.id);
      if (input.options) expect(Object.keys(text.Option[input.id])).toEqual(input.options);
      if (input.categories) expect(Object.keys(text.Example[use.id])).toEqual(cards.CATEGORIES);
    }
  });
});

const winning = { talker: { card: "K", rating: 0 }, target: { card: "2", rating: 0 } };

test.each([
  ["cardUnknown", () => cards.resultOf({ card: "1S", rating: 0 })],
  ["cardNotInHand", () => cards.play({ hand: ["AS"], discards: [] }, "KS")],
  ["cardTwice", () => cards.remaining({ hand: ["AS"], discards: ["AS"] })],
  ["deckEmpty", () => cards.draw({ hand: cards.CARDS, discards: [] }, 0)],
  ["cardsWholeNumber", () => cards.draw({ hand: [], discards: [] }, 54)],
  ["cardsWholeNumber", () => cards.resultOf({ card: "AS", rating: NaN })],
  ["cardsWholeNumber", () => houseRules({ handSize: 0 })],
  ["cardsNumber", () => terms("jumping", { length: -1 })],
  ["cardsChoice", () => terms("jumping", { lenght: 1 })],
  ["cardSkillUnknown", () => cards.skillOf("juggling")],
  ["cardUseUnknown", () => useOf("juggling")],
  ["itemTooLong", () => terms("itemConcealment", { feet: 3.1 })],
  ["mustBeUnobserved", () => terms("prowling", { unobserved: false })],
  ["shadowingNeedsCover", () => terms("shadowing", { cover: false })],
  ["fastTalkBetweenPlayers", () => terms("fastTalk", {}, { bothPlayers: true })],
  ["requestPenalty", () => terms("bluster", { penalty: -1 })],
  ["opposingCardMissing", () => outcome("haggling", {}, of(9))],
  ["damageCardMissing", () => cards.runContest({ use: "bluster" }, [winning])],
  ["contestOver", () => cards.playRound(cards.openContest({ use: "bluster", health: 0 }), winning)],
])("bad input is refused as %s, which has a sentence", (reason, act) => {
  expect(act).toThrow(expect.objectContaining({ reason }));
  expect(lang.BRAZEN.Refusal).toHaveProperty(reason);
});
