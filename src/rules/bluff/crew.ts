import { list, record } from "../guards.ts";
import { LIMITS } from "../limits.ts";
import { refuse } from "../refusal.ts";
import { addends, totalOf, type Addend } from "../sum.ts";
import type { Margins } from "./margins.ts";

/** A crew changes the pool by this many dice at most, either way. */
export const MOST_CREW_DICE = 3;

/** A companion keeps quiet, or has played along with a skill roll of their own. */
export type Companion = { readonly quiet: true } | { readonly quiet?: false; readonly success: boolean };

/** A companion before their roll. */
export type UnrolledCompanion =
  | { readonly quiet: true }
  | { readonly quiet?: false; readonly margins: Margins };

export interface CrewDice {
  readonly dice: number;
  readonly parts: Addend<"succeeded" | "failed" | "quiet" | "limit">[];
}

function checkCrew<Member extends object>(companions: readonly Member[]): Member[] {
  const crew = list("companions", companions).map((companion) => record("companions", companion));
  if (crew.length > LIMITS.companions)
    refuse("crewTooLarge", { count: crew.length, limit: LIMITS.companions });
  return crew;
}

function diceOf(succeeded: number, failed: number, quiet: number): CrewDice {
  const parts = addends(["succeeded", succeeded], ["failed", -failed], ["quiet", -Math.floor(quiet / 2)]);
  const dice = Math.max(-MOST_CREW_DICE, Math.min(MOST_CREW_DICE, totalOf(parts)));
  return { dice, parts: [...parts, ...addends(["limit", dice - totalOf(parts)])] };
}

/** The dice that the speaker's companions add. When one joins or leaves, the pool changes by the difference. */
export function crewDice(companions: readonly Companion[]): CrewDice {
  const crew = checkCrew(companions);
  const results = crew.flatMap((companion) => (companion.quiet ? [] : [companion.success]));
  const succeeded = results.filter(Boolean).length;
  return diceOf(succeeded, results.length - succeeded, crew.length - results.length);
}

/** The chance of each result of `crewDice`. Two entries may have the same dice. */
export function crewOdds(companions: readonly UnrolledCompanion[]): { dice: number; chance: number }[] {
  const crew = checkCrew(companions);
  const failures = crew.flatMap((companion) => (companion.quiet ? [] : [companion.margins.failed]));
  const bySuccesses = failures.reduce(
    (chances, failed) =>
      [...chances, 0].map(
        (chance, successes) => chance * failed + (chances[successes - 1] ?? 0) * (1 - failed),
      ),
    [1],
  );
  return bySuccesses.map((chance, successes) => ({
    dice: diceOf(successes, failures.length - successes, crew.length - failures.length).dice,
    chance,
  }));
}

/** The member most likely to fail a skill roll; of equals, the first. */
export function worstLiar<Member extends { readonly margins: Margins }>(
  members: readonly Member[],
): Member | undefined {
  return members.toSorted((a, b) => b.margins.failed - a.margins.failed)[0];
}
