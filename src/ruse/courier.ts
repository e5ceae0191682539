import * as v from "valibot";
import { refuse } from "../rules/refusal.ts";
import { admit, ledgerFor } from "./admit.ts";
import { DiceTray, type Roller } from "./dice.ts";
import { draftStep } from "./draft.ts";
import { parseOrRefuse } from "./fields.ts";
import { Referee, type RefereePorts } from "./referee.ts";
import { MessageSchema, RequestSchema, type Message, type Reply, type Request } from "./request.ts";
import { within } from "./timer.ts";
import type { Sender } from "./world.ts";

/** The referee's role, which one tab of one GM holds at a time. */
export interface Role {
  gmOnline(): boolean;
  /** This tab is a GM's, and can read every secret. */
  eligible(): boolean;
  /** By whom the role was last claimed, among the GMs who are online. That tab may have closed since. */
  holder(): "this" | "other" | "nobody";
  claim(): Promise<void>;
}

export interface CourierPorts extends RefereePorts {
  readonly me: Sender;
  readonly role: Role;
  /** To every other client. `forGMs`: it is between two GMs, and no player needs to read it. */
  readonly emit: (message: Message, forGMs: boolean) => void;
  /** Rolls for this user, and may wait for physical dice. */
  readonly hand: Roller;
}

/** Milliseconds to wait for each try. Together they outlast a GM's reload. */
const PATIENCE = [1500, 1500, 2000, 3000, 4000, 4000, 4000, 5000, 5000];

/** Carries this client's requests to the referee, and is the referee while this tab holds the role. */
export class Courier {
  readonly #referee: Referee;
  readonly #waiting = new Map<string, (reply: Reply) => void>();

  constructor(private readonly ports: CourierPorts) {
    this.#referee = new Referee(ports);
  }

  /**
   * Resolves to the ruse's id once this client's ledger shows the step, or throws a refusal.
   * `unattended` is for what the clock or the tracker sets off, where nobody is there to roll.
   */
  async ask(order: Omit<Request, "id" | "dice">, { unattended = false } = {}): Promise<string> {
    const { role, timer, world } = this.ports;
    const request = await this.#prepare(
      parseOrRefuse(RequestSchema, { ...order, id: world.newId() }),
      unattended,
    );
    if (!role.gmOnline()) refuse("noGM");

    const answered = new Promise<Reply>((resolve) => this.#waiting.set(request.id, resolve));
    let reply: Reply | undefined;
    for (const [tries, patience] of PATIENCE.entries()) {
      const message = { type: "request", id: request.id, again: tries > 0, request } as const;
      if (role.holder() !== "this" || !role.eligible()) this.ports.emit(message, this.ports.me.gm);
      this.#serve(message, this.ports.me, (mine) => this.#waiting.get(request.id)?.(mine));
      reply = await within(timer, patience, answered);
      if (reply) break;
    }
    this.#waiting.delete(request.id);

    if (this.#shows(request)) return request.ruse ?? request.id;
    if (!reply) refuse("noAnswer");
    if ("refused" in reply) refuse(reply.refused, reply.details);
    if (reply.stepped) await this.#arrival(request);
    return reply.ruse;
  }

  /** A socket message, with its sender as the server names them. */
  receive(data: unknown, sender: Sender): void {
    const parsed = v.safeParse(MessageSchema, data, { abortEarly: true });
    if (!parsed.success) return;
    const message = parsed.output;
    if (message.type === "request") {
      this.#serve(message, sender, (reply) =>
        this.ports.emit({ type: "reply", id: message.id, reply }, sender.gm),
      );
    } else if (sender.gm) {
      this.#waiting.get(message.id)?.(message.reply);
    }
  }

  /** Refuses here what the referee would refuse, and on a GM's client rolls the dice that it will need. */
  async #prepare(request: Request, unattended: boolean): Promise<Request> {
    const { me, ledgers, world, hand, role } = this.ports;
    if (me.gm && !role.eligible()) refuse("locked");
    const matter = await admit(request, me, ledgers);
    const command = matter.motion?.command ?? { type: "undo" };
    if (!me.gm || unattended || !matter.rulebook.rollsDice) return { ...request, command };
    const dice = new DiceTray(hand);
    await draftStep(matter, { step: request.id, sender: me, world }, dice);
    return { ...request, command, dice: dice.all };
  }

  #serve(message: Message & { type: "request" }, sender: Sender, answer: (reply: Reply) => void): void {
    const { role, onError } = this.ports;
    if (!role.eligible()) return;
    const serve = async (): Promise<void> => {
      const holder = role.holder();
      if (holder === "nobody" || (holder === "other" && message.again)) await role.claim();
      if (role.holder() !== "this") return;
      const reply = await this.#referee.judge(message.id, message.request, sender);
      if (reply) answer(reply);
    };
    serve().catch(onError);
  }

  #shows(request: Request): boolean {
    return ledgerFor(request, this.ports.ledgers)?.entry(request.id) !== undefined;
  }

  /** The reply and the document's update travel apart, and the reply may come first. */
  async #arrival(request: Request): Promise<void> {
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
