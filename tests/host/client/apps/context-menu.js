import { element } from "../core/dom.js";
import { anchor } from "./tooltip.js";

export function closeContextMenu() {
  const menu = document.querySelector("#context-menu");
  menu?.remove();
  return menu !== null;
}

/** Entries are `{ name, icon, condition, callback }`; both functions get the element that was clicked. */
export function contextMenu(container, selector, entries) {
  container.addEventListener("contextmenu", (event) => {
    const target = event.target.closest(selector);
    if (!target) return;
    event.preventDefault();
    closeContextMenu();
    const menu = element`<nav id="context-menu" class="themed theme-dark" aria-label="Context menu"><menu class="context-items"></menu></nav>`;
    for (const { name, icon = "", condition = true, callback } of entries) {
      if (!(typeof condition === "function" ? condition(target) : condition)) continue;
      const item = element`<li class="context-item"><span>${game.i18n.localize(name)}</span></li>`;
      item.insertAdjacentHTML("afterbegin", icon.startsWith("<") ? icon : `<i class="${icon}"></i>`);
      item.addEventListener("click", () => callback(target));
      menu.firstChild.append(item);
    }
    document.body.append(menu);
    anchor(menu, target);
  });
}

document.addEventListener("click", closeContextMenu);
