import { runInBackground, t } from "../../foundry/i18n.ts";
import { isPlayerCharacter } from "../../foundry/users.ts";
import type { Tool } from "../../runtime/rule-set.ts";

const DOSSIER_ICON = "fa-solid fa-folder-open";

export const loadWindows = (): Promise<typeof import("./windows.ts")> => import("./windows.ts");

export const SITE_TOOL: Tool = {
  label: "Site.tool",
  icon: "fa-building-shield",
  open: async () => (await loadWindows()).openFromTool(),
};

const isNpc = (actor: Actor | null): actor is Actor =>
  actor !== null && !isPlayerCharacter(actor) && !actor.pack;

function openDossier(actors: readonly (Actor | null)[]): void {
  runInBackground(loadWindows().then((windows) => windows.openDossier([...new Set(actors.filter(isNpc))])));
}

/** The GM's ways in: a tool beside the scene, and a dossier's button on an NPC's token and sheet. */
export function addButtons(): void {
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens?.tools) return;
    tokens.tools.brazenSite = {
      name: "brazenSite",
      title: `BRAZEN.${SITE_TOOL.label}`,
      icon: `fa-solid ${SITE_TOOL.icon}`,
      button: true,
      order: Object.keys(tokens.tools).length,
      onChange: () => runInBackground(SITE_TOOL.open()),
    };
  });

  Hooks.on("renderTokenHUD", ({ object: token }, html) => {
    // The hook fires for each class in the HUD's chain.
    if (!isNpc(token.actor) || html.querySelector(".brazen-dossier-hud")) return;
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "control-icon brazen-dossier-hud",
      ariaLabel: t("Dossier.title"),
      innerHTML: `<i class="${DOSSIER_ICON}" aria-hidden="true"></i>`,
      onclick: () => openDossier([token, ...(canvas.tokens?.controlled ?? [])].map(({ actor }) => actor)),
    });
    button.dataset.tooltipText = t("Dossier.title");
    html.querySelector(".col.left")?.append(button);
  });

  const entry = { label: "BRAZEN.Dossier.title", icon: DOSSIER_ICON };
  Hooks.on("getHeaderControlsActorSheetV2", ({ actor }, controls) => {
    // The types package has the list as a single entry.
    if (isNpc(actor) && Array.isArray(controls))
      controls.push({ ...entry, action: "brazenDossier", onClick: () => openDossier([actor]) });
  });
  // Many game systems still have sheets of the older kind.
  Hooks.on("getActorSheetHeaderButtons", ({ actor }, buttons) => {
    if (isNpc(actor))
      buttons.unshift({ ...entry, class: "brazen-dossier", onclick: () => openDossier([actor]) });
  });
}
