import * as v from "valibot";
import { chainOf, parseLink, type Link } from "./chain.ts";
import type { Kind } from "./kind.ts";
import { applyPatch, isRecord } from "./patch.ts";
import {
  FORMAT,
  PayloadSchema,
  placeOf,
  type Audience,
  type Step,
  type StepPayload,
  type StoredLedger,
  type StoredStep,
} from "./step.ts";

/** How things stood after one step. These share their data, so keeping all of them is cheap. */
export interface StateAtStep {
  readonly step: Step;
  /** Absent where this client may not or cannot read it, and then so is `state`. */
  readonly secret: StepPayload | undefined;
  /** The secret payloads so far, added up. */
  readonly state: unknown;
  /** The open payloads so far, added up for each audience. */
  readonly audienceStates: Readonly<Record<Audience, unknown>>;
  /** Where an undo leads. */
  readonly previous: StateAtStep | undefined;
}

/** A step that counts. */
export interface Entry extends Link {
  readonly index: number;
  /** Steps since the opening, or since the last snapshot. */
  readonly depth: number;
  readonly secret: StepPayload | undefined;
  readonly before: StateAtStep | undefined;
  readonly after: StateAtStep | undefined;
  /** What an undo took back, oldest first. */
  readonly undid: readonly StateAtStep[];
}

/** What this client can do with secret payloads. */
export interface Keyring {
  /** False for a player, whose client never looks at them. */
  readonly gm: boolean;
  /** Undefined without its key. */
  unseal(sealed: string): string | undefined;
  /** Whether a ledger that players may write to is not as the referee left it. */
  isAltered?(ledger: Ledger): boolean;
}

/** Stands for the GMs where entries are listed by audience. */
export const GMS = "gms";

/** The steps of one ruse, or of all card play, added up. It only reads: the referee writes. */
export class Ledger {
  readonly entries: Entry[] = [];

  /** A sealed step could not be opened here, so only the open payloads can be read. */
  locked = false;

  readonly #texts = new Map<string, string>();
  readonly #requests = new Map<string, Entry>();
  readonly #undone = new Map<string, StateAtStep>();
  /** By step: the step that retracted it. */
  readonly #retracted = new Map<string, Entry>();
  /** By ruse and audience: the newest entry that it was told, and the newest that it was told loudly. */
  readonly #newest = new Map<string, Map<Audience, { told: Entry; loud: Entry | undefined }>>();

  /** Throws on steps that cannot be read. */
  constructor(
    readonly id: string,
    readonly kind: Kind,
    readonly home: string,
    private readonly keyring: Keyring,
    stored: readonly StoredStep[],
  ) {
    for (const { key, text } of stored) this.#texts.set(key, text);
    for (const link of chainOf(stored.map(parseLink))) this.#append(link);
    if (!this.head) throw new Error("No opening step");
    this.#verify();
  }

  get head(): Entry | undefined {
    return this.entries.at(-1);
  }

  get now(): StateAtStep | undefined {
    return this.head?.after;
  }

  /** Where its last step has sent it, while it is not there yet. */
  get movingTo(): Step["moves"] {
    const moves = this.head?.step.moves;
    return moves === this.home ? undefined : moves;
  }

  /** How things stood just after each step that was undone. */
  get undone(): StateAtStep[] {
    return [...this.#undone.values()];
  }

  hasRuse(ruse: string): boolean {
    return this.#newest.has(ruse);
  }

  /** As it would be stored at this home, without the steps that lost to another referee's. */
  storedAt(home: string): StoredLedger {
    const pages: Record<string, Record<string, string>> = {};
    for (const { page, key } of this.entries) (pages[page] ??= {})[key] = this.textOf(key);
    return { format: FORMAT, kind: this.kind.name, home, pages };
  }

  /** As it was when it had so many steps. */
  upTo(count = this.entries.length): Ledger {
    if (count === this.entries.length) return this;
    const stored = this.entries
      .slice(0, count)
      .map(({ page, key }) => ({ page, key, text: this.textOf(key) }));
    return new Ledger(this.id, this.kind, this.home, this.keyring, stored);
  }

  get ruses(): string[] {
    return [...this.#newest.keys()];
  }

  /** The entry that a request became, or the snapshot that stands for it. */
  entry(requestId: string): Entry | undefined {
    return this.#requests.get(requestId);
  }

  /** Whether a step was stored under this key, even one that lost to another referee's. */
  holds(key: string): boolean {
    return this.#texts.has(key);
  }

  textOf(key: string): string {
    return this.#texts.get(key) ?? "";
  }

  isUndone(entry: Pick<Entry, "step">): boolean {
    return this.#undone.has(entry.step.id);
  }

  /** Only a GM's client knows. */
  isRetracted(step: string): boolean {
    const by = this.#retracted.get(step);
    return by !== undefined && !this.isUndone(by);
  }

  /** The newest entry of a ruse that was told, or told loudly, to an audience that `among` picks. */
  newest(ruse: string, among: (to: Audience) => boolean, how: "told" | "loud" = "told"): Entry | undefined {
    let newest: Entry | undefined;
    for (const [to, entries] of this.#newest.get(ruse) ?? []) {
      const entry = entries[how];
      if (entry && entry.index > (newest?.index ?? -1) && among(to)) newest = entry;
    }
    return newest;
  }

  /**
   * Takes in steps that were just stored, without reading the others again. False when they are not a
   * plain continuation, and the ledger has to be read anew.
   */
  extend(stored: readonly StoredStep[]): boolean {
    const [step, ...more] = stored;
    if (!step || more.length > 0) return false;
    if (this.holds(step.key)) return this.#texts.get(step.key) === step.text;
    const link = parseLink(step);
    if (link.step.parent !== this.head?.key) return false;
    this.#texts.set(step.key, step.text);
    this.#append(link);
    this.#verify();
    return true;
  }

  #append(link: Link): void {
    const { step } = link;
    const secret = this.#open(link);
    const before = this.now;
    const { after, undid } = step.undoes
      ? takeBack(before, step)
      : { after: step.moves ? before : advance(step.snapshot ? undefined : before, step, secret), undid: [] };
    for (const point of undid) this.#undone.set(point.step.id, point);
    const depth = this.head && !step.snapshot ? this.head.depth + 1 : 0;
    const entry = { ...link, index: this.entries.length, depth, secret, before, after, undid };
    this.entries.push(entry);
    for (const id of secret?.retracts ?? []) this.#retracted.set(id, entry);
    for (const id of [step.id, ...(step.snapshot?.requests ?? [])]) {
      if (!this.#requests.has(id)) this.#requests.set(id, entry);
    }
    if (step.moves) return;
    for (const ruse of step.snapshot?.ruses ?? [step.ruse]) {
      const newest = this.#newest.get(ruse) ?? new Map<Audience, { told: Entry; loud: Entry | undefined }>();
      this.#newest.set(ruse, newest);
      for (const { to, loud } of [...step.open, { to: GMS, loud: secret?.loud }]) {
        // A snapshot changes nothing, so it must not make anyone's screen stale.
        if (step.snapshot && newest.has(to)) continue;
        newest.set(to, { told: entry, loud: loud ? entry : newest.get(to)?.loud });
      }
    }
  }

  #open({ key, step: { secret, parent } }: Link): StepPayload | undefined {
    if (!this.keyring.gm || this.locked) return undefined;
    if (typeof secret !== "string") return secret;
    const text = this.keyring.unseal(secret);
    this.locked = text === undefined;
    if (text === undefined) return undefined;
    const payload = v.parse(PayloadSchema, JSON.parse(text));
    const place = placeOf(this.id, key, parent);
    // Format 1 sealed no place.
    if ((payload.place ?? place) !== place) throw new Error("A sealed step was copied from elsewhere");
    return payload;
  }

  #verify(): void {
    if (this.now)
      this.kind.verify(this.locked ? undefined : this.now.state, Object.values(this.now.audienceStates));
  }
}

/** The newest step of a ruse that still stands, and the steps that have followed it, oldest first. */
export function lastOf(
  now: StateAtStep | undefined,
  ruse: string,
): { last: StateAtStep | undefined; later: StateAtStep[] } {
  const later: StateAtStep[] = [];
  let last = now;
  for (; last && last.step.ruse !== ruse; last = last.previous) later.push(last);
  return { last, later: later.reverse() };
}

/** The steps that came after those taken back are added up again without them. */
function takeBack(now: StateAtStep | undefined, { ruse, targets }: Step): Pick<Entry, "after" | "undid"> {
  const ids = targets ?? [lastOf(now, ruse).last?.step.id];
  const [undid, kept]: [StateAtStep[], StateAtStep[]] = [[], []];
  let point = now;
  for (; point && undid.length < ids.length; point = point.previous) {
    (ids.includes(point.step.id) ? undid : kept).unshift(point);
  }
  if (undid.length < ids.length) return { after: now, undid: [] };
  return { after: replay(point, kept, undid[0]), undid };
}

/**
 * Adds these steps up again on top of `base`. Where the first step of a shared ledger was `removed`, the
 * collections that it created stay, empty, for the steps of other ruses.
 */
export function replay(
  base: StateAtStep | undefined,
  steps: readonly StateAtStep[],
  removed?: StateAtStep,
): StateAtStep | undefined {
  const created = !base && isRecord(removed?.state) ? Object.entries(removed.state) : [];
  const blank = Object.fromEntries(created.map(([key, value]) => [key, isRecord(value) ? {} : value]));
  return steps.reduce<StateAtStep | undefined>((last, { step, secret }) => {
    const next = advance(last, step, secret);
    return created.length > 0 && isRecord(next.state)
      ? { ...next, state: { ...blank, ...next.state } }
      : next;
  }, base);
}

function advance(
  previous: StateAtStep | undefined,
  step: Step,
  secret: StepPayload | undefined,
): StateAtStep {
  const audienceStates = { ...previous?.audienceStates };
  for (const { to, patch } of step.open) {
    audienceStates[to] = applyPatch(audienceStates[to], patch);
    if (audienceStates[to] === undefined) Reflect.deleteProperty(audienceStates, to);
  }
  return {
    step,
    secret,
    state: secret && applyPatch(previous?.state, secret.patch),
    audienceStates,
    previous,
  };
}
