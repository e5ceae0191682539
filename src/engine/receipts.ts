import * as v from "valibot";
import type { Ledger } from "./ledger.ts";
import { Id, Whole } from "./schemas.ts";
import type { Fate } from "./reconciler.ts";

/** After this long a receipt is dropped, and the ledger's own history stands for it. */
export const RECEIPT_LIFE_MS = 7 * 24 * 60 * 60 * 1000;

const ReceiptSchema = v.object({
  /** What was added to the count: 0 where the sheet was empty, and null once it was put back. */
  change: v.nullable(Whole),
  at: Whole,
  /** The GM who gained it under Hard Choices. */
  gm: v.optional(v.string()),
});
type Receipt = v.InferOutput<typeof ReceiptSchema>;

const ReceiptsSchema = v.object({
  /** A point with no receipt is settled as its ledger stood at this time. */
  through: Whole,
  steps: v.record(Id, ReceiptSchema),
});
type Receipts = v.InferOutput<typeof ReceiptsSchema>;

/** Format 1: by step, the number taken, or false once it was put back. */
const OldReceiptsSchema = v.record(Id, v.union([Whole, v.literal(false)]));

/** Where points are kept: on actors, and Bennies under Hard Choices on GMs too. A holder is named by its UUID. */
export interface PointPort {
  /** Undefined for a holder that is gone. `receipts` is what `write` stored, if anything. */
  read(holder: string): { readonly count: number; readonly receipts: unknown } | undefined;
  /** Stores both in one write, so that a write which lands late rolls both back together. */
  write(holder: string, count: number, receipts: string): Promise<void>;
  /** The GM who gains a point that this actor spends, if any. */
  gainer(actor: string): string | undefined;
  /** The ledgers that can spend these points, but for the archived. */
  ledgers(): readonly Ledger[];
  /** Clock time, in milliseconds. */
  now(): number;
}

/** A point that a step spent, whether or not that step stands. */
export interface Point {
  readonly step: string;
  readonly actor: string;
  readonly due: boolean;
  dueAt(time: number): boolean;
}

/** Undefined for what cannot be read: a player can write to their own actor's flags. */
function receiptsOf(stored: unknown, now: number): Receipts | undefined {
  const current = v.safeParse(v.pipe(v.string(), v.parseJson(), ReceiptsSchema), stored);
  if (current.success) return current.output;
  const old = v.safeParse(OldReceiptsSchema, stored ?? {});
  if (!old.success) return undefined;
  const steps = Object.entries(old.output).map(
    ([step, taken]) => [step, { change: taken === false ? null : -taken, at: now }] as const,
  );
  return { through: -1, steps: Object.fromEntries(steps) };
}

function withoutOld({ through, steps }: Receipts, now: number): Receipts {
  const limit = now - RECEIPT_LIFE_MS;
  const kept = Object.entries(steps).filter(([, { at }]) => at > limit);
  const dropped = kept.length < Object.keys(steps).length;
  return { through: dropped ? Math.max(through, limit) : through, steps: Object.fromEntries(kept) };
}

/**
 * Makes counts of Bennies, Inspiration or Hero Points agree with the ledgers. It compares the receipts with the state each time, so it can be
 * repeated, and repairs a write that was lost or landed late.
 */
export class PointKeeper {
  /** A late write can roll back the receipt of a ruse that has been archived since. */
  readonly #archived = new Map<string, Point[]>();
  /** The holders whose last write has had no answer. It may have been stored, so what this tab reads proves nothing. */
  readonly #unanswered = new Set<string>();

  constructor(
    private readonly port: PointPort,
    private readonly pointsIn: (ledger: Ledger, archivedAt?: number) => Point[],
  ) {}

  /** Settles everyone who has spent a point in this ruse, for their other ruses too. */
  async sync(ledger: Ledger, fate: Fate): Promise<void> {
    const own = this.pointsIn(ledger, fate === "archived" ? this.port.now() : undefined);
    if (fate === "archived") this.#archived.set(ledger.id, own);
    else this.#archived.delete(ledger.id);
    if (own.length === 0) return;
    const others = this.port.ledgers().filter(({ id }) => id !== ledger.id && !this.#archived.has(id));
    const all = [
      ...(fate === "archived" ? [] : own),
      ...[...this.#archived.values()].flat(),
      ...others.flatMap((other) => this.pointsIn(other)),
    ];
    for (const actor of new Set(own.map((point) => point.actor))) {
      const theirs = all.filter((point) => point.actor === actor);
      await this.#settle(actor, theirs, -1, this.port.gainer(actor));
    }
    const gains = all.map((point) => ({ point, gm: this.#receipts(point.actor)?.steps[point.step]?.gm }));
    for (const holder of new Set(gains.flatMap(({ gm }) => gm ?? []))) {
      const theirs = gains.filter(({ gm }) => gm === holder).map(({ point }) => point);
      await this.#settle(holder, theirs, 1);
    }
  }

  #receipts(holder: string): Receipts | undefined {
    const purse = this.port.read(holder);
    return purse && receiptsOf(purse.receipts, this.port.now());
  }

  /** `each` is what a point that is due adds to this holder's count. */
  async #settle(holder: string, points: readonly Point[], each: 1 | -1, gm?: string): Promise<void> {
    const purse = this.port.read(holder);
    if (!purse) return;
    const now = this.port.now();
    const stored = receiptsOf(purse.receipts, now);
    // Nothing says what was taken, so the count is taken to be right as it stands.
    if (!stored) return this.port.write(holder, purse.count, JSON.stringify({ through: now, steps: {} }));
    const { through, steps } = stored;
    const changed: Record<string, Receipt> = {};
    let { count } = purse;
    // Refunds go first, so that a point which is due finds them on the sheet.
    for (const point of points.toSorted((a, b) => Number(a.due) - Number(b.due))) {
      const receipt = steps[point.step];
      const made = receipt ? receipt.change : point.dueAt(through) ? each : null;
      if (point.due === (made !== null)) continue;
      const next = Math.max(0, count + (made === null ? each : -made));
      const gainer = receipt?.gm ?? (point.due ? gm : undefined);
      changed[point.step] = { change: point.due ? next - count : null, at: now, gm: gainer };
      count = next;
    }
    if (Object.keys(changed).length === 0 && !this.#unanswered.has(holder)) return;
    const receipts = withoutOld({ through, steps: { ...steps, ...changed } }, now);
    this.#unanswered.add(holder);
    await this.port
      .write(holder, count, JSON.stringify(receipts))
      .finally(() => this.#unanswered.delete(holder));
  }
}

/** The Inspiration and Hero Points that a ledger's steps spent. `actor` is whoever rolled. */
export function boonsIn({ entries }: Ledger): Point[] {
  return entries.flatMap(({ step, secret }) =>
    (secret?.spent ?? []).map(({ actor }) => {
      const undo = entries.find(({ undid }) => undid.some((taken) => taken.step.id === step.id));
      const dueAt = (time: number): boolean => step.at <= time && time < (undo?.step.at ?? Infinity);
      return { step: step.id, actor, due: !undo, dueAt };
    }),
  );
}
