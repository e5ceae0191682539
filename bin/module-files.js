// What makes up the Foundry module. The installer, the zip and `npm run dev` all ship this one list.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "./failure.js";

/** What the code fetches or the licences ask for, though module.json does not name it. */
const UNNAMED = [
  "dist/module",
  "dist/module/THIRD-PARTY-NOTICES.md",
  "manor",
  "schemas",
  "styles",
  "templates",
  "tours",
];

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "module.json"), "utf8"));

function namedIn({ license, esmodules = [], styles = [], languages = [], packs = [] }) {
  return [
    ...[license ?? [], esmodules].flat(),
    ...styles.map((style) => style.src ?? style),
    ...languages.map(({ path }) => path),
    // A pack is a LevelDB folder, which cannot be opened without this file.
    ...packs.flatMap(({ path }) => [path, `${path}/CURRENT`]),
  ];
}

function filesAt(root, path) {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  const names = readdirSync(join(root, path)).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => filesAt(root, `${path}/${name}`));
}

/** Every file of the module, as a path from `root` with forward slashes. Fails if one is missing. */
export function moduleFiles(root) {
  const wanted = ["module.json", ...namedIn(readManifest(root)), ...UNNAMED];
  const missing = wanted.filter((path) => !existsSync(join(root, path)));
  if (missing.length === 0) return [...new Set(wanted.flatMap((path) => filesAt(root, path)))].sort();
  if (!existsSync(join(root, "dist")))
    throw new Failure(
      'This copy of Brazen has not been built. In a checkout, run "npm run build". From a git URL, install it again with --ignore-scripts=false, since npm builds it in a script.',
    );
  throw new Failure(
    `This copy of Brazen lacks ${missing.join(", ")}. Download it again, or in a checkout restore that and run "npm run build".`,
  );
}
