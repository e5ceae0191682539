import { runInBackground } from "../../../foundry/i18n.ts";
import { onKnownChange, viewsOf } from "../../../foundry/store.ts";
import { switchedOn } from "../../../runtime/registry.ts";
import { bluffKind } from "../model/kind.ts";

/** Gives players a Read button among the token tools. */
export function addReadTool(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens?.tools || game.user.isGM || !switchedOn().some(({ kind }) => kind === bluffKind)) return;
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

/** Opens the GM's dialog once for each proposal that waits, now or later. */
export function watchProposals(): void {
  if (!game.user.isGM) return;
  const opened = new Set<string>();
  const open = (): void => {
    for (const { id, gm, status, proposal } of viewsOf(bluffKind)) {
      if (!gm || status !== "running" || proposal?.agreed !== false || opened.has(id)) continue;
      opened.add(id);
      runInBackground(import("./step-windows.ts").then(({ openProposal }) => openProposal(id)));
    }
  };
  onKnownChange((ledger) => {
    if (ledger.kind === bluffKind && ledger.entries.length === 1) open();
  });
  open();
}
