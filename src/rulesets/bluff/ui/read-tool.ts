import { runInBackground } from "../../../foundry/i18n.ts";
import { switchedOn } from "../../../runtime/registry.ts";

/** Gives players a Read button among the token tools. */
export function addReadTool(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens?.tools || game.user.isGM || !switchedOn().some(({ name }) => name === "bluff")) return;
    tokens.tools.brazenRead = {
      name: "brazenRead",
      title: "BRAZEN.Bluff.Read.title",
      icon: "fa-solid fa-magnifying-glass",
      button: true,
      order: Object.keys(tokens.tools).length,
      onChange: () => runInBackground(import("./read.ts").then(({ read }) => read())),
    };
  });
}
