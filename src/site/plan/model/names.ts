import { LIMITS } from "../../../rules/limits.ts";
import { textOf } from "../../../rules/typed/text.ts";

/** The same for names that a reader cannot tell apart: "Gate", " gate" and "Ｇａｔｅ". */
export const nameKey = (name: string): string => textOf(name.normalize("NFKC").slice(0, LIMITS.text), "");

/** Gives each name the spelling that it first had, in `known` or in an earlier call. */
export function firstSpelling(known: Iterable<string> = []): (name: string) => string {
  const spellings = new Map<string, string>();
  function spell(name: string): string {
    const key = nameKey(name);
    const first = spellings.get(key) ?? (key && name.trim().replace(/\s+/g, " "));
    spellings.set(key, first);
    return first;
  }
  for (const name of known) spell(name);
  return spell;
}

/** `Map.groupBy`, which the browsers that Foundry supports may lack. */
export function listsBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const lists = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!lists.get(key)?.push(item)) lists.set(key, [item]);
  }
  return lists;
}
