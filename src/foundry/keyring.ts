// The keys that this browser keeps, and the settings that name the world's.
import * as v from "valibot";
import { KeysSchema, saltOf, type Key } from "../engine/keys.ts";
import { jsonOption, textOption, toggle, type Option } from "../engine/option.ts";
import { flagOf } from "./documents.ts";
import { t } from "./i18n.ts";
import { readOption, writeOption } from "./settings.ts";

export const SEALED = toggle("sealed", true);
/** The name of the key in the world's folder that seals today, unless there is a passphrase. */
export const WORLD_KEY = textOption("worldKey");
/** The world's earlier keys, sealed with its passphrase. It names that key, and proves the passphrase. */
export const LOCK = textOption("lock");
/** In this browser only. Each key goes by its name, so two worlds on one address do not mix theirs. */
export const KEYS = jsonOption("keys", KeysSchema, []);
/** In this browser only, by user: the pair that a player reads sealed whispers with. */
export const READER_KEYS = jsonOption(
  "readerKeys",
  v.record(v.string(), v.object({ publicKey: v.string(), secretKey: v.string() })),
  {},
);

let keys: Key[] = [];

export function loadKeys(): void {
  keys = readOption(KEYS);
}

export const keyCount = (): number => keys.length;

export const hasPassphrase = (): boolean => readOption(LOCK) !== "";

/** By the name of its key: a text that this tab met and could not open. */
export const unopened = new Map<string, string>();

export const presentName = (): string => saltOf(readOption(LOCK)) ?? readOption(WORLD_KEY);

export const keyNamed = (name: string | undefined): Key | undefined => keys.find(({ salt }) => salt === name);

/** The keys that belong in this world's folder. */
export const worldKeys = (): Key[] =>
  keys.filter(({ salt, world }) => world === game.world.id || salt === readOption(WORLD_KEY));

export async function keepKeys(found: readonly Key[]): Promise<void> {
  keys = [...new Map([...readOption(KEYS), ...found].map((key) => [key.salt, key])).values()];
  await writeOption(KEYS, JSON.stringify(keys));
}

/** The world settings that are sealed, where they hold anything. */
export function secretSettings(): Option<string>[] {
  return ["presets", "plans"]
    .filter((key) => game.settings.settings.has(`brazen.${key}`))
    .map(textOption)
    .filter((option) => !["", "[]", "{}"].includes(readOption(option)));
}

/** Everything of ours that may be sealed, by the name that a GM knows it by. */
export function storedSecrets(): { name: string; data: unknown }[] {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  return [
    ...[...game.actors, ...game.journal].map((document) => ({ name: document.name, data: flagOf(document) })),
    ...tokens.map(({ name, _source }) => ({ name, data: flagOf(_source.delta ?? {}) })),
    ...secretSettings().map((option) => ({ name: t(`Sealing.${option.key}`), data: readOption(option) })),
  ].filter(({ data }) => data !== undefined);
}
