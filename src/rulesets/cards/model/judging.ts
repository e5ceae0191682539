import type { Level } from "../../../rules/alarm/levels.ts";
import { cardValue, type Card } from "../../../rules/cards/card.ts";
import { RESISTED_BONUS } from "../../../rules/cards/contest.ts";
import { ranking } from "../../../rules/cards/groups.ts";
import { judge, type Verdict } from "../../../rules/cards/judge.ts";
import { resultOf, withModifier, type Result } from "../../../rules/cards/result.ts";
import type { Terms } from "../../../rules/cards/skill.ts";
import { skillOf, useOf } from "../../../rules/cards/skills.ts";
import { termsFor } from "../../../rules/cards/terms.ts";
import type { Dealer } from "./dealer.ts";
import { isOpposed, type Seat, type Test } from "./state.ts";

/** What the alarm adds to an observer's result. */
export const AT_LEVEL: Readonly<Record<Level, number>> = { calm: 0, uneasy: 1, alert: 2, lockdown: 4 };

const resists = (test: Test, seat: Seat): boolean => isOpposed(test) && seat !== test.seats[0];

/** The terms as they apply to one seat. Refuses a test that is not allowed. */
export function termsOf(dealer: Dealer, test: Test, seat: Seat): Terms {
  const use = useOf(test.use);
  const maker = resists(test, seat) ? test.seats[0] : seat;
  const setting = {
    specializations: dealer.character(maker.character).specializations[use.skill] ?? [],
    bothPlayers: maker !== seat && maker.player && seat.player,
    impossible: test.impossible,
  };
  const terms = termsFor(use, { ...test.inputs, ...seat.inputs }, setting);
  return {
    ...terms,
    modifier: terms.modifier + test.modifier,
    opposingModifier:
      terms.opposingModifier + (seat.wary ? RESISTED_BONUS : 0) + AT_LEVEL[seat.level ?? "calm"],
  };
}

/** Checks the terms for everyone, and notes what can be said before any card is played. */
export function setTerms(dealer: Dealer, test: Test): void {
  for (const seat of test.seats) {
    const { difficulty, cap } = termsOf(dealer, test, seat);
    seat.difficulty = difficulty ?? undefined;
    seat.capped = (difficulty !== null && cap !== null && difficulty > cap) || undefined;
  }
  const { interval, shownFirst } = termsOf(dealer, test, test.seats[0]);
  test.interval = interval ?? undefined;
  if (test.seats.every(({ turn }) => turn === 0)) {
    test.shownFirst = test.test === "kept" ? "self" : (shownFirst ?? undefined);
  }
}

/** What a card comes to for this seat, before modifiers. */
export function valueOf(
  dealer: Dealer,
  test: Test,
  seat: Seat,
  card: Card,
): Required<Result> & { rating: number; bonus: number | undefined } {
  const use = useOf(test.use);
  const against = resists(test, seat) && "against" in use ? use.against : undefined;
  const { id, suit } = skillOf((against ?? use).skill);
  const { ratings, specializations } = dealer.character(seat.character);
  const rating = seat.rating ?? ratings[id] ?? 0;
  const specialized = against
    ? (specializations[id] ?? []).some((held) => held === against.specialization)
    : termsOf(dealer, test, seat).specialized;
  const result = resultOf({ card, rating, specialized, suit }, dealer.house);
  return { ...result, rating, bonus: result.total - cardValue(card, dealer.house) - rating || undefined };
}

/** Adds the modifiers to a card that lies face up. */
export function addUp(dealer: Dealer, test: Test, seat: Seat): void {
  if (!seat.play || seat.play.down) return;
  const terms = termsOf(dealer, test, seat);
  seat.total = seat.play.total + (resists(test, seat) ? terms.opposingModifier : terms.modifier);
}

/** Undefined until the cards that it needs have been played. */
export function verdictOn(dealer: Dealer, test: Test, seat: Seat): Verdict | undefined {
  const result = isOpposed(test) ? seat.against : seat.play;
  if (!result || !seat.play) return undefined;
  return judge(useOf(test.use), termsOf(dealer, test, seat), { result, opposing: seat.play }, dealer.house);
}

/** Gives these seats their outcomes. A group is ranked as a whole. */
export function pronounce(dealer: Dealer, test: Test, seats: readonly Seat[]): void {
  if (test.test === "group") rank(dealer, test);
  else
    for (const seat of seats) {
      const verdict = verdictOn(dealer, test, seat);
      if (verdict && !seat.witness) Object.assign(seat, { outcome: verdict.outcome, fed: verdict.fed });
      if (seat.told && seat.outcome !== "seen") seat.outcome = test.test === "spot" ? "located" : "pierced";
    }
}

function rank(dealer: Dealer, test: Test): void {
  const entrants = test.seats.flatMap((seat) => {
    const result = seat.play && withModifier(seat.play, termsOf(dealer, test, seat).modifier);
    return result ? [{ seat, result, difficulty: seat.difficulty ?? 0 }] : [];
  });
  for (const [index, place] of ranking(entrants, dealer.house).entries()) {
    for (const { seat } of place) seat.place = index + 1;
  }
}
