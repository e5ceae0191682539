import { Alarm } from "../alarm/alarm.ts";
import { LEVELS, MESSAGE_HEAT, type Level } from "../alarm/levels.ts";
import { bluffStance, type Stance } from "../alarm/stance.ts";
import { split } from "../bluff/audience.ts";
import type { Bracket } from "../bluff/brackets.ts";
import { crewDice } from "../bluff/crew.ts";
import { MOVE_DICE, STAY_LOSS, judgeAgain } from "../bluff/moves.ts";
import { meetingCost } from "../bluff/pace.ts";
import { deplete, poolOf, reinforce, type Pool } from "../bluff/pool.ts";
import { sum } from "../dice/faces.ts";
import { LIMITS } from "../limits.ts";
import { degreeOf, succeeds, type Degree } from "./degree.ts";
import { ALARM_BONUS, BASE_DIFFICULTY, effectOf, heatOf } from "./moves.ts";
import { endingOf, type Ending } from "./plan.ts";
import { carefulMove, playsAlong, type Choice, type Round } from "./rehearsal-care.ts";
import type { Member, Roll } from "./rehearsal-crew.ts";
import type { Stage, StagedPerson, StagedRoom } from "./rehearsal-stage.ts";

/** A crew that cannot finish an obstacle, and is never heard, gives up after this many rounds. */
const MOST_ROUNDS = 30;

interface Observer {
  readonly id: string;
  readonly person: StagedPerson;
  threshold: number;
  own: number;
  margin: number;
  bracket: Bracket;
  /** As the alarm last heard it. */
  stance: Stance;
  present: boolean;
  workedOn: boolean;
  question: "unasked" | "open" | "answered";
}

/** One heist, played by a careful crew in the walk-in style. */
export class Run {
  /** The id of the room in which there was first heat, or someone who knew. */
  trouble: string | undefined;
  /** Who made each roll. */
  readonly rollers: Member[] = [];

  readonly #alarm: Alarm;
  readonly #observers: Observer[] = [];
  #inView: Observer[] = [];
  readonly #assets: Member[];
  readonly #steps = new Map<string, number>();
  #pool: Pool = poolOf([]);
  #room: StagedRoom | undefined;
  #acted: Level = "calm";
  #beat = 0;
  /** How much of the alarm's news has been acted on. */
  #heard = 0;
  #step = 0;
  #reinforced = 0;
  #answers = 0;
  #watched = false;
  #covered = false;
  #anyoneKnows = false;

  /** `random` gives a number from 0 up to 1. */
  constructor(
    private readonly stage: Stage,
    private readonly random: () => number,
  ) {
    this.#alarm = new Alarm(stage.people);
    this.#assets = stage.assets ? [...stage.crew] : [];
  }

  play(): Ending {
    const { rooms, escape } = this.stage;
    for (const room of rooms) {
      if (this.#cornered()) break;
      this.#leaveFor(room);
      this.#alarm.advance(++this.#beat);
      if (room === rooms[0]) this.#open(room.people);
      else this.#meet(room.people);
      this.#round();
      for (let round = 1; this.#obstacle && !this.#cornered() && round < MOST_ROUNDS; round++) {
        this.#pool = deplete(this.#pool, STAY_LOSS);
        this.#passBeat();
        this.#round();
      }
    }
    this.#leaveFor(undefined);
    for (let beat = 0; beat < escape && !this.#cornered(); beat++) {
      this.#round();
      this.#passBeat();
    }
    const prizes = rooms.flatMap(({ obstacles }) => obstacles.filter(({ prize }) => prize));
    return endingOf({
      heat: this.#alarm.heat,
      prizesLeft: prizes.filter(({ id, steps }) => (this.#steps.get(id) ?? 0) < steps).length,
      anyoneKnows: this.#anyoneKnows,
    });
  }

  #cornered(): boolean {
    return this.#alarm.level === "lockdown";
  }

  get #obstacle(): Round["obstacle"] {
    return this.#room?.obstacles.find(({ id, steps }) => (this.#steps.get(id) ?? 0) < steps);
  }

  #faces(count: number): number[] {
    const faces: number[] = [];
    while (faces.length < count) faces.push(1 + Math.floor(6 * this.random()));
    return faces;
  }

  #ownPoints(dice: number): number {
    return Math.sign(dice) * sum(this.#faces(Math.abs(dice)));
  }

  #lose(dice: number): void {
    if (dice > 0) this.#pool = deplete(this.#pool, { method: "lowest", dice });
  }

  #gain(dice: number): void {
    this.#pool = reinforce(this.#pool, this.#faces(Math.min(dice, LIMITS.dice - this.#pool.held)));
  }

  #fall(member: Member, roll: Roll): ReturnType<Roll["fall"]> {
    this.rollers.push(member);
    return roll.fall(this.random());
  }

  /** Spends an asset on a failure, if there is one, and says whether it held. */
  #saved(): boolean {
    const owner = this.#assets.pop();
    return owner !== undefined && succeeds(degreeOf(this.#fall(owner, owner.asset).attempt, BASE_DIFFICULTY));
  }

  #leaveFor(room: StagedRoom | undefined): void {
    this.#room = room;
    this.#watched = this.#covered = false;
    for (const observer of this.#observers) observer.present = false;
  }

  #passBeat(): void {
    this.#alarm.advance(++this.#beat);
    this.#settle();
  }

  #open(people: readonly StagedPerson[]): void {
    const { speaker, crew, dice } = this.stage;
    const { success, margin } = this.#fall(speaker, speaker.lie);
    const companions = crew
      .filter((member) => member !== speaker)
      .map((member) => (playsAlong(member) ? this.#fall(member, member.lie) : { quiet: true as const }));
    const headcount = Math.max(1, people.filter(({ hidden }) => !hidden).length);
    const earned = Math.max(0, margin) + dice + crewDice(companions).dice;
    this.#gain(
      success || this.#saved()
        ? split({ dice: earned, headcount, opening: "whole" }).shared
        : MOVE_DICE.limpOn,
    );
    this.#enrol(people);
  }

  #meet(people: readonly StagedPerson[]): void {
    const before = this.#inView.length;
    this.#lose(
      meetingCost({
        pace: "doubling",
        before,
        thresholds: people.filter(({ hidden }) => !hidden).map(({ threshold }) => threshold),
      }),
    );
    this.#enrol(people);
  }

  #enrol(people: readonly StagedPerson[]): void {
    for (const person of people) {
      this.#observers.push({
        id: person.id,
        person,
        threshold: person.threshold + ALARM_BONUS[this.#alarm.level],
        own: this.#ownPoints(person.ownDice),
        margin: 0,
        bracket: "accepting",
        stance: "fooled",
        present: true,
        workedOn: false,
        question: "unasked",
      });
    }
    this.#inView = this.#observers.filter(({ person }) => !person.hidden);
    this.#settle(people.map(({ id }) => id));
  }

  /** Lets the pool and the alarm act on each other, as the referee and the site do after a step. */
  #settle(met: readonly string[] = []): void {
    this.#judge(met);
    this.#follow();
  }

  /** What comes of the alarm as it stands: warnings, arrivals, and the questions that those bring. */
  #follow(): void {
    while (this.#takeWarnings()) this.#judge([]);
    if (this.#alarm.heat > 0 || this.#anyoneKnows) {
      this.trouble ??= (this.#room ?? this.stage.rooms.at(-1))?.id;
    }
    const next = LEVELS[LEVELS.indexOf(this.#acted) + 1];
    if (next && this.#acted !== this.#alarm.reached) {
      this.#acted = next;
      const isNew = ({ id }: StagedPerson): boolean => !this.#observers.some((each) => each.id === id);
      this.#meet(this.#room ? (this.stage.arrivals[next] ?? []).filter(isNew) : []);
    }
    const askers = this.#observers.filter(({ question }) => question === "open");
    if (askers.length > 0) this.#answer(askers);
  }

  #judge(met: readonly string[]): void {
    const stances: Record<string, Stance> = {};
    let changed = false;
    for (const observer of this.#observers) {
      if (observer.stance === "knows") continue;
      const { id, person, own, threshold, present, question } = observer;
      const poolTotal = this.#pool.total;
      const mayAsk = question !== "answered" && !person.hidden;
      const { bracket, asks } = judgeAgain({
        bracket: observer.bracket,
        poolTotal,
        own,
        threshold,
        behind: !present,
        mayAsk,
      });
      if (asks) observer.question = "open";
      observer.bracket = bracket;
      observer.margin = poolTotal + own - threshold;
      const stance = bluffStance(bracket);
      if (stance === observer.stance && !met.includes(id)) continue;
      stances[id] = observer.stance = stance;
      this.#anyoneKnows ||= stance === "knows";
      changed = true;
    }
    if (changed) {
      this.#alarm.apply({
        does: "judged",
        beat: this.#beat,
        step: String(++this.#step),
        stances,
        met,
        room: this.#room?.id,
      });
    }
  }

  /** Says whether anyone took a new level, or was told. */
  #takeWarnings(): boolean {
    if (this.#heard === this.#alarm.news.length) return false;
    this.#heard = this.#alarm.news.length;
    let changed = false;
    for (const observer of this.#observers) {
      const threshold = observer.person.threshold + ALARM_BONUS[this.#alarm.levelOf("", observer.id)];
      const told = observer.bracket !== "exposed" && this.#alarm.wasTold("", observer.id);
      changed ||= told || threshold !== observer.threshold;
      observer.threshold = threshold;
      if (told) Object.assign(observer, { bracket: "exposed", question: "answered" });
    }
    return changed;
  }

  #answer(askers: readonly Observer[]): void {
    const { answerers, speaker } = this.stage;
    const member = answerers[this.#answers++ % answerers.length] ?? speaker;
    const difficulty = Math.max(...askers.map(({ threshold }) => threshold));
    const good = succeeds(degreeOf(this.#fall(member, member.lie).attempt, difficulty)) || this.#saved();
    for (const asker of askers) {
      asker.question = "answered";
      if (good) asker.own += this.#ownPoints(MOVE_DICE.goodAnswer);
      else asker.bracket = "exposed";
    }
    this.#settle();
  }

  #round(): void {
    const { crew } = this.stage;
    let free = crew;
    while (free.length > 0 && !this.#cornered()) {
      const choice = carefulMove(this.#situation(), free, crew);
      if (!choice) return;
      free = free.filter((member) => member !== choice.member);
      const degree = degreeOf(this.#fall(choice.member, choice.roll).attempt, choice.difficulty);
      this.#take(choice, !succeeds(degree) && choice.worthAsset && this.#saved() ? "success" : degree);
    }
  }

  #situation(): Round {
    return {
      alarm: this.#alarm.level,
      heat: this.#alarm.heat,
      reinforced: this.#reinforced,
      observers: this.#inView,
      obstacle: this.#obstacle,
      senders: this.#senders(),
      watched: this.#watched,
      covered: this.#covered,
    };
  }

  #senders(): Round["senders"] {
    if (!this.#watched && !this.#anyoneKnows) return [];
    const alarm = this.#alarm;
    const groups = new Map<string, Round["senders"][number] & { worthwhile: boolean }>();
    for (const { from, kind, tried, relays } of alarm.underWay()) {
      if (tried) continue;
      const id = alarm.groupOf(from);
      const sender = this.#observers.find((each) => each.id === from);
      const known =
        this.#watched || (kind === "report" && sender?.stance === "knows" && !sender.person.hidden);
      const worthwhile = known && relays === null && alarm.heatFrom("", from) < MESSAGE_HEAT[kind];
      const threshold =
        sender?.threshold ?? this.stage.people.find((each) => each.id === from)?.threshold ?? 0;
      const old = groups.get(id);
      groups.set(id, {
        id,
        threshold: Math.max(threshold, old?.threshold ?? 0),
        report: old?.report === true || (worthwhile && kind === "report"),
        worthwhile: old?.worthwhile === true || worthwhile,
      });
    }
    return [...groups.values()].filter(({ worthwhile }) => worthwhile);
  }

  #take({ move, target = "" }: Choice, degree: Degree): void {
    const { poolDice = 0, ownDice, steps, noise = 0, watch, reports } = effectOf(move, degree);
    const beat = this.#beat;
    if (poolDice > 0) {
      this.#reinforced++;
      this.#gain(poolDice);
    } else this.#lose(-poolDice);
    const observer = ownDice && this.#observers.find(({ id }) => id === target);
    if (observer) Object.assign(observer, { own: observer.own + this.#ownPoints(ownDice), workedOn: true });
    if (steps) this.#steps.set(target, (this.#steps.get(target) ?? 0) + steps);
    if (watch) this.#watched = this.#covered = true;
    if (move === "headOff") {
      const theirs = this.#alarm
        .underWay()
        .filter(({ from, tried }) => !tried && this.#alarm.groupOf(from) === target);
      this.#alarm.apply({ does: "headOff", beat, messages: theirs.map(({ id }) => id), reports });
    }
    if (noise > 0) {
      this.#alarm.apply({ does: "noise", beat, amount: heatOf(noise, this.#covered) });
      this.#covered = false;
    }
    if (poolDice !== 0 || observer) this.#settle();
    else if (noise > 0) this.#follow();
  }
}
