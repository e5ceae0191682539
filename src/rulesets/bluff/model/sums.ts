import type { Method } from "../../../rules/bluff/pool.ts";
import * as d20 from "../../../rules/d20/index.ts";
import { sum } from "../../../rules/dice/faces.ts";
import { addends, totalOf, type Addend } from "../../../rules/sum.ts";
import { wariness, type Senses } from "./senses.ts";
import { d20Game, type Game } from "./skill.ts";
import type { Observer } from "./state.ts";
import type { BluffObserver, BluffView } from "./view.ts";

type ThresholdPart = "typed" | "int" | "perception" | "score" | "level" | "system" | "minimum" | "alarm";

/** They add up to the threshold. `level` is the speaker's in Pathfinder, and `alarm` is the site's. */
export function thresholdParts(
  observer: Senses & Pick<Observer, "level">,
  game: Game,
): Addend<ThresholdPart>[] {
  const { int, perception, score, threshold, sources } = observer;
  const alarm = addends(["alarm", wariness(observer.level)]);
  const value = threshold - totalOf(alarm);
  if (sources.threshold === "typed") return [{ id: "typed", value }, ...alarm];
  if (score !== undefined) return [...d20.threshold({ ...d20Game(game), score }).parts, ...alarm];
  return [{ id: int <= perception ? "int" : "perception", value }, ...alarm];
}

type TotalPart =
  | "pool"
  | "extra"
  | "own"
  | "unexpected"
  | "memory"
  | "workOn"
  | "answer"
  | "shift"
  | "minimum";

/** They add up to an observer's total. `minimum` brings it to 0. None in a player's view. */
export function totalParts(
  { secrets, extra = 0 }: BluffObserver,
  { total = 0 }: BluffView,
): Addend<TotalPart>[] {
  if (!secrets) return [];
  const parts = [
    { id: "pool", value: total } as const,
    ...addends<TotalPart>(
      ["extra", extra],
      ["own", sum(secrets.own)],
      ["unexpected", secrets.unexpected?.face ?? 0],
      ...(secrets.gained ?? []).map(({ id, faces }) => [id, sum(faces)] as const),
      ["shift", secrets.shift],
    ),
  ];
  return [...parts, ...addends(["minimum", secrets.total - totalOf(parts)])];
}

/** In an alerted place the harmless lose their middle dice. */
export function suggestedMethod({ observers }: BluffView): Method | undefined {
  const alerted = observers.some(
    ({ secrets }) => secrets?.level === "alert" || secrets?.level === "lockdown",
  );
  return alerted ? "middle" : undefined;
}
