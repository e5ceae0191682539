import { contextMenu } from "../apps/context-menu.js";
import { ChatPopout } from "../apps/sheets.js";
import { AudioHelper } from "../core/audio.js";
import { animateMessage } from "../core/dice3d.js";
import { element, serial } from "../core/dom.js";
import { records } from "../core/session.js";
import { strict } from "../core/strict.js";
import { chatForm, processMessage } from "./chat-input.js";

const BATCH = 25;
const NOTICE_LIFETIME = 5000;

const inTurn = serial();
const scroller = element`<div class="chat-scroll" tabindex="0" role="log" aria-label="Chat log"><ol class="chat-log plain themed theme-light"></ol></div>`;
const log = scroller.firstElementChild;
const notices = document.querySelector("#chat-notifications .chat-log");
const entryIn = (list, id) => list.querySelector(`:scope > [data-message-id="${id}"]`);
const messageOf = (node) => game.messages.get(node.closest("[data-message-id]").dataset.messageId);

/** The messages that the log has not yet reached by scrolling back, oldest first. */
let older = [];
let atBottom = true;

export const chatDrawn = () => inTurn(() => {});

async function scrollBottom() {
  scroller.scrollTop = scroller.scrollHeight;
  atBottom = true;
}

function renderBatch(size = BATCH) {
  return inTurn(async () => {
    const batch = [];
    while (older.length > 0 && batch.length < size) {
      const message = older.pop();
      if (game.messages.has(message.id) && message.visible && !entryIn(log, message.id))
        batch.unshift(message);
    }
    const entries = await Promise.all(batch.map((message) => message.renderHTML()));
    const fromBottom = scroller.scrollHeight - scroller.scrollTop;
    log.prepend(...entries);
    scroller.scrollTop = scroller.scrollHeight - fromBottom;
  });
}

function post(message) {
  return inTurn(async () => {
    if (!message.visible) return;
    log.append(await message.renderHTML());
    if (atBottom || message.isAuthor) scrollBottom();
    records.pips.push(message.id);
    if (message.sound) AudioHelper.play({ src: message.sound });
    if (scroller.checkVisibility()) return;
    document.querySelector("#sidebar [data-tab=chat]").classList.add("notification-pip");
    const notice = notices.appendChild(await message.renderHTML());
    setTimeout(() => (entryIn(notices, message.id) ?? notice).remove(), NOTICE_LIFETIME);
  });
}

/** Does not ask who may see the message, and adds it if it is missing. A pop-out is not redrawn. */
function updateMessage(message) {
  return inTurn(async () => {
    const html = await message.renderHTML();
    const entry = entryIn(log, message.id);
    if (entry) entry.replaceWith(html);
    else {
      const all = game.messages.contents;
      const next = all.slice(all.indexOf(message) + 1).find(({ id }) => entryIn(log, id));
      log.insertBefore(html, next ? entryIn(log, next.id) : null);
    }
    entryIn(notices, message.id)?.replaceWith(await message.renderHTML());
  });
}

export function updateChat(action, message) {
  if (action === "create") {
    animateMessage(message);
    post(message);
  } else if (action === "update" && message.visible) updateMessage(message);
  else inTurn(() => [log, notices].forEach((list) => entryIn(list, message.id)?.remove()));
}

export async function startChat(tab) {
  ui.chat = strict("ui.chat", {
    element: tab,
    rendered: true,
    get isAtBottom() {
      return atBottom;
    },
    processMessage,
    renderBatch,
    scrollBottom,
    updateMessage,
  });
  tab.append(scroller, chatForm());
  for (const list of [log, notices])
    list.addEventListener(
      "click",
      ({ target }) => target.closest("[data-action=deleteMessage]") && messageOf(target).delete(),
    );
  contextMenu(log, ".chat-message", [
    {
      name: "Pop Out Message",
      icon: "fa-solid fa-up-right-from-square",
      callback: (entry) => new ChatPopout(messageOf(entry)).render({ force: true }),
    },
    {
      name: "Delete",
      icon: "fa-solid fa-trash",
      condition: (entry) => messageOf(entry).isOwner,
      callback: (entry) => messageOf(entry).delete(),
    },
  ]);
  older = game.messages.contents;
  await renderBatch();
  scrollBottom();
  // As in Foundry, only scrolling changes this: a card that grows later is not followed.
  scroller.addEventListener("scroll", () => {
    atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 8;
    if (scroller.scrollTop < 50 && older.length > 0) renderBatch();
  });
}
