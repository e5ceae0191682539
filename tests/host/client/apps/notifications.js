import { escapeHTML } from "../../common/objects.js";
import { cleanHTML, element, raw } from "../core/dom.js";
import { records } from "../core/session.js";
import { strict } from "../core/strict.js";

const LIFETIME = 5000;

/** A message is HTML: scripts are stripped but tags stay. Only the values of `format` are escaped. */
function notify(message, type = "info", { localize, format, escape = true, clean = true, permanent } = {}) {
  let text = message instanceof Error ? message.message : String(message);
  if (format)
    text = game.i18n.format(
      text,
      Object.fromEntries(
        Object.entries(format).map(([key, value]) => [key, escape ? escapeHTML(value) : value]),
      ),
    );
  else if (localize) text = game.i18n.localize(text);
  const entry = element`<li class="notification ${type}"><p>${raw(clean ? cleanHTML(text) : text)}</p></li>`;
  const remove = () => entry.remove();
  records.notifications.push({ type, message: entry.textContent });
  document.querySelector("#notifications").prepend(entry);
  entry.addEventListener("click", remove);
  if (!permanent) setTimeout(remove, LIFETIME);
  return { id: records.notifications.length, type, message: text, remove };
}

export const notifications = strict("ui.notifications", {
  notify,
  info: (message, options) => notify(message, "info", options),
  warn: (message, options) => notify(message, "warning", options),
  error: (message, options) => notify(message, "error", options),
  success: (message, options) => notify(message, "success", options),
  clear: () => document.querySelector("#notifications").replaceChildren(),
});
