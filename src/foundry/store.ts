import type { Kind, View } from "../engine/kind.ts";
import type { Ledger } from "../engine/ledger.ts";
import { Ledgers, type LedgerListener, type Loss, type StorageProblem } from "../engine/ledgers.ts";
import { once } from "../engine/once.ts";
import { isRecord } from "../engine/patch.ts";
import type { Viewer } from "../engine/people.ts";
import { payloadFor, read, viewAt, type Reading } from "../engine/reading.ts";
import { refuse } from "../rules/refusal.ts";
import { actorAt, flagOf } from "./documents.ts";
import { notify, runInBackground, t } from "./i18n.ts";
import { entryFor, homeOf } from "./shared-entry.ts";
import { thisViewer } from "./users.ts";
import { vault } from "./vault.ts";

/** Each rule set's, once `loadKinds` has resolved. */
export const kinds: Kind[] = [];
let fetchKinds: () => Promise<Kind[]>;

/** In `init`. */
export function provideKinds(fetch: typeof fetchKinds): void {
  fetchKinds = fetch;
}

/** A world with no ledger fetches the kinds only with its first ledger or request. */
export const loadKinds = once(async () => void kinds.push(...(await fetchKinds())));

/** This client's copy of every ledger. */
export const ledgers = new Ledgers(
  kinds,
  {
    get gm() {
      return game.user.isGM;
    },
    unseal: (sealed) => vault.unseal(sealed),
    isAltered: (ledger) => vault.isAltered(ledger),
  },
  ({ home, reason }: StorageProblem) => tellGM(`Trouble.${reason}`, { name: homeAt(home)?.name ?? home }),
);

export function homeAt(uuid: string): Actor | JournalEntry | undefined {
  const actor = actorAt(uuid);
  if (actor) return homeOf(actor) === uuid ? actor : undefined;
  return entryFor(uuid) ?? game.journal.get(uuid.replace("JournalEntry.", ""));
}

export function viewOf(ruse: string, viewer: Viewer = thisViewer()): View | undefined {
  const ledger = ledgers.ofRuse(ruse);
  return ledger && viewAt(ledger.kind, ledger.now, ruse, viewer);
}

export function readingOf<V extends View, E>(
  kind: Kind<V, E>,
  ruse: string,
  viewer: Viewer = thisViewer(),
): Reading<V, E> | undefined {
  const ledger = ledgers.ofRuse(ruse);
  return ledger && read(kind, ledger, ruse, viewer);
}

/** For an action on a ruse, which is refused if the ruse has gone meanwhile. */
export function currentView<V extends View>(kind: Kind<V>, ruse: string): V {
  return readingOf(kind, ruse)?.view ?? refuse("unknownRuse");
}

/** The ruses of a kind that this user may know of, oldest first, without those that finished long ago. */
export function viewsOf<V extends View>(kind: Kind<V>, viewer: Viewer = thisViewer()): V[] {
  return viewsIn(ledgers.all, kind, viewer);
}

/** With every finished one, which takes time in a long campaign. */
export function allViewsOf<V extends View>(kind: Kind<V>): V[] {
  return viewsIn(ledgers.readAll(kind), kind, thisViewer());
}

function viewsIn<V extends View>(among: readonly Ledger[], kind: Kind<V>, viewer: Viewer): V[] {
  return among
    .filter((ledger) => ledger.kind.name === kind.name)
    .sort((a, b) => (a.entries[0]?.step.at ?? 0) - (b.entries[0]?.step.at ?? 0))
    .flatMap((ledger) => ledger.ruses.flatMap((ruse) => viewAt(kind, ledger.now, ruse, viewer) ?? []));
}

/**
 * Listens to the ledgers, but not to steps that this user may not know of: those must not redraw anything on
 * their screen. Returns the function that stops it.
 */
export function onKnownChange(listener: LedgerListener): () => void {
  return ledgers.listen((ledger, fresh) => {
    const known = fresh.filter((entry) => payloadFor(entry, thisViewer()));
    if (fresh.length === 0 || known.length > 0) listener(ledger, known);
  });
}

/** Reads a stored ledger as it is, without adding it to the world's. */
export function readApart(id: string, stored: unknown): Ledger | undefined {
  const home = isRecord(stored) ? String(stored.home) : "";
  const apart = new Ledgers(kinds, { gm: true, unseal: (text) => vault.unseal(text) }, () => undefined);
  apart.read(home, { ledgers: { [id]: stored } });
  return apart.at(home, id);
}

/** `sent` is the part of our flags that an update has just sent. */
export function readHome(document: Actor | JournalEntry, sent?: unknown): Loss[] {
  if (kinds.length === 0 && flagOf(document, "ledgers") !== undefined) {
    // Nothing has been read yet, so nothing can be lost.
    runInBackground(loadKinds().then(() => readHome(document, sent)));
    return [];
  }
  const home = homeOf(document);
  return home === undefined ? [] : ledgers.read(home, flagOf(document), sent);
}

export function tellGM(key: string, details: Record<string, string>): void {
  if (game.user.isGM) notify("error", t(key, details));
}
