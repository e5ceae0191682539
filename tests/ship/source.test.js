import { existsSync, readFileSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(path, "utf8");
const sources = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

test("each page and heading of the manual that a comment links to is there", () => {
  const links = sources.flatMap((name) => [
    ...read(`src/${name}`).matchAll(/(docs\/[\w-]+\.md)(?:#([\w-]+))?/g),
  ]);
  const broken = links.filter(
    ([, page, anchor]) => !existsSync(page) || (anchor && !anchorsOf(page).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(10);
  expect([...new Set(broken.map(([link]) => link))]).toEqual([]);
});

test("each file that the map of the code names is there", () => {
  const named = [
    ...read("docs/code.md").matchAll(
      /`((?:engine|foundry|runtime|ui|rules|rulesets|systems)\/[\w/-]+\.ts)`/g,
    ),
  ];
  expect(named.length).toBeGreaterThan(10);
  expect(named.map(([, path]) => path).filter((path) => !existsSync(`src/${path}`))).toEqual([]);
});

// It fails in a window that v14 has detached. `isTag` and `isElement` of ui/dom.ts work there.
test("the source asks no element or event for its class", () => {
  const asks = (text) => /\binstanceof\s+(\w*Element|Node|\w*Event)\b/.test(text);
  const code = (name) => read(`src/${name}`).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  expect(sources.filter((name) => asks(code(name)))).toEqual([]);
  expect(asks("target instanceof HTMLElement")).toBe(true);
});
