import { beforeEach, describe, expect, test } from "vitest";
import { outlinesOf } from "../../../src/engine/outlines.ts";
import { cardsKind } from "../../../src/rulesets/cards/model/kind.ts";
import { lastStepOf } from "../../../src/rulesets/cards/model/last-step.ts";
import type { State } from "../../../src/rulesets/cards/model/state.ts";
import { bands, describe as story, termsOf } from "../../../src/rulesets/cards/ui/words.ts";
import { GM, type Seat } from "../../engine/table.ts";
import "../words.ts";
import { CardTable, WREN, others, tokenOf } from "./moves.ts";

let table: CardTable;
const view = (id: string, seat?: Seat) => table.view(cardsKind, id, seat);
const told = (id: string, seat: Seat = GM) =>
  story(table.read(cardsKind, id, seat).history[0].event, view(id, seat));
const outlined = async (id: string) =>
  (await outlinesOf(table.ledger())).find((each) => each.id === id)?.observers;

async function meet(id: string, name: string, card: string) {
  table.stack(`${name} ${card}`);
  await table.send(id, "meet", { observers: others(name) });
}

beforeEach(async () => {
  table = new CardTable();
  await table.deal("Wren", "KH", "10D", "7S", "2C", "joker1");
});

describe("a card says what happened", () => {
  test("spotters who met an earlier card stand apart, with the result that they met", async () => {
    table.stack("Clerk 9C");
    const id = await table.test("Wren", "shadowing", { others: others("Clerk"), card: "7S" });
    await table.send(id, "meet", { observers: others("Guard") });
    table.stack("Guard 3C");
    await table.play(id, "KH");
    expect(view(id, WREN).deceiver.total).toBe(13);
    expect(view(id, WREN).observers).toMatchObject([
      { outcome: "alerted", earlier: true, against: 7 },
      { outcome: "unnoticed" },
    ]);
    expect(view(id, WREN).observers[1]?.earlier).toBeUndefined();
    expect((await outlined(id))?.map(({ margin }) => margin)).toEqual([1, 13]);
  });

  test("hunting has one difficulty, and shows its sum", async () => {
    const id = await table.test("Wren", "hunting", {
      inputs: { difficulty: 5, unarmed: true, chosenPrey: true },
    });
    expect(view(id).deceiver.difficulty).toBe(20);
    expect(termsOf(view(id))).toEqual(["Base 5", "Unarmed +10", "After one kind of prey +5"]);
    await table.send(id, "amend", { inputs: { unarmed: false }, modifier: 2 });
    expect(told(id, WREN)).toEqual(["The Dealer changes the terms. Unarmed: no, Modifier: +2."]);
  });

  test("a concealed item is searched for and found", async () => {
    const id = await table.test("Wren", "itemConcealment", { card: "7S" });
    await meet(id, "Guard", "9D");
    expect(told(id).join(" ")).toMatch(/^A search by Guard\..* Found by Guard\.$/);
    expect(bands(view(id)).map(({ label }) => label)).toEqual(["Found", "Not found"]);
  });
});

describe("one person", () => {
  test("has one number for the Dealer and the players", async () => {
    table.person("Clerk", {}, { named: false });
    for (const name of ["Guard", "Mayor"]) table.person(name, {}, { name: "Guard", named: false });
    const id = await table.test("Wren", "camouflage", {
      others: others("Spy", "Clerk", "Guard", "Mayor"),
      card: "7S",
    });
    expect(view(id).observers.map(({ label }) => label)).toEqual(["Clerk", "Guard 2", "Guard 3", "Spy"]);
    expect(view(id, WREN).observers.map(({ label }) => label)).toEqual([
      "Someone 1",
      "Someone 2",
      "Someone 3",
    ]);
  });

  test("met on another token, keeps his outcome and plays no card", async () => {
    const id = await table.test("Wren", "disguise", { card: "7S" });
    await meet(id, "Guard", "9D");
    const token = "Scene.there.Token.Guard";
    table.people.set(token, { ...table.people.get(tokenOf("Guard")), token });
    await table.send(id, "meet", { observers: [{ uuid: token }] });
    expect(view(id, WREN).observers).toMatchObject([{ token, outcome: "pierced" }]);
    expect(table.character("Guard")?.discards).toEqual(["9D"]);
  });
});

test("a character's last step is their own, and not a test that someone else has played on in", async () => {
  const last = (name: string) => lastStepOf(table.ledger()?.now, `Actor.${name}`)?.step.ruse;
  const edit = await table.edit("Wren", { ratings: { lore: 2 } });
  const other = await table.edit("Clerk", { ratings: { lore: 4 } });
  expect([last("Wren"), last("Clerk"), last("Mayor")]).toEqual([edit, other, undefined]);
  await table.send(edit, "undo");
  expect(["Wren", "Clerk"].map((name) => table.character(name)?.ratings)).toEqual([{}, { lore: 4 }]);

  const id = await table.test("Wren", "disguise", { card: "7S" });
  expect(last("Wren")).toBe(id);
  await meet(id, "Guard", "9D");
  expect([last("Wren"), last("Guard")]).toEqual([undefined, id]);
});

describe("on a site", () => {
  test("an observer adds the level that he is met with, and players are not told it", async () => {
    table.briefings.set("Actor.Guard", { level: "alert" });
    const id = await table.test("Wren", "disguise", { card: "10D" });
    await meet(id, "Guard", "5D");
    expect(view(id).observers).toMatchObject([{ total: 7, secrets: { level: "alert" } }]);
    expect(await outlined(id)).toMatchObject([{ stance: "fooled", level: "alert", margin: 2 }]);
    expect(table.knownTo(WREN)).not.toContain("alert");
  });

  test("a warning or a colleague's word has the same card judged again, up and down", async () => {
    const id = await table.test("Wren", "disguise", { card: "10D" });
    await meet(id, "Guard", "7D");
    const known = table.knownTo(WREN);
    const alarm = async (news: object) => {
      await table.send(id, "alarm", { observers: { [view(id).observers[0].id]: news } });
      return view(id, WREN).observers[0]?.outcome;
    };
    expect([await alarm({ level: "uneasy" }), table.knownTo(WREN)]).toEqual(["holds", known]);
    const head = table.ledger()?.head;
    await alarm({ level: "uneasy" });
    expect([table.ledger()?.head === head, head?.secret?.automatic]).toEqual([true, "derived"]);
    expect([await alarm({ level: "lockdown" }), await alarm({ level: "calm" })]).toEqual([
      "pierced",
      "holds",
    ]);
    expect([await alarm({ told: true }), await alarm({ told: false })]).toEqual(["pierced", "holds"]);
    expect(table.knownTo(WREN)).not.toMatch(/alarm|told|lockdown/);
  });
});

test("the character of a deleted token goes when a test ends, once it sits in none", async () => {
  const [seated, idle, living] = ["Seated", "Idle", "Living"].map((name) => `${tokenOf(name)}.Actor.base`);
  for (const name of ["Seated", "Idle", "Living"]) {
    table.person(name, {}, { actor: `${tokenOf(name)}.Actor.base` });
    await table.edit(name, { health: 3 });
  }
  await table.test("Wren", "disguise", { others: others("Seated"), card: "7S" });
  for (const name of ["Seated", "Idle"]) table.people.delete(tokenOf(name));
  const keys = () => Object.keys((table.ledger().now.state as State).characters);
  const ride = await table.test("Wren", "riding", { card: "KH" });
  expect(keys()).toEqual(["Actor.Wren", seated, living]);
  await table.send(ride, "undo");
  expect(keys()).toContain(idle);
});
