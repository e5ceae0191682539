import { expect, test } from "vitest";
import { cardsKind } from "../../src/rulesets/cards/model/kind.ts";
import { characterOf } from "../../src/rulesets/cards/model/state.ts";
import { SPY, laboratory } from "../rulesets/bluff/table.ts";
import { Table } from "./table.ts";

test("Undo passes over a turn that has ended, takes back the slip, and keeps the turn counted", async () => {
  const { start, table, bluffer } = laboratory();
  const bluff = await start({ picks: ["unexpectedMeeting"], dice: 6 });
  const turn = (key: string) => bluff.send("turn", { key, token: bluffer, actor: "Actor.Vesper" });
  await bluff.send("slip", { dice: 1, method: "lowest" });
  await turn("first");
  await bluff.send("undo");
  table.reload();
  expect([bluff.view().total, bluff.view(SPY).total]).toEqual([33, 33]);
  await turn("second");
  expect(bluff.view().pool?.apart).toBeUndefined();
});

test("an undo takes the step's card away, and posts one that says so", async () => {
  const { start, table } = laboratory();
  const bluff = await start();
  await bluff.send("slip");
  await bluff.send("undo");
  const undo = table.ledgers.ofRuse(bluff.id)?.head?.step.id;
  expect(table.posts.map(({ step }) => step)).toEqual([bluff.id, undo]);
});

test("undoing a blind ruse's reveal leaves the table no card, not even that of an earlier undo", async () => {
  const { start, table } = laboratory();
  const bluff = await start({ blind: true });
  for (const type of ["reveal", "slip", "undo"]) await bluff.send(type);
  expect(table.posts.filter(({ to }) => to === "table")).toHaveLength(2);
  await bluff.send("undo");
  expect(table.posts.filter(({ to }) => to === "table")).toEqual([]);
});

test("the card ledger's very first step can be undone after another character's", async () => {
  const table = new Table([cardsKind]);
  const edit = (name: string) =>
    table.ask({ kind: "cards", command: { type: "edit", who: table.person(name), ratings: { stealth: 3 } } });
  const [first, second] = [await edit("Wren"), await edit("Tobias")];
  await table.send(first, "undo");
  table.reload();
  const { characters } = table.ledgers.at("world", "cards").now.state as never;
  expect(["Wren", "Tobias"].map((name) => characterOf(characters, `Actor.${name}`).ratings)).toEqual([
    {},
    { stealth: 3 },
  ]);
  await table.send(second, "undo");
  expect(table.troubles).toEqual([]);
});

test("a linked NPC whose token was deleted and placed again is the same observer, and costs nothing", async () => {
  const { start, table, guards } = laboratory();
  const bluff = await start({ pace: "perPerson" });
  const { total } = bluff.view();
  table.people.delete(guards[0].uuid);
  const token = table.person("First", { int: 12, perception: 12 }, { token: "Scene.here.Token.again" });
  table.people.set("Scene.here.Token.again", table.people.get(token));
  table.people.delete(token);
  await bluff.send("meet", { observers: [{ uuid: "Scene.here.Token.again" }] });
  expect([bluff.view().observers.length, bluff.view().total]).toEqual([2, total]);
});
