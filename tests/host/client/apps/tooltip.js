import { cleanHTML } from "../core/dom.js";
import { strict } from "../core/strict.js";

const DELAY = 500;
const box = document.querySelector("#tooltip");
let timer;

/** Puts a box under an element, or above it where there is no room. */
export function anchor(floating, target) {
  const { left, width, top, bottom } = target.getBoundingClientRect();
  const y = bottom + 6 + floating.offsetHeight < innerHeight ? bottom + 6 : top - 6 - floating.offsetHeight;
  floating.style.left = `${Math.max(4, Math.min(left + (width - floating.offsetWidth) / 2, innerWidth - floating.offsetWidth - 4))}px`;
  floating.style.top = `${Math.max(4, y)}px`;
}

export const tooltip = strict("game.tooltip", {
  /** `data-tooltip` is a language key or HTML; only `data-tooltip-text` is safe for a user's words. */
  activate(target, { text = target.dataset.tooltipText } = {}) {
    const html = target.dataset.tooltipHtml ?? target.dataset.tooltip;
    if (text !== undefined || !html) box.textContent = text ?? target.ariaLabel;
    else box.innerHTML = cleanHTML(game.i18n.localize(html));
    box.hidden = box.textContent === "";
    anchor(box, target);
  },
  deactivate() {
    clearTimeout(timer);
    box.hidden = true;
  },
});

export function listenForTooltips() {
  let current;
  document.addEventListener("pointerover", (event) => {
    const target = event.target.closest("[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
    if (target === current) return;
    current = target;
    tooltip.deactivate();
    if (target) timer = setTimeout(() => target.isConnected && tooltip.activate(target), DELAY);
  });
  document.addEventListener("pointerup", tooltip.deactivate);
}
