import { DEFAULT_CONTACT, DELAYS, type Person } from "./chain.ts";
import { HEAD_OFF_BEATS } from "./levels.ts";
import type { Cause, Message, News } from "./types.ts";

export type Letter = Pick<Message, "kind" | "relays"> & Required<Cause>;

type Tracked = { -readonly [Key in keyof Message]: Message[Key] } & { due: number | null };

const isOpen = ({ ended }: Message): boolean => ended === null;

/** The messages of a site, and when each is due. */
export class Post {
  readonly #byId = new Map<string, Tracked>();
  readonly #bySender = new Map<string, Tracked[]>();
  readonly #byDue = new Map<number, Tracked[]>();

  readonly #news: News[];

  constructor(news: News[]) {
    this.#news = news;
  }

  /** Sending the same message again changes nothing. */
  send(sender: Person, letter: Letter, beat: number): void {
    const { ruse, step, kind, relays } = letter;
    const id = (relays === null ? [ruse, step, sender.id, kind] : [relays, sender.id]).join(":");
    if (this.#byId.has(id)) return;
    const to = sender.superior ?? null;
    const { contact = DEFAULT_CONTACT } = sender;
    const message: Tracked = {
      ruse,
      step,
      kind,
      relays,
      id,
      from: sender.id,
      contact,
      to,
      sent: beat,
      status: "unsent",
      beats: DELAYS[contact],
      ended: null,
      tried: false,
      due: null,
    };
    this.#byId.set(id, message);
    append(this.#bySender, sender.id, message);
    this.#start(message, beat);
    this.#news.push({ type: "sent", message });
  }

  /** The earliest beat on which a message may be due. */
  nextDue(): number {
    let earliest = Infinity;
    for (const due of this.#byDue.keys()) earliest = Math.min(earliest, due);
    return earliest;
  }

  /** Marks the messages that are due on this beat as arrived, and returns them. */
  arrive(beat: number): Message[] {
    const due = this.#byDue.get(beat) ?? [];
    this.#byDue.delete(beat);
    return due.flatMap((message) => (message.due === beat ? this.deliver(message.id, beat) : []));
  }

  /** Marks a message as arrived and returns it, unless it has ended already. */
  deliver(id: string, beat: number): Message[] {
    const message = this.#byId.get(id);
    return message && isOpen(message) ? [this.#end(message, "arrived", beat)] : [];
  }

  hold(id: string, beat: number): void {
    const message = this.#byId.get(id);
    if (!message || message.due === null) return;
    message.status = "held";
    message.beats = message.due - beat;
    message.due = null;
  }

  release(id: string, beat: number): void {
    const message = this.#byId.get(id);
    if (message?.status === "held") this.#start(message, beat);
  }

  /** Stops what he has under way, or those of it that `wanted` picks. */
  lose(sender: string, beat: number, wanted: (message: Message) => boolean = () => true): void {
    for (const message of this.#bySender.get(sender) ?? []) {
      if (isOpen(message) && wanted(message)) this.#end(message, "lost", beat);
    }
  }

  headOff(id: string, reports: "delayed" | "dropped" | undefined, beat: number): void {
    const message = this.#byId.get(id);
    if (!message || message.beats === null || message.tried) return;
    message.tried = true;
    if (reports === undefined) return;
    if (message.kind === "concern" || reports === "dropped") this.#end(message, "lost", beat);
    else {
      message.beats = (message.due === null ? message.beats : message.due - beat) + HEAD_OFF_BEATS;
      if (message.status === "underWay") this.#start(message, beat);
    }
  }

  messages(beat: number, wanted: (message: Message) => boolean = () => true): Message[] {
    const messages: Message[] = [];
    for (const message of this.#byId.values()) {
      if (!wanted(message)) continue;
      // Field by field, since a rehearsal spent a tenth of its time on a spread here.
      const { ruse, step, kind, relays, id, from, contact, to, sent, status, ended, tried, due } = message;
      const beats = due === null ? message.beats : due - beat;
      messages.push({ ruse, step, kind, relays, id, from, contact, to, sent, status, beats, ended, tried });
    }
    return messages;
  }

  #start(message: Tracked, beat: number): void {
    if (message.beats === null) return;
    message.status = "underWay";
    message.due = beat + message.beats;
    append(this.#byDue, message.due, message);
  }

  #end(message: Tracked, status: "arrived" | "lost", beat: number): Message {
    this.#news.push({ type: status, message });
    return Object.assign(message, { status, ended: beat, beats: null, due: null });
  }
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = lists.get(key);
  if (values) values.push(value);
  else lists.set(key, [value]);
}
