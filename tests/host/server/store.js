// A world's data. With a folder, it is a snapshot and a log of the writes made since.
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { applyOperation } from "../common/operations.js";
import { PRIMARY } from "../common/schema.js";

function parse(text, file) {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${file} cannot be read, and was left as it is. Mend it, or choose another folder.`, {
      cause,
    });
  }
}

function replace(file, data) {
  writeFileSync(`${file}.new`, JSON.stringify(data), { flush: true });
  renameSync(`${file}.new`, file);
}

export function openStore(folder, makeWorld) {
  const snapshot = folder && join(folder, "world.json");
  const log = folder && join(folder, "writes.jsonl");
  const saved = folder && existsSync(snapshot);
  const disk = folder && join(folder, "files.json");
  // The files are kept apart from the world, all of which is sent to every seat.
  const { files: backedUp, ...world } = saved ? parse(readFileSync(snapshot, "utf8"), snapshot) : makeWorld();
  const files =
    saved && existsSync(disk)
      ? parse(readFileSync(disk, "utf8"), disk)
      : (backedUp ?? { folders: {}, texts: {} });
  const saveFiles = () => folder && replace(disk, files);
  for (const type of Object.keys(PRIMARY)) world[type] ??= [];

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
    saveFiles();
    replace(snapshot, world);
    writeFileSync(log, "");
  }

  return {
    world,
    files,
    saveFiles,
    commit(write) {
      const operation = { ...write, revision: world.revision + 1 };
      if (folder) appendFileSync(log, `${JSON.stringify(operation)}\n`, { flush: true });
      apply(operation);
      return operation;
    },
  };
}
