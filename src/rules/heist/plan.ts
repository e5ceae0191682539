import type { Contact } from "../alarm/chain.ts";
import { levelOf, type Level } from "../alarm/levels.ts";
import { count } from "../guards.ts";

export const DIFFICULTIES = ["easy", "ordinary", "hard"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

export const SHARPNESSES = ["dull", "ordinary", "sharp"] as const;
export type Sharpness = (typeof SHARPNESSES)[number];

/** From worst to best. */
export const ENDINGS = ["cornered", "empty", "hot", "clean"] as const;
export type Ending = (typeof ENDINGS)[number];

/** What a plan's file may leave out. */
export const PLAN_DEFAULTS = { steps: 2, difficulty: "ordinary", sharpness: "ordinary", escape: 2 } as const;

interface Part {
  readonly id: string;
  readonly name: string;
}

export interface Obstacle extends Part {
  readonly text?: string | undefined;
  readonly steps?: number | undefined;
  readonly difficulty?: Difficulty | undefined;
  /** Words of `SKILL_USES`, or the names of skills. */
  readonly skills?: readonly string[] | undefined;
  readonly prize?: boolean | undefined;
  readonly secret?: boolean | undefined;
}

export interface Room extends Part {
  readonly text?: string | undefined;
  /** The id of a room on the usual route. The crew takes that one or this one. */
  readonly instead?: string | undefined;
  readonly obstacles?: readonly Obstacle[] | undefined;
}

export interface PlannedPerson extends Part {
  readonly room?: string | undefined;
  readonly sharpness?: Sharpness | undefined;
  readonly question?: string | undefined;
  readonly hidden?: boolean | undefined;
  readonly picks?: readonly string[] | undefined;
  readonly group?: string | undefined;
  readonly superior?: string | undefined;
  readonly contact?: Contact | undefined;
  readonly note?: string | undefined;
}

/** What happens when a level is first reached. `lock` and `arrive` hold ids of doors and people. */
export interface AlarmAct {
  readonly announce?: string | undefined;
  readonly lock?: readonly string[] | undefined;
  readonly arrive?: readonly string[] | undefined;
}

/** A heist as its file holds it. */
export interface Plan {
  readonly name: string;
  readonly brief?: string | undefined;
  readonly notes?: string | undefined;
  readonly rooms?: readonly Room[] | undefined;
  readonly people?: readonly PlannedPerson[] | undefined;
  readonly doors?: readonly Part[] | undefined;
  readonly alarm?: Readonly<Partial<Record<Exclude<Level, "calm">, AlarmAct | undefined>>> | undefined;
  readonly escape?: number | undefined;
}

/** The rooms that the crew goes through, in order. `taken` holds the ids of those that it takes instead of others. */
export function routeOf({ rooms = [] }: Pick<Plan, "rooms">, taken: readonly string[] = []): Room[] {
  const chosen = rooms.filter(({ id }) => taken.includes(id));
  return rooms
    .filter(({ instead }) => instead === undefined)
    .map((room) => chosen.find(({ instead }) => instead === room.id) ?? room);
}

const OBSTACLES: Readonly<Record<Difficulty, number>> = { easy: 10, ordinary: 13, hard: 16 };

/** In `pf2e` it grows with the speaker's level, so that `ordinary` is the game's own DC for that level. */
export function obstacleDifficulty(
  difficulty: Difficulty,
  { system, level }: { readonly system?: string | undefined; readonly level?: number | null | undefined },
): number {
  return OBSTACLES[difficulty] + (system === "pf2e" ? Math.floor(Math.max(0, level ?? 0) / 3) - 1 : 0);
}

const THRESHOLDS = {
  dnd5e: { dull: 8, ordinary: 10, sharp: 14 },
  pf2e: { dull: 9, ordinary: 11, sharp: 14 },
  hero: { dull: 10, ordinary: 11, sharp: 13 },
} as const;

/** How a game makes its rolls. Any other d20 game plays as `dnd5e`, and any other 3d6 game as `hero`. */
export type System = keyof typeof THRESHOLDS;

/** The threshold of someone who has no sheet. */
export const sharpnessThreshold = (sharpness: Sharpness, system: System): number =>
  THRESHOLDS[system][sharpness];

export function endingOf({
  heat,
  prizesLeft,
  anyoneKnows,
}: {
  readonly heat: number;
  readonly prizesLeft: number;
  readonly anyoneKnows: boolean;
}): Ending {
  const level = levelOf(heat);
  if (level === "lockdown") return "cornered";
  if (count("prizesLeft", prizesLeft) > 0) return "empty";
  return level === "alert" || anyoneKnows ? "hot" : "clean";
}
