// A server as Foundry's behaves: it stores writes in the order that they reach it, and tells each tab in that order.
import type { Claim } from "../../../src/engine/role.ts";
import type { StoredLedger } from "../../../src/engine/step.ts";
import type { Chance } from "../chance.ts";
import type { Clock } from "./clock.ts";
import type { Tab } from "./tab.ts";

export interface Data {
  /** `flags.brazen` by home. */
  flags: Record<string, { archived?: string; ledgers: Record<string, StoredLedger> }>;
  /** The record of the ledgers' heads, as JSON text. */
  heads: { text?: string };
  claims: Record<string, Claim>;
  cards: Record<string, { ruse: string; step: string; to: string }>;
  /** By actor. */
  bennies: Record<string, { count: number; receipts?: string }>;
  doors: Record<string, { state: string; receipt: string }>;
  /** By the step that made each. */
  effects: Record<string, { ruse: string; actor: string }>;
}

/** Merges `value` in at `path`. With no value, it deletes what is there. */
export interface Write {
  readonly path: readonly string[];
  readonly value?: object;
}

/** How likely each kind of trouble is. */
export type Weather = Record<"late" | "dropped" | "doubled" | "failed" | "unanswered", number>;
export const CALM: Weather = { late: 0, dropped: 0, doubled: 0, failed: 0, unanswered: 0 };

function merge(target, source: object) {
  for (const [key, value] of Object.entries(source)) {
    if (typeof value !== "object" || value === null) target[key] = value;
    else merge((target[key] ??= {}), value);
  }
  return target;
}

export function apply(data: Data, { path, value }: Write) {
  if (value)
    merge(
      data,
      path.reduceRight((inner, key) => ({ [key]: inner }), value),
    );
  else delete path.slice(0, -1).reduce((node, key) => node?.[key], data)?.[path.at(-1)];
}

export const copyOf = (data: Data): Data => merge({}, data);

export class Server {
  readonly data: Data = { flags: {}, heads: {}, claims: {}, cards: {}, bennies: {}, effects: {}, doors: {} };
  /** Every step that was ever stored, as if no ledger had been moved, folded or removed. */
  readonly history: Record<string, StoredLedger> = {};
  /** Stands in for the cipher, which has its own tests: each sealed text is its place in this list. */
  readonly sealedTexts: string[] = [];
  readonly tabs = new Set<Tab>();
  /** How often each kind of trouble struck. */
  readonly struck: Record<string, number> = {};
  /** The ids of the cards, effects and doors whose writer never heard that they were stored, and so cannot delete them. */
  readonly unheard = new Set<string>();
  weather = CALM;
  revision = 0;
  /** When a tab last became the referee. */
  lastTakeover = 0;
  /** Gets each write as it is stored, for reading a game that went wrong. */
  onWrite: ((tab: Tab, write: Write) => void) | undefined;

  /** A tab's line gets a new number when it breaks, and whatever was on its way is lost. */
  readonly #lines = new Map<Tab, number>();
  /** For a tab whose line is broken: what it will send once it is back. */
  readonly #held = new Map<Tab, (() => void)[]>();
  readonly #lineFreeAt = new Map<Tab, number>();

  constructor(
    readonly clock: Clock,
    readonly chance: Chance,
  ) {}

  get online() {
    return this.#connected().map(({ user }) => user.id);
  }

  count(what: string) {
    this.struck[what] = (this.struck[what] ?? 0) + 1;
  }

  join(tab: Tab) {
    this.tabs.add(tab);
    this.#announce();
  }

  leave(tab: Tab) {
    this.tabs.delete(tab);
    this.#announce();
  }

  write(from: Tab, write: Write) {
    return new Promise<void>((resolve, reject) =>
      this.#up(from, () => {
        if (this.#strikes("failed")) return this.#down(from, () => reject(new Error("Disk full")));
        apply(this.data, write);
        this.onWrite?.(from, write);
        const [root, , , id] = write.path;
        if (root === "flags" && id && write.value) merge((this.history[id] ??= {}), write.value);
        if (write.value && ["cards", "effects", "doors"].includes(root)) this.unheard.add(write.path[1]);
        for (const tab of this.tabs) if (root === "flags" && tab !== from) tab.othersSteps++;
        const revision = ++this.revision;
        const unanswered = this.#strikes("unanswered");
        from.missedAnswer ||= unanswered;
        for (const tab of this.#connected()) {
          // The answer to a write is also how its writer learns of it.
          if (tab === from && unanswered) continue;
          this.#down(tab, () => {
            tab.take(write, revision);
            if (tab !== from) return void (root === "flags" && tab.othersSteps--);
            this.unheard.delete(write.path[1]);
            resolve();
          });
        }
      }),
    );
  }

  fetchClaims(from: Tab, answer: (claims: Claim[]) => void) {
    this.#up(from, () => {
      const claims = Object.values(this.data.claims).map((claim) => ({ ...claim }));
      this.#down(from, () => answer(claims));
    });
  }

  relay(from: Tab, message: unknown) {
    const text = JSON.stringify(message);
    this.#up(from, () => {
      for (const tab of this.#connected()) {
        if (tab === from || this.#strikes("dropped")) continue;
        for (let copies = this.#strikes("doubled") ? 2 : 1; copies > 0; copies--) {
          this.#later(tab, () => this.#down(tab, () => tab.client.receive(JSON.parse(text), from.user)));
        }
      }
    });
  }

  /** Breaks a tab's line. It is never sent what it has missed, and only a player's tab then reloads. */
  cut(tab: Tab, ms: number) {
    if (this.#held.has(tab)) return;
    const held: (() => void)[] = [];
    this.#held.set(tab, held);
    this.#lines.set(tab, (this.#lines.get(tab) ?? 0) + 1);
    tab.disconnected();
    this.#announce();
    this.clock.after(ms, () => {
      this.#held.delete(tab);
      if (!tab.open) return;
      if (!tab.user.gm && tab.revision !== this.revision) return tab.reload();
      this.#announce();
      for (const send of held) this.#up(tab, send);
      tab.reconnected();
    });
  }

  kill(downFor: number) {
    this.count("killed");
    for (const tab of this.#connected()) this.cut(tab, downFor);
  }

  #connected() {
    return [...this.tabs].filter((tab) => !this.#held.has(tab));
  }

  #announce() {
    const { online } = this;
    for (const tab of this.#connected()) this.#down(tab, () => tab.meet(online));
  }

  #strikes(trouble: keyof Weather) {
    const strikes = this.chance.odds(this.weather[trouble]);
    if (strikes) this.count(trouble);
    return strikes;
  }

  #later(tab: Tab, run: () => void) {
    if (this.#strikes("late")) this.#travel(tab, this.chance.between(200, 9000), run);
    else run();
  }

  #travel(tab: Tab, ms: number, run: () => void) {
    const line = this.#lines.get(tab);
    this.clock.after(ms, () => line === this.#lines.get(tab) && run());
  }

  #up(tab: Tab, run: () => void) {
    if (this.#held.has(tab)) this.#held.get(tab).push(run);
    else this.#travel(tab, this.chance.between(1, 60), () => this.#later(tab, run));
  }

  #down(tab: Tab, run: () => void) {
    if (this.#held.has(tab)) return;
    const at = Math.max(this.clock.now + this.chance.between(1, 60), this.#lineFreeAt.get(tab) ?? 0);
    this.#lineFreeAt.set(tab, at);
    this.#travel(tab, at - this.clock.now, () => tab.open && run());
  }
}
