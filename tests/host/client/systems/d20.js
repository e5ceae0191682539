// What the two d20 systems have in common: the dialog before a roll, and the message after it.
import { DialogV2 } from "../apps/dialog.js";
import { rollModes } from "../core/core-settings.js";
import { markup } from "../core/dom.js";
import { session } from "../core/session.js";

export const modifierOf = (score) => Math.floor((score - 10) / 2);
export const slugOf = (name) =>
  name
    .trim()
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-");

/** Resolves to the button's action, the typed bonus and the chosen roll mode, or to null if the dialog is closed. */
export function askBeforeRoll({ title, formula, buttons, chosen, mode }) {
  const { key, choices } = rollModes();
  const option = ([value, label]) =>
    markup`<option value="${value}"${value === (mode ?? game.settings.get("core", key)) && markup` selected`}>${label}</option>`;
  const callback = (event, { form, dataset }) => ({
    action: dataset.action,
    bonus: form.elements.bonus.valueAsNumber || 0,
    mode: form.elements.rollMode.value,
  });
  return DialogV2.wait({
    classes: ["roll-configuration"],
    window: { title },
    position: { width: 400 },
    content: String(
      markup`<p>${formula}</p><label>Situational bonus <input type="number" name="bonus"></label>
        <label>Shown as <select name="rollMode">${Object.entries(choices).map(option)}</select></label>`,
    ),
    buttons: Object.entries(buttons).map(([action, label]) => ({
      action,
      label,
      callback,
      default: action === chosen,
    })),
  });
}

/** The option that names a roll mode has another name on each version, and the wrong one is ignored. */
export const modeIn = ({ rollMode, messageMode }) => (session.generation >= 14 ? messageMode : rollMode);

export const modeNamed = (name) => (session.generation >= 14 ? name : `${name}roll`);

/** A message for a roll, under the actor's true name. Without a `mode` it takes the user's own. */
export function rollMessage(actor, roll, { flavor, mode, flags = {} }) {
  const { token } = actor;
  const speaker = {
    actor: actor.id,
    token: token?.id ?? null,
    scene: token?.parent.id ?? null,
    alias: actor.name,
  };
  const data = { speaker, flavor, flags, rolls: [roll] };
  return session.generation >= 14
    ? ChatMessage.applyMode(data, mode)
    : ChatMessage.applyRollMode(data, mode ?? "roll");
}
