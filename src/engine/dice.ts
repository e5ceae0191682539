import * as v from "valibot";
import { BOONS, MOST_FACES } from "../rules/d20/index.ts";
import { LIMITS } from "../rules/limits.ts";
import { Uuid, Whole } from "./schemas.ts";
import type { Rolled } from "./step.ts";

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(Whole, v.minValue(min), v.maxValue(max));

/** A d20 that the asker's tab threw for a token or an actor, because the referee wanted it. */
export const BroughtRollSchema = v.object({
  uuid: Uuid,
  /** Names the skill and the occasion, as the referee gave it. */
  purpose: v.pipe(v.string(), v.maxLength(1000)),
  total: between(-999, 999),
  natural: v.optional(between(1, 20)),
  faces: v.pipe(v.array(between(1, 20)), v.maxLength(MOST_FACES)),
  mode: v.optional(v.picklist(["advantage", "disadvantage"])),
  spent: v.optional(v.picklist(BOONS)),
  /** Its player could reroll it, and is to be asked if it fails. */
  mayReroll: v.optional(v.boolean()),
});
export type BroughtRoll = v.InferOutput<typeof BroughtRollSchema>;

/** What comes with a request from a tab that can throw skill rolls. */
export const BroughtSchema = v.object({
  rolls: v.optional(v.pipe(v.array(BroughtRollSchema), v.maxLength(1 + LIMITS.companions))),
  /** The asker's roll mode is not public. */
  inPrivate: v.optional(v.boolean()),
});
export type Brought = v.InferOutput<typeof BroughtSchema>;

/** Inspiration or a Hero Point that a step spends. */
export interface Spent {
  readonly actor: string;
  readonly boon: (typeof BOONS)[number];
}

export interface DiceTerm {
  readonly count: number;
  readonly sides: number;
  /** Each highest face brings one more die, listed after the others. */
  readonly explodes?: boolean;
}

/** Gives the faces of each term. */
export type Roller = (terms: readonly DiceTerm[]) => Promise<number[][]>;

export interface Dice {
  /** The skill rolls that came with the request. Undefined where no tab is there to throw one. */
  readonly skillRolls: readonly BroughtRoll[] | undefined;
  /** The asker rolls in private, so the table is not to see the numbers. */
  readonly inPrivate: boolean;
  /** What this step spends. The sheets follow once it stands. */
  readonly spent: Spent[];
  /** One throw, and so one prompt for physical dice. Open dice are shown to whoever is told of the step. */
  roll(terms: readonly DiceTerm[], shown: "open" | "secret"): Promise<number[][]>;
  /** Dice that were thrown elsewhere, as by the game system, to be shown with this step. */
  show(rolled: Rolled, shown: "open" | "secret"): void;
  /** A number from 0 to `count` − 1 that is shown to nobody, such as which card comes off a deck. */
  draw(count: number): Promise<number>;
}

/** The dice of one step. It takes the faces that came with the request for as long as they fit. */
export class DiceTray implements Dice {
  readonly all: Rolled[] = [];
  readonly open: Rolled[] = [];
  readonly spent: Spent[] = [];
  readonly skillRolls: Dice["skillRolls"];
  readonly inPrivate: boolean;

  constructor(
    private readonly roller: Roller,
    private readonly thrown: readonly Rolled[] = [],
    brought?: Brought,
  ) {
    this.skillRolls = brought && (brought.rolls ?? []);
    this.inPrivate = brought?.inPrivate === true;
  }

  async roll(terms: readonly DiceTerm[], shown: "open" | "secret"): Promise<number[][]> {
    const real = terms.filter(({ count }) => count > 0);
    const thrown = this.thrown.slice(this.all.length);
    const faces = real.every((term, index) => fits(term, thrown[index]))
      ? thrown.map((rolled) => rolled.faces)
      : await this.roller(real);
    const rolled = real.map(({ sides, explodes }, index) => ({ sides, explodes, faces: faces[index] ?? [] }));
    this.all.push(...rolled);
    if (shown === "open") this.open.push(...rolled);
    let next = 0;
    return terms.map(({ count }) => (count > 0 ? (faces[next++] ?? []) : []));
  }

  show(rolled: Rolled, shown: "open" | "secret"): void {
    this.all.push(rolled);
    if (shown === "open") this.open.push(rolled);
  }

  async draw(count: number): Promise<number> {
    if (count <= 1) return 0;
    const [[face = 1] = []] = await this.roller([{ count: 1, sides: count }]);
    return face - 1;
  }
}

function fits({ count, sides, explodes }: DiceTerm, rolled: Rolled | undefined): boolean {
  if (rolled?.sides !== sides || rolled.faces.some((face) => face < 1 || face > sides)) return false;
  const aces = explodes ? rolled.faces.filter((face) => face === sides).length : 0;
  return rolled.faces.length === count + aces;
}

export async function rollD6(dice: Dice, count: number, shown: "open" | "secret"): Promise<number[]> {
  const [faces = []] = await dice.roll([{ count, sides: 6 }], shown);
  return faces;
}
