import { expect, test } from "vitest";
import { RECEIPT_LIFE_MS } from "../../../src/engine/receipts.ts";
import { BennyKeeper } from "../../../src/rulesets/disguise/model/receipts.ts";
import { Game, THIEF, ballroom } from "./table.ts";

const SABLE = "Actor.Sable";

/** The Bennies of one table, over writes that can be lost or held back. */
class Purses {
  readonly table = ballroom();
  readonly held = new Map<string, { count: number; receipts: unknown }>([
    [SABLE, { count: 3, receipts: undefined }],
    ["User.gm", { count: 0, receipts: undefined }],
  ]);
  readonly late: (() => void)[] = [];
  readonly archived = new Set<string>();
  trouble: "lost" | "late" | undefined;
  hardChoices = false;
  keeper = this.#keeper();

  #keeper() {
    return new BennyKeeper({
      read: (holder) => this.held.get(holder),
      write: async (holder, count, receipts) => {
        const { trouble } = this;
        this.trouble = undefined;
        const land = () => void this.held.set(holder, { count, receipts });
        if (trouble === "late") this.late.push(land);
        else if (!trouble) land();
      },
      gainer: () => (this.hardChoices ? "User.gm" : undefined),
      ledgers: () => this.table.ledgers.all.filter(({ id }) => !this.archived.has(id)),
      now: () => this.table.clock,
    });
  }

  reload() {
    this.keeper = this.#keeper();
  }

  /** Resolves to Sable's count. */
  async sync({ id }: Game, fate: "kept" | "archived" = "kept") {
    await this.keeper.sync(this.table.ledgers.ofRuse(id), fate);
    if (fate === "archived") this.archived.add(id);
    return this.held.get(SABLE)?.count;
  }

  /** A disguise whose check waits, with one Benny spent. */
  async spend(options = {}) {
    const game = await new Game(this.table).start(options);
    await game.check({ Steward: {} }, [2, 1]);
    await game.answer("benny", [3, 1]);
    return game;
  }

  /** The same, played to its end. */
  async finish(options = {}) {
    const game = await this.spend(options);
    await game.answer("keep", [1]);
    await game.play("end");
    return game;
  }

  receipts() {
    return Object.keys(JSON.parse(String(this.held.get(SABLE)?.receipts)).steps);
  }
}

test("a refund whose write is lost is made by the next sync, and only once", async () => {
  const purses = new Purses();
  const game = await purses.spend();
  expect([await purses.sync(game), await purses.sync(game)]).toEqual([2, 2]);
  await game.play("undo");
  purses.trouble = "lost";
  expect(await purses.sync(game)).toBe(2);
  await game.answer("keep", [1]);
  purses.reload();
  expect([await purses.sync(game), await purses.sync(game)]).toEqual([3, 3]);
});

test("a write that lands late is repaired, also where it rolls back a later disguise", async () => {
  const purses = new Purses();
  const first = await purses.finish();
  purses.trouble = "late";
  await purses.sync(first);
  const second = await purses.finish();
  expect(await purses.sync(second, "archived")).toBe(1);
  purses.late[0]?.();
  expect(purses.held.get(SABLE)?.count).toBe(2);
  expect(await purses.sync(first)).toBe(1);
});

test.each(["newScene", "end"])("%s during the question gives back the Bennies of that roll", async (type) => {
  const purses = new Purses();
  const game = await purses.spend();
  await game.answer("keep", [5, ...[2, 1]]);
  await game.answer("benny", [3, 1]);
  expect(await purses.sync(game)).toBe(1);
  await game.play(type);
  // Persuasion's was opposed, and stays spent.
  expect(await purses.sync(game)).toBe(2);
  expect(game.history(THIEF)[0]).toMatchObject({ refunded: 1 });
  await game.play("undo");
  expect(await purses.sync(game)).toBe(1);
});

test("a secret Benny counts in the next disguise, and archiving takes it", async () => {
  const purses = new Purses();
  const first = await purses.finish({ blind: true });
  expect(await purses.sync(first)).toBe(3);
  first.alter("Sable", { bennies: 1 });
  const second = await new Game(purses.table).start();
  await second.check({ Steward: {} }, [2, 1, 1]);
  expect(second.view().check?.question).toBeUndefined();
  expect([await purses.sync(first, "archived"), await purses.sync(first, "archived")]).toEqual([2, 2]);
});

test("none is taken from an empty sheet, and then none is given back", async () => {
  const purses = new Purses();
  const game = await purses.spend();
  purses.held.set(SABLE, { count: 0, receipts: undefined });
  await purses.sync(game);
  await game.play("undo");
  expect(await purses.sync(game)).toBe(0);
});

test("under Hard Choices the GM gains a Benny that is spent, and loses it with the undo", async () => {
  const purses = new Purses();
  await purses.sync(await purses.finish());
  purses.hardChoices = true;
  const game = await purses.spend();
  const counts = async () => [await purses.sync(game), purses.held.get("User.gm")?.count];
  expect([await counts(), await counts()]).toEqual([
    [1, 1],
    [1, 1],
  ]);
  await game.play("undo");
  expect(await counts()).toEqual([2, 0]);
});

test("old receipts are dropped, and their Bennies are neither taken again nor lost to an undo", async () => {
  const purses = new Purses();
  const [old, archived] = [await purses.finish(), await purses.finish({ blind: true })];
  await purses.sync(old);
  await purses.sync(archived, "archived");
  purses.table.clock += 2 * RECEIPT_LIFE_MS;
  const recent = await purses.finish();
  expect([await purses.sync(recent), purses.receipts().length]).toEqual([0, 1]);
  purses.held.get(SABLE).count = 3;
  expect(await purses.sync(old)).toBe(3);
  for (let steps = 3; steps > 0; steps--) await old.play("undo");
  expect([await purses.sync(old), await purses.sync(old)]).toEqual([4, 4]);
});

test("a receipt of format 1 counts", async () => {
  const purses = new Purses();
  const game = await purses.spend();
  purses.held.set(SABLE, { count: 2, receipts: { [game.view().secrets.spent[0].step]: 1 } });
  expect(await purses.sync(game)).toBe(2);
  await game.play("undo");
  expect(await purses.sync(game)).toBe(3);
});

test("receipts that cannot be read cost nothing twice, and stop no later Benny", async () => {
  const purses = new Purses();
  const game = await purses.spend();
  purses.held.set(SABLE, { count: 2, receipts: "{oops" });
  expect([await purses.sync(game), await purses.sync(game)]).toEqual([2, 2]);
  purses.table.clock += 1000;
  await game.answer("benny", [3, 1]);
  expect(await purses.sync(game)).toBe(1);
});
