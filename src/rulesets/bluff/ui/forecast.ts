import { explain, number, signed, t } from "../../../foundry/i18n.ts";
import { UNAIDED_HEADCOUNT, shareParts } from "../../../rules/bluff/audience.ts";
import { crewOdds, type UnrolledCompanion } from "../../../rules/bluff/crew.ts";
import { modifierDice } from "../../../rules/bluff/modifiers.ts";
import { audienceOdds } from "../../../rules/bluff/odds-audience.ts";
import { MODIFIER_WARNING } from "../../../rules/bluff/skill.ts";
import type { StyleRules } from "../../../rules/bluff/styles.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { totalOf } from "../../../rules/sum.ts";
import { oddsBar, percent } from "../../../ui/odds.ts";
import type { Preset } from "../foundry/presets.ts";
import { earlierSum, modifierSum } from "../model/opening-sum.ts";
import { marginsOfSkill, type Game, type Skill } from "../model/skill.ts";
import { headcountOf, type Part, type State } from "../model/state.ts";
import type { ObserverEntry } from "./observer-list.ts";
import { partText } from "./sums.ts";
import { skillText, term, type Wording } from "./words.ts";

/** The dialog as it stands. */
export interface Attempt extends Pick<StyleRules, "pace" | "opening"> {
  readonly game: Game & Wording;
  readonly skill: Skill;
  readonly modifier: number;
  readonly picks: readonly string[];
  /** The GM's own modifiers, and further dice. */
  readonly custom: Preset["custom"];
  readonly crew: readonly UnrolledCompanion[];
  readonly entries: readonly ObserverEntry[];
  /** The crew's earlier openings on this site, which only a GM is told of. */
  readonly earlier: State["earlier"];
}

/** For `bluff/summary`: what `work` gives, or else why it is refused. */
export function orWarning(work: () => object): object {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { warning: explain(error) };
  }
}

function modifiersOf({ picks, custom, earlier }: Attempt): Part[] {
  const own = custom.filter(({ dice }) => dice !== 0);
  return [...modifierSum({ picks: [...picks], threat: true, custom: own }), ...earlierSum(earlier)];
}

function crewText({ crew }: Attempt): string[] {
  const dice = crewOdds(crew).flatMap(({ dice, chance }) => (chance > 0 ? dice : []));
  const [least, most] = [Math.min(...dice), Math.max(...dice)];
  if (least !== most) return [t("Bluff.Dialog.crewRange", { least: signed(least), most: signed(most) })];
  return least === 0 ? [] : [t("Bluff.Dialog.crewDice", { value: signed(least) })];
}

/** "13-", or "+8 (advantage), −3 for level". */
function rollText({ game, skill: { skill, mode = "normal" }, modifier }: Attempt): string {
  const bare = skillText(skill + modifier, game);
  const roll = mode === "normal" ? bare : `${bare} (${t(`Bluff.Mode.${mode}`)})`;
  return game.level ? t("Bluff.Dialog.lessLevel", { roll, value: signed(-game.level) }) : roll;
}

/** The skill roll, and each part of the dice that it will buy. */
function sumText(attempt: Attempt, headcount: number): string {
  const { game, pace, opening } = attempt;
  const brought = [
    term("Dialog.margin", game),
    ...modifiersOf(attempt).map((part) => partText(part, game)),
    ...crewText(attempt),
  ];
  const costs = shareParts({ dice: LIMITS.dice, headcount, pace, opening })
    .filter(({ id }) => id !== "minimum")
    .map((part) =>
      part.id === "halved"
        ? t("Bluff.Dialog.halved", { people: number(headcount) })
        : partText(part, game, headcount),
    );
  return term("Dialog.sum", game, {
    roll: rollText(attempt),
    steps: [brought.join(t("Bluff.Sum.comma")), ...costs].join(t("Bluff.Sum.semicolon")),
  });
}

/** The exact odds against the whole audience, once every observer has a number. */
function oddsOf(attempt: Attempt, headcount: number): object | undefined {
  const { game, skill, modifier, crew, pace, opening, entries } = attempt;
  const judged = entries.filter(({ newcomer }) => !newcomer.exposed);
  const observers = judged.flatMap(({ senses, picks, memory }) =>
    senses ? { threshold: senses.threshold, ownDice: modifierDice({ picks, threat: true }) + memory } : [],
  );
  if (observers.length === 0 || observers.length < judged.length) return undefined;
  const second = entries.filter(({ hidden }) => !hidden)[1];
  const { failed, seenThrough, holds } = audienceOdds({
    margins: marginsOfSkill(skill, game, modifier),
    modifierDice: totalOf(modifiersOf(attempt)),
    ...{ crew, headcount, pace, opening, observers },
    extraFor: second ? judged.indexOf(second) : -1,
  });
  return {
    chance: percent(holds),
    caption: t(judged.length < entries.length ? "Bluff.Odds.nobodyElse" : "Bluff.Odds.nobody"),
    ...oddsBar([
      { label: t("Bluff.Odds.holds"), icon: "fa-thumbs-up", tone: "good", chance: holds },
      {
        label: t("Bluff.Odds.seenThrough"),
        icon: "fa-triangle-exclamation",
        tone: "alarm",
        chance: seenThrough,
      },
      { label: t("Bluff.Odds.failed"), icon: "fa-xmark", tone: "unknown", chance: failed },
    ]),
  };
}

/** For `bluff/summary`: how the dice will add up, and for a GM the odds. */
export function forecast(attempt: Attempt, gm: boolean): object {
  const here = headcountOf(attempt.entries);
  const headcount = Math.max(1, here + (attempt.earlier?.headcount ?? 0));
  const large = !attempt.game.d20 && Math.abs(attempt.modifier) > MODIFIER_WARNING;
  return {
    crowd: gm && here > UNAIDED_HEADCOUNT,
    warning: large && t("Bluff.Dialog.bigModifier"),
    ...orWarning(() => ({ sum: sumText(attempt, headcount), odds: gm && oddsOf(attempt, headcount) })),
  };
}
