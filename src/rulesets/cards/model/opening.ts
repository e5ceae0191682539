import { checkObserverCount, findDeceiver, storedPersonOf } from "../../../engine/participants.ts";
import { readInputs } from "../../../rules/cards/inputs.ts";
import type { Use } from "../../../rules/cards/skill.ts";
import { useOf } from "../../../rules/cards/skills.ts";
import { refuse } from "../../../rules/refusal.ts";
import { parseInputs, type Of } from "./commands.ts";
import { nextRound } from "./contest.ts";
import type { Dealer } from "./dealer.ts";
import { setTerms } from "./judging.ts";
import { play, proceed } from "./playing.ts";
import { entrantsOf, seatOf, sharedInputs, type Entrant } from "./seating.ts";
import { isOpposed, type Test } from "./state.ts";

type Presence = Pick<Entrant, "player" | "hidden">;

/** An NPC's test is the Dealer's secret, unless a player's character meets it in the open. */
function blindByDefault(use: Use, lead: Presence, others: readonly Presence[]): boolean {
  if (lead.player) return false;
  const underhand = ["stealth", "deception"].includes(use.skill) && use.kind !== "contest";
  return underhand || !others.some(({ player, hidden }) => player && !hidden);
}

function checkCompany(use: Use, lead: Entrant, others: readonly Entrant[], gm: boolean): void {
  checkObserverCount(others.length);
  if (use.kind === "contest") {
    if (others.length !== 1) refuse("cardsOneTarget");
    const both = [lead, ...others];
    const unseen = both.some((one) => one.hidden && both.some((other) => other !== one && other.player));
    if (unseen) refuse("cardsHiddenContest");
  }
  if (use.kind === "opposed" && others.length === 0) refuse("cardsNeedsOpponent");
  if (use.kind === "group" && others.length === 0) refuse("cardsNeedsGroup");
  // Only the Dealer calls on others to make a test of their own.
  if ((use.kind === "fixed" || use.kind === "graded") && others.length > 0 && !gm) refuse("gmOnly");
}

export async function open(dealer: Dealer, command: Of<"start">): Promise<Test> {
  const { context } = dealer;
  const { gm } = context.sender;
  const { rating, modifier, impossible, model, text, card } = command;
  const use = useOf(command.use);
  const person = findDeceiver(command.who, context);
  const maker = storedPersonOf({ ...person, ...person.own }, context.world.newId());
  if (!gm && [rating, modifier, impossible, model].some((word) => word !== undefined)) refuse("gmOnly");

  const called = entrantsOf(command.others, use, { lead: maker, seats: [] }, context);
  const entrants: Entrant[] = [{ ...maker, rating, inputs: {} }, ...called.map(({ entrant }) => entrant)];
  // Among equals, someone whom the players can see stands for the test.
  const lead =
    (isOpposed({ test: use.kind }) || !gm ? undefined : entrants.find(({ hidden }) => !hidden)) ??
    entrants[0];
  if (!lead) throw new Error("A test needs someone to make it");
  const others = entrants.filter((entrant) => entrant !== lead);
  checkCompany(use, lead, others, gm);

  const blind = lead.hidden || (command.blind ?? blindByDefault(use, lead, others));
  const outline = { use: use.id, test: use.kind, secrecy: blind ? "blind" : "open" } as const;
  const inputs = sharedInputs(use);
  const test: Test = {
    ...outline,
    text,
    status: "running",
    modifier: modifier ?? 0,
    inputs: readInputs(inputs, parseInputs(inputs, command.inputs)),
    impossible: impossible ?? false,
    proposed: (!gm && inputs.length > 0) || undefined,
    model: model === undefined ? undefined : (context.world.person(model)?.actor ?? refuse("unknownPerson")),
    seats: [await seatOf(dealer, outline, lead, lead)],
  };
  for (const entrant of others) test.seats.push(await seatOf(dealer, outline, entrant, lead));
  setTerms(dealer, test);
  if (use.kind === "contest") {
    test.contest = { round: 0, health: 0, fullHealth: 0 };
    nextRound(dealer, test);
  }
  // A target who gives in at once costs no card.
  if (test.status === "ended") return test;
  const chooser = test.seats.find(({ id }) => id === maker.id);
  if (card !== undefined && chooser?.plays !== "hand") refuse("cardNotInHand", { card });
  await proceed(dealer, test);
  if (card !== undefined) await play(dealer, test, { seat: maker.id, card });
  return test;
}
