import { listed, t } from "../i18n.ts";
import { PATHS, SECRET_SOUND } from "../options.ts";
import { role } from "../role.ts";
import { needed, type Check } from "./check.ts";

export const LOADING_CHECKS: readonly Check[] = [
  {
    id: "manifest",
    title: "this is v13 or v14, and the module has a socket and an API",
    run(assert) {
      const module = game.modules.get("brazen");
      assert.isOk([13, 14].includes(game.release.generation), `v${game.release.generation}`);
      assert.deepEqual([module.socket, "api" in module], [true, true]);
    },
  },
  {
    id: "texts",
    title: "texts are translated, and lists are joined",
    run(assert) {
      assert.isOk(!t("SelfCheck.title").startsWith("BRAZEN."), "the language file was not loaded");
      assert.isOk(/1.+2/.test(listed(["1", "2"])), listed(["1", "2"]));
    },
  },
  {
    id: "settings",
    title: "settings come back in the type that they were registered with",
    run(assert) {
      const types = [SECRET_SOUND, PATHS].map(({ key }) => typeof game.settings.get("brazen", key));
      assert.deepEqual(types, ["boolean", "string"]);
    },
  },
  {
    id: "utilities",
    title: "ids are 16 letters and digits, text is escaped, and there are random bytes",
    run(assert) {
      assert.isOk(/^[a-z\d]{16}$/i.test(foundry.utils.randomID()));
      assert.isOk(!/[<>"']/.test(foundry.utils.escapeHTML(`<a b="c" d='e'>`)));
      assert.isOk(crypto.getRandomValues(new Uint8Array(32)).some((byte) => byte > 0));
    },
  },
  {
    id: "referee",
    title: "there is an active GM, and a GM's tab has claimed the referee's role",
    when: () => role.eligible(),
    run(assert) {
      assert.strictEqual(game.users.activeGM?.isGM, true);
      assert.isOk(role.holder() !== "nobody", "no online GM's user flag holds a claim");
    },
  },
  {
    id: "compendia",
    title: "the manual and the macros load in this game system",
    async run(assert) {
      const documents = async (name: string): Promise<unknown[]> =>
        needed(game.packs.get(`brazen.${name}`), `compendium "${name}"`).getDocuments();
      const [manual] = await documents("manual");
      assert.isOk(manual instanceof JournalEntry && manual.pages.size > 0, "the manual has no pages");
      assert.isOk((await documents("macros")).length > 0, "there are no macros");
    },
  },
  {
    id: "entrances",
    title: "the keybindings, the tour and the button in the Actors tab are there",
    run(assert) {
      assert.isOk(game.keybindings.actions.has("brazen.launch"), "keybinding");
      assert.isOk(game.tours.has("brazen.first-bluff"), "tour");
      assert.isOk(document.querySelector("#actors .header-actions .brazen-open"), "button");
    },
  },
];
