// As much of Quench as the self-check uses. Both functions are sent to a seat, so they stand alone.

/** Offers `globalThis.quench` as Quench does. Its `run` resolves to each test's title and outcome. */
export function installQuench() {
  const batches = new Map();
  const SKIP = Symbol("skip");
  const canonical = (value) =>
    JSON.stringify(value, (key, inner) =>
      inner?.constructor === Object ? Object.fromEntries(Object.entries(inner).sort()) : inner,
    );
  function insist(holds, actual, expected, message = "") {
    if (!holds) throw new Error(`${message} Expected ${canonical(expected)}, got ${canonical(actual)}`);
  }
  const assert = {
    isOk: (value, message) => insist(value, value, "something true", message),
    strictEqual: (actual, expected, message) => insist(actual === expected, actual, expected, message),
    deepEqual: (actual, expected, message) =>
      insist(canonical(actual) === canonical(expected), actual, expected, message),
  };

  /** Mocha takes only what a batch declares before it returns. */
  function suitesOf(batch) {
    const suites = [];
    batch({
      assert,
      describe(title, declare) {
        suites.push({ title, before: [], tests: [], after: [] });
        declare.call({ timeout: () => undefined });
      },
      it: (title, work) => suites.at(-1).tests.push({ title, work }),
      before: (work) => suites.at(-1).before.push(work),
      after: (work) => suites.at(-1).after.push(work),
    });
    return [...suites];
  }

  async function outcomeOf(work) {
    const skip = () => {
      throw SKIP;
    };
    try {
      await work.call({ skip });
      return "passed";
    } catch (error) {
      return error === SKIP ? "skipped" : `failed: ${error.message}`;
    }
  }

  globalThis.quench = {
    batches,
    registerBatch: (key, batch, { displayName }) => batches.set(key, { batch, displayName }),
    async run(key) {
      const results = [];
      for (const { title: suite, before, tests, after } of suitesOf(batches.get(key).batch)) {
        for (const hook of before) await hook();
        for (const { title, work } of tests) results.push({ suite, title, outcome: await outcomeOf(work) });
        for (const hook of after) await hook();
      }
      return results;
    },
  };
  Hooks.callAll("quenchReady", globalThis.quench);
}

/** The documents that this seat has, and what its user can see and hear of them. */
export function census() {
  const names = ["actors", "scenes", "journal", "messages", "combats"];
  return {
    ids: names.map((name) => game[name].map(({ id }) => id)),
    scene: game.scenes.active?.id,
    time: game.time.worldTime,
    windows: [...foundry.applications.instances.keys()].sort(),
  };
}
