import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { Failure } from "../../bin/failure.js";
import { moduleFiles, readManifest } from "../../bin/module-files.js";

/** One date for every file, so that a zip does not differ by when its files were checked out. */
const MODIFIED = new Date(2020, 0, 1);

/** module.json as a release has it. What is not given stays as it is, or absent. */
export function releaseManifest(root, { version, url, manifest, download }) {
  const release = readManifest(root);
  if (version !== undefined) {
    // Foundry compares versions part by part, and would take 1.0.0-beta for newer than 1.0.0.
    if (!/^v?\d+(\.\d+){1,3}$/.test(version))
      throw new Failure(`--version takes numbers with dots, such as 1.2.0, not "${version}".`);
    release.version = version.replace(/^v/, "");
  }
  for (const [flag, address] of Object.entries({ url, manifest, download })) {
    if (address === undefined) continue;
    if (!/^https?:\/\/\S+$/.test(address) || !URL.canParse(address))
      throw new Failure(`--${flag} takes an address that starts with https://, not "${address}".`);
    release[flag] = address;
  }
  if (Boolean(release.manifest) !== Boolean(release.download))
    throw new Failure(
      "Foundry needs both --manifest and --download to update a module. Give both, or neither.",
    );
  return `${JSON.stringify(release, null, 2)}\n`;
}

/** The bytes of the zip, with this text as the module.json at its root. */
export function zipModule(root, manifest) {
  const files = Object.fromEntries(moduleFiles(root).map((path) => [path, readFileSync(join(root, path))]));
  return zipSync({ ...files, "module.json": Buffer.from(manifest) }, { level: 9, mtime: MODIFIED });
}
