import type { Entry, Ledger } from "../engine/ledger.ts";
import { isOver, payloadFor, viewAt } from "../engine/reading.ts";
import { indexMessage, referenceOf } from "../foundry/chat.ts";
import { runInBackground } from "../foundry/i18n.ts";
import { onNameChange } from "../foundry/names.ts";
import { kinds, ledgers, loadKinds, onKnownChange } from "../foundry/store.ts";
import { thisViewer } from "../foundry/users.ts";
import { ruleSetOf } from "../runtime/registry.ts";
import { heldStep, holdForDice, onDiceLanded } from "./rolling.ts";

type Cards = typeof import("./chat/cards.ts");

/** What people wait for is the new card, so older cards, badges and dice follow this many milliseconds later. */
const CARD_HEAD_START_MS = 50;

let start: () => void;
const started = new Promise<void>((resolve) => (start = resolve));

/** Fetched when the first card is drawn. */
let cards: Cards | undefined;

/** Old messages are drawn before `ready`, when there are no ledgers yet. */
export function onRenderMessage(message: ChatMessage, html: HTMLElement): void {
  const reference = referenceOf(message);
  const content = html.querySelector<HTMLElement>(".message-content");
  if (!reference || !content || !message.visible) return;
  // The stored summary has the result in it.
  if (kinds.length === 0 || heldStep(reference.ruse)) content.style.visibility = "hidden";
  removePortrait(html);
  const adopt = (loaded: Cards): void => (cards = loaded).adopt(message, reference.ruse, content);
  if (cards) adopt(cards);
  else
    runInBackground(
      started
        .then(loadKinds)
        .then(() => import("./chat/cards.ts"))
        .then(adopt),
    );
}

/** Hero System adds the portrait and true name of the author's own character, which for a GM may be a secret. */
function removePortrait(html: HTMLElement): void {
  const header = html.querySelector(".message-header");
  const remove = (): void => header?.querySelector(".portrait")?.remove();
  // It comes after the render hook.
  if (header) new MutationObserver(remove).observe(header, { childList: true, subtree: true });
  remove();
}

const anyRuns = (): boolean => ledgers.all.some((ledger) => ledger.kind.shared || !isOver(ledger));

/** Keeps cards, badges and listeners up to date. With no ruse running it loads nothing more. */
export function watchScreen(): void {
  start();
  onKnownChange(onChange);
  onNameChange(() => {
    for (const ledger of ledgers.all) ledgers.notify(ledger);
    cards?.redrawAll();
  });
  onDiceLanded((ruse) => cards?.redraw(ruse));
  for (const [hook, exists] of [
    ["createChatMessage", true],
    ["deleteChatMessage", false],
  ] as const) {
    Hooks.on(hook, (message: ChatMessage) => {
      const ruse = indexMessage(message, exists);
      if (ruse !== undefined) window.setTimeout(() => cards?.redraw(ruse), CARD_HEAD_START_MS);
    });
  }
  for (const hook of ["canvasReady", "drawToken"] as const) {
    Hooks.on(hook, () => {
      if (anyRuns()) updateBadges();
    });
  }
  if (anyRuns()) updateBadges();
}

function onChange(ledger: Ledger, fresh: readonly Entry[]): void {
  const viewer = thisViewer();
  const steps = fresh.filter(({ step }) => !step.snapshot && !step.moves);
  const landing = steps.flatMap((entry) => holdForDice(ledger, entry) ?? []);
  const posting = steps.filter((entry) => payloadFor(entry, viewer)?.loud).map(({ step }) => step.ruse);
  cards?.redrawLedger(ledger, { reread: fresh.length === 0, posting });
  for (const entry of ruleSetOf(ledger.kind.name).internal ? [] : steps) {
    const view = viewAt(ledger.kind, entry.after, entry.step.ruse, viewer);
    if (view) Hooks.callAll("brazen.step", structuredClone(view));
  }
  const show = (): void => {
    updateBadges();
    for (const entry of steps)
      runInBackground(import("./announce.ts").then(({ announceStep }) => announceStep(ledger, entry)));
  };
  if (landing.length > 0) void Promise.all(landing).then(show);
  else window.setTimeout(show, posting.length > 0 ? CARD_HEAD_START_MS : 0);
}

let badges: Promise<void> = Promise.resolve();
let queued = false;

/** One drawing at a time, and one more at most in the queue. */
function updateBadges(): void {
  if (queued || !canvas.ready) return;
  queued = true;
  badges = badges
    .then(async () => {
      const { drawBadges } = await import("./canvas/badges.ts");
      queued = false;
      await drawBadges();
    })
    .catch(console.error);
}
