import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/rules/refusal.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { cardsKind } from "../../src/rulesets/cards/model/kind.ts";
import { disguiseKind } from "../../src/rulesets/disguise/model/kind.ts";
import type { Kind } from "../../src/engine/kind.ts";
import { Ledgers, type StorageProblem } from "../../src/engine/ledgers.ts";
import { read } from "../../src/engine/reading.ts";
import { GM, Table, player } from "../engine/table.ts";
import { SPY, WITS, siteTable } from "../site/table.ts";
import { die } from "../rulesets/disguise/table.ts";

const KINDS: Kind[] = [bluffKind, disguiseKind, cardsKind];
const [OWNER, OTHER] = [player("Hero"), player("Friend")];
const [HERO, GUARD] = ["Scene.here.Token.Hero", "Scene.here.Token.Guard"];
const notice = die(6);

const OPENINGS = {
  bluff: (observers: unknown, text: unknown) => ({ bluffer: HERO, observers, claim: text, roll: 17 }),
  disguise: (observers: unknown, text: unknown) => ({ deceiver: HERO, observers, model: { name: text } }),
  cards: (others: unknown, text: unknown) => ({ who: HERO, use: "prowling", others, text }),
};

/** One ruse of each kind, running. */
async function running({ sealed = false } = {}) {
  const table = Object.assign(new Table(KINDS), { sealed });
  table.person("Hero", { bluffRoll: 17, persuasion: notice, stealth: notice }, { player: true });
  table.person("Guard", { int: 10, notice });
  const ruses: Record<string, string> = {};
  for (const [kind, opening] of Object.entries(OPENINGS)) {
    ruses[kind] = await table.start(kind, opening([{ uuid: GUARD }], "Duke"));
  }
  return { table, ruses, stored: () => JSON.stringify([...table.flags]) };
}

const reasonOf = (asked: Promise<unknown>) =>
  asked.then(
    () => "done",
    (error) => (error instanceof Refusal ? error.reason : Promise.reject(error)),
  );

function nested(depth: number) {
  let value: unknown = {};
  for (let level = 0; level < depth; level++) value = level % 2 ? { type: value } : [value];
  return value;
}

describe.each(Object.entries(OPENINGS))("limits of %s", (kind, opening) => {
  const crowd = (count: number) =>
    Array.from({ length: count }, (_, n) => ({ name: `No. ${n}`, int: 9, notice: "d6" }));
  test.each([
    ["a 10 MB text", () => opening([{ uuid: GUARD }], "x".repeat(1e7)), "textTooLong"],
    ["501 characters", () => opening([{ uuid: GUARD }], "x".repeat(501)), "textTooLong"],
    ["a request nested 10,000 deep", () => opening([nested(10_000)], nested(10_000)), "malformed"],
  ])("%s is refused by name, and nothing changes", async (_, command, reason) => {
    const { table, ruses, stored } = await running({ sealed: true });
    await table.send(ruses[kind] ?? "", "end");
    const before = stored();
    expect(await reasonOf(table.start(kind, command()))).toBe(reason);
    expect(stored()).toBe(before);
  });

  test("501 observers are refused by name, at once or one too many", async () => {
    const { table, ruses, stored } = await running({ sealed: true });
    const before = stored();
    for (const count of [501, 500]) {
      const meeting = table.send(ruses[kind] ?? "", "meet", {
        observers: crowd(count),
        massCommunication: true,
      });
      // A disguise starts with nobody, and the others with one.
      if (count === 500 && kind === "disguise") return void expect(await reasonOf(meeting)).toBe("done");
      expect(await reasonOf(meeting)).toBe("tooManyObservers");
      expect(stored()).toBe(before);
    }
  });
});

test("a headcount of 1e300 and a pool of 201 dice are refused by name, and 200 dice are not", async () => {
  const { table, ruses } = await running({ sealed: true });
  const id = ruses.bluff ?? "";
  const mob = { observers: [{ name: "Mob", int: 8, count: 1e300 }] };
  expect(await reasonOf(table.send(id, "meet", mob))).toBe("typedOutOfRange");
  const room = 200 - (table.view(bluffKind, id).pool?.faces.length ?? 0);
  expect(await reasonOf(table.send(id, "reinforce", { dice: room + 1 }))).toBe("poolTooLarge");
  expect(await reasonOf(table.send(id, "reinforce", { dice: room }))).toBe("done");
});

test("a ninth companion is refused by name", async () => {
  const { table, ruses } = await running({ sealed: true });
  const join = (n: number) =>
    reasonOf(
      table.send(ruses.bluff, "join", { uuid: table.person(`No. ${n}`, {}, { player: true }), quiet: true }),
    );
  for (let count = 1; count <= 8; count++) expect(await join(count)).toBe("done");
  expect(await join(9)).toBe("crewTooLarge");
});

test("past 5,000 steps a ruse takes no more, but the alarm, undo, reveal and end still reach it", async () => {
  const lab = siteTable();
  const { table } = lab;
  const { followUp } = Object.assign(table, { sealed: true });
  await lab.open();
  lab.npc("Captain", WITS.fooled, { group: "Gate" });
  const sergeant = lab.npc("Sergeant", WITS.knows, { group: "Yard", superior: "Captain" });
  const id = await lab.bluff([lab.npc("Guard", WITS.fooled, { group: "Gate" }), sergeant]);
  // The site has nothing to note of these steps, and would only make the test slow.
  table.followUp = undefined;
  await table.send(id, "deplete", { secret: true, dice: 1 });
  for (let step = 3; step <= 5000; step++) await table.send(id, "setTotal", { total: 20 + (step % 2) });
  table.followUp = followUp;
  expect(await reasonOf(table.send(id, "setTotal", { total: 5 }))).toBe("tooManySteps");
  for (let beat = 0; beat < 3; beat++) await lab.send("beat");
  expect(await lab.standing(id)).toContain("Guard fooled alert");
  for (const type of ["undo", "reveal", "end"]) await table.send(id, type);
  expect(table.view(bluffKind, id, SPY)).toMatchObject({ status: "ended", total: 21 });
}, 600_000);

test("a site goes on past its 1,000th step, for the GM and for players, with no reload", async () => {
  const lab = siteTable();
  lab.table.sealed = true;
  await lab.open();
  await lab.send("setHeat", { heat: 1 });
  await lab.send("announce", { text: "Dogs bark." });
  for (let step = 0; step < 1000; step++) await lab.send("rename", { name: `Lab ${step}` });
  expect(lab.table.troubles).toEqual([]);
  expect(lab.table.ledgers.ofRuse(lab.id())?.entries.length).toBeLessThan(10);
  expect([lab.site().name, lab.told()?.view.level]).toEqual(["Lab 999", "uneasy"]);
});

const TYPES = (
  "start meet deplete slip reinforce approve decline tick jump linger part turn dismiss configure setTotal " +
  "setFace setObserver refresh clear talk unguard reveal end undo change check benny keep observerBenny " +
  "newScene play retest betray amend edit deal"
).split(" ");
const FIELDS = (
  "bluffer deceiver who observers others observer speaker seat dice method total index face int threshold " +
  "picks custom text claim model use card question inputs modifier ratings health plea key charge deed blind"
).split(" ");

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom<unknown>(
    HERO,
    GUARD,
    [{ uuid: GUARD }],
    "prowling",
    "constructor",
    "__proto__",
    1e300,
    -1,
    2,
    "",
  ),
);
const commands = fc
  .tuple(fc.constantFrom(...TYPES), fc.dictionary(fc.constantFrom(...FIELDS), oddValue, { maxKeys: 4 }))
  .map(([type, fields]) => ({ ...fields, type }));

test("any request is answered without a fault, and one that is refused changes nothing", async () => {
  const { table, ruses, stored } = await running();
  const about = fc.constantFrom<object>(
    ...Object.entries(ruses).flatMap(([kind, ruse]) => [{ kind }, { ruse }]),
  );
  const requests = fc.oneof(
    { weight: 9, arbitrary: fc.tuple(about, commands).map(([head, command]) => ({ ...head, command })) },
    fc.dictionary(fc.constantFrom("ruse", "kind", "seen", "dice", "command"), oddValue),
  );
  const property = fc.asyncProperty(requests, async (request) => {
    const before = stored();
    const reason = await reasonOf(table.ask(request));
    expect(reason).not.toBe("fault");
    const undone = "command" in request && JSON.stringify(request.command).includes('"undo"');
    if (reason !== "done") expect(stored()).toBe(before);
    // The ruses go on as they were, or most requests would meet one that has ended.
    else if (stored() !== before && !undone && "ruse" in request)
      await table.send(String(request.ruse), "undo");
  });
  await fc.assert(property, { seed: 7, numRuns: 2000 });
  expect(table.troubles).toEqual([]);
});

test("whatever a player sends about another's ruse is refused, and their own takes only what buttons offer", async () => {
  const { table, ruses, stored } = await running();
  const before = stored();
  const offered = { bluff: [""], disguise: ["benny", "keep", "end"], cards: ["play", "betray", "end"] };
  const about = fc.constantFrom(...Object.entries(offered));
  const property = fc.asyncProperty(about, commands, fc.boolean(), async ([kind, buttons], command, own) => {
    fc.pre(!own || !buttons.includes(command.type));
    await reasonOf(table.ask({ ruse: ruses[kind], command }, own ? OWNER : OTHER));
    expect(stored()).toBe(before);
  });
  await fc.assert(property, { seed: 8, numRuns: 1500 });
});

test("faces that a player sends along are never taken", async () => {
  const { table } = await running();
  table.options.playersRoll = true;
  table.faces.push(4, 5, 6);
  const command = { type: "start", bluffer: HERO, observers: [{ uuid: GUARD }] };
  const id = await table.ask({ kind: "bluff", command, dice: [{ sides: 6, faces: [1, 1, 1] }] }, OWNER);
  expect(table.view(bluffKind, id).check?.faces).toEqual([4, 5, 6]);
});

/** The data with one value replaced, found by `path`. It reaches into steps, which are JSON text. */
function damaged(data: unknown, [choice, ...path]: number[], value: unknown): unknown {
  if (choice === undefined) return value;
  if (typeof data === "string" && data.startsWith("{")) {
    return JSON.stringify(damaged(JSON.parse(data), [choice, ...path], value));
  }
  const keys = typeof data === "object" && data !== null ? Object.keys(data) : [];
  const key = keys[choice % keys.length];
  if (key === undefined) return value;
  const copy = structuredClone(data) as Record<string, unknown>;
  return Object.assign(copy, { [key]: damaged(copy[key], path, value) });
}

test("a ledger damaged anywhere is read or reported, never throws, and leaves its neighbour alone", async () => {
  const { table, ruses } = await running();
  await table.send(ruses.bluff ?? "", "deplete", { secret: true });
  const stored = [...table.flags].flatMap(([home, { ledgers }]) =>
    Object.entries(ledgers).map(([id, data]) => ({ home, id, data })),
  );
  let reported = 0;
  const paths = fc.array(fc.nat(40), { maxLength: 9, size: "max" });
  const property = fc.property(fc.constantFrom(...stored), paths, oddValue, (victim, path, value) => {
    // Most of a ledger lies under `pages`, which is its fourth key.
    const hurt = damaged(victim.data, path.length > 2 ? [3, ...path] : path, value);
    for (const seat of [GM, OWNER]) {
      const troubles: StorageProblem[] = [];
      const ledgers = new Ledgers(KINDS, { gm: seat.gm, unseal: () => undefined }, (each) =>
        troubles.push(each),
      );
      const flags = { ledgers: { ...table.flags.get(victim.home)?.ledgers, [victim.id]: hurt } };
      const text = JSON.stringify(flags);
      ledgers.read(victim.home, flags);
      for (const ledger of ledgers.all)
        for (const ruse of ledger.ruses) read(ledger.kind, ledger, ruse, seat);
      expect(JSON.stringify(flags)).toBe(text);
      for (const id of Object.keys(flags.ledgers)) {
        if (id !== victim.id) expect(ledgers.at(victim.home, id)).toBeDefined();
      }
      reported += troubles.length;
    }
  });
  fc.assert(property, { seed: 9, numRuns: 1500 });
  expect(reported).toBeGreaterThan(1000);
});
