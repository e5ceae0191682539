import { api } from "./api.ts";
import { registerDebrief } from "./debrief/index.ts";
import { runInBackground } from "./foundry/i18n.ts";
import { HEADS, PATHS, SECRET_SOUND, SET_ASIDE, SHELVE, SKILL_NAMES } from "./foundry/options.ts";
import { listenForRequests } from "./foundry/requests.ts";
import { registerOption } from "./foundry/settings.ts";
import { kinds, loadKinds } from "./foundry/store.ts";
import { hasHeads, vault } from "./foundry/vault.ts";
import { readAltered, readWorld, storedHomes } from "./foundry/watch.ts";
import { bluff } from "./rulesets/bluff/index.ts";
import { cards } from "./rulesets/cards/index.ts";
import { disguise } from "./rulesets/disguise/index.ts";
import { watchFaces } from "./runtime/faces.ts";
import { ALL_RULE_SETS, registerRuleSets, watchRuleSets } from "./runtime/registry.ts";
import { site } from "./site/index.ts";
import { addDirectoryButton, addHudButton, addSceneControl } from "./ui/launch.ts";
import { registerMenu } from "./ui/menu.ts";
import { onRenderMessage, watchScreen } from "./ui/screen.ts";
import { registerSealing } from "./ui/sealing.ts";
import { registerShortcuts } from "./ui/shortcuts.ts";
import { watchRuses } from "./ui/watch.ts";

Hooks.once("init", () => {
  registerRuleSets([bluff, disguise, cards, site]);
  for (const option of [SECRET_SOUND, ...Object.values(SKILL_NAMES), PATHS, SET_ASIDE])
    registerOption(option, { listed: false });
  registerOption(SHELVE, {
    listed: false,
    onChange: () =>
      runInBackground(
        game.user.isGM ? import("./runtime/shelving.ts").then(({ shelveSoon }) => shelveSoon()) : undefined,
      ),
  });
  registerMenu("houseRules", "fa-scale-balanced", async () =>
    new (await import("./ui/windows/house-rules.ts")).HouseRulesForm().show(),
  );
  registerMenu("pathsMenu", "fa-sitemap", async () =>
    new (await import("./ui/windows/paths-form.ts")).PathsForm().show(),
  );
  registerOption(HEADS, { listed: false, onChange: readAltered });
  vault.register();
  vault.listen(readWorld);
  // The record of heads shows that there are ledgers before the documents do.
  if (hasHeads()) runInBackground(loadKinds());
  registerSealing();
  registerShortcuts();
  registerDebrief();
  Object.assign(game.modules.get("brazen"), { api });
});

Hooks.once("setup", () => {
  // While Foundry draws the canvas, so that `ready` seldom has to wait.
  if (storedHomes().length > 0) runInBackground(loadKinds());
  for (const ruleSet of ALL_RULE_SETS) ruleSet.setup?.();
});

async function start(): Promise<void> {
  if (kinds.length === 0 && storedHomes().length > 0) await loadKinds();
  watchRuses();
  watchScreen();
  watchFaces();
  listenForRequests(async () => (await import("./runtime/after-commit.ts")).runtimePorts);
  watchRuleSets();
  // `api.view` cannot wait for the key.
  await vault.found();
  Hooks.callAll("brazen.ready", api);
}

Hooks.once("ready", () => runInBackground(start()));

Hooks.on("renderChatMessageHTML", onRenderMessage);
Hooks.on("renderTokenHUD", (hud, html) => addHudButton(hud.object, html));
Hooks.on("renderActorDirectory", (_directory, html) => addDirectoryButton(html));
Hooks.on("getSceneControlButtons", addSceneControl);
// Quench is the test runner that works inside Foundry. Without it, none of the self-check is fetched.
Hooks.on("quenchReady", (quench) =>
  runInBackground(import("./runtime/self-check.ts").then(({ registerBatch }) => registerBatch(quench))),
);
