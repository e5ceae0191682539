import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NO_BRIEFING } from "../../src/engine/briefing.ts";
import { headsOf, isAltered } from "../../src/engine/heads.ts";
import { Ledgers } from "../../src/engine/ledgers.ts";
import { Referee } from "../../src/engine/referee.ts";
import { keyFrom, seal, unseal } from "../../src/foundry/cipher.ts";
import { deriveKey } from "../../src/foundry/passphrase-key.ts";
import { makeKeyPair, openWith, sealFor } from "../../src/foundry/reader-cipher.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { GM, Table } from "../engine/table.ts";
import { Chance } from "./chance.ts";

const key = keyFrom("5a".repeat(32));

test("any text comes back from its seal", () => {
  const texts = fc.string({ unit: "grapheme", maxLength: 2000, size: "max" });
  const property = fc.property(texts, (text) => unseal(seal(`{${text}`, key), key) === `{${text}`);
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("sealed texts come in coarse sizes, and no two look alike", () => {
  const size = (bytes: number) => seal("x".repeat(bytes), key).length;
  expect(size(0)).toBe(size(1023));
  expect(size(1024)).toBeGreaterThan(size(1023));
  expect(size(1024)).toBe(size(4095));
  expect(size(4096)).toBe(size(16_383));
  expect(size(70_000) / size(16_383)).toBeLessThan(5);
  expect(seal("6 and 5", key)).not.toBe(seal("6 and 5", key));
});

test("a passphrase opens its text however an accent is typed, and no other passphrase does", async () => {
  const key = await deriveKey("café au lait, no sugar");
  const sealed = seal("6 and 5", key);
  expect(unseal(sealed, await deriveKey("cafe\u0301 au lait, no sugar", key.salt))).toBe("6 and 5");
  expect(unseal(sealed, await deriveKey("cafe au lait, no sugar", key.salt))).toBeUndefined();
});

test("a sealed text that was changed or cut opens to nothing", () => {
  const sealed = seal("6 and 5", key);
  const changed = sealed.slice(0, 200) + (sealed[200] === "A" ? "B" : "A") + sealed.slice(201);
  for (const text of [changed, sealed.slice(0, -8), "", "1.x.y"]) expect(unseal(text, key)).toBeUndefined();
});

test("a text that is sealed for some readers opens with their keys, and with no other", () => {
  const [first, second, other] = [makeKeyPair(), makeKeyPair(), makeKeyPair()];
  const envelope = sealFor("He is lying", [first.publicKey, second.publicKey]);
  expect([first, second].map((pair) => openWith(envelope, pair))).toEqual(["He is lying", "He is lying"]);
  expect(openWith(envelope, other)).toBeUndefined();
  expect(openWith(envelope, { ...other, publicKey: first.publicKey })).toBeUndefined();
});

describe("a sealed step", async () => {
  const table = new Table([bluffKind]);
  table.person("Hero", { bluffRoll: 17 });
  const keyring = { gm: true, unseal: (text: string) => unseal(text, key) };
  const stored = {};
  const ledgers = new Ledgers([bluffKind], keyring, () => undefined);
  const chance = new Chance(1);
  const referee = new Referee({
    ...{ ledgers, roller: chance.roller, now: () => 0, timer: () => () => undefined },
    ...{ afterCommit: async () => undefined, onError: (error) => expect.unreachable(String(error)) },
    seal: (text) => seal(text, key),
    world: {
      ...{ person: (uuid) => table.people.get(uuid), briefing: async () => NO_BRIEFING, newId: chance.id },
      ...{ sees: () => undefined, flag: () => undefined, time: () => 0 },
      option: (option) => option.parse(option.initial),
    },
    storage: {
      keepOnly: async () => undefined,
      async append(id, part) {
        const [[page, steps]] = Object.entries(part.pages);
        Object.assign((stored[id] ??= structuredClone(part)).pages[page], steps);
        ledgers.read(part.home, { ledgers: stored });
      },
    },
  });
  const ask = (id: string, order: object) => referee.judge(id, { id, ...order }, GM);
  for (const ruse of ["first", "second"]) {
    const command = { type: "start", bluffer: "Actor.Hero", observers: [{ name: "Guard", int: 3 }], dice: 9 };
    await ask(ruse, { kind: "bluff", command });
    for (const total of [30, 40]) await ask(ruse + total, { ruse, command: { type: "setTotal", total } });
  }

  const stepsOf = (ledger) => Object.values(ledger.pages)[0];
  function withSecretOf(from: string, fromIndex: number, toIndex: number) {
    const copy = structuredClone(stored.first);
    const [place, text] = Object.entries(stepsOf(copy))[toIndex];
    const { secret } = JSON.parse(Object.values(stepsOf(stored[from]))[fromIndex]);
    stepsOf(copy)[place] = JSON.stringify({ ...JSON.parse(text), secret });
    return { first: copy };
  }
  function problemsOf(held: object, heads = {}, sealing = true) {
    const problems: string[] = [];
    const checking = { ...keyring, isAltered: (ledger) => isAltered(ledger, heads, sealing) };
    const fresh = new Ledgers([bluffKind], checking, ({ reason }) => problems.push(reason));
    fresh.read("Actor.Hero", { ledgers: held });
    return { problems, read: fresh.all.length };
  }

  test("is read in its own place", () => {
    expect(problemsOf(withSecretOf("first", 2, 2))).toEqual({ problems: [], read: 1 });
  });

  test.each([
    ["from another ledger", () => withSecretOf("second", 2, 2)],
    ["from another place in its own ledger", () => withSecretOf("first", 1, 2)],
    ["with its whole ledger under another id", () => ({ third: stored.first })],
  ])("is reported, and not read, when it was copied %s", (_, copy) => {
    expect(problemsOf(copy())).toEqual({ problems: ["unreadable"], read: 0 });
  });

  /** The first ledger, with its steps changed by `edit`. */
  function edited(edit: (steps: [string, Record<string, unknown>][]) => unknown) {
    const [page] = Object.keys(stored.first.pages);
    const steps = Object.entries(stepsOf(stored.first)).map(([place, text]) => [place, JSON.parse(text)]);
    edit(steps);
    const texts = steps.map(([place, step]) => [place, JSON.stringify(step)]);
    return { first: { ...stored.first, pages: { [page]: Object.fromEntries(texts) } } };
  }
  const inClear = (step) => ({ ...step, secret: JSON.parse(unseal(step.secret, key)) });
  const EDITS = {
    "an old step's open part": (steps) => (steps[0][1].time = 99),
    "the last step's open part": (steps) => (steps[2][1].open = [{ to: "table", loud: true, patch: [] }]),
    "a step turned into an undo": (steps) => (steps[2][1].undoes = true),
    "a step turned into a move": (steps) => (steps[2][1].moves = "archive"),
    "a seal taken off": (steps) => (steps[2][1] = inClear(steps[2][1])),
    "an added step": (steps) =>
      steps.push(["mine", { ...inClear(steps[1][1]), id: "mine", parent: steps[2][0] }]),
  };
  const ALTERED = { problems: ["altered"], read: 0 };
  const recorded = headsOf(ledgers);

  test.each(Object.entries(EDITS))("shows %s, even where the record of heads lags", (_, edit) => {
    for (const heads of [recorded, {}]) expect(problemsOf(edited(edit), heads)).toEqual(ALTERED);
  });

  test.each([
    ["cut off from its parent", (steps) => (steps[2][1].parent = "nowhere")],
    ["left without its parent", (steps) => (steps[1][1].parent = "nowhere")],
    [
      "followed by one under an unknown key",
      (steps) =>
        steps.push(["mine", { ...steps[2][1], parent: steps[2][0], secret: `1.${"a".repeat(32)}.AAAA` }]),
    ],
  ])("the record of heads shows a last step that is %s", (_, edit) => {
    expect(problemsOf(edited(edit), recorded)).toEqual(ALTERED);
  });

  test("the record of heads shows a ledger that was shortened, also with sealing off", () => {
    for (const sealing of [true, false]) {
      expect(
        problemsOf(
          edited((steps) => steps.pop()),
          recorded,
          sealing,
        ),
      ).toEqual(ALTERED);
      expect(
        problemsOf(
          edited(() => undefined),
          recorded,
          sealing,
        ),
      ).toEqual({ problems: [], read: 1 });
    }
  });
});
