/* Where the parts of `manor/plan.json` lie on `manor/map.svg`, in squares from its top left corner. */
import type { Sheet } from "./people.ts";

/** Two corners of a room, or the two ends of a wall. */
export type Span = readonly [x1: number, y1: number, x2: number, y2: number];

export const SQUARE = 100;
export const SIZE = { width: 22 * SQUARE, height: 18 * SQUARE };

export const ROOMS: Readonly<Record<string, Span>> = {
  gate: [1, 13, 21, 18],
  hall: [7, 8, 13, 13],
  feast: [13, 8, 21, 13],
  kitchen: [1, 8, 7, 13],
  gallery: [1, 5, 21, 8],
  library: [4, 1, 12, 5],
  "counting-room": [12, 1, 17, 5],
};

export const WALLS: readonly Span[] = [
  // From west to east, the northernmost first.
  [4, 1, 21, 1],
  [1, 5, 7, 5],
  [8, 5, 18, 5],
  [19, 5, 21, 5],
  [1, 8, 3, 8],
  [4, 8, 16, 8],
  [18, 8, 21, 8],
  [1, 13, 9, 13],
  [11, 13, 21, 13],
  [1, 16, 8, 16],
  [12, 16, 21, 16],
  // From north to south, the westernmost first.
  [1, 5, 1, 16],
  [4, 1, 4, 5],
  [7, 8, 7, 10],
  [7, 11, 7, 13],
  [12, 1, 12, 3],
  [12, 4, 12, 5],
  [13, 8, 13, 10],
  [13, 11, 13, 13],
  [17, 1, 17, 5],
  [21, 1, 21, 16],
];

/** `id` is that of a door which the plan's alarm locks. */
export const DOORS: readonly { readonly at: Span; readonly id?: string; readonly open?: true }[] = [
  { at: [8, 16, 12, 16], id: "gate", open: true },
  { at: [9, 13, 11, 13], id: "front-door" },
  { at: [3, 8, 4, 8], id: "gallery-doors" },
  { at: [16, 8, 18, 8], id: "gallery-doors" },
  { at: [7, 10, 7, 11] },
  { at: [13, 10, 13, 11] },
  { at: [7, 5, 8, 5] },
  { at: [12, 3, 12, 4] },
  { at: [18, 5, 19, 5] },
];

export const PEOPLE: Readonly<Record<string, readonly [x: number, y: number, sheet: Sheet]>> = {
  hob: [8, 14, "commoner"],
  wilmot: [11, 14, "guard"],
  sallow: [10, 10, "steward"],
  pip: [8, 9, "commoner"],
  ferrant: [14, 9, "noble"],
  crake: [17, 9, "noble"],
  honor: [19, 9, "noble"],
  dunnock: [2, 9, "commoner"],
  nib: [5, 11, "commoner"],
  bellini: [11, 6, "commoner"],
  tib: [2, 5, "commoner"],
  thrale: [10, 2, "steward"],
  quire: [14, 2, "commoner"],
  rusk: [18, 1, "knight"],
  gorse: [19, 3, "guard"],
};

/** Where the crew waits, on the road. */
export const START = [9, 10, 8, 11, 7, 12, 6, 13, 5].map((x) => ({ x, y: 16 }));
