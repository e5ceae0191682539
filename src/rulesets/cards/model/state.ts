import * as v from "valibot";
import { DidSchema } from "../../../engine/deeds.ts";
import { PublicPersonSchema, StoredPersonSchema } from "../../../engine/people.ts";
import { Id, Whole } from "../../../engine/schemas.ts";
import { LEVELS } from "../../../rules/alarm/levels.ts";
import { TEST_KINDS } from "../../../rules/cards/skill.ts";

const Text = v.string();
const Flag = v.optional(v.boolean());
const Count = v.optional(Whole);
const Cards = v.array(Text);

const InputsSchema = v.record(Text, v.union([v.boolean(), v.number(), Text]));

const skills = { ratings: v.record(Text, Whole), specializations: v.record(Text, v.array(Text)) };
/** `down` lie on the table. What is in none of the three is the draw pile. */
const deck = { hand: Cards, down: Cards, discards: Cards };
const wariness = { id: Id, use: Text };

const CharacterSchema = v.object({
  ...skills,
  ...deck,
  player: v.boolean(),
  /** Mental health lost. */
  damage: Whole,
  /** The lasting +5: against which use by which character. */
  wary: v.array(v.object({ ...wariness, against: Text, name: Text, named: v.boolean() })),
});
export type Character = v.InferOutput<typeof CharacterSchema>;

/** A character as their owner knows them. */
const OwnSchema = v.object({
  ...skills,
  ...deck,
  actor: Text,
  damage: Whole,
  wary: v.array(v.object({ ...wariness, name: v.optional(Text) })),
});
export type Own = v.InferOutput<typeof OwnSchema>;

/** Of card and rating, before any modifier. */
const result = { total: Whole, joker: v.boolean() };

/** How someone stands in a test. */
const standing = {
  /** With every modifier. */
  total: Count,
  difficulty: Count,
  /** The difficulty is above what the skill can reach. */
  capped: Flag,
  /** Has the lasting +5 in this contest. */
  wary: Flag,
  /** The end of the language key `BRAZEN.Cards.Outcome.<outcome>`. */
  outcome: v.optional(Text),
  fed: Count,
  /** In a group test, from 1. */
  place: Count,
};

const SeatSchema = v.object({
  ...StoredPersonSchema.entries,
  ...standing,
  /** The key of their character: the actor's UUID, where they have one. */
  character: Text,
  /** Chooses from the hand, turns the top card, or, unaware of the test, has a card cut and put back. */
  plays: v.picklist(["hand", "top", "cut"]),
  /** The Dealer's number, in place of the sheet's. */
  rating: Count,
  inputs: InputsSchema,
  /** Cards played so far. A click names it, so that it cannot count for a later card. */
  turn: Whole,
  due: v.boolean(),
  play: v.optional(
    v.object({ ...result, card: Text, rating: Whole, bonus: Count, turn: Whole, down: Flag, chosen: Flag }),
  ),
  /** The result that they were measured against. A sneak may have played again since. */
  against: v.optional(v.object(result)),
  /** They saw the sneak move or attack, whatever the cards say. */
  witness: Flag,
  /** The alarm level that they act on. Undefined is calm. */
  level: v.optional(v.picklist(LEVELS)),
  /** A colleague has told them, whatever the cards say. */
  told: v.optional(v.literal(true)),
});
export type Seat = v.InferOutput<typeof SeatSchema>;

const BlowSchema = v.object({ card: v.optional(Text), points: Whole, round: Whole });

const ContestSchema = v.object({
  round: Whole,
  health: Whole,
  fullHealth: Whole,
  /** The talker has won the round, and owes a mental damage card. */
  won: Flag,
  blow: v.optional(BlowSchema),
});

const outline = {
  use: Text,
  test: v.picklist(TEST_KINDS),
  /** What it is about: the request, the item, the person copied. */
  text: Text,
  status: v.picklist(["running", "ended"]),
  secrecy: v.picklist(["open", "blind"]),
  /** A player set the terms. */
  proposed: Flag,
  /** Seconds until it is due again. */
  interval: Count,
  contest: v.optional(ContestSchema),
};

export const TestSchema = v.object({
  ...outline,
  /** The one who makes the test comes first. */
  seats: v.tupleWithRest([SeatSchema], SeatSchema),
  inputs: InputsSchema,
  modifier: Whole,
  impossible: v.boolean(),
  shownFirst: v.optional(v.picklist(["self", "opponent"])),
  /** The actor whom a disguise copies. */
  model: v.optional(Text),
  did: v.optional(DidSchema),
});
export type Test = v.InferOutput<typeof TestSchema>;

export const StateSchema = v.object({
  characters: v.record(Text, CharacterSchema),
  tests: v.record(Id, TestSchema),
});
export type State = v.InferOutput<typeof StateSchema>;

const ShownSeatSchema = v.object({
  ...PublicPersonSchema.entries,
  ...standing,
  actor: v.optional(Text),
  turn: Count,
  /** The test is waiting for their card. */
  waiting: Flag,
  /** The turn in which the card before them was played. */
  played: Count,
  down: Flag,
  card: v.optional(Text),
  joker: Flag,
  rating: Count,
  /** The rest of their total: for suit and specialization, and from the test's terms. */
  bonus: Count,
  added: Count,
  /** They were judged against a card that the sneak has since replaced, which came to `against`. */
  earlier: Flag,
  against: Count,
});
export type ShownSeat = v.InferOutput<typeof ShownSeatSchema>;

/** A test as someone may know it. */
const ShownSchema = v.object({
  ...outline,
  seats: v.array(ShownSeatSchema),
  inputs: v.optional(InputsSchema),
  modifier: Count,
});
export type Shown = v.InferOutput<typeof ShownSchema>;

export const AudienceStateSchema = v.object({
  tests: v.record(Id, ShownSchema),
  character: v.optional(OwnSchema),
  /** By seat: this character's cards that lie face down. */
  down: v.optional(v.record(Id, Text)),
});
export type AudienceState = v.InferOutput<typeof AudienceStateSchema>;

export const EventSchema = v.object({
  type: v.picklist([
    "opened",
    "played",
    "met",
    "retested",
    "moves",
    "attacks",
    "amended",
    "revealed",
    "ended",
    "edited",
    "dealt",
    "alarmed",
  ]),
  /** Seats' ids: who joined, and who laid a card face down. */
  joined: v.optional(v.array(Id)),
  down: v.optional(v.array(Id)),
  turned: v.optional(v.array(v.object({ id: Id, card: v.optional(Text), total: Count }))),
  judged: v.optional(v.array(v.object({ id: Id, outcome: v.optional(Text), fed: Count, place: Count }))),
  /** The terms that an amendment changed, with their new values. */
  changes: v.optional(InputsSchema),
  won: Flag,
  blow: v.optional(v.object({ ...BlowSchema.entries, health: Whole })),
});
export type CardsEvent = v.InferOutput<typeof EventSchema>;

type HasTestKind = Pick<Test, "test">;

/** The first seat acts and the others resist. In any other test, all use the same skill. */
export const isOpposed = ({ test }: HasTestKind): boolean => !["fixed", "graded", "group"].includes(test);

/** It goes on after its first cards. */
export const isRuse = ({ test }: HasTestKind): boolean => ["kept", "spot", "contest"].includes(test);

export const takesObservers = ({ test }: HasTestKind): boolean => test === "kept" || test === "spot";

export function showsFirst(test: Test, seat: Seat): boolean {
  return test.shownFirst === (seat === test.seats[0] ? "self" : "opponent");
}

/** Whose card is needed now. Between two who both turn the top card, the Dealer starts each round. */
export function awaited(test: Test): Seat[] {
  const due = test.seats.filter((seat) => seat.due);
  const first = due.filter((seat) => showsFirst(test, seat));
  const next = first.length > 0 ? first : due;
  const choosing = next.filter(({ plays }) => plays === "hand");
  return choosing.length > 0 ? choosing : next.slice(0, 1);
}

export const NEW_CHARACTER: Character = {
  ratings: {},
  specializations: {},
  hand: [],
  down: [],
  discards: [],
  player: false,
  damage: 0,
  wary: [],
};

/** An unlinked token has its actor's skills, but for those that were changed on the token. */
export function characterOf(characters: State["characters"], key: string): Character {
  const own = characters[key] ?? NEW_CHARACTER;
  const base = characters[/\.(Actor\.\w+)$/.exec(key)?.[1] ?? ""];
  if (!base) return own;
  const specializations = { ...base.specializations, ...own.specializations };
  return { ...own, ratings: { ...base.ratings, ...own.ratings }, specializations };
}

/** An id comes from a request, and may be one such as "constructor". */
export function testIn<T>(tests: Readonly<Record<string, T>>, id: string): T | undefined {
  return Object.hasOwn(tests, id) ? tests[id] : undefined;
}
