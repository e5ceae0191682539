import { NO_BRIEFING, type Briefing, type Memory } from "../../../engine/briefing.ts";
import { hasSeenThrough, type Outline } from "../../../engine/outline.ts";
import { runningOutlines } from "../../../engine/outlines.ts";
import type { Identity } from "../../../engine/people.ts";
import { checkText } from "../../../engine/schemas.ts";
import type { Person } from "../../../engine/world.ts";
import { briefingOf } from "../../../foundry/briefing.ts";
import { actorAt } from "../../../foundry/documents.ts";
import { signed, t } from "../../../foundry/i18n.ts";
import { ledgers } from "../../../foundry/store.ts";
import { personAt, remember } from "../../../foundry/world.ts";
import { refuse } from "../../../rules/refusal.ts";
import { parseRoll } from "../../../rules/typed/dice.ts";
import { parseHeadcount, parseWhole } from "../../../rules/typed/numbers.ts";
import type { Field, Fields } from "../../../ui/fields.ts";
import { candidatesOf } from "../../../ui/picking.ts";
import { briefedPicks, memoryOf } from "../model/briefings.ts";
import type { Newcomer } from "../model/commands.ts";
import { lacksWits, sensesOf, type Senses } from "../model/senses.ts";
import type { Game } from "../model/skill.ts";
import { thresholdParts } from "../model/sums.ts";
import { ownChoices, togglePick, withPick } from "./chips.ts";
import { explained } from "./sums.ts";
import { fieldLabel, pickLabel } from "./words.ts";

interface Row {
  readonly key: string;
  /** What the row opened with. It has no `uuid` for someone who is only a name and numbers. */
  readonly given: Newcomer;
  readonly person: Person | undefined;
  picks: string[];
  briefing: Briefing;
  /** The plan puts him in this room, so he cannot be left out alone. */
  readonly ofRoom: boolean;
}

/** The bluff that the observers are to hear. */
export interface Story {
  readonly game: Game;
  /** The speaker and the companions. */
  readonly deceivers: readonly Identity[];
  readonly identity: string;
  /** The picks that count for the whole audience. */
  readonly shared?: readonly string[];
  readonly threat: boolean;
}

/** One observer as the dialog reads them, with what the odds need. */
export interface ObserverEntry {
  readonly newcomer: Newcomer;
  readonly person: Person | undefined;
  readonly senses: Senses | undefined;
  /** Their own modifiers and their dossier's. */
  readonly picks: readonly string[];
  /** The dice that their memory is worth, if it is ticked. */
  readonly memory: number;
  readonly count: number;
  readonly hidden: boolean;
}

/** The list of observers in a dialog: targets with their numbers filled in, and people without a token. */
export class ObserverList {
  #rows: Row[] = [];
  #keys = 0;
  #running: readonly Outline[] = [];

  get people(): Person[] {
    return this.#rows.flatMap(({ person }) => person ?? []);
  }

  /** Returns the row's key. A token that is listed already, or is gone, adds no row. */
  add(given: Newcomer, ofRoom = false): string {
    const key = String(this.#keys++);
    const person = given.uuid === undefined ? undefined : personAt(given.uuid);
    const listed = this.#rows.some((row) => row.given.uuid === given.uuid);
    if (given.uuid === undefined || (person && !listed))
      this.#rows.push({ key, given, person, picks: given.picks ?? [], briefing: NO_BRIEFING, ofRoom });
    return key;
  }

  /** The people of a plan's room, in place of any that were listed before. */
  setRoom(people: readonly Newcomer[]): void {
    this.#rows = this.#rows.filter(({ ofRoom }) => !ofRoom);
    for (const person of people) this.add(person, true);
  }

  remove(uuid: string): void {
    this.#rows = this.#rows.filter(({ given, ofRoom }) => ofRoom || given.uuid !== uuid);
  }

  /** False for an action that is not its own. */
  act(action: string, id: string): boolean {
    const [key, pick = ""] = id.split(" ");
    const row = this.#rows.find((each) => each.key === key);
    if (!row) return false;
    if (action === "dropObserver") this.#rows = this.#rows.filter((each) => each !== row);
    else if (action === "addOwn") row.picks = withPick(row.picks, pick);
    else if (action === "dropOwn") row.picks = togglePick(row.picks, pick);
    else return false;
    return true;
  }

  /** Fetches what the site and the other running ruses know of these people. */
  async refresh(): Promise<void> {
    if (!game.user.isGM) return;
    this.#running = await runningOutlines(ledgers);
    for (const row of this.#rows) if (row.person) row.briefing = await briefingOf(row.person);
  }

  /** For `bluff/audience`. A row's numbers are folded behind its threshold, unless they have yet to be typed. */
  context(story: Story, fields: Fields | undefined): object[] {
    const candidates = candidatesOf(this.#rows.flatMap(({ given }) => given.uuid ?? []));
    const own = ownChoices(true, story.game);
    const entries = fields && this.read(fields, story);
    return this.#rows.map((row, index) => {
      const { key, given, person, picks, briefing, ofRoom } = row;
      const label = given.name ?? t("Stranger");
      const named = person !== undefined || ofRoom;
      const figure =
        named && (candidates.find(({ id }) => id === given.uuid) ?? { label, hidden: given.hidden });
      if (!game.user.isGM) return { key, figure };
      const chips = picks.map((pick) => ({ id: `${key} ${pick}`, label: pickLabel(pick, story.game) }));
      const [ticks, tags] = [this.#ticks(row, story), tagsOf(row, story)];
      const notes = chips.length + ticks.length + tags.length > 0 && { chips, ticks, tags };
      const opened = sensesOf(given, person, story.game, briefing.level);
      const senses = entries?.[index]?.senses ?? opened;
      const parts = senses && thresholdParts({ ...senses, level: briefing.level }, story.game);
      const threshold =
        parts && t("Bluff.Dialog.threshold", { sum: explained(parts, "Bluff.ThresholdPart") });
      const folded = named && opened !== undefined;
      return {
        key,
        figure,
        gm: true,
        own,
        fields: fieldsOf(row, story.game),
        notes,
        threshold,
        folded,
        ofRoom,
      };
    });
  }

  #ticks({ key, given, person, briefing }: Row, { deceivers, identity }: Story): object[] {
    const memory = memoryOf(
      briefing,
      deceivers.map(({ actor }) => actor),
      identity,
    );
    const knows = person && hasSeenThrough(person, deceivers, this.#running);
    return [
      ...(knows
        ? [{ name: `exposed-${key}`, label: t("Bluff.Dialog.unmasked"), checked: given.exposed !== false }]
        : []),
      ...(memory
        ? [{ name: `memory-${key}`, label: memoryText(memory), checked: given.memory !== false }]
        : []),
    ];
  }

  /** Whatever is wrong or missing is noted in `fields`. Only what was typed over is sent. */
  read(fields: Fields, story: Story): ObserverEntry[] {
    return this.#rows.map(({ key, given, person, picks, briefing }) => {
      const { uuid, planned, hidden, sharpness } = given;
      const name =
        fields.required(`name-${key}`, (text) => checkText(text) || refuse("noName")) ??
        (planned && given.name);
      const needed = (text: string): number =>
        text.trim()
          ? parseWhole(text)
          : refuse(lacksWits(story.game), { name: person?.name ?? name ?? t("Stranger") });
      const untyped = sensesOf({ sharpness }, person, story.game);
      const typedOver = (sense: Sense, value: number | undefined): number | undefined =>
        value === (person?.sheet[sense] ?? (sharpness && untyped?.[sense])) ? undefined : value;
      const typed = {
        int: typedOver("int", fields.required(`int-${key}`, needed)),
        score: typedOver("score", fields.required(`score-${key}`, needed)),
        perception: typedOver("perception", fields.optional(`perception-${key}`, parseRoll)),
      };
      const count = fields.optional(`count-${key}`, parseHeadcount);
      const tick = (name: string): boolean | undefined =>
        fields.control(`${name}-${key}`) && fields.checked(`${name}-${key}`);
      const own = {
        picks: picks.length > 0 ? picks : undefined,
        exposed: tick("exposed"),
        memory: tick("memory"),
      };
      const actors = story.deceivers.map(({ actor }) => actor);
      return {
        newcomer: { uuid, name, count, planned, hidden, sharpness, ...typed, ...own },
        person,
        count: count ?? 1,
        hidden: person?.hidden ?? hidden ?? false,
        senses: sensesOf({ ...typed, sharpness }, person, story.game, briefing.level),
        picks: briefedPicks(briefing, picks, story),
        memory: own.memory ? (memoryOf(briefing, actors, story.identity)?.dice ?? 0) : 0,
      };
    });
  }
}

const SENSES = ["int", "perception", "score"] as const;
type Sense = (typeof SENSES)[number];

function fieldsOf({ key, given, person, ofRoom }: Row, rules: Game): Field[] {
  const field = (name: string, rest: Partial<Field>): Field => ({
    name: `${name}-${key}`,
    label: fieldLabel(name),
    ...rest,
  });
  const senses = sensesOf(given, person, rules);
  const derived = senses?.sources.perception === "derived";
  const who =
    person || ofRoom
      ? []
      : [
          field("name", { wide: true, value: given.name }),
          field("count", { placeholder: 1, value: given.count }),
        ];
  if (rules.d20) return [...who, field("score", { value: senses?.score, source: senses?.sources.int })];
  return [
    ...who,
    field("int", { value: senses?.int, source: senses?.sources.int }),
    field("perception", {
      [derived ? "placeholder" : "value"]: senses?.perception,
      source: senses?.sources.perception ?? "derived",
    }),
  ];
}

/** The modifiers in a dossier, which apply by themselves. */
function tagsOf({ briefing, picks }: Row, story: Story): string[] {
  return briefedPicks(briefing, picks, story)
    .filter((pick) => !picks.includes(pick))
    .map((pick) => t("Bluff.Dialog.dossier", { pick: pickLabel(pick, story.game) }));
}

/** What was typed for want of a sheet is typed once. What was typed over a sheet's number counts this once. */
export async function rememberSenses(entries: readonly ObserverEntry[]): Promise<void> {
  for (const { person, newcomer } of entries) {
    const actor = actorAt(person?.actor);
    const values = SENSES.filter((key) => person?.sources[key] !== "sheet").flatMap((key) =>
      newcomer[key] === undefined ? [] : [[key, newcomer[key]] as const],
    );
    if (actor) await remember(actor, Object.fromEntries(values));
  }
}

const UNITS = [
  ["year", 365 * 86_400],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
] as const;

/** "12 days ago", in world time. */
function ago(time: number): string {
  const seconds = game.time.worldTime - time;
  const unit = UNITS.find(([, length]) => seconds >= length);
  if (!unit) return t("Bluff.Memory.justNow");
  return new Intl.RelativeTimeFormat(game.i18n.lang).format(-Math.floor(seconds / unit[1]), unit[0]);
}

/** "Caught Vesper as a fire inspector, 12 days ago: −3". */
function memoryText({ memory, dice }: { memory: Memory; dice: number }): string {
  const { name, identity, claim, time } = memory;
  const story = identity ? "identity" : claim ? "claim" : "plain";
  const key = `Bluff.Memory.${dice < 0 ? "Caught" : "Believed"}.${story}`;
  return t(key, { name, identity, claim, ago: ago(time), dice: signed(dice) });
}
