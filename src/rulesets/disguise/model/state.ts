import * as v from "valibot";
import { DidSchema } from "../../../engine/deeds.ts";
import { PublicPersonSchema, StoredPersonSchema } from "../../../engine/people.ts";
import { Id, Whole } from "../../../engine/schemas.ts";
import { LEVELS } from "../../../rules/alarm/levels.ts";
import type { Outcome } from "../../../rules/disguise/check.ts";
import { EDITIONS, FAMILIARITIES, OUTCOMES } from "../../../rules/disguise/ids.ts";
import { OFFERS } from "./options.ts";

/** The deceiver's two rolls: Persuasion for the manner, and Stealth for the looks. */
export const HALVES = ["persuasion", "stealth"] as const;
export type Half = (typeof HALVES)[number];

/** All that the deceiver can tell of an observer. Every outcome but `fooled` shows as `noticed`. */
export const REACTIONS = ["calm", "noticed"] as const;

const Result = v.picklist(OUTCOMES);
const Reaction = v.picklist(REACTIONS);

const NewFlag = v.optional(v.literal(true));

const PartSchema = v.object({ label: v.string(), value: Whole });

const DiceSchema = v.object({ sides: Whole, wildSides: Whole, wildCard: v.boolean(), conviction: NewFlag });
export type TraitDice = v.InferOutput<typeof DiceSchema>;

const ThrowSchema = v.object({
  ...DiceSchema.entries,
  trait: v.array(Whole),
  wild: v.optional(v.array(Whole)),
  /** The faces of Conviction's die. */
  added: v.optional(v.array(Whole)),
  modifier: Whole,
  /** What a reroll gained, as from Elan. It is within `modifier`. */
  bonuses: v.optional(v.array(PartSchema)),
  total: Whole,
  criticalFailure: v.boolean(),
});
export type Throw = v.InferOutput<typeof ThrowSchema>;

/** A roll, and then each reroll that a Benny bought. */
const TriesSchema = v.tupleWithRest([ThrowSchema], ThrowSchema);
export type Tries = v.InferOutput<typeof TriesSchema>;

/** A modifier by name. Only an effect from a sheet has a `label`. */
const NamedModifierSchema = v.object({
  id: v.string(),
  label: v.optional(v.string()),
  persuasion: Whole,
  stealth: Whole,
});
export type NamedModifier = v.InferOutput<typeof NamedModifierSchema>;

/** One observer's part in one check, with the numbers as they were then. */
const LookSchema = v.object({
  check: Id,
  hidden: v.boolean(),
  /** Before any roll. */
  attentive: v.boolean(),
  knowsModel: v.picklist(FAMILIARITIES),
  dice: DiceSchema,
  modifiers: v.array(NamedModifierSchema),
  /** Notice against each of the deceiver's rolls. */
  persuasion: v.optional(TriesSchema),
  stealth: v.optional(TriesSchema),
  reaction: v.optional(Reaction),
  outcome: v.optional(Result),
});
export type Look = v.InferOutput<typeof LookSchema>;

const SeenSchema = v.object({
  ...PublicPersonSchema.entries,
  reaction: v.optional(Reaction),
  outcome: v.optional(Result),
});
export type Seen = v.InferOutput<typeof SeenSchema>;

const ObserverSchema = v.object({
  ...StoredPersonSchema.entries,
  notice: v.object({
    sides: Whole,
    modifier: Whole,
    wildSides: Whole,
    unskilled: v.boolean(),
    parts: v.array(PartSchema),
    conditional: v.array(PartSchema),
  }),
  /** `assumed`: from his sharpness in a plan. */
  source: v.picklist(["sheet", "typed", "assumed"]),
  wildCard: v.boolean(),
  conviction: NewFlag,
  penalty: Whole,
  /** The labels of the conditional effects that apply. */
  effects: v.array(v.string()),
  knowsModel: v.picklist(FAMILIARITIES),
  knowsDeceiver: v.boolean(),
  /** These three last for the scene. */
  present: v.boolean(),
  attentive: v.boolean(),
  look: v.optional(LookSchema),
  /** What they found out in an earlier look. */
  learned: v.optional(Result),
  /** What players have been shown of them. A look taken while hidden leaves it as it was. */
  seen: v.optional(SeenSchema),
  number: v.optional(Whole),
  /** The alarm level that they act on. Undefined is calm. */
  level: v.optional(v.picklist(LEVELS)),
  /** A colleague has told them that this is an impostor. */
  told: NewFlag,
  /** As in `Outline`. */
  margin: v.optional(Whole),
});
export type Observer = v.InferOutput<typeof ObserverSchema>;

const ShownCheckSchema = v.object({
  id: Id,
  edition: v.picklist(EDITIONS),
  persuasion: TriesSchema,
  stealth: v.optional(TriesSchema),
  /** The check waits for the deceiver's word on a Benny. Each reroll asks under a new id. */
  question: v.optional(v.object({ id: Id, half: v.picklist(HALVES) })),
});
export type ShownCheck = v.InferOutput<typeof ShownCheckSchema>;

const CheckSchema = v.object({
  ...ShownCheckSchema.entries,
  dice: v.object({ persuasion: DiceSchema, stealth: DiceSchema }),
  modifiers: v.array(NamedModifierSchema),
  /** The rolls that someone in view called for. Players know of no other. */
  inView: v.array(v.picklist(HALVES)),
});
export type Check = v.InferOutput<typeof CheckSchema>;

const NamedActor = v.object({ name: v.string(), actor: v.optional(v.string()) });

const OutfitSchema = v.object({
  part: v.string(),
  model: v.optional(NamedActor),
  /** The GM has said that the model's name is not an actor's. */
  onlyAName: NewFlag,
  /** The token is to look like the model, once the model is known to be an actor. */
  wearsFace: NewFlag,
  /** Whose picture and name the token has. */
  face: v.optional(StoredPersonSchema),
  noTools: v.boolean(),
  concealing: v.boolean(),
  outOfPlace: v.boolean(),
  looksFit: v.boolean(),
  appliedBy: v.optional(NamedActor),
  appliedByMaster: v.boolean(),
  situation: Whole,
  professionalStealth: Whole,
  /** The labels of the conditional effects that apply. */
  effects: v.array(v.string()),
});
export type Outfit = v.InferOutput<typeof OutfitSchema>;

/** What the GM typed over the deceiver's sheet. The rest is read from it anew for each check. */
const TypedSchema = v.object({
  persuasion: v.optional(v.string()),
  stealth: v.optional(v.string()),
  wildCard: v.optional(v.boolean()),
  masterOfDisguise: v.optional(v.boolean()),
  penalty: v.optional(Whole),
  looks: v.optional(Whole),
  charisma: v.optional(Whole),
});
export type Typed = v.InferOutput<typeof TypedSchema>;

/** `owed`: it stays on the sheet until a reveal, since a player would see it go. */
export const SpentSchema = v.object({ step: Id, who: Id, actor: v.string(), owed: v.boolean() });
export type Spent = v.InferOutput<typeof SpentSchema>;

export const StateSchema = v.object({
  deceiver: v.object({ ...StoredPersonSchema.entries, actor: v.string() }),
  blind: v.boolean(),
  ended: v.boolean(),
  outfit: OutfitSchema,
  typed: TypedSchema,
  offer: v.picklist(OFFERS),
  observers: v.array(ObserverSchema),
  /** The newest of this scene. */
  check: v.optional(CheckSchema),
  /** The one that players take for the newest, while `check` was for hidden observers alone. */
  earlier: v.optional(CheckSchema),
  spent: v.array(SpentSchema),
  did: v.optional(DidSchema),
});
export type State = v.InferOutput<typeof StateSchema>;

export const AudienceStateSchema = v.object({
  deceiver: PublicPersonSchema,
  actor: v.string(),
  status: v.picklist(["running", "ended"]),
  blind: v.boolean(),
  part: v.string(),
  model: v.optional(v.string()),
  check: v.optional(ShownCheckSchema),
  observers: v.array(v.object({ ...SeenSchema.entries, number: v.optional(Whole) })),
});
export type AudienceState = v.InferOutput<typeof AudienceStateSchema>;

export const EventSchema = v.object({
  type: v.picklist([
    ...(["donned", "changed", "met", "edited", "dismissed", "checked", "scrutinised", "rerolled"] as const),
    ...(["kept", "observerRerolled", "reacted", "newScene", "adjusted", "revealed", "ended"] as const),
    ...(["cleared", "identified", "alarmed", "retracted", "entered"] as const),
  ]),
  /** Observers' ids. */
  who: v.optional(v.array(Id)),
  /** The deceiver's rolls that this step made or bettered, as they now count. */
  rolls: v.optional(
    v.array(v.object({ half: v.picklist(HALVES), total: Whole, criticalFailure: v.boolean() })),
  ),
  /** Persuasion has failed, and the inattentive look up. */
  drew: v.optional(v.boolean()),
  /** The new values of the outfit's fields, or of one observer's. One with no value was taken back. */
  changes: v.optional(
    v.array(
      v.object({ field: v.string(), value: v.optional(v.union([v.string(), v.number(), v.boolean()])) }),
    ),
  ),
  /** The check that the rolls belong to. */
  check: v.optional(Id),
  /** The throws that this step made: the deceiver's, or with `id` an observer's. `from` and `to` count tries. */
  thrown: v.optional(
    v.array(v.object({ id: v.optional(Id), half: v.picklist(HALVES), from: Whole, to: Whole })),
  ),
  /** Who has had a look or was revealed, with their outcome or else their reaction. */
  judged: v.optional(v.array(v.object({ id: Id, band: v.union([Result, Reaction]) }))),
  /** Bennies that went back, since their roll was never used. */
  refunded: v.optional(Whole),
  /** The label of an observer who was removed. */
  gone: v.optional(v.string()),
});
export type DisguiseEvent = v.InferOutput<typeof EventSchema>;

/** What a command did, before it is put into words for each audience. */
export interface CommandResult {
  readonly state: State;
  readonly event: Pick<DisguiseEvent, "type" | "who" | "gone">;
}

/** Ruling: nobody unlearns what they have found out, so the worse of the old and the new stands. */
export function outcomeFor({
  learned,
  look,
  told,
}: Pick<Observer, "learned" | "look" | "told">): Outcome | undefined {
  const known = [learned, look?.outcome, told && "impostor"];
  return OUTCOMES.findLast((outcome) => known.includes(outcome));
}

/** What outlasts a scene: a double take is soon forgotten. */
export function lasting(outcome: Outcome | undefined): Outcome | undefined {
  return outcome === "impostor" || outcome === "unmasked" ? outcome : undefined;
}

export function isUnrevealed(observer: Observer): boolean {
  const outcome = outcomeFor(observer);
  return !observer.hidden && outcome !== undefined && outcome !== observer.seen?.outcome;
}

/** The Bennies that a reveal would take off their sheets. */
export function payable({ spent, observers }: State): Spent[] {
  return spent.filter(({ owed, who }) => owed && !observers.some(({ id, hidden }) => id === who && hidden));
}
