import { api, cards, newestCard, total, undo } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { bluffTable, outcome, storedSteps, tokens, told, view } from "./support.js";

const LOWEST = { dice: 1, method: "lowest" };
const toLedger = ({ type }) => type === "Actor";
const isRequest = ({ type }) => type === "request";

function gate() {
  let open;
  return { delay: new Promise((resolve) => (open = resolve)), open };
}

async function expectTotal(table, pages, id, points) {
  await table.settled();
  for (const page of pages) expect((await view(page, id)).total).toBe(points);
}

test("when the referee's tab closes with its write under way, the step counts once and has one card", async ({
  table,
}) => {
  const { gm, player, id } = await bluffTable(table);
  const referee = await table.seat("gm2");
  await table.settled();
  const { delay, open } = gate();
  const struck = table.onNextWrite({ delay, when: (write, seat) => toLedger(write) && seat === "gm2" });
  await gm.evaluate(() => standIn.queueDice([3, 4]));
  const asked = outcome(gm, "bluff.reinforce", id, { dice: 2 });
  await struck;
  await referee.close();
  expect(await asked).toBe("done");
  open();
  await expect.poll(async () => (await storedSteps(gm, id)).length).toBe(3);
  await expectTotal(table, [gm, player], id, 40);
  await table.reload(player);
  await expectTotal(table, [player], id, 40);
  await expect(cards(player)).toHaveCount(2);
});

test("a request that comes twice, or late and out of order, or whose reply is lost, counts once", async ({
  openTable,
}) => {
  // So that a request between GMs can be told from a reply.
  const table = await openTable({ settings: { "brazen.sealed": false } });
  const { gm, player, id } = await bluffTable(table);
  await table.seat("gm2");
  await table.settled();
  table.onNextMessage({ duplicate: true, when: isRequest });
  await api(gm, "bluff.deplete", id, LOWEST);
  const { delay, open } = gate();
  table.onNextMessage({ delay, when: isRequest });
  await api(gm, "bluff.deplete", id, LOWEST);
  table.onNextMessage({ drop: true, when: ({ type }) => type === "reply" });
  const [bluffer, guard] = await tokens(player, "Vesper", "Guard");
  await api(player, "bluff.start", { bluffer, observers: [guard] });
  open();
  await api(gm, "bluff.deplete", id, LOWEST);
  await expectTotal(table, [gm, player], id, 27);
  expect(await api(player, "list")).toHaveLength(2);
});

test("a write that fails is refused and changes nothing, and one whose answer is lost counts once", async ({
  table,
}) => {
  const { gm, player, id } = await bluffTable(table);
  table.onNextWrite({ fail: true, when: toLedger });
  expect(await outcome(gm, "bluff.deplete", id, LOWEST)).toBe("writeFailed");
  await expectTotal(table, [gm, player], id, 33);
  table.onNextWrite({ unanswered: true, when: toLedger });
  expect(await outcome(gm, "bluff.deplete", id, LOWEST)).toBe("done");
  await expectTotal(table, [gm, player], id, 32);
  expect(await storedSteps(player, id)).toHaveLength(2);
});

test("a step whose write dies with the server is made once the server is back", async ({ table }) => {
  const { gm, player, id } = await bluffTable(table);
  await api(gm, "bluff.deplete", id, LOWEST);
  // A card that is still fetching its templates would fail to, with the server gone.
  for (const page of [gm, player]) await expect(total(newestCard(page))).toHaveText("32");
  const struck = table.onNextWrite({ delay: gate().delay, when: toLedger });
  const asked = outcome(gm, "bluff.deplete", id, LOWEST);
  await struck;
  await table.restart();
  expect(await asked).toBe("done");
  await table.reload(player);
  await expectTotal(table, [gm, player], id, 31);
  expect(await storedSteps(gm, id)).toHaveLength(3);
});

test("three GM clients pressing Undo at once undo one step", async ({ table }) => {
  const { gm, player, id } = await bluffTable(table);
  const gms = [gm, await table.seat("gm"), await table.seat("gm2")];
  for (const page of gms) await api(page, "bluff.deplete", id, LOWEST);
  await table.settled();
  const last = (await storedSteps(gm, id)).at(-1).id;
  for (const page of gms) await expect(newestCard(page)).toHaveAttribute("data-seen", last);
  const { delay, open } = gate();
  table.onNextWrite({ delay, when: toLedger, times: Infinity });
  for (const page of gms) await undo(newestCard(page)).dispatchEvent("click");
  open();
  const warned = async () =>
    await Promise.all(gms.map((page) => page.evaluate(() => standIn.notifications.length)));
  await expect.poll(async () => (await warned()).sort()).toEqual([0, 1, 1]);
  await expectTotal(table, [...gms, player], id, 31);
});

test("two referees who both make the card ledger's journal entry keep one, with both their steps @versions", async ({
  table,
}) => {
  const [gm2, gm] = [await table.seat("gm2"), await table.seat("gm")];
  await table.settled();
  const [vesper, guard] = await tokens(gm, "Vesper", "Sergeant");
  const { delay, open } = gate();
  const struck = table.onNextWrite({
    delay,
    when: ({ type, action }) => type === "JournalEntry" && action === "create",
  });
  const first = outcome(gm, "cards.deal", vesper);
  await struck;
  await api(gm2, "cards.edit", guard, { health: 17 });
  open();
  expect(await first).toBe("done");
  await table.settled();
  await expect
    .poll(() => gm.evaluate(() => game.journal.filter(({ id }) => id.startsWith("brazenCard")).length))
    .toBe(1);
  await table.reload(gm);
  expect(await api(gm, "cards.character", guard)).toMatchObject({ health: 17 });
  expect((await api(gm, "cards.character", vesper)).hand).not.toEqual([]);
});

async function cutOff(page, meanwhile) {
  await page.evaluate(() => standIn.cutLine());
  await meanwhile();
  await page.evaluate(() => standIn.mendLine());
  await page.waitForFunction(() => standIn.inStep);
}

test("a GM's tab that was cut off plays on if nobody else has refereed, and otherwise must reload", async ({
  table,
}) => {
  const { gm, player, id } = await bluffTable(table);
  await api(gm, "bluff.deplete", id, LOWEST);
  let asked;
  await cutOff(gm, () => void (asked = outcome(gm, "bluff.deplete", id, LOWEST)));
  expect(await asked).toBe("done");
  await expectTotal(table, [gm, player], id, 31);

  await cutOff(gm, async () => {
    const gm2 = await table.seat("gm2");
    await api(gm2, "bluff.deplete", id, LOWEST);
    await gm2.close();
  });
  await expect.poll(() => told(gm)).toContain("Reload it");
  expect((await view(gm, id)).total).toBe(31);
  expect(await outcome(gm, "bluff.deplete", id, LOWEST)).toBe("cutOff");
  expect(await storedSteps(player, id)).toHaveLength(4);

  await table.reload(gm);
  await api(gm, "bluff.deplete", id, LOWEST);
  await expectTotal(table, [gm, player], id, 22);
});
