// Plays a little of everything on the stand-in host, and saves that world with what each seat saw of it.
// Run it once for each new format, after a build: node tests/worlds/save.js tests/worlds/format-3.json
import { readFile, writeFile } from "node:fs/promises";
import { api, startBluff, token } from "../browser/support/brazen.js";
import { queueDice, startTable } from "../browser/support/table.js";

const { plan } = JSON.parse(await readFile(new URL("../house.json", import.meta.url), "utf8"));
const table = await startTable({ seed: 1 });
try {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const names = ["Vesper", "Rook", "Guard"];
  const [vesper, rook, guard] = await Promise.all(names.map((name) => token(gm, name)));

  // The first is archived, and the second moves to the shelf.
  const finished = [];
  for (let count = 0; count < 4; count++) {
    finished.push(await startBluff(gm));
    await api(gm, "end", finished.at(-1));
  }
  await api(gm, "archive", finished[0]);

  await api(gm, "dossier.set", guard, { group: "Gate", note: "Owes money" });
  const house = await api(gm, "plan.import", plan);
  await api(gm, "site.open", { plan: house });
  await queueDice(gm, [1, 1, 1, ...Array(14).fill(5)]);
  const bluff = await api(gm, "bluff.start", {
    bluffer: vesper,
    room: "gate",
    claim: "We are from Personnel",
    style: "walkIn",
    crew: [{ subject: rook, quiet: true }],
    assets: [{ owner: vesper, name: "Forged papers" }, { owner: rook, name: "A wax key" }],
    dice: 4,
    questions: false,
  });
  await api(gm, "bluff.move", bluff, { move: "reinforce", who: vesper, degree: "success" });
  await api(gm, "site.enter", "kitchen");
  await queueDice(gm, [5, 5, 5]);
  await api(gm, "bluff.move", bluff, { move: "tackle", who: rook, target: "door", skill: "11-" });
  await api(gm, "bluff.spend", bluff, (await api(gm, "view", bluff)).assets[1].id);
  await api(gm, "site.noise", 1);
  await api(gm, "bluff.deplete", bluff, { dice: 2, method: "lowest", secret: true });
  await api(gm, "bluff.stay", bluff);
  await api(gm, "undo", bluff);
  const disguise = await api(gm, "disguise.start", { deceiver: vesper, model: "A cleaner", persuasion: "d8", stealth: "d6" });
  await api(gm, "disguise.meet", disguise, [{ subject: guard, notice: "d6" }]);
  const cards = await api(gm, "cards.start", { character: vesper, use: "prowling", observers: [guard] });
  await table.settled();

  const views = { gm: await api(gm, "list"), player1: await api(player, "list"), site: await api(gm, "site.view") };
  const ruses = { bluff, disguise, cards, archived: finished[0], shelved: finished[1], plan: house };
  await writeFile(process.argv[2], `${JSON.stringify({ ruses, views, world: await table.exportWorld() })}\n`, { flag: "wx" });
} finally {
  await table.close();
}
