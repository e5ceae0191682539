import { publicPersonOf } from "../../../engine/people.ts";
import {
  awaited,
  type Character,
  type Own,
  type Seat,
  type Shown,
  type ShownSeat,
  type Test,
} from "./state.ts";

/** For a spotter who met another card than the one that the sneak has now. */
export function earlierOf(
  { seats: [{ play }], test, modifier }: Test,
  { against }: Seat,
): Pick<ShownSeat, "earlier" | "against"> {
  if (test !== "spot" || !against) return {};
  const same = !play?.down && play?.total === against.total && play.joker === against.joker;
  return same ? {} : { earlier: true, against: against.total + modifier };
}

/** What a seat's total is made of, besides its card. */
export function partsOf({ play, total }: Seat): Pick<ShownSeat, "rating" | "bonus" | "added"> {
  return {
    rating: play?.rating,
    bonus: play?.bonus,
    added: (play && total !== undefined && total - play.total) || undefined,
  };
}

/** All of a test but the cards that players have laid face down. */
export function showDealer(test: Test): Shown {
  const { impossible, shownFirst, model, did, ...outline } = test;
  const waiting = awaited(test);
  const seats = test.seats.map((seat): ShownSeat => {
    const { actor, turn, play, total, difficulty, capped, wary, outcome, fed, place } = seat;
    const face = play && !(play.down && seat.player) ? play : undefined;
    return {
      ...publicPersonOf(seat),
      name: seat.name,
      actor,
      turn,
      waiting: waiting.includes(seat) || undefined,
      played: play?.turn,
      down: play?.down,
      card: face?.card,
      joker: face?.joker,
      ...(face && partsOf(seat)),
      total,
      difficulty,
      capped,
      wary,
      outcome,
      fed,
      place,
      ...earlierOf(test, seat),
    };
  });
  return { ...outline, seats };
}

export function ownOf({ player, wary, ...known }: Character, actor: string, dealer = false): Own {
  return {
    ...known,
    actor,
    wary: wary.map(({ id, use, name, named }) => ({ id, use, name: named || dealer ? name : undefined })),
  };
}
