import * as v from "valibot";
import { AlarmCommand } from "../../../engine/briefing.ts";
import { EnterCommand } from "../../../engine/heist.ts";
import {
  Id,
  Text,
  Uuid,
  Whole,
  command,
  observerList,
  parseModifier,
  typed,
} from "../../../engine/schemas.ts";
import { LARGEST, oneOf } from "../../../rules/cards/guards.ts";
import { parseInput, type Input, type InputValues } from "../../../rules/cards/inputs.ts";
import { parseWhole } from "../../../rules/typed/numbers.ts";

export const parseHealth = (value: unknown, max = LARGEST): number => parseWhole(value, { min: 0, max });

/** Refuses a value that is for none of these inputs. */
export function parseInputs(inputs: readonly Input[], given: Readonly<Record<string, unknown>>): InputValues {
  const ids = inputs.map(({ id }) => id);
  for (const id of Object.keys(given)) oneOf("inputs", id, ids);
  const named = inputs.filter(({ id }) => given[id] !== undefined);
  return Object.fromEntries(named.map((input) => [input.id, parseInput(input, given[input.id])]));
}

const Name = v.pipe(v.string(), v.maxLength(40));
/** In any letter case. Whether it is a card is for the deck to say. */
const CardName = v.pipe(
  Name,
  v.transform((text) => text.trim().toUpperCase().replace("JOKER", "joker")),
);
const Flag = v.optional(v.boolean());
const Points = v.optional(typed(parseModifier));
const Inputs = v.record(Name, v.optional(v.union([v.boolean(), v.number(), Text])));

/** A token or an actor; or, from the Dealer, a name. */
export const NewcomerSchema = v.object({
  uuid: v.optional(Uuid),
  name: v.optional(Text),
  rating: Points,
  inputs: v.optional(Inputs),
});
export type Newcomer = v.InferOutput<typeof NewcomerSchema>;

/** What the Dealer can overrule. */
const TermsSchema = v.object({ inputs: v.optional(Inputs, {}), modifier: Points, impossible: Flag });

export const AmendSchema = v.object({
  ...TermsSchema.entries,
  /** By seat: the inputs that count for them alone. */
  seats: v.optional(v.record(Id, Inputs), {}),
});

export const OpeningSchema = v.object({
  ...TermsSchema.entries,
  use: Name,
  text: v.optional(Text, ""),
  card: v.optional(CardName),
  rating: Points,
  blind: Flag,
});

export const EditSchema = v.object({
  ratings: v.optional(v.record(Name, typed(parseModifier)), {}),
  specializations: v.optional(v.record(Name, v.pipe(v.array(Text), v.maxLength(30))), {}),
  health: v.optional(typed(parseHealth)),
  /** The ids of lasting bonuses to take away. */
  forget: v.optional(v.pipe(v.array(Id), v.maxLength(500)), []),
  reshuffle: Flag,
});

export const CommandSchema = v.variant("type", [
  command("start", {
    ...OpeningSchema.entries,
    who: Uuid,
    others: v.optional(observerList(NewcomerSchema), []),
    model: v.optional(Uuid),
  }),
  /** With no card, the Dealer turns the top one. */
  command("play", { seat: v.optional(Id), card: v.optional(CardName), turn: v.optional(Whole) }),
  command("meet", { observers: observerList(NewcomerSchema) }),
  command("retest", { seat: Id }),
  command("betray", { deed: v.picklist(["moves", "attacks"]) }),
  command("amend", AmendSchema.entries),
  command("reveal", {}),
  command("end", {}),
  AlarmCommand,
  EnterCommand,
  command("deal", { who: Uuid }),
  command("edit", { ...EditSchema.entries, who: Uuid }),
]);

export type CardsCommand = v.InferOutput<typeof CommandSchema>;
export type Of<Type extends CardsCommand["type"]> = Extract<CardsCommand, { type: Type }>;
