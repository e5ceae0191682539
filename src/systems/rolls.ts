import { MOST_FACES, type D20Roll } from "../rules/d20/index.ts";
import { at, entries, wholeAt, type Surroundings } from "./data.ts";

export interface RollRequest {
  /** The skill's key. */
  readonly key: string;
  /** The character is passing for someone else. */
  readonly posing?: boolean | undefined;
  /** Without one, nobody is asked anything, not even for physical dice. */
  readonly hand?: Hand | undefined;
}

/** The person who throws a roll. */
export interface Hand {
  /** Undefined leaves it to the system, and to the user's settings there. */
  readonly dialog: boolean | undefined;
  /** The keys that were held down, as a click has them. */
  readonly event: object;
  /** Inspiration is to be spent on advantage. */
  readonly inspired: boolean;
  /** Listens to one of Foundry's hooks while the roll is made. */
  listen(hook: string, listener: (...args: unknown[]) => void): void;
  /** Called if the roll mode, as the system's dialog leaves it, is not public. */
  onPrivate(): void;
}

/** Inspiration or Hero Points. */
export interface Boon {
  readonly id: NonNullable<D20Roll["spent"]>;
  /** It may be spent on a roll that threw several dice. */
  readonly stacks: boolean;
  /** Advantage is bought before the roll, and a reroll after it. */
  buys(surroundings: Surroundings): "advantage" | "reroll";
  /** The UUID of another actor whose sheet pays for this one's rolls. */
  payer?(actor: unknown): string;
  count(actor: unknown): number;
  /** The update that leaves an actor with this many, or with all that its sheet can hold. */
  changes(count: number, actor?: unknown): Record<string, unknown>;
}

/** How one game system rolls its skills. */
export interface SystemDice {
  /** Resolves to the system's own roll, or to nothing if it was cancelled. It posts no message. */
  roll(actor: unknown, request: RollRequest): Promise<unknown>;
  readonly boon: Boon;
}

/** By Foundry 13's names for the roll modes, and 14's. */
export function isPrivateMode(mode: unknown): boolean {
  return typeof mode === "string" && !["publicroll", "public", "ic"].includes(mode);
}

/** The check's own die. A substituted roll, such as Assurance, has none. */
function d20Of(roll: unknown): unknown {
  return entries(at(roll, "dice")).find((die) => at(die, "faces") === 20);
}

const faceOf = (result: unknown): number[] => [wholeAt(result, "result") ?? []].flat();
const modifiersOf = (die: unknown): string[] => entries(at(die, "modifiers")).map(String);

/** Throws if the system gave something that is not a finished roll. */
export function readRoll(roll: unknown): D20Roll {
  const total = at(roll, "total");
  if (typeof total !== "number" || !Number.isFinite(total)) throw new TypeError("The roll has no total.");
  const die = d20Of(roll);
  const results = entries(at(die, "results"));
  const [natural] = results.filter((result) => at(result, "active") === true).flatMap(faceOf);
  const has = (pattern: RegExp): boolean => modifiersOf(die).some((modifier) => pattern.test(modifier));
  const mode = has(/^(kh|adv)/) ? "advantage" : has(/^(kl|dis)/) ? "disadvantage" : undefined;
  return {
    total: Math.floor(total),
    faces: results.flatMap(faceOf).slice(-MOST_FACES),
    ...(natural !== undefined && { natural }),
    ...(mode && { mode }),
  };
}

/** What stays of a roll when its lowest d20 is thrown again. It is plain data, so that it outlives a reload. */
export interface Reroll {
  readonly others: number[];
  /** A lower face counts as this. */
  readonly floor: number;
  readonly bonus: number;
}

/** Undefined where there is no die, or where a new one could only make things worse. */
export function rerollOf(roll: unknown, { stacks }: Pick<Boon, "stacks">): Reroll | undefined {
  const [{ total, natural, mode }, die] = [readRoll(roll), d20Of(roll)];
  if (natural === undefined || natural === 20 || (mode && !stacks)) return undefined;
  // `rerolled` cannot tell which dice are gone: Foundry also sets it on a die that a minimum raises.
  const standing = entries(at(die, "results")).filter((each) => at(each, "active") || at(each, "discarded"));
  const [, ...others] = standing.flatMap(faceOf).sort((a, b) => a - b);
  const floors = modifiersOf(die).map((modifier) => Number(/^min(\d+)$/.exec(modifier)?.[1] ?? 1));
  return { others, floor: Math.max(1, ...floors), bonus: total - (wholeAt(die, "total") ?? 0) };
}

/** The new face stands, even if it is worse. */
export function rerolled<R extends D20Roll>(roll: R, { others, floor, bonus }: Reroll, face: number): R {
  const natural = (roll.mode === "disadvantage" ? Math.min : Math.max)(face, ...others);
  const faces = [...roll.faces, face].slice(-MOST_FACES);
  return { ...roll, total: bonus + Math.max(natural, floor), natural, faces };
}
