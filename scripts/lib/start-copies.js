import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

const MARK = "?start";

/** Modules with no state. Refusals are left out, since they are told apart by their class. */
const isPure = (path) => /\/src\/rules\/(?!refusal\.ts)|\/node_modules\/valibot\//.test(path);

/** Adds the files that an entry imports, directly or not, other than with `import()`. */
function startFiles(path, found) {
  found.add(path.replaceAll("\\", "/"));
  for (const [, from] of readFileSync(path, "utf8").matchAll(
    /^(?:import|export) (?!type )[^;]*?from "(\.[^"]+)";/gm,
  )) {
    const next = resolve(dirname(path), from);
    if (!found.has(next.replaceAll("\\", "/"))) startFiles(next, found);
  }
}

/**
 * A bundler puts a module into one chunk whole, so one constant of the rules would bring all of that file's
 * functions into the start. This gives the start its own copy of each pure module, cut to what it uses.
 */
export function startCopies(entries) {
  let start;
  return {
    name: "start-copies",
    enforce: "pre",
    buildStart() {
      start = new Set();
      for (const entry of entries) startFiles(entry, start);
    },
    async resolveId(source, importer, options) {
      const copied = importer?.endsWith(MARK);
      if (options.kind === "dynamic-import" || !(copied || (start.has(importer) && !isPure(importer))))
        return null;
      const resolved = await this.resolve(source, importer.replace(MARK, ""), options);
      return resolved && isPure(resolved.id)
        ? { id: resolved.id + MARK, moduleSideEffects: false }
        : resolved;
    },
    load: (id) => (id.endsWith(MARK) ? readFileSync(id.replace(MARK, ""), "utf8") : null),
  };
}
