import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, test } from "vitest";

// The files are made up, so they are linted without types.
const eslint = new ESLint({ overrideConfig: tseslint.configs.disableTypeChecked });

async function barred(folder, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `src/${folder}/inner/probe.ts` });
  return messages.some(({ ruleId }) => ruleId?.startsWith("no-restricted-"));
}

const ALLOWED = {
  rules: [],
  ruse: ["rules"],
  systems: ["rules"],
  foundry: ["rules", "ruse", "systems"],
  ui: ["rules", "ruse", "systems", "foundry"],
};

test.each(Object.entries(ALLOWED))("src/%s may import %j and no other folder", async (folder, allowed) => {
  for (const other of [...Object.keys(ALLOWED), "api"].filter((each) => each !== folder)) {
    for (const code of [`import "../../${other}/x.ts";`, `await import("../../${other}/x.ts");`]) {
      expect(await barred(folder, code), code).toBe(!allowed.includes(other));
    }
  }
  expect(await barred(folder, `import "../../main.ts";`)).toBe(true);
});

test("the rules import no package", async () => {
  expect(await barred("rules", `import "valibot";`)).toBe(true);
  expect(await barred("ruse", `import "valibot";`)).toBe(false);
});
