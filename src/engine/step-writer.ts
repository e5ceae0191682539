import { Refusal, refuse } from "../rules/refusal.ts";
import type { Ledger } from "./ledger.ts";
import type { Ledgers } from "./ledgers.ts";
import { SHARED_HOME, type StoredLedger } from "./step.ts";
import { within, type Timer } from "./timer.ts";

export interface Storage {
  /**
   * Merges this into `flags.brazen.ledgers.<id>`. Resolves once this client's `Ledgers` has read it.
   * `again`: later steps may have come before it, so the whole ledger is to be read anew.
   */
  append(id: string, part: StoredLedger, options?: { again: boolean }): Promise<void>;
  /** Deletes the pages that this one has made needless. */
  keepOnly(ledger: Ledger, page: string): Promise<void>;
}

/** One step on its way to the server. */
interface Write {
  readonly ledger: string;
  readonly part: StoredLedger;
  readonly key: string;
  readonly parent: string | null;
}

const TIMEOUT_MS = 4000;

/**
 * Writes the referee's steps. When an answer is lost, everyone else may have the step while this tab has
 * not, and a step built beside it would undo it. So the same text goes out under the same key until the
 * server answers, and nothing is decided meanwhile.
 */
export class StepWriter {
  #pending: { readonly write: Write; repeated: boolean } | undefined;

  constructor(private readonly ports: { ledgers: Ledgers; storage: Storage; timer: Timer }) {
    ports.ledgers.listen(() => {
      if (this.#pending && this.#hasRival(this.#pending.write)) ports.ledgers.inDoubt = true;
    });
  }

  /** `conflict`: another referee wrote a step with the same parent, and this tab cannot tell which was stored first. */
  get writeStatus(): "settled" | "pending" | "conflict" {
    if (!this.#pending) return "settled";
    if (!this.#pending.repeated) return "pending";
    return this.#hasRival(this.#pending.write) ? "conflict" : "settled";
  }

  #hasRival(write: Write): boolean {
    const head = this.#ledger(write)?.head;
    return head !== undefined && head.key !== write.key && head.step.parent === write.parent;
  }

  isWriting(key: string): boolean {
    return this.#pending?.write.key === key;
  }

  /** Refuses if the write failed. If it got no answer, `catchUp` has work to do. */
  async write(write: Write): Promise<void> {
    const pending = { write, repeated: false };
    this.#pending = pending;
    const sent = this.#send(write).finally(() => {
      if (this.#pending === pending && this.#ledger(write)?.holds(write.key)) this.#settle();
    });
    try {
      await within(this.ports.timer, TIMEOUT_MS, sent);
      this.ports.ledgers.inDoubt = this.isWriting(write.key);
    } catch (error) {
      this.#settle();
      throw error;
    }
  }

  /** True once this tab may decide again. */
  async catchUp(): Promise<boolean> {
    const pending = this.#pending;
    if (pending && !pending.repeated) await within(this.ports.timer, TIMEOUT_MS, this.#repeat(pending));
    if (this.writeStatus === "settled") this.#settle();
    return this.#pending === undefined;
  }

  #settle(): void {
    this.#pending = undefined;
    this.ports.ledgers.inDoubt = false;
  }

  async #repeat(pending: { readonly write: Write; repeated: boolean }): Promise<void> {
    const { write } = pending;
    const { ledgers, storage } = this.ports;
    try {
      // Don't retry after archiving: it would store a ledger with no first step.
      const isNew = write.parent === null && !ledgers.former(write.ledger);
      if (
        isNew ||
        ledgers.at(write.part.home, write.ledger) ||
        ledgers.trouble(write.part.home, write.ledger)
      ) {
        await storage.append(write.ledger, write.part, { again: true });
      }
      pending.repeated = true;
    } catch (error) {
      // A refusal says that its home is gone. Any other failure says nothing about the first write.
      if (error instanceof Refusal) pending.repeated = true;
    }
  }

  async #send(write: Write): Promise<void> {
    let failure = "";
    try {
      await this.ports.storage.append(write.ledger, write.part);
    } catch (error) {
      failure = error instanceof Error ? error.message : String(error);
    }
    // A write can be stored and still be reported as failed, and another module can veto one in silence.
    if (!this.#ledger(write)?.holds(write.key)) refuse("writeFailed", { error: failure });
  }

  #ledger({ ledger, part }: Write): Ledger | undefined {
    const { ledgers } = this.ports;
    const moved = part.home === SHARED_HOME ? undefined : (ledgers.ofRuse(ledger) ?? ledgers.former(ledger));
    return ledgers.at(part.home, ledger) ?? moved;
  }
}
