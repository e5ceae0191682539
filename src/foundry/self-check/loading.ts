import * as v from "valibot";
import { ClaimSchema } from "../../engine/role.ts";
import { flagOf } from "../documents.ts";
import { listed, t } from "../i18n.ts";
import { PATHS, SECRET_SOUND } from "../options.ts";
import { fetchClaims, role } from "../role.ts";
import { needed, skipUnless, type Checks } from "./check.ts";

export const LOADING_CHECKS: Checks = {
  manifest(assert) {
    const module = game.modules.get("brazen");
    assert.isOk([13, 14].includes(game.release.generation), `v${game.release.generation}`);
    assert.deepEqual([module.socket, "api" in module], [true, true]);
  },
  texts(assert) {
    assert.isOk(!t("SelfCheck.title").startsWith("BRAZEN."), "the language file was not loaded");
    assert.isOk(/1.+2/.test(listed(["1", "2"])), listed(["1", "2"]));
  },
  settings(assert) {
    const types = [SECRET_SOUND, PATHS].map(({ key }) => typeof game.settings.get("brazen", key));
    assert.deepEqual(types, ["boolean", "string"]);
  },
  utilities(assert) {
    assert.isOk(/^[a-z\d]{16}$/i.test(foundry.utils.randomID()));
    assert.isOk(!/[<>"']/.test(foundry.utils.escapeHTML(`<a b="c" d='e'>`)));
    assert.isOk(crypto.getRandomValues(new Uint8Array(32)).some((byte) => byte > 0));
  },
  referee(assert) {
    skipUnless(role.eligible());
    assert.strictEqual(game.users.activeGM?.isGM, true);
    assert.isOk(role.holder() !== "nobody", "no online GM's user flag holds a claim");
  },
  async reconnect(assert) {
    skipUnless(role.holder() === "this");
    assert.strictEqual(game.socket.connected, true);
    const own = v.parse(ClaimSchema, flagOf(game.user, "referee"));
    const claims = await fetchClaims();
    assert.isOk(
      claims.some(({ tab, bid }) => tab === own.tab && bid === own.bid),
      JSON.stringify(claims),
    );
  },
  async compendia(assert) {
    const documents = async (name: string): Promise<unknown[]> =>
      needed(game.packs.get(`brazen.${name}`), `compendium "${name}"`).getDocuments();
    const [manual] = await documents("manual");
    assert.isOk(manual instanceof JournalEntry && manual.pages.size > 0, "the manual has no pages");
    assert.isOk((await documents("macros")).length > 0, "there are no macros");
  },
  entrances(assert) {
    assert.isOk(game.keybindings.actions.has("brazen.launch"), "keybinding");
    assert.isOk(game.tours.has("brazen.first-bluff"), "tour");
    assert.isOk(document.querySelector("#actors .header-actions .brazen-open"), "button");
  },
};
