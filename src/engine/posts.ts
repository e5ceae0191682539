import { GMS, type Entry, type Ledger, type StateAtStep } from "./ledger.ts";
import { viewAt, viewerFor } from "./reading.ts";
import { TABLE, type Audience } from "./step.ts";

/** A chat card: the step that it stands for, and who reads it. The GMs read every card. */
export interface Post {
  readonly step: string;
  readonly to: Audience;
}

/**
 * The audiences that get a new card for this step: those told loudly, and those told quietly whose newest
 * card was deleted. Whether players get one depends only on open payloads and on the cards that they read.
 */
export function audiencesToPost(ledger: Ledger, entry: Entry, posted: readonly Post[]): Audience[] {
  const { step, secret } = entry;
  if (step.snapshot || step.moves || isTakenBack(ledger, entry)) return [];
  const payloads = [
    ...step.open.filter(({ to }) => to === TABLE),
    ...step.open.filter(({ to }) => to !== TABLE),
    { to: GMS, loud: secret?.loud },
  ];
  const posts = posted.filter((post) => !isTakenBack(ledger, ledger.entry(post.step)));
  const audiences: Audience[] = [];
  for (const { to, loud } of payloads) {
    const reaches = (other: Audience): boolean => to === GMS || other === TABLE || other === to;
    const since = loud ? entry : ledger.newest(step.ruse, reaches, "loud");
    const fresh = (post: Post): boolean => (ledger.entry(post.step)?.index ?? -1) >= (since?.index ?? 0);
    if (!since || ledger.isRetracted(since.step.id) || posts.some((post) => reaches(post.to) && fresh(post)))
      continue;
    // An undone reveal leaves the table nothing to look at.
    if (step.undoes && !viewAt(ledger.kind, entry.after, step.ruse, viewerFor(to))) continue;
    posts.push({ step: step.id, to });
    audiences.push(to);
  }
  return audiences;
}

/** Of a ruse's cards, oldest first: those that show what was undone or retracted, and those that two referees have both posted. */
export function cardsToDelete<Card>(ledger: Ledger, cards: Iterable<readonly [Card, Post]>): Card[] {
  const seen = new Set<string>();
  return [...cards].flatMap(([card, { step, to }]) => {
    const repeated = seen.has(`${step} ${to}`);
    seen.add(`${step} ${to}`);
    return repeated || ledger.isRetracted(step) || isTakenBack(ledger, ledger.entry(step)) ? [card] : [];
  });
}

/** Whether a card for this entry would show something that has been undone. */
export function isTakenBack(ledger: Ledger, entry: Entry | undefined): boolean {
  if (!entry || entry.step.snapshot) return false;
  if (!entry.step.undoes) return ledger.isUndone(entry);
  // The card of an undo shows the steps before it, and a later undo may take back one that its readers knew of.
  const known = (point: StateAtStep): boolean => point.step.open.length > 0 || entry.step.open.length === 0;
  const earlier = (point: StateAtStep): boolean => (ledger.entry(point.step.id)?.index ?? 0) < entry.index;
  return ledger.entries
    .slice(entry.index + 1)
    .some(
      ({ step, undid }) =>
        step.ruse === entry.step.ruse && undid.some((point) => earlier(point) && known(point)),
    );
}
