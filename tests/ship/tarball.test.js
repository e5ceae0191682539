import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { moduleFiles } from "../../bin/module-files.js";
import { ensureBuilt } from "../../scripts/lib/built.js";
import { ROOT } from "../../scripts/lib/run.js";
import { EXAMPLES } from "../examples.js";
import { contentsOf, folderWith } from "./folders.js";

const CONSUMER = `import { bluff, cards, disguise } from "brazen/rules";
const total: number = bluff.poolOf([2, 3, 6]).total;
// @ts-expect-error Were the types lost, anything would pass here.
export const wrong: string = bluff.poolOf([1]).total;
console.log(total, Object.keys(cards).length > 0, Object.keys(disguise).length > 0);
`;

const MODULE = `import type { BrazenApi } from "brazen";
export async function play(api: BrazenApi, bluffer: { uuid: string }): Promise<number | undefined> {
  const id = await api.bluff.start({ bluffer, style: "walkIn", observers: [{ name: "Porter", int: "8" }] });
  // @ts-expect-error There is no such style.
  await api.bluff.start({ bluffer, style: "walkOut", observers: [] });
  // @ts-expect-error There is no such option.
  await api.bluff.deplete(id, { hidden: true });
  // @ts-expect-error There is no such call.
  await api.site.explode();
  const view = api.view(id);
  // @ts-expect-error Only a bluff has a total.
  void view?.total;
  return view?.kind === "bluff" ? view.total : undefined;
}
`;

// The examples import the built rules. They share this file so that two files never build at once.
beforeAll(ensureBuilt, 120_000);

for (const { title, program } of EXAMPLES.filter(({ macro }) => !macro)) {
  test(title, () => {
    const args = ["--input-type=module", "-e", `${program}\nconsole.log(JSON.stringify(pairs));`];
    const pairs = JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" }));
    expect(pairs.length).toBeGreaterThan(0);
    for (const [value, expected] of pairs) expect(value).toEqual(expected);
  });
}

test("npm's tarball installs with no network, and gives the installer, the typed rules and the API's types", () => {
  const project = folderWith({
    "package.json": '{ "type": "module" }',
    "use.ts": CONSUMER,
    "module.ts": MODULE,
    "My Data/": "",
  });
  // What `npm test` has put in the environment would point npm back at the checkout.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));
  Object.assign(env, { npm_config_offline: "true", npm_config_cache: folderWith() });
  function output(command, args, cwd = project) {
    const shell = process.platform === "win32" && command !== process.execPath;
    const quoted = shell ? args.map((arg) => `"${arg}"`) : args;
    const { status, stdout, stderr } = spawnSync(command, quoted, { cwd, env, shell, encoding: "utf8" });
    expect(status, stdout + stderr).toBe(0);
    return stdout.trim();
  }

  const tarball = output("npm", ["pack", "--pack-destination", project], ROOT).split("\n").at(-1);
  output("npm", ["install", "--no-audit", `./${tarball}`]);
  expect(readdirSync(join(project, "node_modules")).filter((name) => name[0] !== ".")).toEqual(["brazen"]);

  output("npx", ["brazen", "install", "My Data"]);
  const built = moduleFiles(ROOT).map((path) => [path, readFileSync(join(ROOT, path), "utf8")]);
  expect(contentsOf(join(project, "My Data/modules/brazen"))).toEqual(Object.fromEntries(built));

  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  output(process.execPath, [tsc, "--strict", "--module", "nodenext", "use.ts", "module.ts"]);
  expect(output(process.execPath, ["use.js"])).toBe("11 true true");
});
