import * as v from "valibot";
import { Refusal, refuse } from "../rules/refusal.ts";
import { admit, ledgerFor, wasGranted } from "./admit.ts";
import { DiceTray, type Roller } from "./dice.ts";
import { draftStep } from "./draft.ts";
import { Referee, type RefereePorts } from "./referee.ts";
import {
  MessageSchema,
  RequestSchema,
  type Message,
  type Order,
  type Reply,
  type Request,
} from "./request.ts";
import type { LeaseId, Role } from "./role.ts";
import { parseOrRefuse } from "./schemas.ts";
import { within } from "./timer.ts";
import type { Sender } from "./world.ts";

export interface RequestClientPorts extends RefereePorts {
  readonly me: Sender;
  readonly role: Role;
  /** To every other client. `forGMs`: it is between two GMs, and no player needs to read it. */
  readonly emit: (message: Message, forGMs: boolean) => void;
  /** Rolls for this user, and may wait for physical dice. */
  readonly hand: Roller;
}

type RequestMessage = Extract<Message, { type: "request" }>;
type Answer = Exclude<Message, RequestMessage>;

/** Milliseconds to wait for each try. Together they outlast a GM's reload. */
const RETRY_DELAYS_MS = [1500, 1500, 2000, 3000, 4000, 4000, 4000, 5000, 5000];
/** After this many tries, another tab that can referee has had time to take the role. */
const TAKEOVER_TRIES = 3;
const CLAIM_TIMEOUT_MS = 1000;
/** Refusals that depend on which tab referees, or on a ledger that is gone. */
const LOCAL_FAILURES = ["writeFailed", "fault", "unknownRuse"];

/**
 * Whether an earlier referee's step could count in spite of this refusal. Most refusals follow from a newer step
 * of the same ledger, to which that one would lose. An opening can lose to none.
 */
function mayStillLand({ ruse }: Request, reply: Reply): boolean {
  return "refused" in reply && (ruse === undefined || LOCAL_FAILURES.includes(reply.refused));
}

/** Carries this client's requests to the referee, and is the referee while this tab holds the role. */
export class RequestClient {
  readonly #referee: Referee;
  readonly #waiting = new Map<string, (answer: Answer) => void>();
  readonly #underWay = new Map<string, Promise<string>>();
  #claiming = false;

  constructor(private readonly ports: RequestClientPorts) {
    this.#referee = new Referee(ports);
    ports.role.listen(() => {
      if (ports.role.standing() === "current") this.#referee.catchUp();
    });
    ports.ledgers.listen((ledger, fresh) => {
      for (const entry of ports.role.holder() === "this" ? fresh : []) this.#referee.adopt(ledger, entry);
    });
  }

  /**
   * Resolves to the ruse's id once this client's ledger shows the step, or throws a refusal. Only after
   * `noAnswer` can the step still land. `unattended` is for what the clock or the tracker sets off, where
   * nobody is there to roll.
   */
  ask(order: Order, { unattended = false } = {}): Promise<string> {
    const { id = this.ports.world.newId() } = order;
    const asked =
      this.#underWay.get(id) ??
      this.#ask({ ...order, id }, unattended).finally(() => this.#underWay.delete(id));
    this.#underWay.set(id, asked);
    return asked;
  }

  async #ask(data: Request, unattended: boolean): Promise<string> {
    const { role } = this.ports;
    const parsed = parseOrRefuse(RequestSchema, data);
    if (this.#shows(parsed)) return parsed.ruse ?? parsed.id;
    const request = await this.#prepare(parsed, unattended);
    if (!role.gmOnline()) refuse("noGM");

    const reply = await this.#deliver(request);
    if (this.#shows(request)) return request.ruse ?? request.id;
    if (!reply) refuse("noAnswer");
    if ("refused" in reply) refuse(reply.refused, reply.details);
    if (reply.stepped) await this.#waitForStep(request);
    return reply.ruse;
  }

  /** A socket message, with its sender as the server names them. */
  receive(data: unknown, sender: Sender): void {
    const parsed = v.safeParse(MessageSchema, data, { abortEarly: true });
    if (!parsed.success) return;
    const message = parsed.output;
    if (message.type === "request") {
      this.#serve(message, sender, (answer) => this.ports.emit(answer, sender.gm));
    } else if (sender.gm) {
      this.#waiting.get(message.id)?.(message);
    }
  }

  /** Refuses here what the referee would refuse, and on a GM's client rolls the dice that it will need. */
  async #prepare(request: Request, unattended: boolean): Promise<Request> {
    const { me, role, ledgers, world, hand } = this.ports;
    if (role.standing() === "outdated") refuse("cutOff");
    if (me.gm && this.#lockedOut(request)) refuse("locked");
    if (this.#referee.writeStatus === "conflict") refuse("outOfStep");
    const admitted = await admit(request, me, ledgers);
    const command = admitted.parsed?.command ?? admitted.common;
    if (!me.gm || unattended || !admitted.parsed || !admitted.rulebook.rollsDice)
      return { ...request, command };
    const dice = new DiceTray(hand, [], request.brought);
    await draftStep(admitted, { step: request.id, sender: me, world, ledgers }, dice);
    return { ...request, command, dice: dice.all };
  }

  /**
   * Each copy of a request is for one lease, and only the last of them can refuse it. So a refusal is final:
   * no late copy finds a referee who has not heard of it, and no earlier referee's step can still win.
   */
  async #deliver(request: Request): Promise<Reply | undefined> {
    const { role, timer, me } = this.ports;
    const leases: LeaseId[] = [];
    const heard = { locked: false };
    const answered = new Promise<Reply | undefined>((resolve) => {
      this.#waiting.set(request.id, (answer) => {
        if (answer.type === "locked") return void (heard.locked = true);
        const { reply, from } = answer;
        if ("stepped" in reply && reply.stepped) resolve(reply);
        else if (from !== leases.at(-1)) return;
        else resolve(leases[1] && mayStillLand(request, reply) ? undefined : reply);
      });
    }).then((reply) => ({ reply }));

    const send = (again: boolean): void => {
      // Sealing was switched on meanwhile, and a copy in the clear would tell its dice.
      if (me.gm && !role.eligible()) return;
      if (role.standing() !== "current") return;
      const to = role.lease();
      const fresh = to !== undefined && to !== leases.at(-1);
      if (fresh) leases.push(to);
      const message = { type: "request", id: request.id, to, again: again && !fresh, request } as const;
      if (role.holder() !== "this" || !this.#canJudge(request)) this.ports.emit(message, me.gm);
      this.#serve(message, me, (answer) => this.#waiting.get(request.id)?.(answer));
    };
    const stop = role.listen(() => {
      if ((role.lease() ?? leases.at(-1)) !== leases.at(-1)) send(false);
    });
    try {
      for (const [tries, delay] of RETRY_DELAYS_MS.entries()) {
        send(tries > 0);
        const answer = await within(timer, delay, answered);
        if (answer) return answer.reply;
        if (role.standing() === "outdated" && leases.length === 0) refuse("cutOff");
        if (tries + 1 < TAKEOVER_TRIES) continue;
        if (this.#shows(request)) break;
        if (heard.locked && leases.length === 0) refuse("gmLocked");
      }
      return undefined;
    } finally {
      stop();
      this.#waiting.delete(request.id);
    }
  }

  #serve(
    { id, to, again, request }: RequestMessage,
    sender: Sender,
    answer: (message: Answer) => void,
  ): void {
    const { me, role, onError } = this.ports;
    if (!me.gm || role.standing() !== "current") return;
    const known = v.safeParse(RequestSchema, request, { abortEarly: true });
    const parsed = known.success ? known.output : undefined;
    const lease = role.lease();
    // Someone is waiting for this tab, and only a reload by its user can get it going again.
    if (this.#referee.writeStatus === "conflict" && role.holder() === "this")
      onError(new Refusal("outOfStep"));
    if (this.#lockedOut(parsed)) {
      answer({ type: "locked", id });
    } else if (lease !== undefined && lease === to && role.holder() === "this") {
      const isCurrent = (): boolean => role.standing() === "current";
      const held = { lease, holds: () => role.lease() === lease, isCurrent };
      this.#referee
        .judge(id, request, sender, held)
        .then((reply) => reply && isCurrent() && answer({ type: "reply", id, from: lease, reply }))
        .catch(onError);
    } else if (
      this.#canJudge(parsed) &&
      (lease === undefined || (again && to !== undefined && to >= lease))
    ) {
      // The sender sees the claim and asks again. A retry for an older lease says nothing about the present referee.
      this.#claim();
    }
  }

  /** One at a time: two tabs of one user write over each other's claims, and retried requests would keep that going. */
  #claim(): void {
    const { role, timer, onError } = this.ports;
    if (this.#claiming) return;
    this.#claiming = true;
    void within(timer, CLAIM_TIMEOUT_MS, role.claim().catch(onError)).then(() => (this.#claiming = false));
  }

  #lockedOut(request: Request | undefined): boolean {
    const { role, ledgers } = this.ports;
    return !role.eligible() || (request !== undefined && ledgerFor(request, ledgers)?.locked === true);
  }

  #canJudge(request: Request | undefined): boolean {
    return !this.#lockedOut(request) && this.#referee.writeStatus !== "conflict";
  }

  #shows(request: Request): boolean {
    const { ledgers, role } = this.ports;
    return (
      wasGranted(request, ledgers) && this.#referee.writeStatus === "settled" && role.standing() === "current"
    );
  }

  /** The reply and the document's update travel apart, and the reply may come first. */
  async #waitForStep(request: Request): Promise<void> {
    let stop = (): void => undefined;
    const shown = new Promise<void>((resolve) => {
      stop = this.ports.ledgers.listen(() => {
        if (this.#shows(request)) resolve();
      });
    });
    await within(this.ports.timer, 10_000, shown);
    stop();
  }
}
