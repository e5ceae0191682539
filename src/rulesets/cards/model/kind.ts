import { defineKind, type View } from "../../../engine/kind.ts";
import { labelled, publicNumbers } from "../../../engine/numbering.ts";
import { displayPersonOf, type DisplayPerson, type Viewer } from "../../../engine/people.ts";
import { showDealer } from "./shown.ts";
import {
  AudienceStateSchema,
  EventSchema,
  StateSchema,
  testIn,
  type AudienceState,
  type Seat,
  type Shown,
  type ShownSeat,
  type State,
  type Test,
} from "./state.ts";

/** Someone in a test. */
export interface Participant extends DisplayPerson, Omit<ShownSeat, keyof DisplayPerson> {
  /** This viewer may play for them. */
  readonly mine: boolean;
  /** While the test waits for their card, to those who may play it. */
  readonly hand?: readonly string[] | undefined;
  readonly secrets?: Pick<Seat, "inputs" | "plays" | "player" | "level" | "told">;
}

/** `deceiver` is the one who makes the test, or the first of several. `observers` are all the others. */
export interface CardsView extends View, Omit<Shown, "seats" | "status"> {
  readonly kind: "cards";
  readonly deceiver: Participant;
  readonly observers: readonly Participant[];
  readonly secrets?: Pick<Test, "impossible" | "model">;
}

type Extras = Pick<Participant, "mine" | "hand" | "secrets" | "hidden" | "unnamed"> & Partial<ShownSeat>;

function viewOf(
  id: string,
  { seats, ...shown }: Shown,
  viewer: Viewer,
  numbers: ReadonlyMap<string, number>,
  extras: (seat: ShownSeat, index: number) => Extras,
): Omit<CardsView, "gm"> | undefined {
  const people = labelled(
    seats.map((seat, index) => ({ ...seat, ...displayPersonOf(seat, viewer), ...extras(seat, index) })),
    numbers,
  );
  const deceiver = people.find((each) => each.id === seats[0]?.id);
  const observers = people.filter((each) => each !== deceiver);
  return deceiver && { id, kind: "cards", ...shown, deceiver, observers };
}

function gmView({ characters, tests }: State, id: string, viewer: Viewer): CardsView | undefined {
  const test = testIn(tests, id);
  if (!test) return undefined;
  const view = viewOf(id, showDealer(test), viewer, publicNumbers(test.seats), ({ waiting }, index) => {
    const { hidden, named, character, inputs, plays, player, level, told } =
      test.seats[index] ?? test.seats[0];
    const hand = waiting && plays === "hand" ? characters[character]?.hand : undefined;
    return {
      mine: true,
      hidden,
      ...(!named && { unnamed: true }),
      hand,
      secrets: { inputs, plays, player, level, told },
    };
  });
  return view && { ...view, gm: true, secrets: { impossible: test.impossible, model: test.model } };
}

function playerView(
  audienceStates: readonly AudienceState[],
  id: string,
  viewer: Viewer,
): CardsView | undefined {
  const shown = audienceStates.map(({ tests }) => testIn(tests, id)).find((test) => test !== undefined);
  const people = shown?.seats.map(({ id, name }) => ({ id, name: name ?? "", named: true, hidden: false }));
  const view =
    shown &&
    viewOf(id, shown, viewer, publicNumbers(people ?? []), (seat, index) => {
      const own = audienceStates.find(({ character }) => character && character.actor === seat.actor);
      if (!own) return { mine: false };
      // In a blind test, each of a player's characters has a copy with their own card in it.
      const known = testIn(own.tests, id)?.seats[index] ?? seat;
      const hand = seat.waiting ? own.character?.hand : undefined;
      const { card = own.down?.[seat.id], joker, rating, bonus, added, total } = known;
      return { mine: true, hand, card, joker, rating, bonus, added, total };
    });
  return view && { ...view, gm: false };
}

export const cardsKind = defineKind({
  name: "cards",
  shared: true,
  state: StateSchema,
  audienceState: AudienceStateSchema,
  event: EventSchema,
  gmView,
  playerView,
  rulebook: async () => (await import("./rulebook.ts")).rulebook,
});
