import { expect, test } from "vitest";
import { simulate } from "./sim/run.ts";
import type { Plant } from "./sim/tab.ts";

const GAMES = 1000;
/** `npm test` plays the first of them. `npm run test:matrix` plays all. */
const FIRST = process.env.BRAZEN_MATRIX ? GAMES : 150;

const TROUBLES = "late dropped doubled failed unanswered killed refereeClosed refereeCutOff threeAtOnce";
const REACHED =
  "folded stale odd current outdated archive shelf undoneOpening bennySpent effect heat moved alreadyMoved assetSpent noise doorLocked doorUnlocked";

test("in troubled games nothing is lost or doubled, no refusal lands, and everyone is answered", async () => {
  const faults: string[] = [];
  const struck: Record<string, number> = {};
  for (const seed of Array(FIRST).keys()) {
    const run = await simulate(seed);
    faults.push(...run.faults.map((fault) => `seed ${seed}: ${fault}`));
    for (const [what, count] of Object.entries(run.struck)) struck[what] = (struck[what] ?? 0) + count;
  }
  expect(faults).toEqual([]);
  for (const what of TROUBLES.split(" ")) expect(struck[what], what).toBeGreaterThan(FIRST / 10);
  for (const what of REACHED.split(" ")) expect(struck[what], what).toBeGreaterThan(FIRST / 30);
  expect(struck.noAnswer).toBeLessThan(struck.acknowledged / 20);
}, 1_200_000);

/** By fault: how the simulation is to notice it, and the fault. */
const PLANTED: Record<string, [RegExp, Plant]> = {
  "every GM's tab taking itself for the referee": [
    /^(refused but landed|lost|disagrees)/,
    { role: (_, { user }) => ({ lease: () => "always", holder: () => (user.gm ? "this" : "other") }) },
  ],
  "a tab that plays on after it was cut off": [/^(lost|disagrees)/, { role: () => ({ disconnected() {} }) }],
  "a card that is posted under a new id each time, and stays": [
    /^two cards/,
    {
      reconciler: ({ postCards }, { now }) => ({
        postCards: (ledger, entry) => postCards(ledger, { ...entry, key: entry.key + now() }),
        deleteCards: async () => undefined,
      }),
    },
  ],
  "a step that is shown before it is stored": [
    /^lost/,
    {
      client: ({ storage, ledgers }) => ({
        storage: {
          ...storage,
          async append(id, part) {
            storage.append(id, part).catch(() => undefined);
            const flags = { ledgers: { [id]: part } };
            ledgers.read(part.home, flags, flags);
          },
        },
      }),
    },
  ],
  "a Benny that is written apart from its receipt": [
    /^wrong Bennies/,
    {
      bennies: (_, { write }) => ({
        write: async (holder, count, receipts) => {
          await write(["bennies", holder], { count });
          await write(["bennies", holder], { receipts });
        },
      }),
    },
  ],
  "a side effect that fails once, and is not tried again": [
    /^wrong Bennies/,
    {
      bennies: ({ write }) => {
        let writes = 0;
        return {
          write: (...args) => (writes++ === 0 ? Promise.reject(new Error("Disk full")) : write(...args)),
        };
      },
      reconciler: ({ syncWorld }) => ({ syncWorld: (...args) => syncWorld(...args).catch(() => undefined) }),
    },
  ],
  "an effect that stays when its step is undone": [
    /^wrong effects/,
    {
      reconciler: ({ syncWorld }) => ({
        async syncWorld(ledger, ruse, fate) {
          if (ledger.undone.length === 0) await syncWorld(ledger, ruse, fate);
        },
      }),
    },
  ],
  "a ledger that is removed though its copy failed": [
    /^lost: the ruse/,
    { reconciler: ({ copy }) => ({ copy: (...args) => copy(...args).catch(() => undefined) }) },
  ],
  "a door that stays locked when the noise is taken back": [
    /^wrong door/,
    {
      reconciler: ({ syncWorld }, { data }) => ({
        syncWorld: async (ledger, ...rest) =>
          (ledger.id === "site" && data.doors.postern) || syncWorld(ledger, ...rest),
      }),
    },
  ],
  "the cards of undone steps left in chat": [
    /^a card of an undone step/,
    { reconciler: () => ({ deleteCards: async () => undefined }) },
  ],
  "a site that is never told of an undo": [
    /^the site keeps/,
    {
      client: ({ followUp }) => ({
        followUp: (ledger, send) =>
          followUp(ledger, (order) => send({ ...order, command: { ...order.command, undone: [] } })),
      }),
    },
  ],
};

test.each(Object.entries(PLANTED))("the simulation catches %s", async (_, [symptom, plant]) => {
  let caught = false;
  for (let seed = 0; seed < 200 && !caught; seed++) {
    caught = (await simulate(seed, plant)).faults.some((fault) => symptom.test(fault));
  }
  expect(caught).toBe(true);
});
