import { api, cards, token } from "../support/brazen.js";
import { expect, queueDice, ready, test } from "../support/table.js";

async function seenThroughBy(gm, name) {
  await queueDice(gm, [1, 1, 1]);
  const observers = [{ subject: await token(gm, name), exposed: true }];
  return api(gm, "bluff.start", { bluffer: await token(gm, "Vesper"), observers });
}

const senders = async (gm) => (await api(gm, "site.view")).underWay.map(({ from, token }) => [from, token]);
const deliver = async (gm) => api(gm, "site.deliver", (await api(gm, "site.view")).underWay[0].id);

test("a superior is one person, in a copied scene and once deleted, and a memory outlasts a closed tab", async ({
  table,
}) => {
  const gm = await table.seat("gm");

  await test.step("nobody takes the place of a superior who is silenced and deleted", async () => {
    await api(gm, "site.open", { window: false });
    const id = await seenThroughBy(gm, "Technician");
    await api(gm, "dossier.set", await token(gm, "Guard"), { superior: await token(gm, "Doctor Halloran") });
    await gm.evaluate(() => canvas.scene.clone({ name: "Copy", walls: [] }, { save: true }).then(() => {}));
    await api(gm, "site.silence", await token(gm, "Doctor Halloran"));
    await gm.evaluate(() =>
      standIn
        .token("Doctor Halloran")
        .document.delete()
        .then(() => {}),
    );
    await api(gm, "site.beat");
    await deliver(gm);
    expect(await senders(gm)).toEqual([]);
    await expect(gm.locator("#chat")).not.toContainText("Halloran 2");
    await api(gm, "end", id);
    await api(gm, "site.close");
  });

  await gm.evaluate(() =>
    game.scenes
      .getName("Copy")
      .activate()
      .then(() => {}),
  );
  await gm.waitForFunction(() => canvas.ready && canvas.scene.name === "Copy");
  await api(gm, "site.open", { window: false });
  const id = await seenThroughBy(gm, "Guard");

  await test.step("in a copy of the scene, the report goes to the copy of his token", async () => {
    await expect(cards(gm).last()).toContainText("to Doctor Halloran");
    await deliver(gm);
    expect(await senders(gm)).toEqual([["Doctor Halloran", await token(gm, "Doctor Halloran")]]);
  });

  await test.step("the next tab writes the memories that this one could not", async () => {
    const memories = async () => (await api(gm, "dossier.get", await token(gm, "Guard"))).memories.length;
    await api(gm, "site.close");
    table.expectError(/could not be written/);
    table.onNextWrite({ fail: true, when: (write) => JSON.stringify(write).includes("memories") });
    await api(gm, "end", id);
    expect(await memories()).toBe(0);
    await gm.reload();
    await ready(gm);
    await expect.poll(memories).toBe(1);
  });
});
