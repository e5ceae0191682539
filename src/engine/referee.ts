import { Refusal, refuse } from "../rules/refusal.ts";
import { REFEREE, admit, ledgerFor, wasGranted, type AdmittedRequest } from "./admit.ts";
import { DiceTray, type Roller } from "./dice.ts";
import { draftSnapshot, draftStep, type Draft } from "./draft.ts";
import { bindingOf } from "./heads.ts";
import type { Entry, Ledger } from "./ledger.ts";
import type { Ledgers } from "./ledgers.ts";
import { payloadFor } from "./reading.ts";
import { RequestSchema, type Order, type Reply, type Request } from "./request.ts";
import type { LeaseId } from "./role.ts";
import { parseOrRefuse } from "./schemas.ts";
import { StepWriter, type Storage } from "./step-writer.ts";
import { FORMAT, SHARED_HOME, placeOf, type Step } from "./step.ts";
import { within, type Timer } from "./timer.ts";
import type { Sender, World } from "./world.ts";

/** A request of the referee's own. Resolves to whether it became a step, or throws a refusal. */
export type Send = (order: Order) => Promise<boolean>;

export interface RefereePorts {
  readonly ledgers: Ledgers;
  readonly world: World;
  readonly storage: Storage;
  /** Never waits for a person. */
  readonly roller: Roller;
  readonly timer: Timer;
  /** Clock time, in milliseconds. */
  readonly now: () => number;
  /** Undefined while secrets are not sealed. */
  readonly seal: (text: string) => string | undefined;
  /** What a step does elsewhere, such as its card. It runs again for a request that comes again. */
  readonly afterCommit: (ledger: Ledger, entry: Entry) => Promise<void>;
  /** Bookkeeping that a request brings about in other ledgers. It runs before the reply, and sets off no more. */
  readonly followUp?: (ledger: Ledger, send: Send) => Promise<void> | undefined;
  readonly onError: (error: unknown) => void;
  /** In place of `SNAPSHOT_AT`. */
  readonly snapshotAt?: number;
}

/** The lease that a request was addressed to. */
export interface Lease {
  readonly lease: LeaseId;
  holds(): boolean;
  /** False once this tab was cut off, and may have missed steps. */
  isCurrent(): boolean;
}

/** A shared ledger takes a snapshot at this many steps. */
export const SNAPSHOT_AT = 1000;
const ATTEMPTS = 8;
const SIDE_EFFECT_TIMEOUT_MS = 4000;
const REPLIES_KEPT = 500;
const SOLE_LEASE: Lease = { lease: "", holds: () => true, isCurrent: () => true };

/** The only writer of ledgers. It takes one request at a time, and never waits for a person. */
export class Referee {
  readonly #writer: StepWriter;
  #queue: Promise<unknown> = Promise.resolve();
  /** Kept so that a late copy of a refused request is refused too, whatever has changed since. */
  readonly #replies = new Map<string, Promise<Reply | undefined>>();

  constructor(private readonly ports: RefereePorts) {
    this.#writer = new StepWriter(ports);
  }

  /** Whether this tab's ledgers can be believed, or it has a write whose fate it does not know. */
  get writeStatus(): StepWriter["writeStatus"] {
    return this.#writer.writeStatus;
  }

  /** Repeats a write that got no answer. A tab that is asked nothing more would otherwise never learn its fate. */
  catchUp(): void {
    if (this.writeStatus !== "pending") return;
    this.#queue = this.#queue.then(() => this.#writer.catchUp());
  }

  /** For a step that has just been read. An earlier referee's write can land after this one has taken over. */
  adopt({ home, id }: Ledger, { key, step }: Entry): void {
    if (step.snapshot || this.#writer.isWriting(key)) return;
    const { ledgers, afterCommit } = this.ports;
    this.#queue = this.#queue.then(async () => {
      const ledger = (await this.#writer.catchUp()) ? ledgers.at(home, id) : undefined;
      const entry = ledger?.entry(step.id);
      if (ledger && entry) await this.#runSideEffect(afterCommit(ledger, entry));
    });
  }

  /** Undefined when a write got no answer, or the lease has ended: the sender should ask again. */
  judge(id: string, data: unknown, sender: Sender, held = SOLE_LEASE): Promise<Reply | undefined> {
    const key = `${held.lease} ${sender.id} ${id}`;
    const known = this.#replies.get(key);
    if (known) return known;
    const reply = this.#queue.then(async () => {
      const answer = await this.#answer(data, sender, held);
      if (!answer) this.#replies.delete(key);
      return answer;
    });
    this.#queue = reply;
    this.#replies.set(key, reply);
    for (const old of this.#replies.keys()) {
      if (this.#replies.size <= REPLIES_KEPT) break;
      this.#replies.delete(old);
    }
    return reply;
  }

  async #answer(data: unknown, sender: Sender, held: Lease): Promise<Reply | undefined> {
    try {
      const { ledgers, world, followUp, onError } = this.ports;
      const request = parseOrRefuse(RequestSchema, data);
      // An undone opening, or an archived ruse, has left its home by the time that the step is settled.
      const known = ledgerFor(request, ledgers);
      const reply = await this.#settle(request, sender, held);
      const ledger = ledgerFor(request, ledgers) ?? known;
      const send: Send = async (order) => {
        const answer = await this.#settle({ ...order, id: world.newId() }, REFEREE, held);
        return answer !== undefined && "stepped" in answer && answer.stepped;
      };
      if (reply && ledger) await followUp?.(ledger, send)?.catch(onError);
      return reply;
    } catch (error) {
      if (error instanceof Refusal) return { refused: error.reason, details: error.details };
      this.ports.onError(error);
      return { refused: "fault", details: {} };
    }
  }

  /** A step that lost to another referee's is decided again, on top of the winner. */
  async #settle(request: Request, sender: Sender, held: Lease): Promise<Reply | undefined> {
    const { ledgers, world, roller } = this.ports;
    const ruse = request.ruse ?? request.id;
    for (let attempt = 0; attempt < ATTEMPTS && held.isCurrent(); attempt++) {
      if (!(await this.#writer.catchUp())) continue;
      const ledger = ledgerFor(request, ledgers);
      const entry = ledger?.entry(request.id);
      if (ledger && entry) {
        // A player who sends the id of a secret step must not set off its sound or its card.
        if (sender.gm || payloadFor(entry, sender))
          await this.#runSideEffect(this.ports.afterCommit(ledger, entry));
        if (entry.depth > 0 && ledger.entries[0]?.page !== entry.page) {
          await this.#runSideEffect(this.ports.storage.keepOnly(ledger, entry.page));
        }
        return { ruse, stepped: true };
      }

      if (wasGranted(request, ledgers)) return { ruse, stepped: true };

      const admitted = await admit(request, sender, ledgers);
      if (ledger?.movingTo && ledger.head) {
        await this.#runSideEffect(this.ports.afterCommit(ledger, ledger.head));
        if (ledger.movingTo === "archive") return { ruse, stepped: false };
        continue;
      }
      // Decide only while the lease holds, so that the next referee has seen every step that was built on.
      if (!held.holds()) return undefined;
      if (ledgerFor(request, ledgers) !== ledger || ledger?.entry(request.id) || ledger?.movingTo) continue;
      // Read before anything is awaited: the step's parent is the one that it was decided on.
      const parent = ledger?.head;
      const snapshot = admitted.parsed && this.#isFull(ledger) && draftSnapshot(ledger, admitted.rulebook);
      const dice = new DiceTray(roller, sender.gm ? request.dice : [], request.brought);
      const draft =
        snapshot || (await draftStep(admitted, { step: request.id, sender, world, ledgers }, dice));
      if (!draft) return { ruse, stepped: false };
      await this.#write(snapshot ? world.newId() : request.id, draft, admitted, parent);
    }
    return undefined;
  }

  async #write(
    id: string,
    { home: opened, ...draft }: Draft,
    { kind, ledger, ruse }: AdmittedRequest,
    parent: Entry | undefined,
  ): Promise<void> {
    const { ledgers, world } = this.ports;
    const ledgerId = kind.shared ? kind.name : ruse;
    const home = kind.shared ? SHARED_HOME : (ledger?.home ?? opened);
    if (home === undefined) throw new Error(`A new ${kind.name} names no home`);
    const trouble = ledgers.trouble(home, ledgerId);
    if (trouble) refuse(trouble.reason);

    const key = world.newId();
    const page = parent && !draft.snapshot ? parent.page : key;
    const stamp = { id, parent: parent?.key ?? null, at: this.ports.now(), time: world.time() };
    const open = { ...stamp, ...draft };
    const place = placeOf(ledgerId, key, stamp.parent);
    const binding = kind.shared ? undefined : bindingOf(open, ledger, parent);
    const sealed = this.ports.seal(JSON.stringify({ ...draft.secret, place, binding }));
    const step: Step = { ...open, secret: sealed ?? draft.secret };
    const pages = { [page]: { [key]: JSON.stringify(step) } };
    const part = { format: FORMAT, kind: kind.name, home, pages };
    await this.#writer.write({ ledger: ledgerId, part, key, parent: step.parent });
  }

  /** The step stands whether or not this succeeds. */
  async #runSideEffect(work: Promise<void>): Promise<void> {
    await within(this.ports.timer, SIDE_EFFECT_TIMEOUT_MS, work.catch(this.ports.onError));
  }

  #isFull(ledger: Ledger | undefined): ledger is Ledger {
    const { snapshotAt = SNAPSHOT_AT } = this.ports;
    return ledger?.kind.shared === true && !ledger.locked && (ledger.head?.depth ?? 0) >= snapshotAt;
  }
}
