// Where the module goes, and whether what is there may be replaced.
import { existsSync, lstatSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Failure } from "./failure.js";
import { readManifest } from "./module-files.js";

const WHERE =
  'Foundry shows its User Data Path under Configure on the setup screen; name the "Data" folder in it.';

const isFolder = (path) => existsSync(path) && statSync(path).isDirectory();

function checkDataFolder(folder) {
  const has = (path) => isFolder(join(folder, path));
  if (!existsSync(folder)) throw new Failure(`There is no folder ${folder}. ${WHERE}`);
  if (!isFolder(folder)) throw new Failure(`${folder} is a file, not a folder. ${WHERE}`);
  if (has("Data") && ["Config", "Data/modules", "Data/systems", "Data/worlds"].some(has))
    throw new Failure(
      `${folder} is Foundry's user data folder, and modules live one level down. Name this one: ${join(folder, "Data")}`,
    );
  if (has("modules")) return;
  if (lstatSync(join(folder, "modules"), { throwIfNoEntry: false }))
    throw new Failure(`${join(folder, "modules")} is not a folder. Move it away, or name another folder.`);
  if (basename(folder) === "modules")
    throw new Failure(`${folder} is the modules folder itself. Name the one above it: ${dirname(folder)}`);
  if (has("resources/app"))
    throw new Failure(`${folder} holds the Foundry program, and not your data. ${WHERE}`);
}

function idAt(folder) {
  try {
    return readManifest(folder).id;
  } catch {
    return undefined;
  }
}

/** Why what is at `target` is not ours to replace, if it is not. */
function obstacleAt(target) {
  const found = lstatSync(target, { throwIfNoEntry: false });
  if (!found) return undefined;
  if (found.isSymbolicLink()) return "is a link to another place";
  if (!found.isDirectory()) return "is a file";
  const names = readdirSync(target);
  if ([".git", "src", "node_modules"].some((name) => names.includes(name)))
    return "is a checkout, which may hold someone's work";
  return names.length === 0 || idAt(target) === "brazen" ? undefined : "holds something other than Brazen";
}

/** The module's folder under this data folder. It is absent, empty, or an earlier Brazen. */
export function destinationIn(dataFolder) {
  const folder = resolve(dataFolder);
  checkDataFolder(folder);
  const target = join(folder, "modules", "brazen");
  const obstacle = obstacleAt(target);
  if (obstacle)
    throw new Failure(`${target} ${obstacle}, so it was left as it is. Move it away, and try again.`);
  return target;
}
