// What is typed under the chat log.
import { escapeHTML } from "../../common/objects.js";
import { rollModes } from "../core/core-settings.js";
import { element, markup } from "../core/dom.js";
import { session } from "../core/session.js";

export async function processMessage(message) {
  const data = { speaker: { alias: game.user.name } };
  if (Hooks.call("chatMessage", ui.chat, message, data) === false) return undefined;
  const [, command, rest] = /^(?:<p>)?\/(\S+?)(?:\s+(.*?))?(?:<\/p>)?$/s.exec(message) ?? [];
  if (!command) return ChatMessage.create({ ...data, content: message });
  if (!["r", "roll"].includes(command)) throw new Error(`/${command} is not a valid chat message command.`);
  data.rolls = [await new Roll(rest ?? "").evaluate()];
  return ChatMessage.create(
    session.generation >= 14 ? ChatMessage.applyMode(data) : ChatMessage.applyRollMode(data, "roll"),
  );
}

async function onKey(event) {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  const field = event.target;
  const typed = field.value.trim();
  if (!typed) return;
  try {
    // The input of v14 is a rich text editor.
    await processMessage(
      session.generation >= 14
        ? `<p>${escapeHTML(typed)
            .replace(/&quot;/g, '"')
            .replace(/&#x27;/g, "'")}</p>`
        : typed,
    );
    field.value = "";
  } catch (error) {
    ui.notifications.error(error);
  }
}

export function chatForm() {
  const { key, choices } = rollModes();
  const form = element`<form class="chat-form">
    <select id="roll-mode" aria-label="Roll mode">${Object.entries(choices).map(([mode, label]) => markup`<option value="${mode}">${label}</option>`)}</select>
    <textarea id="chat-message" class="chat-input" aria-label="Chat message" placeholder="Enter message"></textarea></form>`;
  const [modes, field] = form.elements;
  modes.value = game.settings.get("core", key);
  modes.addEventListener("change", () => game.settings.set("core", key, modes.value));
  field.addEventListener("keydown", onKey);
  return form;
}
