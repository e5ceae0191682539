import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, failure, test } from "./probe.js";

const WORLD = "worlds/laboratory";
const FOLDER = `${WORLD}/own`;
const FILE = `${FOLDER}/a.txt`;

const picker = (page, method, ...args) =>
  page.evaluate(
    ([name, given]) => foundry.applications.apps.FilePicker.implementation[name]("data", ...given),
    [method, args],
  );

const upload = (page, name, folder = FOLDER) =>
  page.evaluate(
    ([target, file]) =>
      foundry.applications.apps.FilePicker.implementation.upload(
        "data",
        target,
        new File(["text"], file),
        {},
        { notify: false },
      ),
    [folder, name],
  );

const read = (page, path) => page.evaluate(async (url) => (await fetch(url)).text(), path);

test.describe("files", { tag: "@once" }, () => {
  test("a private folder is listed to GMs and the administrator, and served to anyone", async ({ table }) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    await picker(gm, "createDirectory", FOLDER);
    await expect(picker(gm, "createDirectory", FOLDER)).rejects.toThrow(/EEXIST/);
    await expect(picker(gm, "createDirectory", `${WORLD}/a/b`)).rejects.toThrow(/ENOENT/);
    await expect(picker(gm, "browse", `${WORLD}/a`)).rejects.toThrow(/does not exist/);
    await picker(gm, "configurePath", FOLDER, { private: true });
    expect(await upload(gm, "a.txt")).toMatchObject({ status: "success", path: FILE });
    expect([await upload(gm, "a.key"), await upload(player, "b.txt")]).toEqual([false, false]);
    expect(await picker(gm, "browse", FOLDER)).toMatchObject({ private: true, files: [FILE] });

    await expect(picker(player, "browse", WORLD)).rejects.toThrow(/permission/);
    await gm.evaluate(() =>
      game.users
        .getName("Player 1")
        .update({ role: 2 })
        .then(() => {}),
    );
    expect((await picker(player, "browse", WORLD)).dirs).toEqual([]);
    expect((await picker(player, "browse", FOLDER)).files).toEqual([]);
    await table.reload(player);
    expect(await player.evaluate(() => standIn.wire.received.join())).not.toContain("a.txt");
    expect(await read(player, FILE)).toBe("text");
    const admin = await table.seat("player1", { admin: true });
    expect((await picker(admin, "browse", FOLDER)).files).toEqual([FILE]);
  });

  test("an upload fails without rejecting, or is stored and never answered", async ({ table }) => {
    const gm = await table.seat("gm");
    await picker(gm, "createDirectory", FOLDER);
    table.onNextUpload({ fail: true });
    table.onNextUpload({ fail: "network" });
    expect([await upload(gm, "a.txt"), await upload(gm, "a.txt"), table.files()]).toEqual([false, {}, {}]);
    table.onNextUpload({ unanswered: true });
    const answered = upload(gm, "a.txt").catch(() => {});
    await expect.poll(table.files).toEqual({ [FILE]: "text" });
    expect(await Promise.race([answered, read(gm, FILE)])).toBe("text");

    table.writeFile(FILE, "");
    expect(await read(gm, FILE)).toBe("");
    table.expectError(/500 for/);
    table.onNextDownload({ fail: true });
    expect(await read(gm, FILE)).toMatch(/could not be read/);
    table.deleteFile(FOLDER);
    expect([table.files(), (await picker(gm, "browse", WORLD)).dirs]).toEqual([{}, []]);
  });

  test("a backup holds the world's folder alone, and a data folder holds all", async ({ openTable }) => {
    const data = mkdtempSync(join(tmpdir(), "stand-in-files-"));
    const table = await openTable({ data });
    const gm = await table.seat("gm");
    await picker(gm, "createDirectory", FOLDER);
    await upload(gm, "a.txt");
    await upload(gm, "b.txt", "");
    await table.restart();
    expect(Object.keys(table.files())).toEqual([FILE, "b.txt"]);
    expect((await openTable({ world: table.exportWorld() })).files()).toEqual({ [FILE]: "text" });
    rmSync(data, { recursive: true });
  });

  test("a hosting service keeps an upload in its sender's own library", async ({ openTable }) => {
    const table = await openTable({ files: "hosted" });
    const [gm, other] = [await table.seat("gm"), await table.seat("gm2")];
    await picker(gm, "createDirectory", FOLDER);
    const { path } = await upload(gm, "a.txt");
    expect(path).toBe(`${table.url}library/userGamemaster01/${FILE}`);
    expect((await picker(gm, "browse", FOLDER)).files).toEqual([path]);
    expect((await picker(other, "browse", FOLDER)).files).toEqual([]);
    expect([await read(other, path), table.exportWorld().files.texts]).toEqual(["text", {}]);
  });

  test("text is saved to the user's computer, and read from it", async ({ table }) => {
    const gm = await table.seat("gm");
    const saved = gm.waitForEvent("download");
    await gm.evaluate(() => foundry.utils.saveDataToFile("{}", "application/json", "a.json"));
    const download = await saved;
    expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual([
      "a.json",
      "{}",
    ]);
    expect(await gm.evaluate(() => foundry.utils.readTextFromFile(new File(["\ufeffé\r\n"], "a")))).toBe(
      "é\r\n",
    );
    expect(await failure(gm, () => globalThis.saveDataToFile)).toMatch(/deprecated/);
  });
});
