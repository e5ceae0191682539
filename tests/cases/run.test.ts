import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

function run(folder = "") {
  const { status, stdout } = spawnSync(process.execPath, ["--import", "tsx", "tests/cases/run.ts"], {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
    env: { ...process.env, BRAZEN_CASES: folder },
    encoding: "utf8",
  });
  return { status, lines: stdout.trim().split("\n") };
}

function runFiles(files) {
  const folder = mkdtempSync(join(tmpdir(), "brazen-cases-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return run(folder);
}

const roll = (text, expected) => ({ op: "typed.roll", given: { text }, expect: expected });
const swade = { system: "swade", actor: { type: "npc", items: [] } };

test("the project's own cases pass", () => {
  expect(run()).toEqual({ status: 0, lines: [expect.stringMatching(/^[1-9]\d* passed, 0 failed$/)] });
});

test("numbers agree within 1e-9, a refusal may be expected, and nested objects compare by their keys", () => {
  const cases = [
    roll("11-", { value: 11 + 1e-10 }),
    roll("high", { refused: true }),
    { op: "actor.read", given: swade, expect: { notice: { sides: 4 }, pre: null } },
  ];
  const files = { "report.json": `\uFEFF${JSON.stringify(cases)}`, "notes.txt": "not a case" };
  expect(runFiles(files)).toEqual({ status: 0, lines: ["3 passed, 0 failed"] });
});

test("each kind of wrong case fails, and says why", () => {
  const faults = [
    [roll("11-", { value: 11 + 1e-8 }), "result.value is 11, not"],
    [roll("11-", { other: 11 }), "result.other is undefined"],
    [roll("11-", { refused: true }), "not a refusal"],
    [roll("high", { value: 11 }), "it was refused"],
    [roll("11-", {}), "expects nothing"],
    [{ op: "actor.read", given: swade, expect: { notice: { sides: 6 } } }, "result.notice.sides is 4"],
    [
      { op: "bluff.pool", given: { faces: [1, 2], steps: [] }, expect: { faces: [1] } },
      "result.faces is [1,2]",
    ],
    [{ op: "typed.colour", given: {}, expect: { refused: true } }, "unknown op"],
    [{ op: "typed.roll", given: null, expect: { refused: true } }, "it threw TypeError"],
  ];
  const { status, lines } = runFiles({
    "a.json": JSON.stringify(faults.map(([entry]) => entry)),
    "b.json": "[",
  });
  expect(status).toBe(1);
  expect(lines).toEqual([
    ...faults.map(([, why]) => expect.stringContaining(why)),
    expect.stringContaining("FAIL b.json"),
    "0 passed, 10 failed",
  ]);
});

test("a folder without cases fails", () => {
  expect(runFiles({})).toEqual({
    status: 1,
    lines: [expect.stringContaining("no cases"), "0 passed, 1 failed"],
  });
});
