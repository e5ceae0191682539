// Turns rolls and links in stored text into live elements, whoever wrote them.
import { markup, parse } from "../core/dom.js";

const LIVE =
  /(\[\[.+?\]\]|@(?:UUID|Actor|Item|JournalEntry|Macro|Scene|Compendium)\[[^\]]+\](?:\{[^}]+\})?|https?:\/\/\S+)/;

function enliven(text) {
  if (text.startsWith("[["))
    return markup`<a class="inline-roll roll"><i class="fa-solid fa-dice-d20" aria-hidden="true" inert></i>${text.slice(2, -2).replace(/^\/\w+ /, "")}</a>`;
  if (!text.startsWith("@")) return markup`<a class="hyperlink" rel="nofollow noopener">${text}</a>`;
  const [, uuid, label = uuid] = /\[([^\]]+)\](?:\{(.+)\})?/.exec(text);
  return markup`<a class="content-link" data-link data-uuid="${uuid}">${label}</a>`;
}

export function enrich(html) {
  const fragment = parse(html);
  const walker = document.createTreeWalker(fragment, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (LIVE.test(walker.currentNode.data)) nodes.push(walker.currentNode);
  for (const node of nodes)
    node.replaceWith(
      ...node.data.split(LIVE).map((text, index) => (index % 2 ? parse(enliven(text)) : text)),
    );
  return fragment;
}

/** What a click on a document's name does. */
export async function openUuid(uuid) {
  const [address, anchor] = uuid.split("#");
  const found = await fromUuid(address);
  if (!found) return ui.notifications.warn("That link leads nowhere.");
  if (found.documentName === "Macro") return found.execute();
  if (found.documentName === "JournalEntryPage")
    return found.parent.sheet.render({ force: true, pageId: found.id, anchor });
  return found.sheet.render({ force: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-link]");
  if (link) openUuid(link.dataset.uuid);
});
