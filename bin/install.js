import { copyFileSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { destinationIn } from "./destination.js";
import { Failure } from "./failure.js";
import { moduleFiles } from "./module-files.js";

const IN_USE = "Close Foundry, check that you may write there, and try again.";
const WAYS_OUT = { ENOSPC: "Free some disk space, and try again." };

export function copyFiles(root, paths, target) {
  for (const path of paths) {
    mkdirSync(dirname(join(target, path)), { recursive: true });
    copyFileSync(join(root, path), join(target, path));
  }
}

/** Copies beside the target first, so that two renames on one disk are all that touch it. */
function replace(target, fill) {
  mkdirSync(dirname(target), { recursive: true });
  const scratch = mkdtempSync(join(dirname(target), ".brazen-"));
  const [fresh, earlier] = [join(scratch, "fresh"), join(scratch, "earlier")];
  try {
    fill(fresh);
    if (existsSync(target)) renameSync(target, earlier);
    renameSync(fresh, target);
  } catch (error) {
    discard(fresh);
    if (existsSync(earlier)) putBack(earlier, target);
    discard(scratch);
    throw error;
  }
  discard(scratch);
}

function putBack(earlier, target) {
  try {
    renameSync(earlier, target);
  } catch (error) {
    throw new Failure(
      `Brazen could not be installed (${error.message}). The earlier one is whole at ${earlier}; move it to ${target}.`,
    );
  }
}

function discard(folder) {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    console.error(`${folder} is left over, and can be deleted once Foundry is closed.`);
  }
}

/** Puts the module at `root` into a Foundry data folder, whole or not at all. */
export function install(root, dataFolder) {
  try {
    const target = destinationIn(dataFolder);
    const files = moduleFiles(root);
    const replaced = existsSync(join(target, "module.json"));
    replace(target, (fresh) => copyFiles(root, files, fresh));
    return { target, replaced };
  } catch (error) {
    if (!error.syscall) throw error;
    const wayOut = WAYS_OUT[error.code] ?? IN_USE;
    throw new Failure(`Brazen could not be installed (${error.message}). Nothing was replaced. ${wayOut}`);
  }
}
