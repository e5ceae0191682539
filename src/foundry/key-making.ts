import type { Key } from "../engine/keys.ts";
import { keyFrom, randomHex } from "./cipher.ts";
import { notify, named, t } from "./i18n.ts";
import { attempt, keyFolder, picker, readKeyFiles } from "./key-files.ts";
import { readOption, writeOption } from "./settings.ts";
import { WORLD_KEY, hasPassphrase, keepKeys, keyNamed, storedSecrets, worldKeys } from "./keyring.ts";

const UPLOADS = 2;

const worldKeyFrom = (secret: string): Key => ({ ...keyFrom(secret), world: game.world.id });

/** Whether the folder is there, and in no player's listing. */
async function prepareFolder(): Promise<boolean> {
  // Foundry refuses to make a folder that is there.
  await attempt(picker().createDirectory("data", keyFolder()));
  // The types package lacks this option.
  const options: object = { private: true };
  return (await attempt(picker().configurePath("data", keyFolder(), options))) !== undefined;
}

/** Whether the key has been read back from the server. An upload's own answer proves nothing either way. */
async function store({ secret }: Key): Promise<boolean> {
  const text = JSON.stringify({ about: t("Sealing.file"), key: secret }, null, 2);
  for (let tries = 0; tries < UPLOADS && (await prepareFolder()); tries++) {
    // Anyone who knows a file's path is served it.
    const file = new File([text], `${randomHex(16)}.json`, { type: "application/json" });
    await attempt(picker().upload("data", keyFolder(), file, {}, { notify: false }));
    const { secrets, hidden } = await readKeyFiles();
    if (hidden && secrets.includes(secret)) return true;
  }
  return false;
}

/** Keeps this browser's copy of the keys in these files. */
export const takeKeys = (secrets: readonly string[]): Promise<void> => keepKeys(secrets.map(worldKeyFrom));

/** Puts back the files that have gone, from this browser's copies. */
export async function putBack(): Promise<void> {
  await prepareFolder();
  const { secrets } = await readKeyFiles();
  for (const key of worldKeys().filter(({ secret }) => !secrets.includes(secret))) {
    if (await store(key)) notify("info", t("Sealing.putBack"));
    else notify("error", t("Sealing.notPutBack"));
  }
}

/** For a world that has no key, or whose key `name` is in no file and not in this browser. */
export async function makeKey(name: string): Promise<void> {
  // The first look may have failed, or come before another GM's upload.
  await takeKeys((await readKeyFiles()).secrets);
  const settled = (): boolean => keyNamed(name) !== undefined || readOption(WORLD_KEY) !== name;
  const key = worldKeyFrom(randomHex(32));
  if (settled() || !(await store(key))) return;
  await keepKeys([key]);
  if (settled() || hasPassphrase()) return;
  await attempt(writeOption(WORLD_KEY, key.salt));
  if (name === "") return;
  const lost = storedSecrets().filter(({ data }) => JSON.stringify(data).includes(`1.${name}.`));
  const names = named([...new Set(lost.map((each) => each.name))]);
  notify(
    lost.length > 0 ? "error" : "info",
    t(lost.length > 0 ? "Sealing.lost" : "Sealing.replaced", { names }),
  );
}
