import { counted, signed, t, withMinus } from "../../../foundry/i18n.ts";
import { neededFor, succeeds, type Degree } from "../../../rules/heist/degree.ts";
import { MOVES, isMove, type Effect, type Move } from "../../../rules/heist/moves.ts";
import { totalOf } from "../../../rules/sum.ts";
import type { Band } from "../../../runtime/presenter.ts";
import type { Attempt } from "../model/state.ts";
import type { BluffView } from "../model/view.ts";
import { explained } from "./sums.ts";
import { memberName, namesOf, observersAmong } from "./words.ts";

const MOVE_ICONS: Partial<Record<string, string>> = {
  reinforce: "fa-plus",
  workOn: "fa-user-check",
  tackle: "fa-screwdriver-wrench",
  keepWatch: "fa-binoculars",
  headOff: "fa-person-circle-xmark",
};

export const moveIcon = (move: Move): string => MOVE_ICONS[move] ?? "fa-dice";

export const DEGREE_MARKS: Record<Degree, Pick<Band, "icon" | "tone">> = {
  strong: { icon: "fa-star", tone: "best" },
  success: { icon: "fa-check", tone: "good" },
  failure: { icon: "fa-xmark", tone: "wary" },
  botch: { icon: "fa-bolt", tone: "alarm" },
};

const dice = (key: string, count: number, names = ""): string =>
  counted(`Bluff.Outcome.${key}`, Math.abs(count), { dice: signed(count), names });

/** "+2 dice", "1 step, 1 noise". Empty where nothing comes of it. `names` is whoever gets dice of his own. */
export function effectText(
  { poolDice, ownDice, steps, noise, watch, reports }: Effect,
  names = t("Bluff.Outcome.someone"),
): string {
  return [
    ...(poolDice ? [dice("pool", poolDice)] : []),
    ...(ownDice ? [dice("own", ownDice, names)] : []),
    ...(steps ? [counted("Bluff.Outcome.steps", steps)] : []),
    ...(watch ? [t("Bluff.Outcome.watch")] : []),
    ...(reports ? [t(`Bluff.Outcome.${reports}`)] : []),
    ...(noise ? [counted("Bluff.Outcome.noise", noise)] : []),
  ].join(t("Bluff.Sum.comma"));
}

/** What a move wins and risks, in a few words. */
export function stakesOf(move: Move): string {
  const { success, failure } = MOVES[move].effects;
  const wins = effectText(success);
  // Whose dice they are is said once.
  const risks = effectText({ ...failure, poolDice: failure.poolDice ?? failure.ownDice, ownDice: 0 });
  return risks ? t("Bluff.Outcome.stakes", { wins, risks }) : wins;
}

/** Whom or what it was aimed at. Empty where this viewer may not know. */
function targetOf({ target, obstacle, sender }: Attempt, view: BluffView): string {
  const people = observersAmong(view, target ? [target] : []);
  return obstacle ?? (people.length > 0 ? namesOf(people) : (sender ?? ""));
}

function resultOf(attempt: Attempt, view: BluffView): string {
  const names = attempt.who ? namesOf(observersAmong(view, attempt.who), true) : targetOf(attempt, view);
  return effectText({ ...attempt, poolDice: attempt.dice, ownDice: attempt.own }, names);
}

/** "Success: +2 dice." */
export function outcomeLines(attempt: Attempt, view: BluffView): string[] {
  const { degree, covered, nothingLeft } = attempt;
  const effects = resultOf(attempt, view);
  return [
    t(effects ? "Bluff.Outcome.degree" : "Bluff.Outcome.degreeAlone", {
      degree: t(`Bluff.Degree.${degree}`),
      effects,
    }),
    ...(covered ? [t("Bluff.Outcome.covered")] : []),
    ...(nothingLeft && succeeds(degree) ? [t("Bluff.Outcome.nothingLeft")] : []),
  ];
}

/** "Rook works on Guard." */
export function moveLine(attempt: Attempt, view: BluffView): string {
  const { move, by } = attempt;
  const details = { name: memberName(view, by), names: targetOf(attempt, view) };
  const withheld = isMove(move) && MOVES[move].target && !details.names;
  return t(withheld ? "Bluff.Move.unnamed" : `Bluff.Move.${move}.does`, details);
}

/** A failure that had waited, and what has now come of it. */
export function stoodLine(attempt: Attempt, view: BluffView): string {
  const effects = resultOf(attempt, view);
  if (attempt.move === "opening" && attempt.dice) return t("Bluff.Failure.limps");
  return [
    t(effects ? "Bluff.Failure.standsWith" : "Bluff.Failure.stands", {
      name: memberName(view, attempt.by),
      effects,
    }),
    ...(attempt.covered ? [t("Bluff.Outcome.covered")] : []),
  ].join(" ");
}

/** The roll, and for a GM what it had to reach and why. */
export function attemptSums(
  { skill = t("Bluff.Field.roll"), roll, called, stretch, difficulty }: Partial<Attempt>,
  view: BluffView,
): string[] {
  if (called) return [t("Bluff.Roll.called")];
  if (!roll) return [];
  const { d20, total, natural, faces, spent } = roll;
  const parts =
    natural === undefined
      ? []
      : [
          { id: "die", value: natural },
          { id: "skill", value: total - natural },
        ];
  const sum = parts.length > 0 ? explained(parts, "Bluff.RollPart") : withMinus(total);
  const thrown = d20
    ? t("Bluff.Roll.d20", { skill, roll: sum })
    : t("Bluff.Roll.hero", { skill, value: roll.skill, roll: total, faces: faces.join("+") });
  const lines = [
    thrown,
    ...(spent ? [t(`Bluff.Roll.${spent}`)] : []),
    ...(stretch ? [t("Bluff.Roll.stretch")] : []),
  ];
  if (!difficulty) return lines;
  const level = view.secrets?.d20?.level;
  const attempt = d20
    ? { system: level === undefined ? undefined : "pf2e", level, total }
    : { skill: roll.skill, roll: total };
  const needed = {
    sum: explained(difficulty, "Bluff.DifficultyPart"),
    needed: neededFor(attempt, totalOf(difficulty)),
  };
  return [...lines, t(d20 ? "Bluff.Roll.neededD20" : "Bluff.Roll.neededHero", needed)];
}
