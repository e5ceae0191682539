import { keyFrom, seal, unseal } from "./cipher.ts";
import { attempt, keyFolder, picker, readKeyFiles } from "./key-files.ts";
import { HEADS } from "./options.ts";
import { needed, skipUnless, type Checks } from "./self-check/check.ts";
import { readOption, writeOption } from "./settings.ts";
import { WORLD_KEY, hasPassphrase, keyNamed } from "./keyring.ts";

const usesFile = (): boolean => readOption(WORLD_KEY) !== "" && !hasPassphrase();

export const KEY_CHECKS: Checks = {
  async keyFile(assert) {
    skipUnless(game.user.isGM && usesFile());
    const name = readOption(WORLD_KEY);
    const stored = (await readKeyFiles()).secrets.map(keyFrom).find(({ salt }) => salt === name);
    const sealed = seal("6 and 5", needed(keyNamed(name), "key to this browser"));
    assert.strictEqual(unseal(sealed, needed(stored, "file with the key")), "6 and 5");
    assert.strictEqual((await picker().browse("data", keyFolder())).private, true);
  },

  async keyHidden(assert) {
    skipUnless(!game.user.isGM && usesFile());
    assert.deepEqual((await attempt(picker().browse("data", keyFolder())))?.files ?? [], []);
  },

  async headsGuarded(assert) {
    const before = readOption(HEADS);
    skipUnless(!game.user.isGM && before !== "");
    // A space changes nothing in JSON, should the server take it.
    await attempt(writeOption(HEADS, `${before} `));
    assert.strictEqual(readOption(HEADS).endsWith(" "), false);
  },
};
