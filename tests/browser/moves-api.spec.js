import { readFileSync } from "node:fs";
import { api, token } from "./support/brazen.js";
import { expect, queueDice, test } from "./support/table.js";
import { outcome } from "./trust/support.js";

const { plan } = JSON.parse(readFileSync(new URL("../house.json", import.meta.url), "utf8"));

test("macros make moves and spend assets, from a GM's and two players' seats", async ({ openTable }) => {
  const table = await openTable({ system: "dnd5e" });
  const [gm, first, second] = [
    await table.seat("gm"),
    await table.seat("player2"),
    await table.seat("player3"),
  ];
  const [linnet, osric, tamsin] = await Promise.all(
    ["Linnet", "Osric", "Tamsin"].map((name) => token(gm, name)),
  );
  // Heroic Inspiration would be offered for a failed roll.
  await gm.evaluate(async () => {
    for (const name of ["Osric", "Tamsin"])
      await game.actors.getName(name).update({ "system.attributes.inspiration": false });
  });
  await api(gm, "site.open", { plan: await api(gm, "plan.import", plan), window: false });
  const id = await api(gm, "bluff.start", {
    style: "walkIn",
    bluffer: linnet,
    crew: [osric, tamsin].map((subject) => ({ subject, quiet: true })),
    room: "gate",
    roll: "+20",
    dice: 10,
    assets: [{ owner: osric, name: "A forged pass", skill: "Stealth" }],
  });
  await table.settled();

  await Promise.all([first, second].map((page) => queueDice(page, [1, 1])));
  const moves = [first, second].map((page) =>
    api(page, "bluff.move", id, { move: "reinforce", skill: "Athletics" }),
  );
  for (const { degree } of await Promise.all(moves)) expect(degree).toMatch(/failure|botch/);
  expect(await outcome(first, "bluff.move", id, { move: "keepWatch" })).toBe("alreadyMoved");
  expect(await outcome(first, "bluff.move", id, { move: "keepWatch", who: linnet })).toBe("notYours");
  const { failures, assets } = await api(gm, "view", id);
  expect(failures).toHaveLength(2);

  await queueDice(first, [19, 19]);
  await api(first, "bluff.spend", id, assets.find(({ name }) => name).id);
  await api(second, "bluff.letStand", id);
  const { failure, assets: left } = await api(second, "view", id);
  expect([failure, left.filter(({ spent }) => spent).length]).toEqual([undefined, 1]);

  await api(gm, "site.enter", "kitchen");
  await api(gm, "bluff.meet", id, [{ name: "Maid", sharpness: "dull" }], { join: true });
  const present = (await api(gm, "view", id)).observers.flatMap((each) => (each.present ? each.name : []));
  expect(present).toEqual(["Cook", "Scullion", "Maid"]);
  const tackle = { move: "tackle", who: tamsin, target: "door", degree: "success" };
  expect(await api(gm, "bluff.move", id, tackle)).toEqual({ degree: "success" });
  await api(gm, "bluff.stay", id);
  await api(gm, "bluff.move", id, tackle);
  expect((await api(gm, "site.view")).obstacles).toMatchObject([{ id: "door", done: 2 }]);
  await api(gm, "undo", id);
  expect((await api(gm, "site.view")).obstacles).toMatchObject([{ id: "door", done: 1 }]);
});
