import { chosenUuid } from "../foundry/documents.ts";
import { runInBackground } from "../foundry/i18n.ts";
import { offeredRuleSets } from "../runtime/registry.ts";
import { launch, openDialog, openList } from "./launch.ts";

/** In `init`: the chat commands and the keybindings. */
export function registerShortcuts(): void {
  Hooks.on("chatMessage", (_log, message) => !runCommand(message));
  bind("launch", () => launch(chosenUuid()));
  bind("list", () => openList());
}

/** With no default key: two bindings on one key both fire, and game systems take the free ones. */
function bind(action: string, open: () => Promise<void>): void {
  game.keybindings.register("brazen", action, {
    name: `BRAZEN.Keybinding.${action}.name`,
    hint: `BRAZEN.Keybinding.${action}.hint`,

    onDown() {
      runInBackground(open());
      return true;
    },
  });
}

/** `/bluff`, and so on for each rule set. False for any other line. */
function runCommand(message: string): boolean {
  const [, name = "", rest] = /^\/(\w+)(?:\s+(.*))?$/s.exec(typedText(message).trim()) ?? [];
  const kind = name.toLowerCase();
  if (!offeredRuleSets().some((ruleSet) => ruleSet.name === kind)) return false;
  runInBackground(openDialog(kind, undefined, rest?.replace(/\s+/g, " ")));
  return true;
}

/** v14's chat input is an editor, which sends paragraphs. Macros still send plain text. */
function typedText(message: string): string {
  if (!/^<p[ >]/.test(message)) return message;
  const spaced = message.replace(/<br\b|<\/p>/g, " $&");
  return new DOMParser().parseFromString(spaced, "text/html").body.textContent;
}
