// The JavaScript examples of docs/ and of earlier releases' docs, which the tests run.
import { readFileSync, readdirSync } from "node:fs";

const ROOT = new URL("../", import.meta.url);

/** The example as a program that lists in `pairs`, for each line `value; // → expected`, both sides. */
function programOf(example) {
  const body = example.replace(/^(.+); \/\/ → (.+)$/gm, "pairs.push([$1, $2]);");
  return `const pairs = [];\n${body}`;
}

const pages = ["docs/", "tests/released/"].flatMap((folder) =>
  readdirSync(new URL(folder, ROOT)).flatMap((name) => (name.endsWith(".md") ? folder + name : [])),
);

/** An example that begins with an import runs in Node. Any other is a macro. One that two pages share runs once. */
export const EXAMPLES = pages
  .flatMap((page) =>
    [...readFileSync(new URL(page, ROOT), "utf8").matchAll(/^```js\n([^]*?)^```/gm)].map(
      ([, example], index) => ({
        title: `example ${index + 1} of ${page} gives what it says`,
        macro: !example.startsWith("import "),
        program: programOf(example),
      }),
    ),
  )
  .filter(({ program }, index, all) => all.findIndex((other) => other.program === program) === index);
