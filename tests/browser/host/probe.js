// The host's own tests run on a module that does nothing, so that they do not depend on Brazen.
import { fileURLToPath } from "node:url";
import { test as base } from "../support/table.js";

export * from "../support/table.js";

export const test = base.extend({
  tableOptions: { moduleDir: fileURLToPath(new URL("../../host/probe", import.meta.url)) },
});

/** The message of what `action` throws in the page, or undefined. */
export const failure = (page, action, argument) =>
  page.evaluate(action, argument).then(
    () => undefined,
    (error) => error.message,
  );

/** Notes each call of these hooks in the page's `heard`: its name, and those arguments that are not objects. */
export function listen(page, ...hooks) {
  return page.evaluate((names) => {
    globalThis.heard ??= [];
    for (const name of names)
      Hooks.on(
        name,
        (...args) => void globalThis.heard.push([name, ...args.filter((value) => typeof value !== "object")]),
      );
  }, hooks);
}

export const heard = (page) => page.evaluate(() => globalThis.heard);
