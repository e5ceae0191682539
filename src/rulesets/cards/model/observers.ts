import { enrolled } from "../../../engine/enrolling.ts";
import { mayActFor, nowVisible, personOf } from "../../../engine/participants.ts";
import { SPOT_DEGREES, degreeAfter } from "../../../rules/cards/hiding.ts";
import { useOf } from "../../../rules/cards/skills.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Of } from "./commands.ts";
import type { Dealer } from "./dealer.ts";
import { addUp, pronounce } from "./judging.ts";
import { clear, proceed } from "./playing.ts";
import { entrantsOf, seatOf } from "./seating.ts";
import { takesObservers, type Seat, type Test } from "./state.ts";

function requireObservable(test: Test): void {
  if (!takesObservers(test)) refuse("cardsNoObservers");
  if (test.status === "ended") refuse("cardsOver");
}

/**
 * Each spotter is a new opposed test, so a sneak whose card has been used plays another. Ruling: a hidden
 * spotter meets the card that is there, since asking for a new one would give them away.
 */
function challenge(test: Test, challengers: readonly Seat[]): void {
  const [sneak, ...spotters] = test.seats;
  const used = spotters.some(({ hidden, against }) => !hidden && against);
  const seen = challengers.some(({ hidden }) => !hidden);
  if (test.test === "spot" && used && seen && !sneak.play?.down) clear(sneak);
}

function show(
  { context }: Dealer,
  test: Test,
  seats: readonly Seat[],
  newcomers: readonly Seat[] = [],
): void {
  const [lead, ...others] = test.seats;
  test.seats = [lead, ...enrolled(others, [...seats.map((seat) => nowVisible(seat, context)), ...newcomers])];
}

/** Those who were there already keep their outcome. One whose token has been shown since is shown too. */
export async function meet(dealer: Dealer, test: Test, command: Of<"meet" | "enter">): Promise<void> {
  requireObservable(test);
  const { type, observers } = command;
  const room = type === "enter" ? command.room : undefined;
  const join = type === "enter" && room === undefined;
  const newcomers: Seat[] = [];
  const shown: Seat[] = [];
  const [lead, ...seats] = test.seats;
  let moved = false;
  for (const { entrant, known, appears } of entrantsOf(
    observers,
    useOf(test.use),
    { lead, seats },
    dealer.context,
  )) {
    if (!known) newcomers.push(await seatOf(dealer, test, entrant, lead, { join }));
    else {
      // Someone who is met in view on another token keeps his outcome, and his badge goes with him.
      if (!entrant.hidden && entrant.token !== undefined && entrant.token !== known.token) {
        known.token = entrant.token;
        moved = true;
      }
      if (appears) shown.push(known);
    }
  }
  if (newcomers.length + shown.length === 0 && !moved && type === "meet") refuse("cardsNobodyNew");
  if (type === "enter")
    test.did = { step: dealer.context.step, deeds: [join ? { does: "join" } : { does: "enter", room }] };

  challenge(test, newcomers);
  show(dealer, test, shown, newcomers);
  await proceed(dealer, test);
}

/** An observer looks a second time. */
export async function retest(dealer: Dealer, test: Test, command: Of<"retest">): Promise<void> {
  requireObservable(test);
  const seat = test.seats.slice(1).find(({ id }) => id === command.seat) ?? refuse("cardsNotInTest");
  if (!seat.against) refuse("opposingCardMissing");
  challenge(test, [seat]);
  clear(seat);
  seat.outcome = seat.witness = seat.told = undefined;
  await proceed(dealer, test);
}

/** What the site says of the observers. Their cards are judged again. */
export function alarm(dealer: Dealer, test: Test, { observers }: Of<"alarm">): void {
  if (test.status === "ended" || !takesObservers(test)) return;
  for (const seat of test.seats.slice(1)) {
    const { level = seat.level ?? "calm", told = seat.told } = observers[seat.id] ?? {};
    const changed = { level: level === "calm" ? undefined : level, told: told || undefined };
    if (changed.level === seat.level && changed.told === seat.told) continue;
    Object.assign(seat, changed);
    addUp(dealer, test, seat);
    if (seat.against) pronounce(dealer, test, [seat]);
  }
}

/** The sneak moves or attacks. */
export function betray(dealer: Dealer, test: Test, { deed }: Of<"betray">): void {
  if (!mayActFor(test.seats[0], dealer.context)) refuse("notYours");
  if (test.test !== "spot") refuse("cardsNoSneak");
  if (test.status === "ended") refuse("cardsOver");
  for (const seat of test.seats) {
    const degree = SPOT_DEGREES.find(
      (each) => each === seat.outcome && !personOf(seat, dealer.context)?.unaware,
    );
    const after = degree && degreeAfter(degree, deed, test.use === "prowling" ? "prowling" : "shadowing");
    if (after !== degree) Object.assign(seat, { outcome: after, witness: true });
  }
}

/** Opens a blind test, and shows those whose tokens are no longer hidden. */
export function reveal(dealer: Dealer, test: Test): void {
  test.secrecy = "open";
  const [lead, ...others] = test.seats;
  if (lead.hidden) Object.assign(lead, nowVisible(lead, dealer.context));
  const inView = ({ token }: Seat): boolean =>
    token !== undefined && dealer.context.world.person(token)?.hidden === false;
  show(
    dealer,
    test,
    others.filter((seat) => seat.hidden && inView(seat)),
  );
}
