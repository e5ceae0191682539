import type { Deed } from "../../engine/deeds.ts";
import type { HeistObstacle } from "../../engine/heist.ts";
import { Alarm } from "../../rules/alarm/alarm.ts";
import { LEVELS, isAbove, type Level } from "../../rules/alarm/levels.ts";
import type { AlarmState, Message, News, SiteEvent as AlarmEvent } from "../../rules/alarm/types.ts";
import { heatOf } from "../../rules/heist/moves.ts";
import { PLAN_DEFAULTS, type Obstacle, type Plan } from "../../rules/heist/plan.ts";
import type { LogEntry, Logged, Site } from "./state.ts";

/** The entries of one type that still stand. */
export function standing<Does extends LogEntry["does"]>(
  log: readonly LogEntry[],
  does: Does,
): Logged<Does>[] {
  return log.filter((entry): entry is Logged<Does> => entry.does === does && !entry.undone);
}

export interface PlacedObstacle extends HeistObstacle {
  /** One that is added outside a plan's rooms has none, and stays with the crew until it is finished. */
  readonly room: string | undefined;
  /** The crew has been where it is. */
  readonly reached: boolean;
}

/** Something that an entry of the log brought about, and the heat after it. */
export type Moment = { readonly entry: LogEntry; readonly heat: number } & (
  | News
  | { readonly type: "noise"; readonly amount: number; readonly covered: boolean }
  | { readonly type: "room"; readonly room: string }
  | { readonly type: "obstacle"; readonly obstacle: PlacedObstacle }
);

/** All that follows from a site's log and its plan. */
export interface Progress {
  readonly alarm: AlarmState;
  /** The level after one more beat, and the highest so far. */
  readonly nextLevel: Level;
  readonly reached: Level;
  /** The highest level whose arrivals have joined a ruse. */
  readonly summoned: Level;
  /** The level as it was last announced, or seen by someone on watch. */
  readonly known: Level | undefined;
  /** `id` is that of the entry which brought it about. */
  readonly announcements: readonly { readonly id: string; readonly level: Level; readonly text: string }[];
  /** The ids of the plan's room that the crew is in, and of all that it has been in. */
  readonly room: string | undefined;
  readonly entered: ReadonlySet<string>;
  readonly obstacles: readonly PlacedObstacle[];
  /** Those of the crew's room. */
  readonly here: readonly PlacedObstacle[];
  /** The ruse whose crew keeps watch. */
  readonly watcher: string | undefined;
  readonly covered: boolean;
  /** The heat that noise has added. */
  readonly noise: number;
  /** The beats left, while the crew is getting out. */
  readonly escape: number | undefined;
  /** A beat of the site's own has passed on the way out, and the crew has had no move for it. */
  readonly owesMove: boolean;
  readonly over: boolean;
  readonly moments: readonly Moment[];
  /** The steps that the site has asked of ruses for a cause that is gone. They count for nothing. */
  readonly retracted: readonly string[];
  groupOf(who: string): string;
}

function placed(obstacle: Obstacle, room: string | undefined): PlacedObstacle {
  const { id, name, text, skills = [], prize = false, secret = false } = obstacle;
  const { steps = PLAN_DEFAULTS.steps, difficulty = PLAN_DEFAULTS.difficulty } = obstacle;
  return { id, name, text, skills, prize, secret, steps, difficulty, room, done: 0, reached: false };
}

/** Plays a log from its start. Beats are counted and not stored, so an undone meeting takes its beat along. */
class Replay {
  readonly #alarm = new Alarm();
  readonly #plan: Plan | undefined;
  readonly #obstacles = new Map<string, PlacedObstacle>();
  /** The obstacles with no room that were finished before this room began. */
  readonly #behind = new Set<string>();
  readonly #entered = new Set<string>();
  readonly #announcements: Progress["announcements"][number][] = [];
  readonly #moments: Moment[] = [];
  readonly #unowed: string[] = [];
  #newsTaken = 0;
  #beat = 0;
  #room: string | undefined;
  /** What the room is known by, also where it is none of the plan's. */
  #place = "";
  /** The ruses that have come into the room on this beat. */
  #entering = new Set<string>();
  #watch: { readonly ruse: string; covers: boolean } | undefined;
  #known: Level | undefined;
  #acted: Level = "calm";
  #summoned: Level = "calm";
  #noise = 0;
  #escape: number | undefined;
  #owesMove = false;
  #over = false;

  constructor(plan: Plan | undefined) {
    this.#plan = plan;
    for (const { id, obstacles = [] } of plan?.rooms ?? []) {
      for (const obstacle of obstacles) this.#obstacles.set(obstacle.id, placed(obstacle, id));
    }
  }

  play(entry: LogEntry): void {
    this.#apply(entry);
    this.#takeNews(entry);
    const { level, reached } = this.#alarm;
    for (const each of LEVELS) {
      const text = each !== "calm" && isAbove(each, this.#acted) && this.#plan?.alarm?.[each]?.announce;
      if (text && !isAbove(each, reached)) this.#announce(entry.id, each, text);
    }
    this.#acted = reached;
    if (this.#watch) this.#known = level;
  }

  /** It looks a beat ahead, so nothing can be played after it. */
  finish(): Progress {
    const [alarm, reached] = [this.#alarm.state(), this.#alarm.reached];
    this.#alarm.advance(this.#beat + 1);
    const obstacles = Array.from(this.#obstacles.values(), (obstacle) => ({
      ...obstacle,
      reached: obstacle.room === undefined || this.#entered.has(obstacle.room),
    }));
    const inside = this.#escape === undefined && !this.#over;
    return {
      alarm,
      nextLevel: this.#alarm.level,
      reached,
      summoned: this.#summoned,
      known: this.#known,
      announcements: this.#announcements,
      room: inside ? this.#room : undefined,
      entered: this.#entered,
      obstacles,
      here: obstacles.filter(
        ({ id, room }) => inside && (room === undefined ? !this.#behind.has(id) : room === this.#room),
      ),
      watcher: this.#over ? undefined : this.#watch?.ruse,
      covered: this.#watch?.covers ?? false,
      noise: this.#noise,
      escape: this.#over ? undefined : this.#escape,
      owesMove: this.#owesMove && !this.#over,
      over: this.#over,
      moments: this.#moments,
      retracted: [...alarm.retracted.map(({ step }) => step), ...this.#unowed],
      groupOf: (who) => this.#alarm.groupOf(who),
    };
  }

  #apply(entry: LogEntry): void {
    const happen = (event: DistributiveOmit<AlarmEvent, "beat">): void =>
      this.#alarm.apply({ ...event, beat: this.#beat });
    switch (entry.does) {
      case "judged": {
        const { does, ruse, step, stances, levels, alarmed, summoned, deeds } = entry;
        if (entry.owed && !this.#owesMove) {
          this.#unowed.push(step);
          break;
        }
        for (const deed of deeds ?? []) this.#do(deed, entry, ruse);
        if (entry.ended && this.#watch?.ruse === ruse) this.#watch = undefined;
        if (entry.beat) this.#pass();
        if (summoned && !isAbove(summoned, this.#alarm.reached)) this.#summoned = summoned;
        const change = alarmed ? { alarmed: levels } : { met: Object.keys(levels), summoned };
        // Format 2 noted no deeds, and what it stored is judged by its own rules.
        happen({
          does,
          ruse,
          step,
          stances,
          ...change,
          ...(deeds ? { room: this.#place } : { keepsConcerns: true }),
        });
        break;
      }
      case "dossiers":
        for (const [id, position] of Object.entries(entry.positions))
          happen({ does: "dossier", person: { id, ...position } });
        break;
      case "deed":
        this.#do(entry.deed, entry, "");
        break;
      case "beat":
        this.#pass();
        this.#owesMove = this.#escape !== undefined;
        break;
      case "deliver":
      case "hold":
      case "release":
        for (const message of entry.messages) happen({ does: entry.does, message });
        break;
      case "silence":
        for (const who of entry.who) happen({ does: "silenced", who });
        break;
      case "setHeat":
      case "cool":
        happen(entry);
        break;
      case "announce":
        this.#announce(entry.id, entry.level, entry.text);
        break;
      case "addObstacle":
        this.#obstacles.set(entry.id, placed({ ...entry.obstacle, id: entry.id }, this.#room));
        break;
      case "showObstacle":
        this.#change(entry.obstacle, () => ({ secret: false }));
        break;
      case "finish":
        this.#over = true;
        break;
      case "show":
    }
  }

  #do(deed: Deed, entry: LogEntry, ruse: string): void {
    switch (deed.does) {
      case "enter":
        this.#enter(deed.room, entry, ruse);
        break;
      case "stay":
        this.#pass();
        this.#owesMove = false;
        break;
      case "escape":
        if (this.#escape === undefined) this.#watch = undefined;
        this.#escape ??= this.#plan?.escape ?? PLAN_DEFAULTS.escape;
        this.#owesMove = false;
        break;
      case "watch":
        this.#watch = { ruse, covers: true };
        break;
      case "noise": {
        const watch = this.#watch?.covers && !deed.flashback && deed.amount > 0 ? this.#watch : undefined;
        const amount = heatOf(deed.amount, watch !== undefined);
        if (watch) watch.covers = false;
        this.#noise += amount;
        this.#alarm.apply({ does: "noise", beat: this.#beat, amount });
        this.#note(entry, { type: "noise", amount, covered: watch !== undefined });
        break;
      }
      case "tackle": {
        const was = this.#obstacles.get(deed.obstacle);
        const now = this.#change(deed.obstacle, ({ done, steps }) => ({
          done: Math.min(steps, Math.max(0, done + deed.steps)),
        }));
        if (now && now.done === now.steps && was?.done !== now.done)
          this.#note(entry, { type: "obstacle", obstacle: now });
        break;
      }
      case "headOff":
        this.#alarm.apply({ ...deed, beat: this.#beat });
        break;
      case "join":
    }
  }

  #enter(room: string | undefined, entry: LogEntry, ruse: string): void {
    // Several ruses that come into one room together pass one beat.
    const follows = room === this.#room && this.#entering.size > 0 && !this.#entering.has(ruse);
    if (room !== undefined && follows) {
      this.#entering.add(ruse);
      return;
    }
    this.#watch = undefined;
    for (const { id, done, steps } of this.#obstacles.values()) if (done === steps) this.#behind.add(id);
    this.#place = room ?? `${entry.id} ${this.#beat}`;
    if (room !== undefined) {
      [this.#room, this.#escape] = [room, undefined];
      this.#entered.add(room);
      this.#note(entry, { type: "room", room });
    }
    this.#pass();
    this.#owesMove = false;
    if (room !== undefined) this.#entering.add(ruse);
  }

  #pass(): void {
    if (this.#over) return;
    this.#entering = new Set();
    this.#alarm.advance(++this.#beat);
    if (this.#escape !== undefined) this.#over = --this.#escape === 0;
  }

  #change(id: string, changes: (old: PlacedObstacle) => Partial<PlacedObstacle>): PlacedObstacle | undefined {
    const old = this.#obstacles.get(id);
    if (old) this.#obstacles.set(id, { ...old, ...changes(old) });
    return this.#obstacles.get(id);
  }

  #announce(id: string, level: Level, text: string): void {
    this.#announcements.push({ id, level, text });
    this.#known = level;
  }

  #takeNews(entry: LogEntry): void {
    for (const news of this.#alarm.news.slice(this.#newsTaken))
      this.#moments.push({ entry, heat: this.#alarm.heat, ...news });
    this.#newsTaken = this.#alarm.news.length;
  }

  #note(entry: LogEntry, what: DistributiveOmit<Moment, "entry" | "heat">): void {
    this.#takeNews(entry);
    this.#moments.push({ ...what, entry, heat: this.#alarm.heat });
  }
}

type DistributiveOmit<T, Key extends PropertyKey> = T extends unknown ? Omit<T, Key> : never;

const replayed = new WeakMap<readonly LogEntry[], { plan: Plan | undefined; progress: Progress }>();

/** A log never changes, so it is played once. */
export function progressOf({ log, plan: bound }: Pick<Site, "log" | "plan">): Progress {
  const [known, plan] = [replayed.get(log), bound?.plan];
  if (known && known.plan === plan) return known.progress;
  const replay = new Replay(plan);
  for (const entry of log) if (!entry.undone) replay.play(entry);
  const progress = replay.finish();
  replayed.set(log, { plan, progress });
  return progress;
}

export const alarmOf = (site: Pick<Site, "log" | "plan">): AlarmState => progressOf(site).alarm;

/** It has neither arrived nor been lost. */
export const isOpen = ({ ended }: Message): boolean => ended === null;
