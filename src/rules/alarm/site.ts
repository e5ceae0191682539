import { count, list, oneOf, record } from "../guards.ts";
import { CONTACTS, DEFAULT_CONTACT, checkChain, type Person } from "./chain.ts";
import { Group } from "./group.ts";
import { LEVELS, MESSAGE_HEAT, cooled, levelOf, type Level } from "./levels.ts";
import { Post, append, type Letter } from "./post.ts";
import { STANCES, type Stance } from "./stance.ts";
import type {
  Cause,
  HeatPart,
  Judged,
  Message,
  Question,
  AlarmState,
  SiteEvent,
  SiteHistory,
  Warning,
} from "./types.ts";

const DEEDS = [
  "judged",
  "dossier",
  "concern",
  "report",
  "silenced",
  "deliver",
  "hold",
  "release",
  "setHeat",
  "cool",
] as const;

/** Derives a site's alarm from what has happened on it. To undo something, leave its event out. */
export function runSite({ people, events, beat }: SiteHistory): AlarmState {
  count("beat", beat);
  const run = new SiteRun(checkChain(people));
  const past = list("events", events).filter((event) => count("beat", record("events", event).beat) <= beat);
  for (const event of past.sort((a, b) => a.beat - b.beat)) {
    oneOf("does", event.does, DEEDS);
    run.advance(event.beat);
    run.apply(event);
  }
  run.advance(beat);
  return run.result();
}

function causeOf({ ruse = "", step, beat }: Cause & { beat: number }): Required<Cause> {
  return { ruse, step: step ?? String(beat) };
}

/** A level that someone took, and how many warnings there had been by then. */
interface Taken {
  readonly level: Level;
  readonly warnings: number;
}

/** The working state of one call of `runSite`. */
class SiteRun {
  readonly #people: Map<string, Person>;
  readonly #post = new Post();
  /** By ruse, then by the group's name. */
  readonly #groups = new Map<string, Map<string, Group>>();
  /** The heat that a group has added for a ruse. */
  readonly #added = new Map<string, number>();
  /** The superiors who have had their first report. */
  readonly #informed = new Set<string>();
  readonly #silenced = new Set<string>();
  /** By ruse, then by person: the level when he was last met. */
  readonly #met = new Map<string, Map<string, Taken>>();
  /** By group: its last warning. */
  readonly #warned = new Map<string, Taken>();
  readonly #retracted: Required<Cause>[] = [];
  readonly #parts: HeatPart[] = [];
  readonly #warnings: Warning[] = [];
  readonly #questions: Question[] = [];
  #heat = 0;
  #beat = 0;

  constructor(people: Map<string, Person>) {
    this.#people = people;
  }

  /** Lets the messages arrive that are due up to this beat. */
  advance(beat: number): void {
    for (let due = this.#post.nextDue(); due <= beat; due = this.#post.nextDue()) {
      this.#beat = due;
      this.#receive(this.#post.arrive(due));
    }
    this.#beat = beat;
  }

  apply(event: SiteEvent): void {
    const { beat } = event;
    switch (event.does) {
      case "judged":
        if (this.#hasCause(event)) this.#judge(causeOf(event), event);
        else this.#retracted.push(causeOf(event));
        break;
      case "dossier":
        this.#reassign(record("person", event.person));
        break;
      case "concern":
      case "report":
        this.#send(event.who, { ...causeOf(event), kind: event.does, relays: null });
        break;
      case "silenced":
        this.#silenced.add(event.who);
        this.#post.lose(event.who, beat);
        for (const groups of this.#groups.values()) groups.get(this.#groupOf(event.who))?.remove(event.who);
        break;
      case "deliver":
        this.#receive(this.#post.deliver(event.message, beat));
        break;
      case "hold":
      case "release":
        this.#post[event.does](event.message, beat);
        break;
      case "setHeat":
        this.#addHeat({ id: event.does, value: count("heat", event.heat) - this.#heat, beat });
        break;
      case "cool":
        this.#addHeat({ id: event.does, value: cooled(this.#heat) - this.#heat, beat });
    }
  }

  result(): AlarmState {
    return {
      heat: this.#heat,
      level: levelOf(this.#heat),
      parts: this.#parts,
      messages: this.#post.messages(this.#beat),
      warnings: this.#warnings,
      warned: [...new Set(this.#warnings.map(({ group }) => group))].sort(),
      silenced: [...this.#silenced],
      questions: this.#questions,
      stances: [...this.#groups].flatMap(([ruse, groups]) =>
        [...groups.values()].flatMap((group) => group.stances().map((stance) => ({ ruse, ...stance }))),
      ),
      levels: [...this.#met].flatMap(([ruse, met]) =>
        Array.from(met.keys(), (who) => ({ ruse, who, level: this.#levelOf(ruse, who) })),
      ),
      retracted: this.#retracted,
    };
  }

  #groupOf(who: string): string {
    return this.#people.get(who)?.group ?? "";
  }

  #group(ruse: string, name: string): Group {
    const groups = this.#groups.get(ruse) ?? new Map<string, Group>();
    const group = groups.get(name) ?? new Group(this.#silenced);
    this.#groups.set(ruse, groups.set(name, group));
    return group;
  }

  #levelOf(ruse: string, who: string): Level {
    const met = this.#met.get(ruse)?.get(who);
    const warned = this.#warned.get(this.#groupOf(who));
    if (!met) return "calm";
    return warned && warned.warnings > met.warnings ? warned.level : met.level;
  }

  /** Without this check, the reports of a toppled room would keep up the alarm that toppled it. */
  #hasCause({ ruse = "", stances, alarmed }: Judged): boolean {
    if (!alarmed) return true;
    const levels = Object.entries(alarmed);
    if (levels.length === 0) {
      return Object.keys(stances).some((who) => this.#group(ruse, this.#groupOf(who)).wasTold(who));
    }
    return levels.every(([who, level]) => LEVELS.indexOf(level) <= LEVELS.indexOf(this.#levelOf(ruse, who)));
  }

  #reassign(person: Person): void {
    oneOf("contact", person.contact ?? DEFAULT_CONTACT, CONTACTS);
    const [from, to] = [this.#groupOf(person.id), person.group ?? ""];
    this.#people.set(person.id, person);
    if (from === to) return;
    for (const [ruse, groups] of this.#groups) groups.get(from)?.transfer(person.id, this.#group(ruse, to));
  }

  #judge(cause: Required<Cause>, { stances, met = [] }: Judged): void {
    const taken = this.#met.get(cause.ruse) ?? new Map<string, Taken>();
    this.#met.set(cause.ruse, taken);
    for (const who of met) taken.set(who, { level: levelOf(this.#heat), warnings: this.#warnings.length });

    const byGroup = new Map<string, [string, Stance][]>();
    for (const [who, stance] of Object.entries(record("stances", stances))) {
      if (this.#people.get(who)?.player) continue;
      append(byGroup, this.#groupOf(who), [who, oneOf("stance", stance, STANCES)]);
    }
    for (const [name, judged] of byGroup) {
      for (const { who, sends, asked } of this.#group(cause.ruse, name).judge(judged)) {
        if (asked) this.#questions.push({ ...cause, beat: this.#beat, who, ...asked });
        if (sends) this.#send(who, { ...cause, kind: sends, relays: null });
      }
    }
  }

  #send(who: string, letter: Letter): void {
    const sender = this.#people.get(who) ?? { id: who };
    if (!sender.player && !this.#silenced.has(who)) this.#post.send(sender, letter, this.#beat);
  }

  /** All of these add their heat first, so that every group that they warn takes the same level. */
  #receive(messages: readonly Message[]): void {
    const beat = this.#beat;
    for (const { id, ruse, kind, from, relays } of messages) {
      const group = this.#groupOf(from);
      const key = JSON.stringify([ruse, group]);
      const value = MESSAGE_HEAT[kind] - (this.#added.get(key) ?? 0);
      if (relays !== null || value <= 0) continue;
      this.#added.set(key, MESSAGE_HEAT[kind]);
      this.#addHeat({ id: kind, value, beat, message: id, group });
    }
    const level = levelOf(this.#heat);
    for (const { id, ruse, step, kind, from, to, relays } of messages) {
      if (kind !== "report") continue;
      for (const group of new Set([this.#groupOf(from), this.#groupOf(to ?? from)])) {
        this.#warnings.push({ group, level, beat, message: id });
        this.#warned.set(group, { level, warnings: this.#warnings.length });
      }
      if (to === null || this.#informed.has(to)) continue;
      this.#informed.add(to);
      if (this.#people.get(to)?.superior) this.#send(to, { ruse, step, kind, relays: relays ?? id });
    }
  }

  #addHeat(part: HeatPart): void {
    this.#heat += part.value;
    if (part.value !== 0) this.#parts.push(part);
  }
}
