import * as v from "valibot";
import { OUTCOMES, type Outcome } from "../../rules/disguise/check.ts";
import { FAMILIARITIES } from "../../rules/disguise/observers.ts";
import { EDITIONS } from "../../rules/disguise/traits.ts";
import { Id, Whole } from "../fields.ts";
import { CastSchema, FaceSchema } from "../people.ts";

const { array, boolean, object, optional, picklist, string } = v;

/** The two halves of a disguise, by the skill that carries each. */
export const HALVES = ["persuasion", "stealth"] as const;
export type Half = (typeof HALVES)[number];

/** When a check stops for the deceiver to decide on a Benny. */
export const OFFERS = ["failure", "always", "never"] as const;

/** All that the deceiver can tell of an observer. Every outcome but `fooled` shows as `noticed`. */
export const REACTIONS = ["calm", "noticed"] as const;

const Result = picklist(OUTCOMES);
const Reaction = picklist(REACTIONS);

const DiceSchema = object({ sides: Whole, wildSides: Whole, wildCard: boolean() });
export type TraitDice = v.InferOutput<typeof DiceSchema>;

const ThrowSchema = object({
  ...DiceSchema.entries,
  trait: array(Whole),
  wild: optional(array(Whole)),
  modifier: Whole,
  total: Whole,
  criticalFailure: boolean(),
});
export type Throw = v.InferOutput<typeof ThrowSchema>;

/** A roll, and then each reroll that a Benny bought. */
const TriesSchema = v.tupleWithRest([ThrowSchema], ThrowSchema);
export type Tries = v.InferOutput<typeof TriesSchema>;

/** A modifier by name. Only an effect from a sheet has a `label`. */
const NamedSchema = object({ id: string(), label: optional(string()), persuasion: Whole, stealth: Whole });
export type Named = v.InferOutput<typeof NamedSchema>;

const PartSchema = object({ label: string(), value: Whole });

/** One observer's part in one check, with the numbers as they were then. */
const LookSchema = object({
  check: Id,
  hidden: boolean(),
  /** Before any roll. */
  attentive: boolean(),
  knowsModel: picklist(FAMILIARITIES),
  dice: DiceSchema,
  modifiers: array(NamedSchema),
  /** Notice against each half. */
  persuasion: optional(TriesSchema),
  stealth: optional(TriesSchema),
  reaction: optional(Reaction),
  outcome: optional(Result),
});
export type Look = v.InferOutput<typeof LookSchema>;

const SeenSchema = object({ ...FaceSchema.entries, reaction: optional(Reaction), outcome: optional(Result) });
export type Seen = v.InferOutput<typeof SeenSchema>;

const ObserverSchema = object({
  ...CastSchema.entries,
  notice: object({
    sides: Whole,
    modifier: Whole,
    wildSides: Whole,
    unskilled: boolean(),
    parts: array(PartSchema),
    conditional: array(PartSchema),
  }),
  source: picklist(["sheet", "typed"]),
  wildCard: boolean(),
  penalty: Whole,
  /** The labels of the conditional effects that apply. */
  effects: array(string()),
  knowsModel: picklist(FAMILIARITIES),
  knowsDeceiver: boolean(),
  /** These three last for the scene. */
  present: boolean(),
  attentive: boolean(),
  look: optional(LookSchema),
  /** What they found out in an earlier look. */
  learned: optional(Result),
  /** What players have been shown of them. A look taken while hidden leaves it as it was. */
  seen: optional(SeenSchema),
});
export type Observer = v.InferOutput<typeof ObserverSchema>;

const ShownCheckSchema = object({
  id: Id,
  edition: picklist(EDITIONS),
  persuasion: TriesSchema,
  stealth: optional(TriesSchema),
  /** The check waits for the deceiver's word on a Benny. Each reroll asks under a new id. */
  question: optional(object({ id: Id, half: picklist(HALVES) })),
});
export type ShownCheck = v.InferOutput<typeof ShownCheckSchema>;

const CheckSchema = object({
  ...ShownCheckSchema.entries,
  dice: object({ persuasion: DiceSchema, stealth: DiceSchema }),
  modifiers: array(NamedSchema),
  /** The rolls that someone in view called for. Players know of no other. */
  inView: array(picklist(HALVES)),
});
export type Check = v.InferOutput<typeof CheckSchema>;

const Someone = object({ name: string(), actor: optional(string()) });

const OutfitSchema = object({
  part: string(),
  model: optional(Someone),
  noTools: boolean(),
  concealing: boolean(),
  outOfPlace: boolean(),
  looksFit: boolean(),
  appliedBy: optional(Someone),
  appliedByMaster: boolean(),
  situation: Whole,
  professionalStealth: Whole,
  /** The labels of the conditional effects that apply. */
  effects: array(string()),
});
export type Outfit = v.InferOutput<typeof OutfitSchema>;

/** What the GM typed over the deceiver's sheet. The rest is read from it anew for each check. */
const TypedSchema = object({
  persuasion: optional(string()),
  stealth: optional(string()),
  wildCard: optional(boolean()),
  masterOfDisguise: optional(boolean()),
  penalty: optional(Whole),
  looks: optional(Whole),
  charisma: optional(Whole),
});
export type Typed = v.InferOutput<typeof TypedSchema>;

/** `owed`: it stays on the sheet until a reveal, since a player would see it go. */
const SpentSchema = object({ step: Id, who: Id, actor: string(), owed: boolean() });
export type Spent = v.InferOutput<typeof SpentSchema>;

export const StateSchema = object({
  deceiver: object({ ...CastSchema.entries, actor: string() }),
  blind: boolean(),
  ended: boolean(),
  outfit: OutfitSchema,
  typed: TypedSchema,
  offer: picklist(OFFERS),
  observers: array(ObserverSchema),
  /** The newest of this scene. */
  check: optional(CheckSchema),
  /** The one that players take for the newest, while `check` was for hidden observers alone. */
  earlier: optional(CheckSchema),
  spent: array(SpentSchema),
});
export type State = v.InferOutput<typeof StateSchema>;

export const FacetSchema = object({
  deceiver: FaceSchema,
  actor: string(),
  status: picklist(["running", "ended"]),
  blind: boolean(),
  part: string(),
  model: optional(string()),
  check: optional(ShownCheckSchema),
  observers: array(SeenSchema),
});
export type Facet = v.InferOutput<typeof FacetSchema>;

export const EventSchema = object({
  type: picklist([
    ...(["donned", "changed", "met", "edited", "dismissed", "checked", "scrutinised", "rerolled"] as const),
    ...(["kept", "observerRerolled", "reacted", "newScene", "adjusted", "revealed", "ended"] as const),
  ]),
  /** Observers' ids. */
  who: optional(array(Id)),
  /** The deceiver's rolls that this step made or bettered, as they now count. */
  rolls: optional(array(object({ half: picklist(HALVES), total: Whole, criticalFailure: boolean() }))),
  /** Persuasion has failed, and the inattentive look up. */
  drew: optional(boolean()),
});
export type DisguiseEvent = v.InferOutput<typeof EventSchema>;

/** What a command did, before it is put into words for each audience. */
export interface Act {
  readonly state: State;
  readonly event: Pick<DisguiseEvent, "type" | "who">;
}

/** Ruling: nobody unlearns what they have found out, so the worse of the old and the new stands. */
export function outcomeFor({ learned, look }: Observer): Outcome | undefined {
  return OUTCOMES.findLast((outcome) => outcome === learned || outcome === look?.outcome);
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
