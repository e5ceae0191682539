import fc from "fast-check";
import { expect, test } from "vitest";
import { CARDS } from "../../../src/rules/cards/card.ts";
import { remaining } from "../../../src/rules/cards/deck.ts";
import { cardsKind } from "../../../src/rulesets/cards/model/kind.ts";
import type { State } from "../../../src/rulesets/cards/model/state.ts";
import { SNAPSHOT_AT } from "../../../src/engine/referee.ts";
import { CardTable, NPCS, PLAYERS, TOBIAS, WREN, others, randomMove } from "./moves.ts";
import { GM, seeded } from "../../engine/table.ts";

const stateOf = (table: CardTable) => table.ledger()?.now?.state as State | undefined;

/** Each card is in one place, the cards on the table are those that the tests hold, and owners see the same. */
function expectWholeDecks(table: CardTable) {
  const { characters = {}, tests = {} } = stateOf(table) ?? {};
  const seats = Object.values(tests).flatMap((each) => each.seats);
  for (const [key, { hand, down, discards }] of Object.entries(characters)) {
    const pile = remaining({ hand: [...hand, ...down], discards });
    expect([...hand, ...down, ...discards, ...pile].sort()).toEqual(CARDS.toSorted());
    const laid = seats.flatMap(({ character, play }) => (character === key && play?.down ? play.card : []));
    expect(down.toSorted()).toEqual(laid.sort());
  }
  expect(table.character("Wren", WREN)).toEqual(table.character("Wren"));
}

const screens = (table: CardTable) =>
  [GM, WREN, TOBIAS].map((seat) => ({
    views: table.views(seat),
    characters: [...PLAYERS, ...NPCS].map((name) => table.character(name, seat)),
  }));

test("after any run of plays, undos and reshuffles, each character has each of the 54 cards once", async () => {
  let [undos, reshuffles] = [0, 0];
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.constantFrom("1", "5", "26"), async (seed, handSize) => {
      const table = new CardTable(seed);
      table.options.cardsHandSize = handSize;
      const random = seeded(seed + 1);
      // Most of a deck is played first, so that it runs out in the middle of the game.
      for (let left = 48 - Number(handSize); left > 0; left--)
        await table.play(await table.test("Wren", "riding"), undefined);
      for (let step = 0; step < 100; step++) {
        const move = randomMove(table, random);
        const discarded = table.character("Wren")?.discards.length ?? 0;
        const { type } = move.request.command;
        if ((await table.make(move)) && type === "undo") undos++;
        if (type === "play" && (table.character("Wren")?.discards.length ?? 0) < discarded) reshuffles++;
        expectWholeDecks(table);
      }
    }),
    { seed: 6, numRuns: 6 },
  );
  expect(Math.min(undos, reshuffles)).toBeGreaterThan(0);
});

test("a fold keeps every deck, mind and test", async () => {
  const table = new CardTable();
  const random = seeded(2);
  while ((table.ledger()?.head?.depth ?? 0) < SNAPSHOT_AT) await table.make(randomMove(table, random));
  const before = screens(table);
  expect(new Set(before[0]?.views.map(({ status }) => status))).toEqual(new Set(["running", "ended"]));

  await table.edit("Spy", { health: 1 });
  table.reload();
  expect(table.ledger()?.entries).toHaveLength(2);
  expect(screens(table)).toEqual(before);
  for (let step = 0; step < 60; step++) {
    await table.make(randomMove(table, random));
    expectWholeDecks(table);
  }
});

test("an undo restores every view and every sheet, also after a reload", async () => {
  const table = new CardTable();
  const random = seeded(3);
  await table.deal("Wren");
  for (let step = 0; step < 120; step++) {
    const move = randomMove(table, random);
    const [before, head] = [screens(table), table.ledger()?.head];
    await table.make(move);
    const last = table.ledger()?.head;
    if (!last || last === head || last.step.undoes) continue;
    await table.send(last.step.ruse, "undo");
    if (step % 20 === 0) table.reload();
    expect(screens(table)).toEqual(before);
    await table.make(move);
  }
});

test("an earlier test can be undone while later ones used other characters", async () => {
  const table = new CardTable();
  await table.deal("Wren", "KH", "10D", "7S", "2C", "joker1");
  await table.deal("Tobias", "QS", "9C", "5H", "3D", "joker2");
  const talk = await table.test("Wren", "fastTalk", { others: others("Clerk") });
  await table.play(talk, "KH", WREN);
  const ride = await table.test("Tobias", "riding", { card: "QS" });
  await table.send(talk, "undo");
  table.reload();
  expect(table.character("Wren", WREN)?.hand).toEqual(["KH", "10D", "7S", "2C", "joker1"]);
  expect(table.view(cardsKind, talk, WREN).deceiver.waiting).toBe(true);
  expect(table.view(cardsKind, ride, WREN).deceiver.outcome).toBe("success");
  expectWholeDecks(table);
});
