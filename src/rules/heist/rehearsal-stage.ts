import type { Person } from "../alarm/chain.ts";
import { LEVELS, type Level } from "../alarm/levels.ts";
import { modifierDice } from "../bluff/modifiers.ts";
import { list, oneOf, record, whole } from "../guards.ts";
import { refuse } from "../refusal.ts";
import {
  DIFFICULTIES,
  PLAN_DEFAULTS,
  SHARPNESSES,
  obstacleDifficulty,
  routeOf,
  sharpnessThreshold,
  type Plan,
  type System,
} from "./plan.ts";
import { crewOf, type Member, type RehearsedMember } from "./rehearsal-crew.ts";

const SYSTEMS: readonly System[] = ["dnd5e", "pf2e", "hero"];

/** What a rehearsal plays. */
export interface Terms {
  readonly plan: Plan;
  readonly system: System;
  /** The speaker's level, which counts in `pf2e` only. */
  readonly level?: number | null | undefined;
  readonly crew: readonly RehearsedMember[];
  /** By a person's id, in place of his sharpness. */
  readonly thresholds?: Readonly<Record<string, number>> | undefined;
  /** The ids of the rooms that the crew takes instead of the usual ones. */
  readonly rooms?: readonly string[] | undefined;
  /** The opening's modifiers. 3 by default. */
  readonly dice?: number | undefined;
  /** Whether each member has an asset, as by default. */
  readonly assets?: boolean | undefined;
}

export interface StagedPerson extends Person {
  readonly threshold: number;
  readonly ownDice: number;
  readonly hidden: boolean;
}

export interface StagedRoom {
  readonly id: string;
  readonly people: readonly StagedPerson[];
  readonly obstacles: readonly { id: string; steps: number; difficulty: number; prize: boolean }[];
}

/** The terms, checked and with all their defaults, as every run reads them. */
export interface Stage {
  readonly rooms: readonly StagedRoom[];
  readonly people: readonly StagedPerson[];
  readonly arrivals: Readonly<Partial<Record<Level, readonly StagedPerson[]>>>;
  readonly escape: number;
  readonly crew: readonly Member[];
  /** The best liar. */
  readonly speaker: Member;
  /** Pointed questions go round the crew, the worst liar first. */
  readonly answerers: readonly Member[];
  readonly dice: number;
  readonly assets: boolean;
}

export function stageOf({ plan, thresholds = {}, dice = 3, assets = true, ...terms }: Terms): Stage {
  const game = { system: oneOf("system", terms.system, SYSTEMS), level: terms.level };
  const given = new Map(Object.entries(thresholds));
  const people = list("people", record("plan", plan).people ?? []).map(
    ({ sharpness = PLAN_DEFAULTS.sharpness, picks = [], hidden = false, ...person }) => ({
      ...person,
      hidden,
      threshold: whole(
        "thresholds",
        given.get(person.id) ?? sharpnessThreshold(oneOf("sharpness", sharpness, SHARPNESSES), game.system),
      ),
      ownDice: modifierDice({ picks }),
    }),
  );
  const rooms = routeOf(plan, terms.rooms).map(({ id, obstacles = [] }) => ({
    id,
    people: people.filter(({ room }) => room === id),
    obstacles: obstacles.map(
      ({
        steps = PLAN_DEFAULTS.steps,
        difficulty = PLAN_DEFAULTS.difficulty,
        prize = false,
        ...obstacle
      }) => ({
        id: obstacle.id,
        steps: whole("steps", steps, { min: 1 }),
        difficulty: obstacleDifficulty(oneOf("difficulty", difficulty, DIFFICULTIES), game),
        prize,
      }),
    ),
  }));
  if (rooms.length === 0) refuse("nothingToRehearse");
  const arriving = (level: Level): StagedPerson[] =>
    people.filter(({ id }) => level !== "calm" && plan.alarm?.[level]?.arrive?.includes(id));
  const crew = crewOf(terms.crew, game);
  return {
    rooms,
    people,
    arrivals: Object.fromEntries(LEVELS.map((level) => [level, arriving(level)])),
    escape: plan.escape ?? PLAN_DEFAULTS.escape,
    crew,
    speaker: crew.reduce((best, member) => (member.lie.opens > best.lie.opens ? member : best)),
    answerers: crew.toSorted((a, b) => a.lie.opens - b.lie.opens),
    dice: whole("dice", dice),
    assets,
  };
}
