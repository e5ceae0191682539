// Plays a little of each kind of ruse on the stand-in host, and saves that world with what each seat saw of it.
// Run it once for each new format, after a build: node tests/worlds/save.js tests/worlds/format-1.json
import { writeFile } from "node:fs/promises";
import { api, startBluff, token } from "../browser/support/brazen.js";
import { startTable } from "../browser/support/table.js";

const table = await startTable({ seed: 1 });
try {
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  const [vesper, guard] = [await token(gm, "Vesper"), await token(gm, "Guard")];

  const bluff = await startBluff(gm, { claim: "I'm from Personnel" });
  await api(gm, "bluff.deplete", bluff, { dice: 2, method: "lowest", secret: true });
  await api(gm, "bluff.reinforce", bluff, { dice: 2 });
  await api(gm, "undo", bluff);
  const disguise = await api(gm, "disguise.start", {
    deceiver: vesper,
    model: "The Director",
    persuasion: "d8",
    stealth: "d6",
  });
  await api(gm, "disguise.meet", disguise, [{ subject: guard, notice: "d6" }]);
  const cards = await api(gm, "cards.start", { character: vesper, use: "prowling", observers: [guard] });
  await table.settled();

  const views = { gm: await api(gm, "list"), player1: await api(player, "list") };
  const saved = { ruses: { bluff, disguise, cards }, views, world: await table.exportWorld() };
  await writeFile(process.argv[2], `${JSON.stringify(saved)}\n`, { flag: "wx" });
} finally {
  await table.close();
}
