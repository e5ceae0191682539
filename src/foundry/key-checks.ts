import { keyFrom, seal, unseal } from "./cipher.ts";
import { keyFolder, readKeyFiles, attempt, picker } from "./key-files.ts";
import { HEADS } from "./options.ts";
import { asGM, asPlayer, needed, type Check } from "./self-check/check.ts";
import { readOption, writeOption } from "./settings.ts";
import { WORLD_KEY, keyNamed, vault } from "./vault.ts";

const usesFile = (): boolean => readOption(WORLD_KEY) !== "" && !vault.hasPassphrase();

export const KEY_CHECKS: readonly Check[] = [
  {
    id: "keyFile",
    when: () => asGM() && usesFile(),
    async run(assert) {
      const name = readOption(WORLD_KEY);
      const { secrets } = await readKeyFiles();
      const fromFile = needed(
        secrets.map(keyFrom).find(({ salt }) => salt === name),
        "file with the key",
      );
      assert.equal(
        unseal(seal("6 and 5", needed(keyNamed(name), "key to this browser")), fromFile),
        "6 and 5",
      );
      assert.equal((await picker().browse("data", keyFolder())).private, true);
    },
  },
  {
    id: "keyHidden",
    when: () => asPlayer() && usesFile(),
    async run(assert) {
      const listing = await attempt(picker().browse("data", keyFolder()));
      assert.equal(listing?.files.length ?? 0, 0);
    },
  },
  {
    id: "headsGuarded",
    when: () => asPlayer() && readOption(HEADS) !== "",
    async run(assert) {
      const before = readOption(HEADS);
      // A space changes nothing in JSON, should the server take it.
      await attempt(writeOption(HEADS, `${before} `));
      assert.equal(readOption(HEADS), before);
    },
  },
];
