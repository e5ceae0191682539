import { once } from "../engine/once.ts";

type Call = (...args: never[]) => Promise<unknown>;

/** Stands for API calls whose code is fetched with the first of them, and has their types. */
export function lazyApi<Calls extends Record<Name, Call>, const Name extends keyof Calls & string>(
  load: () => Promise<Calls>,
  names: readonly Name[],
): Pick<Calls, Name>;
export function lazyApi(load: () => Promise<Record<string, Call>>, names: readonly string[]): object {
  const loaded = once(load);
  return Object.fromEntries(
    names.map((name) => [name, async (...args: never[]) => (await loaded())[name]?.(...args)]),
  );
}
