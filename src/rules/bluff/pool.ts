import { checkDice, checkFace, checkFaces, round, sum } from "../dice/faces.ts";
import { refuse } from "../refusal.ts";
import { count, oneOf, record, whole } from "../guards.ts";

export const METHODS = ["highest", "lowest", "middle", "proportionate", "rolled"] as const;
export type Method = (typeof METHODS)[number];

/** `total` need not be the sum of `faces`: docs/bluff.md#wearing-down */
export interface Pool {
  /** On the table, in the order they were rolled. */
  readonly faces: readonly number[];
  /** How many dice still count. */
  readonly held: number;
  readonly total: number;
}

export interface Loss {
  readonly method: Method;
  /** If the pool has fewer, it loses them all. */
  readonly dice: number;
  /** For the `rolled` method: a face for each die lost. Not needed when the last held die goes. */
  readonly rolled?: readonly number[];
}

/** Ruling: the order in which `middle` replaces a face that is missing. */
const MIDDLE_ORDER = [3, 4, 5, 6, 2, 1];

export function checkPool(pool: Pool): Pool {
  const { faces, held, total } = record("pool", pool);
  return { faces: checkFaces(faces), held: checkDice(count("held", held)), total: count("total", total) };
}

export function poolOf(faces: readonly number[]): Pool {
  return reinforce({ faces: [], held: 0, total: 0 }, faces);
}

/** Adds dice that the caller has rolled. */
export function reinforce(pool: Pool, rolled: readonly number[]): Pool {
  const { faces, held, total } = checkPool(pool);
  const added = checkFaces(rolled);
  return checkPool({ faces: [...faces, ...added], held: held + added.length, total: total + sum(added) });
}

export function deplete(pool: Pool, loss: Loss): Pool {
  const gone = leavingIndexes(pool, loss);
  const { method, dice } = loss;
  const rolled = method === "rolled" ? checkFaces(loss.rolled ?? []) : [];
  if (dice > 0 && dice >= pool.held) return poolOf([]);
  if (method === "rolled" && rolled.length !== dice) refuse("wrongFaceCount", { dice, faces: rolled.length });
  if (dice === 0) return checkPool(pool);

  const held = pool.held - dice;
  const faces = pool.faces.filter((_, index) => !gone.includes(index));
  const total =
    method === "proportionate"
      ? round((pool.total * held) / pool.held)
      : pool.total - sum(rolled) - (sum(pool.faces) - sum(faces));
  return { faces, held, total: Math.max(0, total) };
}

/** Where the faces that a loss takes lie in `pool.faces`, ascending. Of equal faces, the earliest leaves first. */
export function leavingIndexes(pool: Pool, { method, dice }: Loss): number[] {
  const { faces, held } = checkPool(pool);
  oneOf("method", method, METHODS);
  if (count("dice", dice) > 0 && dice >= held) return [...faces.keys()];

  const wanted = chooseFaces(faces, method, dice);
  return [...faces.entries()].filter(([, face]) => take(wanted, face)).map(([index]) => index);
}

function chooseFaces(faces: readonly number[], method: Method, dice: number): number[] {
  switch (method) {
    case "highest":
      return faces.toSorted((a, b) => b - a).slice(0, dice);
    case "lowest":
      return faces.toSorted((a, b) => a - b).slice(0, dice);
    case "middle":
      return middleFaces(faces, dice);
    case "proportionate":
    case "rolled":
      return [];
  }
}

function middleFaces(faces: readonly number[], dice: number): number[] {
  const left = [...faces];
  const chosen: number[] = [];
  for (let lost = 0; lost < dice; lost += 2) {
    const pair = [...[3, 4].filter((face) => left.includes(face)), 5, 6].slice(0, 2);
    // Ruling: an odd last die is the first of its pair.
    for (const wanted of pair.slice(0, dice - lost)) {
      const face = [wanted, ...MIDDLE_ORDER].find((candidate) => take(left, candidate));
      if (face !== undefined) chosen.push(face);
    }
  }
  return chosen;
}

/** Removes one such face from the list, and says whether there was one. */
function take(faces: number[], face: number): boolean {
  const index = faces.indexOf(face);
  if (index >= 0) faces.splice(index, 1);
  return index >= 0;
}

/** Erosion and lingering take points and leave the dice. */
export function losePoints(pool: Pool, points: number): Pool {
  return { ...checkPool(pool), total: Math.max(0, pool.total - count("points", points)) };
}

/** The last die that shows `face` leaves. Ruling: if it was lost before, nothing more leaves. */
export function dismiss(pool: Pool, face: number): Pool {
  const checked = checkPool(pool);
  const { faces, held, total } = checked;
  const index = faces.lastIndexOf(checkFace(face));
  if (index < 0) return checked;
  if (held <= 1) return poolOf([]);
  return { faces: faces.toSpliced(index, 1), held: held - 1, total: Math.max(0, total - face) };
}

/** Sets the face of one die, and changes the total to match. */
export function changeFace(pool: Pool, index: number, face: number): Pool {
  const { faces, held, total } = checkPool(pool);
  const old =
    faces[whole("index", index)] ?? refuse("noSuchDie", { position: index + 1, dice: faces.length });
  return { faces: faces.with(index, checkFace(face)), held, total: Math.max(0, total + face - old) };
}
