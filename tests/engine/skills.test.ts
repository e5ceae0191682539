import { expect, test } from "vitest";
import { DiceTray } from "../../src/engine/dice.ts";
import { idOfTry, isStepOf, rollD20 } from "../../src/engine/skills.ts";

const LINNET = { actor: "Actor.linnet" };
const MOVE = { skill: "ste", value: 3, shown: "open", turn: "gate" };
const [GM, OWNER, OTHER] = [{ gm: true }, { owns: () => true }, { owns: () => false }];

/** The referee's own throw totals 11 through the game system, and shows 4 on a plain d20. */
async function decide(sender, wanted, brought) {
  const dice = new DiceTray(async () => [[4]], [], brought);
  const world = { person: () => ({}), roll: async () => ({ total: 11, faces: [8] }) };
  const roll = await rollD20(LINNET, wanted, { sender, world, dice }).catch((refusal) => refusal);
  return { result: roll.reason ?? roll.total, details: roll.details, dice };
}

/** What her tab sends once it has thrown what the referee wanted for the move. */
async function thrown(more = {}) {
  const { uuid, purpose } = (await decide(OWNER, MOVE, {})).details;
  return { rolls: [{ uuid, purpose, total: 20, natural: 17, faces: [17], ...more }] };
}

test.each([
  ["her own move", OWNER, MOVE, "rollNeeded"],
  ["a GM's, typed and secret", GM, { value: 3, shown: "secret" }, "rollNeeded"],
  ["another's character", OTHER, MOVE, 11],
  ["her secret roll", OWNER, { ...MOVE, shown: "secret" }, 11],
  ["her companion's", OWNER, { ...MOVE, aside: true }, 11],
  ["her typed bonus", OWNER, { ...MOVE, skill: undefined }, 7],
])("the asker's tab throws, or the referee does: %s", async (_whose, sender, wanted, result) => {
  expect((await decide(sender, wanted, {})).result).toBe(result);
});

test("the referee throws where no tab is there to", async () => {
  expect((await decide(GM, MOVE, undefined)).result).toBe(11);
});

test("a brought roll counts for its own skill and turn, and from its own player", async () => {
  const brought = await thrown();
  expect((await decide(OWNER, MOVE, brought)).result).toBe(20);
  expect((await decide(OWNER, { ...MOVE, turn: "hall" }, brought)).result).toBe("rollOutdated");
  expect((await decide(OWNER, { ...MOVE, skill: "ath" }, brought)).result).toBe("rollOutdated");
  expect((await decide(OTHER, MOVE, brought)).result).toBe(11);
  expect((await decide(OWNER, { ...MOVE, shown: "secret" }, brought)).result).toBe(11);
});

test("a roll that she made private in the system's dialog stands, and the table sees no die", async () => {
  const { result, dice } = await decide(
    OWNER,
    { ...MOVE, shown: "secret" },
    { ...(await thrown()), inPrivate: true },
  );
  expect([result, dice.all.length, dice.open.length]).toEqual([20, 1, 0]);
});

test("a reroll is offered only for a roll that fails, and what was spent goes with the step", async () => {
  const brought = await thrown({ mayReroll: true });
  expect((await decide(OWNER, { ...MOVE, fails: ({ total }) => total < 20 }, brought)).result).toBe(20);
  expect((await decide(OWNER, { ...MOVE, fails: ({ total }) => total < 21 }, brought)).result).toBe(
    "rollFails",
  );
  const { result, dice } = await decide(
    OWNER,
    { ...MOVE, fails: () => true },
    await thrown({ spent: "heroPoint" }),
  );
  expect([result, dice.spent]).toEqual([20, [{ actor: LINNET.actor, boon: "heroPoint" }]]);
});

test.each(["AAAAAAAAAAAAAAxy", "AAAAAAAAAAAAAA00", "AAAAAAAAAAAAAA11"])(
  "no try of %s has an id that was used",
  (id) => {
    const tries = Array.from({ length: 30 }, (_, count) => idOfTry(id, count));
    expect(new Set([id, ...tries]).size).toBe(31);
    expect(tries.every((each) => each.length === 16 && isStepOf(id, each))).toBe(true);
  },
);
