import { GMS, type Entry, type Ledger } from "./ledger.ts";
import type { Ledgers } from "./ledgers.ts";
import { viewAt, viewerFor } from "./reading.ts";
import { RetryQueue } from "./retry-queue.ts";
import type { Role } from "./role.ts";
import { SHELF_HOME } from "./step.ts";
import type { Timer } from "./timer.ts";

export type Fate = "kept" | "archived" | "lost";

/** Each that writes must be safe to repeat, and rejects if a write fails. */
export interface ReconcilerPorts {
  readonly ledgers: Ledgers;
  readonly role: Pick<Role, "holder" | "standing">;
  readonly timer: Timer;
  /** Clock time, in milliseconds. */
  readonly now: () => number;
  readonly onError: (error: unknown) => void;
  readonly postCards: (ledger: Ledger, entry: Entry) => Promise<void>;
  /** Deletes a ruse's cards that show what was undone, or are there twice. */
  readonly deleteCards: (ledger: Ledger, ruse: string) => Promise<void>;
  /** Effects, Bennies and whatever else a ruse leaves in the world. */
  readonly syncWorld: (ledger: Ledger, ruse: string, fate: Fate) => Promise<void>;
  /** Whether another ledger has yet to learn from this one that its opening was undone. */
  readonly isNeeded: (ledger: Ledger) => Promise<boolean>;
  /** Stores a copy of the ledger in an archive, or on the shelf. */
  readonly copy: (ledger: Ledger, to: "archive" | "shelf") => Promise<void>;
  /** Brings the record of the ledgers' newest steps up to date. */
  readonly recordHeads: () => Promise<void>;
  /** Deletes the ledger from its home. */
  readonly remove: (ledger: Ledger) => Promise<void>;
}

/** A card that is missing for an older step was deleted on purpose. */
const CARD_DUE_MS = 60_000;

/** Brings all that lies outside the ledgers into line with them. It runs on the referee's tab. */
export class Reconciler {
  readonly #cards: RetryQueue;
  readonly #world: RetryQueue;
  readonly #heads: RetryQueue;
  /** The steps whose cards are being posted. The sync that follows looks at those. */
  readonly #posting = new Set<string>();

  constructor(private readonly ports: ReconcilerPorts) {
    this.#cards = new RetryQueue(ports);
    this.#world = new RetryQueue(ports);
    this.#heads = new RetryQueue(ports);
    ports.ledgers.listen((ledger) => {
      if (ports.role.holder() === "this" && ports.ledgers.isSuperseded(ledger))
        void this.sync(ledger, ledger.id);
    });
  }

  /** The card comes first, since that is what people wait for. */
  async afterCommit(ledger: Ledger, entry: Entry): Promise<void> {
    const { id, ruse } = entry.step;
    this.#posting.add(id);
    await this.#cards.run(
      id,
      this.#whileCurrent(async () => {
        const newest = this.#newest(ledger);
        if (!newest.locked) await this.ports.postCards(newest, entry);
      }),
    );
    this.#posting.delete(id);
    await this.sync(ledger, ruse);
  }

  /** A late card may land after its step was undone, or beside another referee's. */
  async cardArrived({ ruse, step }: { ruse: string; step: string }): Promise<void> {
    const { ledgers, deleteCards } = this.ports;
    const ledger = ledgers.ofRuse(ruse) ?? ledgers.former(ruse);
    if (!ledger || this.#posting.has(step)) return;
    // Every deletion is in one queue, or two could go for one card.
    await this.#world.run(
      `late ${step}`,
      this.#whileCurrent(() => deleteCards(this.#newest(ledger), ruse)),
    );
  }

  sync(ledger: Ledger, ruse: string): Promise<void> {
    // Nothing waits for the record, so it slows no click.
    if (!ledger.kind.shared) void this.#recordHeads();
    return this.#world.run(
      `${ledger.home} ${ruse}`,
      this.#whileCurrent(() => this.#settle(this.#newest(ledger), ruse)),
    );
  }

  /** For a tab that has just become the referee: the one before it may have closed in the middle of a step. */
  async catchUp(): Promise<void> {
    const { ledgers } = this.ports;
    void this.#recordHeads();
    for (const ledger of new Set([...ledgers.all, ...ledgers.superseded])) {
      const undone = new Set(ledger.undone.map(({ step }) => step.ruse));
      for (const ruse of ledger.locked ? [] : ledger.ruses) {
        const due = this.#cardDue(ledger, ruse);
        if (due && !ledgers.isSuperseded(ledger)) await this.afterCommit(ledger, due);
        else if (!ledger.kind.shared || undone.has(ruse) || isRunning(ledger, ruse))
          await this.sync(ledger, ruse);
      }
    }
  }

  /**
   * A ledger is copied before it is removed, and removed only once nothing that it left in the world remains.
   * False where it is to be tried again.
   */
  async #settle(ledger: Ledger, ruse: string): Promise<boolean> {
    const { ledgers, deleteCards, syncWorld, isNeeded, copy, remove } = this.ports;
    const { movingTo, now, kind, home, id } = ledger;
    // A job that is run again may find its ledger in the archive, where it is to stay.
    const stored = (): boolean => ledgers.at(home, id) !== undefined && home !== ledgers.archived(id)?.home;
    const uncopied = (): boolean =>
      movingTo === "archive"
        ? stored() || !ledgers.archived(id)
        : !(ledgers.at(SHELF_HOME, id) ?? ledgers.archived(id));
    if (movingTo === "archive" || !ledgers.isSuperseded(ledger)) {
      // No later referee looks into the archive.
      const due = movingTo === "archive" && stored() ? this.#cardDue(ledger, ruse) : undefined;
      if (due) await this.ports.postCards(ledger, due);
      await deleteCards(ledger, ruse);
      await syncWorld(ledger, ruse, movingTo === "archive" ? "archived" : stored() ? "kept" : "lost");
      if (movingTo && uncopied()) await copy(ledger, movingTo);
    }
    // On the shelf an undone opening stays, or a copy that is left on its actor would count again.
    const undone = !now && !kind.shared && home !== SHELF_HOME;
    if (undone && (await isNeeded(ledger))) return false;
    if (stored() && (movingTo !== undefined || undone || ledgers.isSuperseded(ledger))) await remove(ledger);
    return true;
  }

  /** A ruse's newest step, if its card may be missing. A quiet one brings a card back only for its buttons. */
  #cardDue(ledger: Ledger, ruse: string): Entry | undefined {
    const entry = ledger.newest(ruse, (to) => to === GMS);
    if (!entry || this.ports.now() - entry.step.at >= CARD_DUE_MS) return undefined;
    const loud = [entry.secret, ...entry.step.open].some((payload) => payload?.loud);
    return loud || isRunning(ledger, ruse) ? entry : undefined;
  }

  #recordHeads(): Promise<void> {
    const { role, recordHeads } = this.ports;
    return this.#heads.run(
      "heads",
      this.#whileCurrent(async () => role.holder() !== "this" || recordHeads()),
    );
  }

  /** A job waits while this tab cannot believe its ledgers. If they prove old, the next referee catches up. */
  #whileCurrent(job: () => Promise<unknown>): () => Promise<unknown> {
    return async () => {
      const standing = this.ports.role.standing();
      return standing === "current" && !this.ports.ledgers.inDoubt ? job() : standing === "outdated";
    };
  }

  /** A job may run long after its step, when the ledger has been read anew or has moved. */
  #newest(ledger: Ledger): Ledger {
    const { ledgers } = this.ports;
    return (
      ledgers.at(ledger.home, ledger.id) ?? ledgers.ofRuse(ledger.id) ?? ledgers.former(ledger.id) ?? ledger
    );
  }
}

function isRunning({ kind, now }: Ledger, ruse: string): boolean {
  return viewAt(kind, now, ruse, viewerFor(GMS))?.status === "running";
}
