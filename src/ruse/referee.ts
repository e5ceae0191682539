import { Refusal, refuse } from "../rules/refusal.ts";
import { admit, ledgerFor, type Case } from "./admit.ts";
import { DiceTray, type Roller } from "./dice.ts";
import { draftSnapshot, draftStep, type Draft } from "./draft.ts";
import { parseOrRefuse } from "./fields.ts";
import type { Entry, Ledger } from "./ledger.ts";
import type { Ledgers } from "./ledgers.ts";
import { RequestSchema, type Reply, type Request } from "./request.ts";
import { FORMAT, SHARED_HOME, type Step, type StoredLedger } from "./step.ts";
import { within, type Timer } from "./timer.ts";
import type { Sender, World } from "./world.ts";

export interface Storage {
  /** Merges this into `flags.brazen.ledgers.<id>`. Resolves once this client's `Ledgers` has read it. */
  append(id: string, part: StoredLedger): Promise<void>;
  /** Deletes every page of a ledger but one, the oldest last. */
  keepOnly(ledger: Ledger, page: string): Promise<void>;
}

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
  readonly follow: (ledger: Ledger, entry: Entry) => Promise<void>;
  readonly onError: (error: unknown) => void;
}

/** A shared ledger folds into a snapshot at this many steps. */
export const FOLD_AT = 1000;
const ATTEMPTS = 8;
const WRITE_PATIENCE = 10_000;
const REPLIES_KEPT = 500;

/** The only writer of ledgers. It takes one request at a time, and never waits for a person. */
export class Referee {
  #queue: Promise<unknown> = Promise.resolve();
  /** So that a late copy of a refused request is refused too, whatever has changed since. */
  readonly #replies = new Map<string, Promise<Reply | undefined>>();

  constructor(private readonly ports: RefereePorts) {}

  /** Undefined when a write got no answer: nobody knows yet, so the sender should ask again. */
  judge(id: string, data: unknown, sender: Sender): Promise<Reply | undefined> {
    const key = `${sender.id} ${id}`;
    const known = this.#replies.get(key);
    if (known) return known;
    const reply = this.#queue.then(async () => {
      const answer = await this.#answer(data, sender);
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

  async #answer(data: unknown, sender: Sender): Promise<Reply | undefined> {
    try {
      return await this.#settle(parseOrRefuse(RequestSchema, data), sender);
    } catch (error) {
      if (error instanceof Refusal) return { refused: error.reason, details: error.details };
      this.ports.onError(error);
      return { refused: "fault", details: {} };
    }
  }

  /** A step that lost to another referee's is decided again, on top of the winner. */
  async #settle(request: Request, sender: Sender): Promise<Reply | undefined> {
    const { ledgers, world, roller } = this.ports;
    const ruse = request.ruse ?? request.id;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const ledger = ledgerFor(request, ledgers);
      const entry = ledger?.entry(request.id);
      if (ledger && entry) {
        const followed = this.ports.follow(ledger, entry).catch(this.ports.onError);
        await within(this.ports.timer, WRITE_PATIENCE, followed);
        return { ruse, stepped: true };
      }

      const matter = await admit(request, sender, ledgers);
      if (matter.ledger?.entry(request.id)) continue;
      // Read before anything is awaited: the step's parent is the one that it was decided on.
      const parent = matter.ledger?.head;
      const snapshot =
        matter.motion && isFull(matter.ledger) && draftSnapshot(matter.ledger, matter.rulebook);
      const dice = new DiceTray(roller, sender.gm ? request.dice : []);
      const draft = snapshot || (await draftStep(matter, { step: request.id, sender, world }, dice));
      if (!draft) return { ruse, stepped: false };
      const id = snapshot ? world.newId() : request.id;
      const written = this.#write(id, draft, matter, parent).then(() => true);
      if (!(await within(this.ports.timer, WRITE_PATIENCE, written))) return undefined;
    }
    return undefined;
  }

  async #write(
    id: string,
    { home: opened, ...draft }: Draft,
    matter: Case,
    parent: Entry | undefined,
  ): Promise<void> {
    const { ledgers, storage, world } = this.ports;
    const { kind, ledger, ruse } = matter;
    const ledgerId = kind.shared ? kind.name : ruse;
    const home = kind.shared ? SHARED_HOME : (ledger?.home ?? opened);
    if (home === undefined) throw new Error(`A new ${kind.name} names no home`);
    const trouble = ledgers.trouble(home, ledgerId);
    if (trouble) refuse(trouble.reason);

    const key = world.newId();
    const page = parent && !draft.snapshot ? parent.page : key;
    const secret = this.ports.seal(JSON.stringify(draft.secret)) ?? draft.secret;
    const step: Step = { id, parent: parent?.key ?? null, at: this.ports.now(), ...draft, secret };
    try {
      const pages = { [page]: { [key]: JSON.stringify(step) } };
      await storage.append(ledgerId, { format: FORMAT, kind: kind.name, home, pages });
    } catch (error) {
      // A write can be stored and still be reported as failed.
      if (!ledgers.at(home, ledgerId)?.holds(key)) refuse("writeFailed", { error: String(error) });
    }
    const stored = ledgers.at(home, ledgerId);
    if (!stored?.holds(key)) refuse("writeFailed", { error: "" });
    if (draft.snapshot && stored.entry(id)) await storage.keepOnly(stored, page).catch(this.ports.onError);
  }
}

function isFull(ledger: Ledger | undefined): ledger is Ledger {
  return ledger?.kind.shared === true && !ledger.locked && (ledger.head?.depth ?? 0) >= FOLD_AT;
}
