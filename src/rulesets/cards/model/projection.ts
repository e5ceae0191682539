import { publicPersonOf } from "../../../engine/people.ts";
import { TABLE, type Audience } from "../../../engine/step.ts";
import { earlierOf, ownOf, partsOf } from "./shown.ts";
import {
  awaited,
  characterOf,
  isOpposed,
  showsFirst,
  type AudienceState,
  type Seat,
  type Shown,
  type ShownSeat,
  type State,
  type Test,
} from "./state.ts";

/** Who knows of a test. A blind one is known only to the players who choose a card in it. */
export function audiencesOf({ secrecy, seats }: Test): Audience[] {
  if (secrecy === "open") return [TABLE];
  const aware = seats.filter(({ player, plays }) => player && plays === "hand");
  return [...new Set(aware.map(({ character }) => character))];
}

/** The one place that says what players know of a test. */
export function show(test: Test, audience: Audience): Shown {
  const { use, text, status, secrecy, proposed, interval, contest } = test;
  const [lead] = test.seats;
  // Both sides of a contest have to know how each round went.
  const open = secrecy === "open" || contest !== undefined;
  const visible = test.seats.filter((seat) => !seat.hidden || seat === lead);
  const places = [...new Set(visible.map(({ place }) => place ?? 0))].sort((a, b) => a - b);
  const waiting = awaited(test);

  const seats = visible.map((seat): ShownSeat => {
    const { player, turn, play, difficulty, capped, wary, outcome, fed } = seat;
    if (!open && !(player && seat.plays === "hand")) return publicPersonOf(seat);
    const present = {
      ...publicPersonOf(seat),
      actor: player ? seat.actor : undefined,
      turn,
      played: play?.turn,
      down: play?.down,
      waiting: waiting.includes(seat) || undefined,
    };
    if (!open) return { ...present, ...(seat.character === audience && showPlay(test, seat)) };
    const place = seat.place === undefined ? undefined : places.indexOf(seat.place) + 1;
    return {
      ...present,
      ...showPlay(test, seat),
      ...(player && { difficulty, capped }),
      wary,
      outcome,
      fed,
      place,
      ...earlierOf(test, seat),
      // With the card, an NPC's result would give the rating away.
      ...(!lead.player && { against: undefined }),
    };
  });

  const ours = isOpposed(test) ? lead.player : visible.some(({ player }) => player);
  const blow = contest?.blow && { ...contest.blow, card: lead.player ? contest.blow.card : undefined };
  return {
    use,
    test: test.test,
    text,
    status,
    secrecy,
    proposed,
    seats,
    contest: contest && { ...contest, blow },
    ...(open && ours && { inputs: test.inputs, modifier: test.modifier, interval }),
  };
}

/** An NPC's card and result together would give the rating away, so players see one of them. */
function showPlay(test: Test, seat: Seat): Partial<ShownSeat> {
  const { play, total } = seat;
  if (!play || play.down) return {};
  const { card, joker } = play;
  if (seat.player) return { card, joker, total, ...partsOf(seat) };
  return showsFirst(test, seat) && !joker ? { total } : { card, joker };
}

/** An audience that knows of nothing has no state, so that a first secret step leaves no trace. */
export function project({ characters, tests }: State): Record<Audience, AudienceState> {
  const audienceStates: Record<Audience, AudienceState> = {};
  const audienceStateOf = (audience: Audience): AudienceState => (audienceStates[audience] ??= { tests: {} });
  for (const [actor, { player }] of Object.entries(characters)) {
    if (player) audienceStateOf(actor).character = ownOf(characterOf(characters, actor), actor);
  }
  for (const [id, test] of Object.entries(tests)) {
    for (const audience of audiencesOf(test)) audienceStateOf(audience).tests[id] = show(test, audience);
    for (const { id: seat, character, player, play } of test.seats) {
      if (player && play?.down) (audienceStateOf(character).down ??= {})[seat] = play.card;
    }
  }
  return audienceStates;
}
