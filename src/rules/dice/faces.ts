import { LIMITS } from "../limits.ts";
import { refuse } from "../refusal.ts";
import { count, list, quote } from "../typed/guards.ts";

export function isFace(value: unknown): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= 6;
}

export function checkFace(face: number): number {
  return isFace(face) ? face : refuse("notAFace", { value: quote(face) });
}

/** A copy of the faces of some d6, as many as a pool may hold at most. */
export function checkFaces(faces: readonly number[]): number[] {
  const copy = list("faces", faces);
  checkDice(copy.length);
  return copy.map(checkFace);
}

/** A number of dice that a pool may hold. */
export function checkDice(dice: number): number {
  const checked = count("dice", dice);
  return checked > LIMITS.dice ? refuse("poolTooLarge", { dice, limit: LIMITS.dice }) : checked;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** To the nearest whole number, a half going up. */
export function round(value: number): number {
  return Math.floor(value + 0.5);
}
