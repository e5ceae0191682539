import type { HeistObstacle } from "../../../engine/heist.ts";
import { workOnBar } from "../../../rules/bluff/moves.ts";
import { MOVES, isMove, type Move, type MoveRule } from "../../../rules/heist/moves.ts";
import { LIE, byWorth, findSkill, listsSkills, type Skill } from "../../../rules/skills.ts";
import type { Attempt } from "./state.ts";
import type { BluffView } from "./view.ts";

/* What the screens offer. The referee asks the same questions of the same table. */

/** The open site, as far as one user may know it. */
export interface KnownSite {
  readonly obstacles: readonly Pick<HeistObstacle, "id" | "name" | "steps" | "done">[];
  readonly messages: readonly { readonly id: string; readonly from: string; readonly tried: boolean }[];
  readonly covered: boolean;
}

export interface Target {
  readonly id: string;
  readonly label: string;
}

/** Whether this was tried by a move whose failure still waits. */
export const isWaitedOn = (failures: readonly Attempt[], move: Move, id: string): boolean =>
  failures.some((failure) => failure.move === move && failure.target === id);

function targetsOf(
  move: Move,
  kind: NonNullable<MoveRule["target"]>,
  view: BluffView,
  site?: KnownSite,
): Target[] {
  const people = view.observers.filter(({ hidden }) => !hidden);
  switch (kind) {
    case "observer":
      return people.filter(
        ({ id, present, workedOn, bracket = "doubtful" }) =>
          present && !workOnBar({ bracket, workedOn: workedOn ?? isWaitedOn(view.failures, move, id) }),
      );
    case "obstacle":
      return (site?.obstacles ?? []).flatMap(({ id, name, steps, done }) =>
        done < steps ? { id, label: name } : [],
      );
    case "sender": {
      const messages = site?.messages ?? [];
      const known =
        view.secrecy === "open"
          ? people.filter(({ bracket, unseen }) => bracket === "exposed" && !unseen)
          : [];
      return [
        ...messages.flatMap(({ id, from, tried }) => (tried ? [] : { id, label: from })),
        ...known.filter(
          ({ id, label }) => !view.headedOff?.includes(id) && !messages.some(({ from }) => from === label),
        ),
      ].filter(({ id }) => !isWaitedOn(view.failures, move, id));
    }
  }
}

/** The moves that a member who has not moved can make now, in the table's order. */
export function movesOpen(view: BluffView, site?: KnownSite): { move: Move; targets: Target[] }[] {
  if (!view.moved || view.status !== "running" || view.proposal || view.failure?.move === "opening")
    return [];
  const someone = view.observers.some(({ present, hidden }) => present && !hidden);
  return Object.keys(MOVES)
    .filter(isMove)
    .flatMap((move) => {
      const { target, needsSite, needsSomeone, effects } = MOVES[move];
      const idle = (needsSomeone && !someone) ?? (effects.success.watch && site?.covered);
      if (idle || (needsSite && !site)) return [];
      const targets = target && targetsOf(move, target, view, site).map(({ id, label }) => ({ id, label }));
      return targets?.length === 0 ? [] : { move, targets: targets ?? [] };
    });
}

export interface RatedSkill extends Skill {
  /** It is one of those that the move or the obstacle calls for. */
  readonly fits: boolean;
  /** It is no stretch: it fits, or was typed for want of a sheet. */
  readonly usual: boolean;
}

/** A character's skills for one roll, the one to suggest first. */
export function skillsFor(
  skills: readonly Skill[],
  roll: Move | "answer" | "asset",
  obstacle?: Pick<HeistObstacle, "skills">,
): RatedSkill[] {
  const uses = isMove(roll) ? MOVES[roll].uses : [];
  const wanted: readonly string[] = obstacle?.skills.length ? obstacle.skills : uses;
  const fits = (skill: Skill): boolean =>
    roll === "answer"
      ? skill.id === LIE
      : roll === "asset" ||
        wanted.some(
          (word) => skill.uses.some((use) => use === word.toLowerCase()) || findSkill([skill], word),
        );
  const read = listsSkills(skills);
  return skills
    .toSorted((a, b) => Number(fits(b)) - Number(fits(a)) || byWorth(a, b))
    .map((skill) => ({
      ...skill,
      usual: fits(skill) || !read || skill.source === "typed",
      fits: fits(skill),
    }));
}
