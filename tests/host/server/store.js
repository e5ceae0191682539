// A world's data. With a folder, it is a snapshot and a log of the writes made since.
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { applyOperation } from "../common/operations.js";

function parse(text, file) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${file} cannot be read, and was left as it is. Mend it, or choose another folder.`, {
      cause,
    });
  }
}

export function openStore(folder, makeWorld) {
  const snapshot = folder && join(folder, "world.json");
  const log = folder && join(folder, "writes.jsonl");
  const saved = folder && existsSync(snapshot);
  const world = saved ? parse(readFileSync(snapshot, "utf8"), snapshot) : makeWorld();

  function apply(operation) {
    applyOperation(world, operation);
    world.revision = operation.revision;
  }

  if (saved && existsSync(log)) {
    // What follows the last line break was cut short, and so was never acknowledged.
    for (const line of readFileSync(log, "utf8").split("\n").slice(0, -1)) {
      const operation = parse(line, log);
      if (operation.revision > world.revision) apply(operation);
    }
  }
  if (folder) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${snapshot}.new`, JSON.stringify(world), { flush: true });
    renameSync(`${snapshot}.new`, snapshot);
    writeFileSync(log, "");
  }

  return {
    world,
    commit(write) {
      const operation = { ...write, revision: world.revision + 1 };
      if (folder) appendFileSync(log, `${JSON.stringify(operation)}\n`, { flush: true });
      apply(operation);
      return operation;
    },
  };
}
