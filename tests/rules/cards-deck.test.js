import fc from "fast-check";
import { expect, test } from "vitest";
import * as cards from "../../src/rules/cards/index.ts";

test("there are 54 distinct cards, two of them jokers", () => {
  expect(new Set(cards.CARDS).size).toBe(54);
  expect(cards.CARDS.filter((card) => cards.faceOf(card).rank === "joker")).toHaveLength(2);
});

test("after any run of plays and reshuffles, each card is in exactly one place", () => {
  const moves = fc.array(fc.tuple(fc.integer({ min: 0, max: 60 }), fc.nat()), {
    minLength: 60,
    maxLength: 150,
  });
  const all = cards.CARDS.toSorted().join();
  fc.assert(
    fc.property(moves, (list) => {
      let deck = { hand: cards.CARDS.slice(0, 5), discards: [] };
      for (const [move, random] of list) {
        const played = move === 60 ? undefined : cards.play(deck, deck.hand[move % 5]);
        deck = played
          ? cards.draw(played, random % cards.drawable(played).length).deck
          : cards.reshuffle(deck);
        expect(deck.hand).toHaveLength(5);
        expect([...deck.hand, ...deck.discards, ...cards.remaining(deck)].sort().join()).toBe(all);
      }
    }),
    { seed: 6, numRuns: 30 },
  );
});

test("the discards return only when the pile has run out, and the hand stays out of it", () => {
  const last = cards.draw({ hand: ["AC"], discards: cards.CARDS.slice(1, 53) }, 0);
  expect(last).toMatchObject({ card: "joker2", reshuffled: false });
  expect(cards.draw(last.deck, 0)).toEqual({
    card: "2C",
    reshuffled: true,
    deck: { hand: ["AC", "joker2", "2C"], discards: [] },
  });
});
