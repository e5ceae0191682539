import { cardsOf, chatLog, referenceOf, type CardReference } from "../../foundry/chat.ts";
import { detach } from "../../foundry/i18n.ts";
import { ledgers, viewOf } from "../../foundry/store.ts";
import { senderOf, thisViewer } from "../../foundry/users.ts";
import type { Ledger } from "../../ruse/ledger.ts";
import { lineOf, newestSeen, read } from "../../ruse/reading.ts";
import { perform, press } from "../actions.ts";
import { highlightOnHover } from "../canvas/highlight.ts";
import { carryOver, holdFocus } from "../fields.ts";
import type { Herald } from "../herald.ts";
import { ruleSetOf } from "../rule-sets.ts";
import { loadPartials, templatePath } from "../templates.ts";

/** One place where a message is on screen: the log, a pop-out, or the notification beside a closed sidebar. */
interface Copy {
  readonly message: ChatMessage;
  readonly ruse: string;
  /** The stored summary, for when the ruse is gone. */
  readonly summary: readonly Node[];
  /** What it was last drawn from. */
  drawn?: string;
}

const copies = new WeakMap<HTMLElement, Copy>();
const onScreen = new Map<string, Set<WeakRef<HTMLElement>>>();

/** Draws a card into a message's content, and keeps it up to date for as long as that element lives. */
export async function adopt(message: ChatMessage, ruse: string, content: HTMLElement): Promise<void> {
  copies.set(content, { message, ruse, summary: [...content.childNodes] });
  onScreen.set(ruse, (onScreen.get(ruse) ?? new Set()).add(new WeakRef(content)));
  highlightOnHover(content);
  content.addEventListener("click", (event) => {
    const button =
      event.target instanceof Element && event.target.closest<HTMLElement>("button[data-action]");
    const kind = ledgers.ofRuse(ruse)?.kind.name;
    if (!button || kind === undefined) return;
    // The chat log has actions of its own.
    event.stopPropagation();
    const herald = ruleSetOf(kind).herald();
    press(event, button, async () => perform((await herald).actions, button));
  });
  await draw(content, newestCard(ruse));
}

/** Redraws in place, and so never asks Foundry to draw a message that this user may not see. */
export function redraw(ruse: string, { all = false } = {}): void {
  const references = onScreen.get(ruse);
  if (!references) return;
  const newest = newestCard(ruse);
  for (const reference of references) {
    const content = reference.deref();
    const copy = content && copies.get(content);
    if (!content || !copy) references.delete(reference);
    else {
      if (all) delete copy.drawn;
      detach(draw(content, newest));
    }
  }
}

/** How long a card that is due may take, before the one above it shows the step instead. */
const CARD_PATIENCE = 1500;

/** `posting` are the ruses whose new card is on its way. Their last one would only flicker if it were drawn now. */
export function follow(
  ledger: Ledger,
  { reread, posting }: { reread: boolean; posting: readonly string[] },
): void {
  for (const ruse of ledger.ruses.filter((each) => onScreen.has(each))) {
    if (posting.includes(ruse)) window.setTimeout(() => redraw(ruse), CARD_PATIENCE);
    else redraw(ruse, { all: reread });
  }
}

function newestCard(ruse: string): ChatMessage | undefined {
  const ledger = ledgers.ofRuse(ruse);
  let newest: { message?: ChatMessage; index: number } = { index: -1 };
  for (const [message, { step }] of cardsOf(ruse)) {
    // A step that was folded into a snapshot is older than all that remain.
    const index = ledger?.entry(step)?.index ?? -1;
    if (index >= newest.index && message.visible) newest = { message, index };
  }
  return newest.message;
}

async function draw(content: HTMLElement, newestMessage: ChatMessage | undefined): Promise<void> {
  const copy = copies.get(content);
  const reference = copy && referenceOf(copy.message);
  if (!copy || !reference) return;
  const ledger = ledgers.ofRuse(copy.ruse);
  const newest = copy.message === newestMessage;
  const entry = "step" in reference ? ledger?.entry(reference.step) : undefined;
  const live = newest || "note" in reference;
  const drawn = [
    ledger && live ? newestSeen(ledger, copy.ruse, senderOf(game.user))?.step.id : "",
    // In a shared ledger a step of one test can change the hand that is drawn on another.
    newest && ledger?.kind.shared ? JSON.stringify(viewOf(copy.ruse)) : "",
    newest,
    !ledger,
    entry && ledger?.isUndone(entry),
  ].join();
  if (copy.drawn === drawn) return;
  copy.drawn = drawn;

  const html = ledger && (await render(ledger, copy.message, newest));
  if (copy.drawn !== drawn) return;
  // Hero System adds the portrait and true name of the author's own character, which for a GM may be a secret.
  content.closest(".chat-message")?.querySelector(".message-header .portrait")?.remove();
  const follows = content.isConnected && chatLog().isAtBottom;
  const restoreFocus = holdFocus(content);
  const next = document.createElement("div");
  if (html) next.innerHTML = html;
  else next.append(...copy.summary.map((node) => node.cloneNode(true)));
  carryOver(content, next);
  content.replaceChildren(...next.childNodes);
  restoreFocus(content);
  if (follows) scrollSoon();
}

let scrolling = false;

/** A card grows after Foundry has scrolled to it. */
function scrollSoon(): void {
  if (scrolling) return;
  scrolling = true;
  requestAnimationFrame(() => {
    scrolling = false;
    detach(chatLog().scrollBottom?.());
  });
}

async function render(ledger: Ledger, message: ChatMessage, newest: boolean): Promise<string | undefined> {
  const herald = await ruleSetOf(ledger.kind.name).herald();
  await loadPartials(herald.templates);
  const reference = referenceOf(message);
  if (!reference) return undefined;
  const context =
    "step" in reference
      ? cardContext(herald, ledger, reference, newest)
      : noteContext(herald, ledger, message);
  return context && foundry.applications.handlebars.renderTemplate(templatePath("card"), { ...context });
}

function cardContext(
  herald: Herald,
  ledger: Ledger,
  { ruse, step }: CardReference,
  newest: boolean,
): object | undefined {
  const viewer = thisViewer();
  const found = ledger.entry(step);
  const entry = found?.step.id === step ? found : undefined;
  const current = newest ? read(herald.kind, ledger, ruse, viewer, { lines: 1 }) : undefined;
  const reading =
    current ?? (entry?.after && read(herald.kind, ledger, ruse, viewer, { moment: entry.after, lines: 1 }));
  if (!reading) return undefined;
  const undone = entry !== undefined && ledger.isUndone(entry);
  const line = entry && !(undone && current) ? lineOf(herald.kind, entry, viewer) : undefined;
  // The newest card adds what has happened since, unless that was its own step or came before it.
  const [latest] = reading.history;
  const later =
    latest && (!line || (ledger.entry(latest.step)?.index ?? 0) > (entry?.index ?? 0)) ? latest : undefined;
  return {
    ruse,
    seen: current?.seen,
    view: reading.view,
    undone: undone && !current,
    lines: line && herald.describe(line.event, reading.view),
    latest: later && herald.describe(later.event, reading.view),
    locked: viewer.gm && !reading.view.gm,
    ...herald.card({ ...reading, line, newest: current !== undefined }),
    ...(!current && { buttons: [] }),
  };
}

function noteContext(herald: Herald, ledger: Ledger, message: ChatMessage): object | undefined {
  const reference = referenceOf(message);
  if (!reference || !("note" in reference)) return undefined;
  const reading = read(herald.kind, ledger, reference.ruse, thisViewer(), { lines: 0 });
  const author = game.users.get(message.author?.id ?? "");
  const authorOwns = (uuid: string): boolean => author !== undefined && senderOf(author).owns(uuid);
  const panel =
    reading && herald.note?.({ id: message.id ?? "", note: reference.note, authorOwns, view: reading.view });
  return panel && { ruse: reference.ruse, seen: reading.seen, view: reading.view, ...panel };
}
