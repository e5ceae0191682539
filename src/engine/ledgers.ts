import type { Kind } from "./kind.ts";
import { Ledger, type Entry, type Keyring } from "./ledger.ts";
import { isRecord } from "./patch.ts";
import { FORMAT, SHARED_HOME, SHELF_HOME } from "./step.ts";
import { endedAt, areLateWrites, ledgersIn, stepsIn, stepsSent } from "./stored-ledger.ts";

/** Stored data that is left untouched. With no `ledger`, it is all of that document's flags. */
export interface StorageProblem {
  readonly home: string;
  readonly ledger: string | undefined;
  /** `altered`: someone other than the referee has changed or shortened it. */
  readonly reason: "unreadable" | "newer" | "altered";
}

/** A ledger that has left its home, or is no longer there as it was, and is stored nowhere else. */
export interface Loss {
  readonly id: string;
  readonly home: string;
  readonly stored: { readonly home?: unknown; readonly kind?: unknown; readonly pages?: unknown };
  /** Undefined for a finished ruse that was never read. */
  readonly ledger: Ledger | undefined;
}

/** A ledger changed or went. `fresh` are the steps just taken: none when it was only read again. */
export type LedgerListener = (ledger: Ledger, fresh: readonly Entry[]) => void;

/** A ledger as a document holds it. */
interface Slot {
  readonly id: string;
  readonly kind: Kind;
  readonly home: string;
  readonly archived: boolean;
  readonly data: Record<string, unknown>;
  /** Both are undefined until it is asked for. */
  ledger?: Ledger | undefined;
  problem?: StorageProblem["reason"];
}

/** An actor keeps this many finished ruses, and they are read at the start. */
export const FINISHED_ON_ACTOR = 2;

/** Every ledger in the world, kept in step with the flags that hold them. */
export class Ledgers {
  /** A write of this tab got no answer, so a step that seems to count here may have lost to it. */
  inDoubt = false;

  readonly #byHome = new Map<string, Map<string, Slot>>();
  /** Several while a ledger moves, or where someone has copied one. The first that was seen comes first. */
  readonly #byId = new Map<string, Slot[]>();
  readonly #gone = new Map<string, Ledger>();
  readonly #problems = new Map<string, StorageProblem[]>();
  readonly #listeners = new Set<LedgerListener>();

  constructor(
    readonly kinds: readonly Kind[],
    private readonly keyring: Keyring,
    private readonly report: (problem: StorageProblem) => void,
  ) {}

  /** All that run, and those finished ones that have been read. */
  get all(): Ledger[] {
    return this.#liveSlots().flatMap(({ ledger }) => ledger ?? []);
  }

  /** With every finished ruse of this kind, which takes time in a long campaign. */
  readAll(kind: Pick<Kind, "name">): Ledger[] {
    return this.#liveSlots().flatMap((slot) =>
      slot.kind.name === kind.name ? (this.#open(slot) ?? []) : [],
    );
  }

  /** The finished ruses that have not been read, oldest first. */
  get unread(): { readonly id: string; readonly home: string }[] {
    return this.#liveSlots().filter(({ ledger }) => !ledger);
  }

  /** The copies that `isSuperseded` is true of. */
  get superseded(): Ledger[] {
    return [...this.#byId.values()].flat().flatMap((slot) => (this.#isSuperseded(slot) && slot.ledger) || []);
  }

  /** Whether this copy has only to be removed, since its ruse has moved on or was undone. */
  isSuperseded({ home, id }: Ledger): boolean {
    const slot = this.#byHome.get(home)?.get(id);
    return slot !== undefined && this.#isSuperseded(slot);
  }

  get homes(): string[] {
    return [...this.#byHome.keys()];
  }

  ofRuse(ruse: string): Ledger | undefined {
    const shared = [...(this.#byHome.get(SHARED_HOME)?.values() ?? [])].find(({ ledger }) =>
      ledger?.hasRuse(ruse),
    );
    // Any other is found by its own id only, since a player can write steps that name another ruse.
    const slot = shared ?? this.#live(ruse);
    return slot && (shared ?? !slot.kind.shared) ? this.#open(slot) : undefined;
  }

  at(home: string, id: string): Ledger | undefined {
    return this.#open(this.#byHome.get(home)?.get(id));
  }

  /** The ledger that an archive keeps. It takes no more steps. */
  archived(id: string): Ledger | undefined {
    return this.#open(this.#byId.get(id)?.find(({ archived }) => archived));
  }

  /** A ledger that was archived, or has gone while this client looked on. */
  former(id: string): Ledger | undefined {
    return this.archived(id) ?? this.#gone.get(id);
  }

  get problems(): StorageProblem[] {
    return [...this.#problems.values()].flat();
  }

  /** What stands in the way of writing this ledger. */
  trouble(home: string, id: string): StorageProblem | undefined {
    return this.#problems.get(home)?.find(({ ledger }) => ledger === undefined || ledger === id);
  }

  /** Returns the function that stops it. */
  listen(listener: LedgerListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells the listeners that a ledger is to be looked at again, or has these new steps. */
  notify(ledger: Ledger, fresh: readonly Entry[] = []): void {
    for (const listener of [...this.#listeners]) listener(ledger, fresh);
  }

  /**
   * Reads one document's `flags.brazen`, which is undefined for a document that is gone. `changed` is the
   * part that an update has just sent: with it, only new steps are read, and they count as fresh.
   */
  read(home: string, flags: unknown, changed?: unknown): Loss[] {
    const old = this.#byHome.get(home) ?? new Map<string, Slot>();
    const stored = ledgersIn(flags);
    const sent = changed === undefined ? undefined : ledgersIn(changed);
    const archived = isRecord(flags) && flags.archived !== undefined;
    const slots = new Map<string, Slot>();
    const problems: StorageProblem[] = stored ? [] : [{ home, ledger: undefined, reason: "unreadable" }];
    const news: [Ledger, Entry[]][] = [];
    const finished: [Slot, number][] = [];

    for (const [id, data] of Object.entries(stored ?? {})) {
      const known = old.get(id);
      if (known && sent && !(id in sent)) {
        slots.set(id, known);
        if (known.problem) problems.push({ home, ledger: id, reason: known.problem });
        continue;
      }
      const slot = this.#slotOf({ id, home, archived }, data);
      if (typeof slot === "string") problems.push({ home, ledger: id, reason: slot });
      if (typeof slot !== "object") continue;
      slots.set(id, slot);
      if (archived && !known?.ledger) continue;
      const ended = known?.ledger || slot.kind.shared ? undefined : endedAt(slot.data.pages, this.keyring);
      if (ended !== undefined) {
        finished.push([slot, ended]);
        continue;
      }
      const count = known?.ledger?.entries.length;
      const fresh = this.#load(slot, known?.ledger, sent?.[id]);
      // The step that has spoilt it is no part of the copy that can be put back.
      if (slot.problem && known?.ledger) known.ledger = known.ledger.upTo(count);
      if (slot.ledger) news.push([slot.ledger, fresh]);
      else if (!known?.ledger && !slot.kind.shared && areLateWrites(slot.data.pages)) slots.delete(id);
      else problems.push({ home, ledger: id, reason: slot.problem ?? "unreadable" });
    }

    this.#replace(home, old, slots);
    // An altered ledger that this client still has whole is reported as a loss, which can be put back.
    this.#note(home, problems, ({ ledger: id = "", reason }) => {
      const { ledger } = old.get(id) ?? {};
      return reason === "altered" && ledger?.locked === false && !this.keyring.isAltered?.(ledger);
    });
    const newest = finished.sort((a, b) => b[1] - a[1]).slice(0, home === SHELF_HOME ? 0 : FINISHED_ON_ACTOR);
    for (const [slot] of newest) this.#open(slot);
    for (const [slot] of finished) if (this.#isSuperseded(slot) && slot.ledger) news.push([slot.ledger, []]);
    const losses = stored ? [...old.values()].flatMap((slot) => this.#lossOf(slot, slots.get(slot.id))) : [];
    for (const { id, ledger } of old.values()) {
      if (!ledger || slots.get(id)?.ledger) continue;
      const earlier = this.#gone.get(id)?.entries.length ?? 0;
      if (!ledger.kind.shared && !archived && ledger.entries.length >= earlier) this.#gone.set(id, ledger);
      news.push([ledger, []]);
    }
    for (const [ledger, fresh] of news) this.notify(ledger, fresh);
    return losses;
  }

  /** Undefined for a ledger that was only copied or inherited from another document. */
  #slotOf(
    place: Pick<Slot, "id" | "home" | "archived">,
    data: unknown,
  ): Slot | StorageProblem["reason"] | undefined {
    if (!isRecord(data) || typeof data.home !== "string") return "unreadable";
    if (data.home !== place.home && !place.archived) return undefined;
    if (typeof data.format === "number" && data.format > FORMAT) return "newer";
    const kind = this.kinds.find(({ name }) => name === data.kind);
    if (
      ![1, 2, FORMAT].some((format) => format === data.format) ||
      kind?.shared !== (data.home === SHARED_HOME)
    )
      return "unreadable";
    return { ...place, kind, data };
  }

  /** Sets the slot's ledger, and returns the steps that `sent` has added. */
  #load(slot: Slot, known?: Ledger, sent?: unknown): Entry[] {
    const { id, kind, home, data } = slot;
    const count = known?.entries.length ?? 0;
    try {
      const added = stepsSent(sent);
      const extended = known?.kind === kind && known.extend(added);
      const ledger = extended ? known : new Ledger(id, kind, home, this.keyring, stepsIn(data.pages));
      if (this.#isAltered(slot, ledger)) {
        slot.problem = "altered";
        return [];
      }
      slot.ledger = ledger;
      if (extended) return ledger.entries.slice(count);
      // A ledger that arrives whole was moved or restored, and its steps are no news.
      if (sent === undefined || (!known && (added.length !== 1 || this.#gone.has(id)))) return [];
      return ledger.entries.filter(({ step }) => !known?.entry(step.id));
    } catch {
      slot.problem = "unreadable";
      return [];
    }
  }

  #isAltered(slot: Slot, ledger: Ledger): boolean {
    const onActor = !slot.archived && !slot.kind.shared && slot.home !== SHELF_HOME;
    return onActor && !this.inDoubt && !!this.keyring.isAltered?.(ledger) && !this.#isKept(slot, ledger);
  }

  /** Whether an archive or the shelf has all that this copy has. */
  #isKept({ id, home }: Slot, { head }: Ledger): boolean {
    return (this.#byId.get(id) ?? []).some(
      (other) =>
        other.home !== home &&
        (other.archived || other.home === SHELF_HOME) &&
        this.#open(other)?.holds(head?.key ?? ""),
    );
  }

  #open(slot: Slot | undefined): Ledger | undefined {
    if (slot && !slot.ledger && !slot.problem) this.#loadFirst(slot);
    return slot?.ledger;
  }

  #loadFirst(slot: Slot): void {
    this.#load(slot);
    const { home, id, problem: reason } = slot;
    if (reason) this.#note(home, [...(this.#problems.get(home) ?? []), { home, ledger: id, reason }]);
  }

  /** The copy that takes steps. Only GMs can write to the shelf, so a copy there counts before any other. */
  #live(id: string): Slot | undefined {
    const open = (this.#byId.get(id) ?? []).filter(
      (slot) => !slot.archived && !this.#isSuperseded(slot) && !slot.problem,
    );
    return open.find(({ home }) => home === SHELF_HOME || home === SHARED_HOME) ?? open[0];
  }

  /** A move leaves its source behind for a moment. A late write, or an import of an old export, brings one back. */
  #isSuperseded(slot: Slot): boolean {
    const others = this.#byId.get(slot.id)?.filter((other) => other !== slot) ?? [];
    const gone = this.#gone.get(slot.id);
    const undone = gone !== undefined && !gone.now;
    if (slot.archived || slot.kind.shared || (others.length === 0 && !undone)) return false;
    const ledger = this.#open(slot);
    if (!ledger) return false;
    const archived = others.some((other) => other.archived);
    const shelved = others.some(({ home }) => home === SHELF_HOME);
    if (ledger.head?.step.moves) return archived || (ledger.movingTo === "shelf" && shelved);
    return this.#isKept(slot, ledger) || (ledger.entries.length === 1 && (archived || shelved || undone));
  }

  #liveSlots(): Slot[] {
    return [...this.#byId.keys()].flatMap((id) => this.#live(id) ?? []);
  }

  #replace(home: string, old: ReadonlyMap<string, Slot>, slots: Map<string, Slot>): void {
    for (const id of new Set([...old.keys(), ...slots.keys()])) {
      const [before, after] = [old.get(id), slots.get(id)];
      if (before === after) continue;
      const copies = this.#byId.get(id) ?? [];
      const next = before ? copies.map((each) => (each === before ? after : each)) : [...copies, after];
      if (next.some(Boolean))
        this.#byId.set(
          id,
          next.filter((each) => each !== undefined),
        );
      else this.#byId.delete(id);
    }
    if (slots.size > 0) this.#byHome.set(home, slots);
    else this.#byHome.delete(home);
  }

  #lossOf(before: Slot, after: Slot | undefined): Loss[] {
    const { id, home, archived, ledger, data } = before;
    if (archived || before === after || before.problem) return [];
    const reason = this.trouble(home, id)?.reason;
    if (reason && (!ledger || ledger.kind.shared || reason === "newer")) return [];
    if (ledger && ((!ledger.now && !ledger.kind.shared) || ledger.movingTo)) return [];
    // A superseded copy has been removed.
    if (!after && ledger && this.#isKept(before, ledger)) return [];
    if (
      !after &&
      ledger &&
      !ledger.kind.shared &&
      (this.former(id)?.entries.length ?? 0) > ledger.entries.length
    )
      return [];
    // A snapshot stands for the steps before it.
    const first = after?.ledger?.entries[0]?.step;
    if (first?.snapshot && first.at >= (ledger?.head?.step.at ?? 0)) return [];
    // A tab that has missed its own write cannot follow the steps that were built on it.
    const kept = after
      ? !ledger || this.inDoubt || after.ledger?.holds(ledger.head?.key ?? "")
      : this.#live(id) !== undefined;
    return kept ? [] : [{ id, home, ledger, stored: ledger?.storedAt(home) ?? data }];
  }

  #note(home: string, problems: StorageProblem[], quiet?: (problem: StorageProblem) => boolean): void {
    const reported = this.#problems.get(home) ?? [];
    if (problems.length > 0) this.#problems.set(home, problems);
    else this.#problems.delete(home);
    for (const problem of problems) {
      if (!quiet?.(problem) && !reported.some(({ ledger }) => ledger === problem.ledger))
        this.report(problem);
    }
  }
}
