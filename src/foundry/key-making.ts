import type { Key } from "../engine/keys.ts";
import { keyFrom, randomHex } from "./cipher.ts";
import { notify, named, t } from "./i18n.ts";
import { attempt, keyFolder, picker, readKeyFiles } from "./key-files.ts";
import { readOption, writeOption } from "./settings.ts";
import { WORLD_KEY, hasPassphrase, keepKeys, keyNamed, storedSecrets, worldKeys } from "./keyring.ts";

const UPLOADS = 2;
const LOOK_DELAYS_MS = [0, 1000, 3000];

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

/** Resolves to whether a file is still out of reach. The first look may have come before another GM's upload. */
async function lookAgain(name: string): Promise<boolean> {
  for (const delay of LOOK_DELAYS_MS) {
    await new Promise((resolve) => window.setTimeout(resolve, delay));
    const { secrets, unreached } = await readKeyFiles();
    await takeKeys(secrets);
    if (!unreached || keyNamed(name)) return false;
  }
  return true;
}

/** For a world that has no key, or whose key `name` is in no file and not in this browser. */
export async function makeKey(name: string): Promise<void> {
  const unreached = name !== "" && (await lookAgain(name));
  const settled = (): boolean => !!keyNamed(name) || readOption(WORLD_KEY) !== name || hasPassphrase();
  const key = worldKeyFrom(randomHex(32));
  if (settled() || !(await store(key))) return;
  // The server answers now, and may not have before.
  await takeKeys([key.secret, ...(await readKeyFiles()).secrets]);
  if (settled()) return;
  await attempt(writeOption(WORLD_KEY, key.salt));
  if (name === "") return;
  const lost = storedSecrets().filter(({ data }) => JSON.stringify(data).includes(`1.${name}.`));
  const names = named([...new Set(lost.map((each) => each.name))]);
  if (lost.length === 0) notify("info", t("Sealing.replaced"));
  else notify("error", t(unreached ? "Sealing.unreached" : "Sealing.lost", { names }));
}
