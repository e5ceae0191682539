import type { Ledger } from "../../engine/ledger.ts";
import { isTakenBack } from "../../engine/posts.ts";
import { newestSeen } from "../../engine/reading.ts";
import { TABLE } from "../../engine/step.ts";
import {
  cardsOf,
  indexMessage,
  referenceOf,
  type CardReference,
  type NoteReference,
} from "../../foundry/chat.ts";
import { runInBackground } from "../../foundry/i18n.ts";
import { kinds, ledgers, viewOf } from "../../foundry/store.ts";
import { senderOf } from "../../foundry/users.ts";
import { heists } from "../../runtime/heist.ts";
import type { Presenter } from "../../runtime/presenter.ts";
import { ruleSetOf } from "../../runtime/registry.ts";
import { perform, press } from "../actions.ts";
import { highlightOnHover } from "../canvas/highlight.ts";
import { isElement } from "../dom.ts";
import { carryOver, holdFocus, pressOnEnter } from "../fields.ts";
import { heldStep } from "../rolling.ts";
import { loadPartials, loadTemplate } from "../templates.ts";
import { cardContext, noteContext, type Place } from "./context.ts";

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
export function adopt(message: ChatMessage, ruse: string, content: HTMLElement): void {
  // Foundry may draw a message before it announces it.
  if (game.messages.has(message.id ?? "")) indexMessage(message, true);
  copies.set(content, { message, ruse, summary: [...content.childNodes] });
  onScreen.set(ruse, (onScreen.get(ruse) ?? new Set()).add(new WeakRef(content)));
  highlightOnHover(content);
  pressOnEnter(content);
  // A menu at the end of the log would unfold out of sight.
  content.addEventListener(
    "toggle",
    ({ target }) =>
      isElement(target) &&
      target.matches(".brazen-menu[open]") &&
      target.scrollIntoView({ block: "nearest" }),
    true,
  );
  content.addEventListener("click", (event) => {
    const button = isElement(event.target) && event.target.closest<HTMLElement>("button[data-action]");
    const kind = kindOf(message);
    if (!button || kind === undefined) return;
    // The chat log has actions of its own.
    event.stopPropagation();
    const presenter = ruleSetOf(kind).presenter();
    press(event, button, async () => perform((await presenter).actions, button));
  });
  draw(content, placesOf(ruse));
}

/** Redraws in place, and so never asks Foundry to draw a message that this user may not see. */
export function redraw(ruse: string, { all = false } = {}): void {
  const references = onScreen.get(ruse);
  if (!references) return;
  const places = placesOf(ruse);
  for (const reference of references) {
    const content = reference.deref();
    const copy = content && copies.get(content);
    if (!content || !copy) references.delete(reference);
    else {
      if (all) delete copy.drawn;
      // One card that cannot be drawn must stop neither the others nor the step that is being read.
      try {
        draw(content, places);
      } catch (error) {
        console.error(error);
      }
    }
  }
}

heists.listeners.add(() => {
  for (const ruse of onScreen.keys()) if (ledgers.ofRuse(ruse)) redraw(ruse);
});

/** With the cards of ruses that were archived. */
export function redrawAll(): void {
  for (const ruse of onScreen.keys()) redraw(ruse, { all: true });
}

/** How long a card that is due may take, before the one above it shows the step instead. */
const CARD_TIMEOUT_MS = 1500;

/** `posting` are the ruses whose new card is on its way. Their last one would only flicker if it were drawn now. */
export function redrawLedger(
  ledger: Ledger,
  { reread, posting }: { reread: boolean; posting: readonly string[] },
): void {
  for (const ruse of ledger.ruses.filter((each) => onScreen.has(each))) {
    if (posting.includes(ruse)) window.setTimeout(() => redraw(ruse), CARD_TIMEOUT_MS);
    else redraw(ruse, { all: reread });
  }
}

const ledgerOf = (ruse: string): Ledger | undefined => ledgers.ofRuse(ruse) ?? ledgers.archived(ruse);

function kindOf(message: ChatMessage): string | undefined {
  const reference = referenceOf(message);
  if (reference && "kind" in reference) return kinds.find(({ name }) => name === reference.kind)?.name;
  return reference && ledgerOf(reference.ruse)?.kind.name;
}

/** The cards of a ruse that this user reads, with the place of each. One whose dice still roll has none. */
function placesOf(ruse: string): Map<ChatMessage, Place> {
  const ledger = ledgerOf(ruse);
  const held = heldStep(ruse)?.index ?? Infinity;
  const cards = [...cardsOf(ruse)]
    .map(([message, reference]) => {
      const entry = ledger?.entry(reference.step);
      // A step that was folded into a snapshot is older than all that remain.
      return { message, entry, step: reference.step, index: entry?.index ?? -1 };
    })
    .filter(
      ({ message, entry, index }) =>
        index < held && message.visible && !(ledger && isTakenBack(ledger, entry)),
    )
    .sort((a, b) => a.index - b.index)
    .filter(({ step }, at, all) => step !== all[at - 1]?.step);
  return new Map(
    cards.map(({ message }, at) => [
      message,
      { newest: at === cards.length - 1, next: cards[at + 1]?.entry },
    ]),
  );
}

/** A secret step of a crew has a card for each member's owners. Whoever gets several sees only the first. */
function isRepeat(message: ChatMessage, { ruse, step, to }: CardReference): boolean {
  if (to === TABLE) return false;
  const [first] =
    [...cardsOf(ruse)].find(([other, reference]) => reference.step === step && other.visible) ?? [];
  return first !== undefined && first !== message;
}

/** By kind, once its words and templates have arrived. From then on a card is drawn before Foundry shows it. */
const renderers = new Map<
  string,
  { readonly presenter: Presenter; readonly template: Handlebars.TemplateDelegate }
>();

async function loadRenderer(kind: string): Promise<void> {
  const presenter = await ruleSetOf(kind).presenter();
  const [template] = await Promise.all([loadTemplate("card"), loadPartials(presenter.templates)]);
  renderers.set(kind, { presenter, template });
}

function draw(content: HTMLElement, places: ReadonlyMap<ChatMessage, Place>): void {
  const copy = copies.get(content);
  const reference = copy && referenceOf(copy.message);
  if (!copy || !reference) return;
  const { message, ruse } = copy;
  const ledger = ledgerOf(ruse);
  const kind = kindOf(message);
  const renderer = kind === undefined ? undefined : renderers.get(kind);
  if (kind !== undefined && !renderer) {
    runInBackground(loadRenderer(kind).then(() => draw(content, placesOf(ruse))));
    return;
  }

  content
    .closest(".chat-message")
    ?.classList.toggle("brazen-repeat", "step" in reference && isRepeat(message, reference));
  const place = places.get(message) ?? { newest: false };
  const drawn = ledger ? versionOf(ledger, reference, place) : "";
  if (copy.drawn === drawn) return;
  copy.drawn = drawn;
  const context =
    renderer &&
    ("step" in reference
      ? ledger && cardContext(renderer.presenter, ledger, reference, place)
      : noteContext(renderer.presenter, ledger, message, reference));
  const next = content.ownerDocument.createElement("div");
  if (renderer && context) next.innerHTML = renderer.template(context);
  else next.append(...copy.summary.map((node) => node.cloneNode(true)));

  keepAtBottom(content);
  content.style.removeProperty("visibility");
  const restoreFocus = holdFocus(content);
  carryOver(content, next);
  content.replaceChildren(...next.childNodes);
  restoreFocus(content);
}

/** Changes whenever the card would look different. */
function versionOf(
  ledger: Ledger,
  reference: CardReference | NoteReference,
  { newest, next }: Place,
): string {
  const entry = "step" in reference ? ledger.entry(reference.step) : undefined;
  const live = newest || "note" in reference;
  return JSON.stringify([
    live && newestSeen(ledger, reference.ruse, senderOf(game.user))?.step.id,
    // In a shared ledger a step of one test can change the hand that is drawn on another.
    newest && ledger.kind.shared && viewOf(reference.ruse),
    newest && heists.port?.view(reference.ruse)?.version,
    next?.step.id,
    isTakenBack(ledger, entry),
    heldStep(reference.ruse)?.index,
  ]);
}

/** The logs that are about to be scrolled down. */
const following = new WeakSet<Element>();
const NEAR_BOTTOM_PX = 40;

/** A card grows after Foundry has scrolled to it, in the sidebar's log and in a popped-out one. */
function keepAtBottom(content: HTMLElement): void {
  const log = content.closest(".chat-scroll");
  if (!log || following.has(log) || log.scrollHeight - log.scrollTop - log.clientHeight > NEAR_BOTTOM_PX)
    return;
  following.add(log);
  log.ownerDocument.defaultView?.requestAnimationFrame(() => {
    following.delete(log);
    log.scrollTop = log.scrollHeight;
  });
}
