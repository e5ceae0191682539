import { identify, type Arrival } from "../../../engine/enrolling.ts";
import type { StoredPerson } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import type { Input } from "../../../rules/cards/inputs.ts";
import type { Use } from "../../../rules/cards/skill.ts";
import { useOf } from "../../../rules/cards/skills.ts";
import type { Sharpness } from "../../../rules/heist/plan.ts";
import { refuse } from "../../../rules/refusal.ts";
import { parseInputs, type Newcomer } from "./commands.ts";
import type { Dealer } from "./dealer.ts";
import { isOpposed, takesObservers, type Seat, type Test } from "./state.ts";

/** Someone who is to take part, with what the Dealer said of them. */
export type Entrant = StoredPerson & Pick<Seat, "rating" | "inputs">;

/** The inputs that may differ from one person to the next: in a chase, each has their own ground. */
export function personalInputs(use: Use): Input[] {
  return use.inputs.filter(({ perOpponent }) => perOpponent === true || use.kind === "group");
}

export const sharedInputs = (use: Use): Input[] => use.inputs.filter(({ perOpponent }) => !perOpponent);

/** Those of `newcomers` who are not `lead`, with what the Dealer said of them. */
export function entrantsOf(
  newcomers: readonly Newcomer[],
  use: Use,
  { lead, seats }: { lead: StoredPerson; seats: readonly Seat[] },
  context: Context,
): (Arrival<Newcomer, Seat> & { readonly entrant: Entrant })[] {
  const needsDealer = ({ uuid, rating, inputs }: Newcomer): boolean =>
    uuid === undefined || rating !== undefined || !!inputs;
  if (!context.sender.gm && newcomers.some(needsDealer)) refuse("gmOnly");
  return identify(newcomers, { deceivers: [lead], observers: seats }, context).map((arrival) => {
    const { rating, inputs = {} } = arrival.newcomer;
    return {
      ...arrival,
      entrant: { ...arrival.stored, rating, inputs: parseInputs(personalInputs(use), inputs) },
    };
  });
}

/** For a person of a plan who has no rating of his own. */
const SHARP_RATING: Readonly<Record<Sharpness, number>> = { dull: -2, ordinary: 0, sharp: 3 };

/** Marks the character of someone who is only a name, which goes when their test does. */
export const EXTRA = "Extra.";

/**
 * Ruling: nobody waits for someone whom they may not know of, and nobody is asked for a card in a test that
 * they may not know of. Such an NPC turns the top card, and such a player's character has one cut.
 */
export async function seatOf(
  dealer: Dealer,
  test: Pick<Test, "use" | "test" | "secrecy">,
  entrant: Entrant,
  lead: Entrant,
  { join = false } = {},
): Promise<Seat> {
  const { id, actor, token, hidden, player } = entrant;
  const unaware = lead.hidden || (test.secrecy === "blind" && isOpposed(test) && test.test !== "contest");
  const absent = entrant !== lead && (hidden || (player && unaware));
  const chooses = !absent && (player || (actor !== undefined && !dealer.house.npcPlaysTopCard));
  const plays = chooses ? "hand" : player ? "cut" : "top";
  const seat: Seat = { ...entrant, character: actor ?? token ?? EXTRA + id, plays, turn: 0, due: true };
  if (entrant !== lead && !player && takesObservers(test)) {
    const { level: next, levelNow = next, sharpness } = await dealer.context.world.briefing(entrant);
    const [level, use] = [join ? levelNow : next, useOf(test.use)];
    if (level !== "calm") seat.level = level;
    const rated = "against" in use && use.against.skill in dealer.character(seat.character).ratings;
    if (sharpness && !rated) seat.rating ??= SHARP_RATING[sharpness];
  }
  if (plays !== "cut") dealer.change(seat.character, () => ({ player }));
  await dealer.refill(seat);
  return seat;
}
