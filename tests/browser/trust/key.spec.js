import { api, startBluff, token } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { keyFiles, outcome, prompt, received, storedSteps, told, typePassphrase, view } from "./support.js";

const READ = { gm: true, total: 33 };
const keysOn = (table) => keyFiles(table).flatMap((path) => /[0-9a-f]{64}/.exec(table.files()[path]) ?? []);

test("a new computer, an Assistant GM and a restored backup read everything, with nothing typed @versions", async ({
  table,
  openTable,
}) => {
  const first = await table.seat("gm");
  const id = await startBluff(first);
  expect((await storedSteps(first, id))[0].secret).toEqual(expect.any(String));
  await first.evaluate(() =>
    game.users
      .getName("Second GM")
      .update({ role: 3 })
      .then(() => {}),
  );
  await table.settled();
  const restored = await openTable({ world: await table.exportWorld() });
  // The new computer's first tries at the file fail.
  table.expectError(/500 for .*brazen-keys/);
  table.onNextDownload({ fail: true, times: 2 });
  const others = [
    await table.seat("gm", { profile: "new" }),
    await table.seat("gm2"),
    await restored.seat("gm"),
  ];
  for (const gm of [first, ...others]) {
    expect(await view(gm, id)).toMatchObject(READ);
    expect(await told(gm)).toBe("");
    await expect(gm.locator(".brazen-window")).toHaveCount(0);
  }
  expect(keyFiles(table)).toHaveLength(1);
});

test("a file that is deleted, emptied or unreadable is put back from a browser's copy", async ({ table }) => {
  table.expectError(/500 for .*brazen-keys/);
  const gm = await table.seat("gm");
  const [key] = keysOn(table);
  const harms = [
    (path) => table.deleteFile(path.replace(/\/[^/]+$/, "")),
    () => void table.onNextDownload({ fail: true, times: 2 }),
    () => Promise.all(keyFiles(table).map((each) => table.writeFile(each, ""))),
  ];
  for (const harm of harms) {
    await harm(keyFiles(table).at(-1));
    await table.reload(gm);
    await expect.poll(() => told(gm)).toContain("has put it back");
    expect([...new Set(keysOn(table))]).toEqual([key]);
  }
});

test("with no copy left, the GM is told what cannot be read and plays on, and it opens when a copy turns up", async ({
  table,
}) => {
  const old = await table.seat("gm");
  const id = await startBluff(old);
  const sergeant = await token(old, "Sergeant");
  await api(old, "dossier.set", sergeant, { note: "Bribable" });
  const steps = await storedSteps(old, id);
  await old.close();
  await table.deleteFile(keyFiles(table)[0]);

  const gm = await table.seat("gm", { profile: "new" });
  expect(await told(gm)).toMatch(/key is gone[^]*cannot be read, for: (?=.*Vesper)(?=.*Sergeant)/);
  const newer = await startBluff(gm, { observers: [{ name: "Porter", int: 10 }] });
  expect(await outcome(gm, "bluff.slip", id)).toBe("locked");
  expect(await outcome(gm, "dossier.set", sergeant, { group: "Gate" })).not.toBe("done");
  expect(await storedSteps(gm, id)).toEqual(steps);

  const back = await table.seat("gm");
  await expect.poll(() => keysOn(table)).toHaveLength(2);
  await table.reload(gm);
  for (const page of [back, gm]) {
    for (const ruse of [id, newer]) await expect.poll(() => view(page, ruse)).toMatchObject({ gm: true });
    expect((await api(page, "dossier.get", sergeant)).note).toBe("Bribable");
  }
});

test("two GMs on the first load at once both read all, through a failed upload and an unanswered one", async ({
  table,
}) => {
  table.onNextUpload({ fail: true, when: (_, seat) => seat === "gm" });
  table.onNextUpload({ unanswered: true, when: (_, seat) => seat === "gm2" });
  const gms = await Promise.all([table.seat("gm"), table.seat("gm2")]);
  const ids = [await startBluff(gms[0]), await startBluff(gms[1])];
  await table.settled();
  for (const gm of gms) {
    for (const id of ids) expect(await view(gm, id)).toMatchObject(READ);
    expect(await told(gm)).toBe("");
  }
});

for (const files of ["hosted", "readOnly"]) {
  test(`a server whose files are ${files} asks for a passphrase before any secret is stored`, async ({
    openTable,
  }) => {
    const table = await openTable({ files });
    const gm = await table.seat("gm");
    await expect(prompt(gm, "set")).toContainText("does not keep Brazen’s key file");
    const terms = { bluffer: await token(gm, "Vesper"), observers: [{ name: "Porter", int: 10 }] };
    expect(await outcome(gm, "bluff.start", terms)).toBe("locked");
    if (files === "readOnly") return;
    await expect(await typePassphrase(gm, "set")).toBeHidden({ timeout: 60_000 });
    await table.reload(gm);
    expect(await view(gm, await startBluff(gm))).toMatchObject(READ);
    await expect(prompt(gm, "set")).toBeHidden();
  });
}

test("an old world's secrets are sealed in place, also when a tab closes halfway", async ({ openTable }) => {
  const presets = JSON.stringify([{ name: "Wimbledon", picks: [], custom: [] }]);
  const before = await openTable({ moduleActive: false, settings: { "brazen.presets": presets } });
  const maker = await before.seat("gm");
  await maker.evaluate(async () => {
    const memory = {
      ruse: "r",
      kind: "bluff",
      deceivers: [],
      name: "Ottoline",
      stance: "knows",
      identity: "",
      claim: "",
      outcome: "exposed",
      time: 0,
    };
    const brazen = {
      dossier: JSON.stringify({ note: "Hildebrand" }),
      memories: { r: JSON.stringify(memory) },
      knows: JSON.stringify(["Xerxes"]),
      typed: { persuasion: "d12+987" },
    };
    await game.actors.getName("Director").update({ flags: { brazen } });
    const dossier = JSON.stringify({ note: "Mordecai" });
    await standIn.token("Porter").actor.update({ flags: { brazen: { dossier } } });
  });
  const table = await openTable({ world: await before.exportWorld() });
  const halfway = table.onNextWrite({
    delay: new Promise(() => {}),
    when: (write) => /"knows"/.test(JSON.stringify(write)),
  });
  const first = await table.seat("gm");
  await halfway;
  await first.close();

  const gm = await table.seat("gm", { profile: "new" });
  await gm.waitForFunction(() => game.settings.get("brazen", "presets").startsWith("1."));
  const wire = await received(await table.seat("player1"));
  expect(
    ["Wimbledon", "Ottoline", "Hildebrand", "Xerxes", "d12+987", "Mordecai"].filter((fact) =>
      wire.includes(fact),
    ),
  ).toEqual([]);
  expect(await api(gm, "dossier.get", await token(gm, "Director"))).toMatchObject({
    note: "Hildebrand",
    memories: [{ name: "Ottoline" }],
  });
  expect(await api(gm, "dossier.get", await token(gm, "Porter"))).toMatchObject({ note: "Mordecai" });
});
