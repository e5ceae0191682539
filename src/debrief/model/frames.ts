import type { View } from "../../engine/kind.ts";
import { peopleIn } from "../../engine/labels.ts";
import type { Ledger, StateAtStep } from "../../engine/ledger.ts";
import type { Outline, OutlinedObserver, OutlinedRoll } from "../../engine/outline.ts";
import { storedPersonOf } from "../../engine/participants.ts";
import type { DisplayPerson, StoredPerson, Viewer } from "../../engine/people.ts";
import { lineOf, payloadFor, viewAt } from "../../engine/reading.ts";
import type { Rolled } from "../../engine/step.ts";
import type { Band } from "./story.ts";

/** The part of a rule set's presenter that a debrief uses. */
export interface Narrator {
  describe(event: unknown, view: View): string[];
  /** Used where there is one, since `describe` then spells out dice and modifiers that are the GM's to show. */
  brief?(event: unknown, view: View): string[];
  /** What the ruse is about, such as its claim. */
  subtitle?(view: View): string | undefined;
  stepName(event: unknown): string;
  bands(view: View): readonly (Band & { readonly id: string })[];
  bandOf(observer: DisplayPerson, view: View): string | undefined;
}

export interface Watcher extends StoredPerson, Pick<OutlinedObserver, "stance" | "margin"> {
  readonly band: string | undefined;
  /** What was thrown for him in this step. Undefined where his rule set does not say whose dice are whose. */
  readonly rolls: readonly OutlinedRoll[] | undefined;
}

/** Someone as he was last seen in a ruse, under the name that he has now. */
export interface Figure extends StoredPerson {
  /** What players call him: his name, that of a face which he wears, or "". */
  readonly knownAs: string;
}

/** A ruse just after one of its steps. */
export interface Frame extends Pick<Outline, "assets"> {
  readonly id: string;
  /** The moves that it made, or bettered with an asset. */
  readonly moves: NonNullable<Outline["moves"]>;
  readonly at: number;
  readonly time: number | undefined;
  readonly automatic: boolean;
  readonly view: View;
  readonly event: unknown;
  /** The event as players were told it, if any were. */
  readonly told: unknown;
  readonly deceivers: readonly StoredPerson[];
  readonly observers: readonly Watcher[];
  /** The dice that no player saw, without those of any one observer. */
  readonly dice: readonly Rolled[];
}

/** A ruse from its opening to its last step, without what was undone. */
export interface Replay {
  readonly id: string;
  readonly kind: Ledger["kind"];
  readonly narrator: Narrator;
  /** Every player knows that it took place. */
  readonly known: boolean;
  readonly frames: readonly Frame[];
  /** In the order that players came to see them, which gave namesakes their numbers. */
  readonly figures: readonly Figure[];
}

function pointsOf(ledger: Ledger, id: string): StateAtStep[] {
  const points: StateAtStep[] = [];
  for (let point = ledger.now; point; point = point.previous) {
    if ((point.step.snapshot?.ruses ?? [point.step.ruse]).includes(id)) points.push(point);
  }
  return points.reverse();
}

/** For a view without an outline. */
function personIn({ id, name, token, hidden = false, unnamed }: DisplayPerson): StoredPerson {
  return { id, name, named: !unnamed, token, hidden, player: false };
}

/** `open` is the table's view, which alone says under what name players know someone. */
function figuresOf(frames: readonly Frame[], open: View | undefined): Figure[] {
  const people = new Map<string, StoredPerson>();
  for (const person of frames.flatMap(({ deceivers, observers }) => [...deceivers, ...observers])) {
    if (people.get(person.id)?.hidden && !person.hidden) people.delete(person.id);
    people.set(person.id, person);
  }
  const [own, known] = [peopleIn(frames.at(-1)?.view), peopleIn(open)];
  return [...people.values()].map((person) => {
    const { name } = own.get(person.id) ?? person;
    return {
      ...storedPersonOf(person, person.id),
      name,
      knownAs: known.get(person.id)?.name ?? (person.named ? name : ""),
    };
  });
}

/** Sorted, so that their order does not show which dice were taken out. */
function without(all: readonly Rolled[], taken: readonly Rolled[]): Rolled[] {
  const facesOf = (dice: readonly Rolled[], sides: number): number[] =>
    dice.flatMap((rolled) => (rolled.sides === sides ? rolled.faces : []));
  const sizes = [...new Set(all.map(({ sides }) => sides))].sort((a, b) => b - a);
  return sizes.flatMap((sides) => {
    const faces = facesOf(all, sides).sort((a, b) => a - b);
    for (const face of facesOf(taken, sides)) if (faces.includes(face)) faces.splice(faces.indexOf(face), 1);
    return faces.length > 0 ? { sides, faces } : [];
  });
}

/** Reads a ruse step by step, with only what this viewer may know of it. */
export async function replayOf(
  ledger: Ledger,
  id: string,
  narrator: Narrator,
  viewer: Viewer,
): Promise<Replay> {
  const { kind } = ledger;
  const rulebook = await kind.rulebook();
  const player = { ...viewer, gm: false, owns: () => false, stranger: "" };
  const anyPlayer = { ...player, owns: () => true };
  let at = 0;
  const made = new Set<string>();
  let earlier: readonly OutlinedObserver[] = [];

  const points = pointsOf(ledger, id);
  const frames = points.flatMap((point): Frame | [] => {
    const view = viewAt(kind, point, id, viewer);
    if (!view || !payloadFor(point, viewer)) return [];
    const outline = view.gm ? rulebook.outline(point.state, id) : undefined;
    const outlined = new Map(outline?.observers.map((observer) => [observer.id, observer]));
    const thrown = new Set(earlier.flatMap(({ id, rolls = [] }) => rolls.map((roll) => `${id} ${roll.id}`)));
    earlier = outline?.observers ?? [];

    const moves = outline?.moves?.filter((move) => !made.has(`${move.id} ${move.degree}`)) ?? [];
    for (const move of moves) made.add(`${move.id} ${move.degree}`);

    const observers = view.observers.map((shown): Watcher => {
      const observer = outlined.get(shown.id);
      const rolls = observer?.rolls?.filter((roll) => !thrown.has(`${shown.id} ${roll.id}`));
      return {
        stance: undefined,
        ...(observer ?? personIn(shown)),
        band: narrator.bandOf(shown, view),
        rolls,
      };
    });
    const taken = [
      ...(point.step.open.find(({ dice }) => dice)?.dice ?? []),
      ...observers.flatMap(({ rolls = [] }) => rolls.flatMap(({ dice }) => dice)),
    ];
    return {
      id: point.step.id,
      // Two GMs' clocks can disagree, and a ruse's own steps must keep their order.
      at: (at = Math.max(at, point.step.at)),
      time: point.step.time,
      automatic: point.secret?.automatic !== undefined,
      view,
      event: lineOf(kind, point, viewer)?.event,
      told: lineOf(kind, point, view.gm ? anyPlayer : viewer)?.event,
      deceivers: outline?.deceivers ?? [personIn(view.deceiver)],
      observers,
      moves,
      assets: outline?.assets,
      dice: view.gm ? without(point.secret?.dice ?? [], taken) : [],
    };
  });
  const open = viewAt(kind, points.at(-1), id, player);
  return { id, kind, narrator, known: open !== undefined, frames, figures: figuresOf(frames, open) };
}
