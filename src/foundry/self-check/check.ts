/**
 * Rows of `docs/foundry.md`, tried on the Foundry that is running. Each is under the name that its row gives it, and
 * has the title `BRAZEN.SelfCheck.Check.<name>`.
 */
export type Checks = Readonly<Record<string, (assert: Quench.Assert) => Promise<void> | void>>;

export class Skipped extends Error {}

/** For a check that cannot be tried now, or not without players noticing. */
export function skipUnless(possible: unknown): asserts possible {
  if (!possible) throw new Skipped();
}

/** For what a check cannot go on without. */
export function needed<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`Foundry gave no ${what}.`);
  return value;
}

/** Calls a public method that the types package leaves out, or describes too narrowly. */
export async function callUntyped(owner: object, name: string, ...args: unknown[]): Promise<void> {
  const method: unknown = Reflect.get(owner, name);
  if (typeof method !== "function") throw new Error(`Foundry has no ${name}.`);
  await Reflect.apply(method, owner, args);
}

/** Waits for something that Foundry does after it has answered. */
export async function eventually<T>(what: string, look: () => T | null | undefined | false): Promise<T> {
  for (let tries = 0; tries < 200; tries++) {
    const found = look();
    if (found) return found;
    await new Promise((resolve) => window.setTimeout(resolve, 50));
  }
  throw new Error(`After ten seconds, there is still no ${what}.`);
}

/** The arguments of each call of a hook while `work` runs. The hook is answered with what `answer` gives. */
export async function heard<Name extends Hooks.HookName>(
  name: Name,
  work: () => Promise<unknown>,
  answer?: (...args: Hooks.HookParameters<Name>) => boolean,
): Promise<Hooks.HookParameters<Name>[]> {
  const calls: Hooks.HookParameters<Name>[] = [];
  const handler = (...args: Hooks.HookParameters<Name>): boolean | undefined => {
    calls.push(args);
    return answer?.(...args);
  };
  // The types cannot match a handler to a name that is still open.
  await callUntyped(Hooks, "on", name, handler);
  await work().finally(() => callUntyped(Hooks, "off", name, handler));
  return calls;
}
