import { diff } from "../../engine/patch.ts";
import type { Rolled } from "../../engine/step.ts";
import type { Frame, Replay, Watcher } from "./frames.ts";
import type { Rows } from "./rows.ts";
import type { Belief, Line, Roll, StoryStep, Translate } from "./story.ts";
import { wordingOf, type Labels } from "./wording.ts";

/** A ruse with only those who are shown. */
export interface ShownRuse {
  readonly replay: Replay;
  readonly labels: Labels;
  /** By the observers' ids. */
  readonly lines: ReadonlyMap<string, Line>;
}

/** A step of a ruse, before those of all ruses are put in order. */
export interface RuseEntry {
  readonly at: number;
  readonly frame: Frame;
  readonly step: StoryStep;
  /** The lines that it changes. Undefined begins a gap. */
  readonly beliefs: Map<Line, Belief | undefined>;
}

interface Telling {
  readonly t: Translate;
  readonly rows: Rows;
  /** Whether the secret dice are shown. */
  readonly dice: boolean;
  readonly retracted: readonly string[];
}

/** An observer's throws of one kind are shown together. */
function rollsOf({ rolls = [] }: Watcher, name: string, t: Translate): Roll[] {
  const shown: Roll[] = [];
  for (const { label: key, dice, total } of rolls) {
    const label = t("Debrief.roll", { name, roll: t(key) });
    const last = shown.at(-1);
    if (last?.label === label && total === undefined) last.dice.push(...dice);
    else shown.push({ label, dice: [...dice], total });
  }
  return shown;
}

/** The dice that are no observer's own. They cannot be shown if a withheld observer's may be among them. */
function commonDice({ dice, observers }: Frame, labels: Labels): Rolled[] {
  return observers.some(({ id, rolls }) => !rolls && labels.get(id) === undefined) ? [] : [...dice];
}

const differs = (a: Belief | undefined, b: Belief | undefined): boolean => diff(a, b).length > 0;

const isWorse = (now: Belief | undefined, before: Belief | undefined): boolean =>
  (now?.row ?? 0) < (before?.row ?? 0) || (now?.margin ?? 0) < (before?.margin ?? 0);

/**
 * The steps that stand, and that can be told without the withheld. What one of the others did to a line shows at
 * the next step that is told, and that line has no numbers from then on, so that the difference cannot be read off.
 */
export function ruseSteps(
  { replay, labels, lines }: ShownRuse,
  { t, rows, dice, retracted }: Telling,
): RuseEntry[] {
  const entries: RuseEntry[] = [];
  const drawn = new Map<Line, Belief | undefined>();
  const blurred = new Set<Line>();
  /** The lines that an alarm has moved whose cause was undone. They have a gap until it is set right. */
  const misled = new Set<Line>();
  let held = new Map<Line, Belief | undefined>();
  let numbers = true;

  function draw({ beliefs }: Pick<RuseEntry, "beliefs">): void {
    for (const [line, actual] of held) {
      const plain = actual && blurred.has(line) ? { ...actual, margin: undefined } : actual;
      const belief = misled.has(line) ? undefined : plain;
      if (differs(drawn.get(line), belief)) beliefs.set(line, belief);
      drawn.set(line, belief);
    }
  }

  for (const [index, frame] of replay.frames.entries()) {
    const [before, present] = [held, new Map(frame.observers.map((observer) => [observer.id, observer]))];
    held = new Map(
      [...lines].map(([id, line]) => {
        const observer = present.get(id);
        return [line, observer && rows.beliefOf(observer, replay)];
      }),
    );
    const moved = [...held.keys()].filter((line) => differs(before.get(line), held.get(line)));
    const last = entries.at(-1);
    if (retracted.includes(frame.id)) {
      for (const line of moved) {
        if (isWorse(held.get(line), before.get(line))) misled.add(line);
        else misled.delete(line);
      }
      if (last && moved.every((line) => !misled.has(line))) draw(last);
      continue;
    }
    const { words, withheld, trimmed } = wordingOf(replay, frame, replay.frames[index - 1], labels, numbers);
    if (withheld) {
      for (const line of moved) blurred.add(line);
      numbers &&= moved.length === 0 || moved.length < [...held.values()].filter(Boolean).length;
    }
    const own = frame.observers.flatMap((observer) => {
      const name = labels.get(observer.id);
      return name === undefined ? [] : rollsOf(observer, name, t);
    });
    // A step that players never heard of is told only for what it did to those who are shown.
    if (!words || (index > 0 && frame.told === undefined && moved.length === 0 && own.length === 0)) continue;

    const common = trimmed ? [] : commonDice(frame, labels);
    const rolls = dice
      ? [...(common.length > 0 ? [{ label: t("Debrief.secretDice"), dice: common }] : []), ...own]
      : [];
    const spends = frame.assets?.some(
      ({ id, spent }) => spent && !replay.frames[index - 1]?.assets?.find((each) => each.id === id)?.spent,
    );
    const symbol = spends && index > 0 ? "asset" : rolls.length > 0 ? "rolled" : undefined;
    // Within one millisecond, an alarm comes after the report that raised it.
    const at = frame.at + (frame.automatic ? 0.5 : 0);
    const entry: RuseEntry = {
      at: Math.max(at, last?.at ?? 0),
      frame,
      step: { ...words, by: labels.get(frame.moves.at(-1)?.by ?? ""), time: frame.time, rolls, symbol },
      beliefs: new Map(),
    };
    draw(entry);
    entries.push(entry);
  }
  const last = entries.at(-1);
  if (last) draw(last);
  return entries;
}
