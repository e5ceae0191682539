import { spawnSync } from "node:child_process";
import { copyFileSync, lstatSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { install } from "../../bin/install.js";
import { readManifest } from "../../bin/module-files.js";
import { ROOT } from "../../scripts/lib/run.js";
import { contentsOf, folderWith, MODULE, without } from "./folders.js";

vi.mock("node:fs", async (original) => {
  const fs = await original();
  return { ...fs, copyFileSync: vi.fn(fs.copyFileSync), renameSync: vi.fn(fs.renameSync) };
});
afterEach(() => vi.resetAllMocks());

const EARLIER = {
  "modules/brazen/module.json": '{ "id": "brazen", "version": "1.0.0" }',
  "modules/brazen/dist/module/old-chunk.js": "old",
  "modules/other/module.json": '{ "id": "other" }',
};

/** Makes these calls of a file function, counted from 1, fail as the system would. */
function failAt(mock, calls, code) {
  const real = mock.getMockImplementation();
  let count = 0;
  mock.mockImplementation((...args) => {
    if (calls.includes(++count)) throw Object.assign(new Error(code), { code, syscall: "test" });
    return real(...args);
  });
}

describe("installing", () => {
  test("an empty folder gets the module, and none of the rest of the package", () => {
    const data = folderWith();
    install(folderWith({ ...MODULE, "package.json": "{}", "dist/rules/index.js": "" }), data);
    expect(contentsOf(join(data, "modules/brazen"))).toEqual(MODULE);
  });

  test("an earlier Brazen is replaced whole, and its neighbours stay", () => {
    const data = folderWith(EARLIER);
    expect(install(folderWith(MODULE), data).replaced).toBe(true);
    expect(contentsOf(join(data, "modules/brazen"))).toEqual(MODULE);
    expect(readdirSync(join(data, "modules"))).toEqual(["brazen", "other"]);
  });

  test("an empty folder in the module's place is taken", () => {
    const data = folderWith({ "modules/brazen/": "" });
    expect(install(folderWith(MODULE), data).replaced).toBe(false);
    expect(contentsOf(join(data, "modules/brazen"))).toEqual(MODULE);
  });
});

describe("what is not an earlier Brazen is left as it is", () => {
  test.each([
    ["a file", { "modules/brazen": "notes" }, /is a file/],
    ["someone's folder", { "modules/brazen/notes.txt": "mine" }, /something other than Brazen/],
    ["another module", { "modules/brazen/module.json": '{ "id": "other" }' }, /something other than Brazen/],
    ["a broken manifest", { "modules/brazen/module.json": "{" }, /something other than Brazen/],
    ["a clone", { ...EARLIER, "modules/brazen/.git/HEAD": "main" }, /is a checkout/],
    ["a copy of the sources", { ...EARLIER, "modules/brazen/src/main.ts": "work" }, /is a checkout/],
  ])("%s", (_, files, message) => {
    const data = folderWith(files);
    expect(() => install(folderWith(MODULE), data)).toThrow(message);
    expect(contentsOf(data)).toEqual(files);
  });

  test.each(["modules/brazen", "nowhere"])("a link to %s", (path) => {
    const [data, elsewhere] = [folderWith({ "modules/": "" }), folderWith(EARLIER)];
    symlinkSync(join(elsewhere, path), join(data, "modules/brazen"), "junction");
    expect(() => install(folderWith(MODULE), data)).toThrow(/is a link/);
    expect(lstatSync(join(data, "modules/brazen")).isSymbolicLink()).toBe(true);
    expect(contentsOf(elsewhere)).toEqual(EARLIER);
  });
});

describe("a failure leaves the earlier Brazen whole, and nothing else behind", () => {
  test.each([
    ["a full disk halfway through", () => failAt(copyFileSync, [5], "ENOSPC"), /Free some disk space/],
    ["a folder in use", () => failAt(renameSync, [1], "EBUSY"), /Close Foundry/],
    ["the last rename", () => failAt(renameSync, [2], "EPERM"), /Nothing was replaced/],
  ])("%s", (_, breakIt, message) => {
    const [data, root] = [folderWith(EARLIER), folderWith(MODULE)];
    breakIt();
    expect(() => install(root, data)).toThrow(message);
    expect(contentsOf(data)).toEqual(EARLIER);
    expect(readdirSync(join(data, "modules"))).toEqual(["brazen", "other"]);
  });

  test("a package that lacks a file", () => {
    const data = folderWith(EARLIER);
    expect(() => install(folderWith(without(MODULE, "lang/en.json")), data)).toThrow("lacks lang/en.json");
    expect(contentsOf(data)).toEqual(EARLIER);
  });

  test("a package that npm was not allowed to build", () => {
    const unbuilt = folderWith({ "module.json": MODULE["module.json"] });
    expect(() => install(unbuilt, folderWith())).toThrow(/not been built.*--ignore-scripts=false/);
  });

  test("where it cannot even be put back, it is kept and the message says where", () => {
    const [data, root] = [folderWith(EARLIER), folderWith(MODULE)];
    failAt(renameSync, [2, 3], "EPERM");
    expect(() => install(root, data)).toThrow(/whole at .*earlier; move it to/);
    expect(Object.values(contentsOf(data)).sort()).toEqual(Object.values(EARLIER).sort());
  });
});

describe("a wrong folder is refused with the way out, and nothing is written", () => {
  test.each([
    ["none", {}, "Data", /There is no folder .*User Data Path/],
    ["a file", { Data: "" }, "Data", /is a file, not a folder/],
    ["the user data folder", { "Config/": "", "Data/": "" }, ".", /one level down. Name this one: .*Data$/],
    ["the modules folder", { "modules/": "" }, "modules", /Name the one above it/],
    ["the program's folder", { "resources/app/": "" }, ".", /holds the Foundry program/],
    ["one whose modules is a file", { modules: "" }, ".", /modules is not a folder/],
  ])("%s", (_, files, path, message) => {
    const folder = folderWith(files);
    const before = readdirSync(folder, { recursive: true });
    expect(() => install(folderWith(MODULE), join(folder, path))).toThrow(message);
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
  });
});

describe("the command line", () => {
  const brazen = (...args) =>
    spawnSync(process.execPath, [join(ROOT, "bin/brazen.js"), ...args], {
      cwd: folderWith(),
      encoding: "utf8",
    });

  test.each([[["--help"]], [["install", "-h"]]])("%j explains the command", (args) => {
    expect(brazen(...args)).toMatchObject({ status: 0, stdout: expect.stringContaining("install DATA_DIR") });
  });

  test("--version is the module's", () => {
    expect(brazen("--version").stdout).toBe(`${readManifest(ROOT).version}\n`);
  });

  test.each([
    [[], "No command was given"],
    [["instal", "."], 'no command "instal"'],
    [["install"], "Name Foundry's Data folder"],
    [["install", ""], "Name Foundry's Data folder"],
    [["install", "My", "Data"], "put it in quotes"],
    [["install", ".", "--force"], "brazen --help"],
    [["install", "missing"], "There is no folder"],
  ])("%j fails with a message and no stack", (args, message) => {
    const { status, stderr } = brazen(...args);
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
