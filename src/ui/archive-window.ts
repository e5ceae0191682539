import { flagOf } from "../foundry/documents.ts";
import { t } from "../foundry/i18n.ts";
import { pageHTML } from "../foundry/journal.ts";
import { ledgers } from "../foundry/store.ts";
import { vault } from "../foundry/vault.ts";
import { refuse } from "../rules/refusal.ts";
import { unsealedContent } from "../runtime/archive-pages.ts";
import { openDebrief, press } from "./actions.ts";

/** Adds to an archive's window what only a GM gets: sealed pages, read in place, the debrief and the export. */
export async function decorateArchive(entry: JournalEntry, html: HTMLElement): Promise<void> {
  await vault.ready();
  for (const page of entry.pages) {
    const content = flagOf(page) === undefined ? undefined : await unsealedContent(page);
    const shown = html.querySelector(`[data-page-id="${page.id ?? ""}"] .journal-page-content`);
    if (content && shown) shown.innerHTML = pageHTML(content);
  }
  const ledger = ledgers.archived(String(flagOf(entry, "archived")));
  const first = html.querySelector(".journal-page-content");
  if (!first || html.querySelector(".brazen-archive-export")) return;
  const row = html.ownerDocument.createElement("div");
  row.className = "brazen brazen-buttons";
  first.before(row);
  function add(className: string, label: string, work: () => Promise<void>): void {
    const button = Object.assign(html.ownerDocument.createElement("button"), { type: "button", className });
    button.append(label);
    button.addEventListener("click", (event) => press(event, button, work));
    row.append(button);
  }
  if (ledger && !ledger.locked && !ledger.kind.shared)
    add("brazen-debrief-open", t("Button.debrief"), () => openDebrief(ledger.id));
  add("brazen-archive-export", t("Archive.export"), () => exportArchive(entry));
}

/** Saves every page as plain text, so that the record can be read without Brazen or its key. */
async function exportArchive(entry: JournalEntry): Promise<void> {
  const sections = [entry.name];
  for (const page of entry.pages.contents.sort((a, b) => a.sort - b.sort)) {
    const lines =
      flagOf(page) === undefined
        ? storedLines(page)
        : ((await unsealedContent(page)) ?? refuse("locked")).lines;
    sections.push([page.name, ...lines].join("\n"));
  }
  const name = entry.name.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  foundry.utils.saveDataToFile(`${sections.join("\n\n")}\n`, "text/plain", `${name}.txt`);
}

function storedLines(page: JournalEntryPage): string[] {
  const { body } = new DOMParser().parseFromString(page.text.content ?? "", "text/html");
  // The word joiner is what keeps a stored text from becoming a link.
  return Array.from(body.children, ({ textContent }) => textContent.replaceAll("\u2060", "")).filter(Boolean);
}
