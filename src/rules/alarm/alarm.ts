import { count, list, oneOf, record } from "../guards.ts";
import { CONTACTS, DEFAULT_CONTACT, checkChain, type Person } from "./chain.ts";
import { Group } from "./group.ts";
import { MESSAGE_HEAT, cooled, isAbove, levelOf, type Level } from "./levels.ts";
import { Post, append, type Letter } from "./post.ts";
import { STANCES, type Stance } from "./stance.ts";
import type {
  Cause,
  HeatPart,
  Judged,
  Message,
  News,
  AlarmState,
  SiteEvent,
  SiteHistory,
  Warning,
} from "./types.ts";

const EVENTS = [
  "judged",
  "dossier",
  "concern",
  "report",
  "silenced",
  "deliver",
  "hold",
  "release",
  "headOff",
  "noise",
  "setHeat",
  "cool",
] as const;

/** Derives a site's alarm from what has happened on it. To undo something, leave its event out. */
export function runSite({ people, events, beat }: SiteHistory): AlarmState {
  count("beat", beat);
  const run = new Alarm(people);
  const past = list("events", events).filter((event) => count("beat", record("events", event).beat) <= beat);
  for (const event of past.sort((a, b) => a.beat - b.beat)) {
    oneOf("does", event.does, EVENTS);
    run.apply(event);
  }
  run.advance(beat);
  return run.state();
}

function causeOf({ ruse = "", step, beat }: Cause & { beat: number }): Required<Cause> {
  return { ruse, step: step ?? String(beat) };
}

/** A level that someone took, and how many warnings there had been by then. */
interface Taken {
  readonly level: Level;
  readonly warnings: number;
}

/** No group's own name begins with this. */
const ROOM = "\n";

/** The name of a group, or "" for one that is only those who were met in one room. */
export const groupName = (group: string): string => (group.startsWith(ROOM) ? "" : group);

/** A site's alarm, played forward one event at a time. */
export class Alarm {
  /** All that it has done, oldest first. */
  readonly news: News[] = [];

  readonly #people: Map<string, Person>;
  readonly #post = new Post(this.news);
  /** By person: the group of the room in which he was first met. */
  readonly #rooms = new Map<string, string>();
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
  readonly #warnings: Warning[] = [];
  #heat = 0;
  #level: Level = "calm";
  #reached: Level = "calm";
  #beat = 0;

  constructor(people: readonly Person[] = []) {
    this.#people = checkChain(people);
  }

  get heat(): number {
    return this.#heat;
  }

  get level(): Level {
    return this.#level;
  }

  /** The highest level that it has had. */
  get reached(): Level {
    return this.#reached;
  }

  /** Lets the messages arrive that are due up to this beat. */
  advance(beat: number): void {
    for (let due = this.#post.nextDue(); due <= beat; due = this.#post.nextDue()) {
      this.#beat = due;
      this.#receive(this.#post.arrive(due));
    }
    this.#beat = beat;
  }

  /** Its beat comes first, and must not lie before an earlier event's. */
  apply(event: SiteEvent): void {
    const { beat } = event;
    this.advance(beat);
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
        this.#withdraw(event.who);
        break;
      case "deliver":
        this.#receive(this.#post.deliver(event.message, beat));
        break;
      case "hold":
      case "release":
        this.#post[event.does](event.message, beat);
        break;
      case "headOff":
        for (const message of event.messages) this.#post.headOff(message, event.reports, beat);
        break;
      case "noise":
        this.#addHeat({ id: event.does, value: count("amount", event.amount), beat });
        break;
      case "setHeat":
        this.#addHeat({ id: event.does, value: count("heat", event.heat) - this.#heat, beat });
        break;
      case "cool":
        this.#addHeat({ id: event.does, value: cooled(this.#heat) - this.#heat, beat });
    }
  }

  /** The messages that are under way or held. */
  underWay(): Message[] {
    return this.#post.messages(this.#beat, ({ beats }) => beats !== null);
  }

  /** The level that he acts on in this ruse. */
  levelOf(ruse: string, who: string): Level {
    const met = this.#met.get(ruse)?.get(who);
    const warned = this.#warned.get(this.groupOf(who));
    if (!met) return "calm";
    return warned && warned.warnings > met.warnings ? warned.level : met.level;
  }

  /** Whether he knows from a colleague, whatever the ruse says. */
  wasTold(ruse: string, who: string): boolean {
    return this.#group(ruse, this.groupOf(who)).wasTold(who);
  }

  groupOf(who: string): string {
    return this.#people.get(who)?.group || (this.#rooms.get(who) ?? "");
  }

  /** The heat that his group has added for this ruse so far. */
  heatFrom(ruse: string, who: string): number {
    return this.#added.get(`${ruse} ${this.groupOf(who)}`) ?? 0;
  }

  state(): AlarmState {
    return {
      heat: this.#heat,
      level: this.#level,
      parts: this.news.flatMap((news) => (news.type === "heat" ? news.part : [])),
      messages: this.#post.messages(this.#beat),
      warnings: [...this.#warnings],
      warned: [...new Set(this.#warnings.map(({ group }) => group))].sort(),
      silenced: [...this.#silenced],
      questions: this.news.flatMap((news) => (news.type === "asked" ? news.question : [])),
      stances: [...this.#groups].flatMap(([ruse, groups]) =>
        [...groups.values()].flatMap((group) => group.stances().map((stance) => ({ ruse, ...stance }))),
      ),
      levels: [...this.#met].flatMap(([ruse, met]) =>
        Array.from(met.keys(), (who) => ({ ruse, who, level: this.levelOf(ruse, who) })),
      ),
      retracted: [...this.#retracted],
    };
  }

  #isSilent(who: string): boolean {
    const { player = false, unaware = false } = this.#people.get(who) ?? {};
    return player || unaware || this.#silenced.has(who);
  }

  /** He neither asks nor answers any more. */
  #withdraw(who: string): void {
    for (const groups of this.#groups.values()) groups.get(this.groupOf(who))?.remove(who);
  }

  #group(ruse: string, name: string): Group {
    let groups = this.#groups.get(ruse);
    if (!groups) this.#groups.set(ruse, (groups = new Map<string, Group>()));
    let group = groups.get(name);
    if (!group) groups.set(name, (group = new Group((who) => this.#isSilent(who))));
    return group;
  }

  /** Without this check, the reports of a toppled room would keep up the alarm that toppled it. */
  #hasCause({ ruse = "", stances, alarmed, summoned = "calm" }: Judged): boolean {
    if (!alarmed) return !isAbove(summoned, this.reached);
    const levels = Object.entries(alarmed);
    if (levels.length === 0) return Object.keys(stances).some((who) => this.wasTold(ruse, who));
    return levels.every(([who, level]) => !isAbove(level, this.levelOf(ruse, who)));
  }

  #reassign(person: Person): void {
    oneOf("contact", person.contact ?? DEFAULT_CONTACT, CONTACTS);
    const from = this.groupOf(person.id);
    if (person.unaware) this.#withdraw(person.id);
    this.#people.set(person.id, person);
    const to = this.groupOf(person.id);
    if (from === to) return;
    for (const [ruse, groups] of this.#groups) groups.get(from)?.transfer(person.id, this.#group(ruse, to));
  }

  #judge(cause: Required<Cause>, { stances, met = [], room, keepsConcerns }: Judged): void {
    const taken = this.#met.get(cause.ruse) ?? new Map<string, Taken>();
    this.#met.set(cause.ruse, taken);
    for (const who of met) taken.set(who, { level: this.#level, warnings: this.#warnings.length });

    const byGroup = new Map<string, [string, Stance][]>();
    for (const [who, stance] of Object.entries(record("stances", stances))) {
      if (this.#people.get(who)?.player) continue;
      if (!this.#rooms.has(who)) this.#rooms.set(who, room === undefined ? "" : ROOM + room);
      append(byGroup, this.groupOf(who), [who, oneOf("stance", stance, STANCES)]);
    }
    for (const [name, judged] of byGroup) {
      const group = this.#group(cause.ruse, name);
      for (const who of !keepsConcerns && group.winsBack(judged) ? group.reassure() : []) {
        this.#post.lose(who, this.#beat, ({ kind, ruse }) => kind === "concern" && ruse === cause.ruse);
      }
      for (const { who, sends, asked } of group.judge(judged)) {
        if (asked)
          this.news.push({
            type: "asked",
            question: {
              beat: this.#beat,
              who,
              ruse: cause.ruse,
              step: cause.step,
              answer: asked.answer,
              colleague: asked.colleague,
            },
          });
        if (sends) this.#send(who, { ruse: cause.ruse, step: cause.step, kind: sends, relays: null });
      }
    }
  }

  #send(who: string, letter: Letter): void {
    if (!this.#isSilent(who)) this.#post.send(this.#people.get(who) ?? { id: who }, letter, this.#beat);
  }

  /** All of these add their heat first, so that every group that they warn takes the same level. */
  #receive(messages: readonly Message[]): void {
    const beat = this.#beat;
    for (const { id, ruse, kind, from, relays } of messages) {
      const group = this.groupOf(from);
      const value = MESSAGE_HEAT[kind] - this.heatFrom(ruse, from);
      if (relays !== null || value <= 0) continue;
      this.#added.set(`${ruse} ${group}`, MESSAGE_HEAT[kind]);
      this.#addHeat({ id: kind, value, beat, message: id, group });
    }
    const level = this.#level;
    for (const { id, ruse, step, kind, from, to, relays } of messages) {
      if (kind !== "report") continue;
      for (const group of new Set([this.groupOf(from), this.groupOf(to ?? from)])) {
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
    this.#level = levelOf(this.#heat);
    if (isAbove(this.#level, this.#reached)) this.#reached = this.#level;
    if (part.value !== 0) this.news.push({ type: "heat", part, heat: this.#heat });
  }
}
