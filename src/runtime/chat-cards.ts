import { GMS, type Entry, type Ledger } from "../engine/ledger.ts";
import type { Viewer } from "../engine/people.ts";
import { audiencesToPost, cardsToDelete } from "../engine/posts.ts";
import { viewAt } from "../engine/reading.ts";
import type { Audience } from "../engine/step.ts";
import { cardsOf, postMessage, recipientsOf, referenceOf } from "../foundry/chat.ts";
import { t } from "../foundry/i18n.ts";
import { SECRET_SOUND } from "../foundry/options.ts";
import { readOption } from "../foundry/settings.ts";
import { playerViewer, thisViewer } from "../foundry/users.ts";
import type { Presenter } from "./presenter.ts";
import { ruleSetOf } from "./registry.ts";
import { bandLines, linesOf } from "./wording.ts";

export async function postCards(ledger: Ledger, entry: Entry): Promise<void> {
  const presenter = await ruleSetOf(ledger.kind.name).presenter();
  const { id, ruse, open } = entry.step;
  for (const to of audiencesToPost(ledger, entry, [...cardsOf(ruse).values()])) {
    const index = 1 + open.findIndex((payload) => payload.to === to);
    await postMessage({
      // From the step's key, so that two referees post one card.
      id: `${entry.key.slice(0, 14)}${index.toString(36).padStart(2, "0")}`,
      alias: t(`RuleSet.${ledger.kind.name}.name`),
      lines: summary(presenter, entry, to),
      whisper: recipientsOf(to),
      flags: { ruse, step: id, to },
    });
  }
  const secretRoll = entry.secret?.dice && !open.some(({ dice }) => dice);
  if (secretRoll && entry === ledger.head && readOption(SECRET_SOUND)) {
    void foundry.audio.AudioHelper.play({ src: CONFIG.sounds.dice }, true);
  }
}

/** Undos in quick succession find the same cards, and the server refuses to delete one twice. */
const deleting = new Set<string>();

export async function deleteCards(ledger: Ledger, ruse: string): Promise<void> {
  const ids = cardsToDelete(ledger, cardsOf(ruse)).flatMap(({ id }) => (id && !deleting.has(id) ? id : []));
  if (ids.length === 0) return;
  for (const id of ids) deleting.add(id);
  await ChatMessage.deleteDocuments(ids).finally(() => ids.forEach((id) => deleting.delete(id)));
}

/** After an actor has changed hands: the cards for its owners go to those who own it now. */
export async function readdressCards(actor: string): Promise<void> {
  const whisper = recipientsOf(actor);
  const updates = game.messages.contents.flatMap((message) => {
    const reference = referenceOf(message);
    const outdated =
      reference && "to" in reference && reference.to === actor && message.whisper.join() !== whisper.join();
    return outdated ? { _id: message.id, whisper } : [];
  });
  if (updates.length > 0) await ChatMessage.updateDocuments(updates);
}

/** The message's own content: safe for its readers, and what is left to read when the module is off. */
function summary(presenter: Presenter, entry: Entry, to: Audience): string[] {
  // The card is drawn from the secret payload, which is sealed, so the message need not repeat it in the clear.
  if (to === GMS && typeof entry.step.secret === "string") return [t("Card.sealed")];
  const viewer: Viewer = to === GMS ? thisViewer() : playerViewer(to);
  const view = viewAt(presenter.kind, entry.after, entry.step.ruse, viewer);
  if (!view) return [t("Card.updated")];
  // With no card around it, the text has to tell the whole step.
  const whole = { ...presenter, brief: undefined };
  return [...(linesOf(whole, entry, view, viewer) ?? [t("Card.updated")]), ...bandLines(presenter, view)];
}
