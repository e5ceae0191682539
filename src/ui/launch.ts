import { chosenUuid } from "../foundry/documents.ts";
import { runInBackground, t } from "../foundry/i18n.ts";
import { loadKinds } from "../foundry/store.ts";
import { switchedOn } from "../runtime/registry.ts";

const ICON = "fa-solid fa-masks-theater";

/** `subject` is the token or actor that a new ruse would be for. */
export async function openList(subject?: string): Promise<void> {
  const [{ RuseList }] = await Promise.all([import("./windows/ruse-list.ts"), loadKinds()]);
  await foundry.applications.instances.get("brazen-ruses")?.close();
  await new RuseList(subject).show();
}

/** Opens a rule set's dialog for a token or an actor: by default, the one that the user has chosen. */
export async function openDialog(kind: string, uuid = chosenUuid(), text?: string): Promise<void> {
  await (await import("./windows/ruse-list.ts")).startFor(kind, uuid, text);
}

/** Straight to the dialog where the world has one rule set switched on, or else to the choice. */
export function launch(uuid: string | undefined): Promise<void> {
  const [only, ...others] = switchedOn();
  return only && others.length === 0 ? openDialog(only.name, uuid) : openList(uuid);
}

function button(className: string, onClick: () => Promise<void>): HTMLButtonElement {
  const element = Object.assign(document.createElement("button"), { type: "button", className });
  element.append(Object.assign(document.createElement("i"), { className: ICON, ariaHidden: "true" }));
  element.addEventListener("click", () => runInBackground(onClick()));
  return element;
}

export function addHudButton(token: foundry.canvas.placeables.Token | undefined, hud: HTMLElement): void {
  const [only, ...others] = switchedOn();
  // The hook fires for each class in the HUD's chain.
  if (!only || !token?.actor || hud.querySelector(".brazen-hud")) return;
  const label = t(others.length === 0 ? `RuleSet.${only.name}.name` : "List.title");
  const element = button("control-icon brazen-hud", () => launch(token.document.uuid));
  element.ariaLabel = label;
  element.dataset.tooltipText = label;
  hud.querySelector(".col.left")?.append(element);
}

/** The actors' tab is there with no canvas too. */
export function addDirectoryButton(directory: HTMLElement): void {
  if (directory.querySelector(".brazen-open")) return;
  const element = button("brazen-open", () => openList());
  element.append(` ${t("List.title")}`);
  (directory.querySelector(".header-actions") ?? directory).append(element);
}

export function addSceneControl(
  controls: Record<string, foundry.applications.ui.SceneControls.Control>,
): void {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  tools.brazen = {
    name: "brazen",
    title: "BRAZEN.List.title",
    icon: ICON,
    button: true,
    order: Object.keys(tools).length,
    onChange: () => runInBackground(openList()),
  };
}
