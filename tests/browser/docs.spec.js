import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { SWADE, TOWN } from "./support/brazen.js";
import { expect, queueDice, test } from "./support/table.js";

const WORLDS = { "disguise.md": SWADE, "cards.md": TOWN };

/** The example as a program that lists, for each line `value; // → expected`, both sides. */
function programOf(example) {
  const body = example.replace(/^(.+); \/\/ → (.+)$/gm, "pairs.push([$1, $2]);");
  return `const pairs = [];\n${body}`;
}

for (const page of readdirSync("docs").filter((name) => name.endsWith(".md"))) {
  const examples = [...readFileSync(`docs/${page}`, "utf8").matchAll(/^```js\n([^]*?)^```/gm)];
  for (const [index, [, example]] of examples.entries()) {
    test(
      `example ${index + 1} of docs/${page} gives what it says`,
      { tag: "@once" },
      async ({ openTable }) => {
        let pairs;
        if (example.startsWith("import ")) {
          const program = `${programOf(example)}\nconsole.log(JSON.stringify(pairs));`;
          pairs = JSON.parse(
            execFileSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" }),
          );
        } else {
          const gm = await (await openTable({ ...WORLDS[page], seed: 1 })).seat("gm");
          // A bluff's skill roll succeeds.
          if (!WORLDS[page]) await queueDice(gm, [2, 3, 4]);
          pairs = await gm.evaluate(`(async () => { ${programOf(example)}\nreturn pairs; })()`);
        }
        expect(pairs.length).toBeGreaterThan(0);
        for (const [value, expected] of pairs) expect(value).toEqual(expected);
      },
    );
  }
}
