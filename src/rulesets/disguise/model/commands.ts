import * as v from "valibot";
import { AlarmCommand } from "../../../engine/briefing.ts";
import { EnterCommand } from "../../../engine/heist.ts";
import { Id, Text, Uuid, command, observerList, parseModifier, typed } from "../../../engine/schemas.ts";
import { FAMILIARITIES } from "../../../rules/disguise/observers.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { parseDie, type Die } from "../../../rules/typed/dice.ts";
import { parseWhole } from "../../../rules/typed/numbers.ts";
import { OFFERS } from "./options.ts";

export function dieText({ sides, modifier }: Die): string {
  return `d${sides}${modifier > 0 ? "+" : ""}${modifier || ""}`;
}

/** A trait stays text, which can be parsed again and remembered on an actor as it is. */
export const parseTrait = (value: unknown): string => dieText(parseDie(value));
export const parseBonus = (value: unknown): number => parseWhole(value, { min: 0, max: 99 });
export const parsePenalty = (value: unknown): number => parseWhole(value, { min: -99, max: 0 });
export const parseCount = (value: unknown): number => parseWhole(value, { min: 1, max: LIMITS.observers });

const Flag = v.optional(v.boolean());
const Effects = v.optional(v.pipe(v.array(Text), v.maxLength(50)));

/** What a player may say of their own disguise. Null stands for nobody. */
const described = {
  part: v.optional(Text),
  noTools: Flag,
  concealing: Flag,
  outOfPlace: Flag,
  looksFit: Flag,
  appliedBy: v.nullish(Uuid),
  face: v.nullish(v.union([v.boolean(), Uuid])),
  effects: Effects,
};

/** The GM's alone. Null goes back to what the sheet says. */
const numbers = {
  situation: v.optional(typed(parseModifier)),
  professionalStealth: v.optional(typed(parseBonus)),
  appliedByMaster: Flag,
  offer: v.optional(v.picklist(OFFERS)),
  persuasion: v.nullish(typed(parseTrait)),
  stealth: v.nullish(typed(parseTrait)),
  wildCard: v.nullish(v.boolean()),
  masterOfDisguise: v.nullish(v.boolean()),
  penalty: v.nullish(typed(parsePenalty)),
  looks: v.nullish(typed(parseBonus)),
  charisma: v.nullish(typed(parseModifier)),
};
export const GM_FIELDS = Object.keys(numbers);
export const OutfitSchema = v.object({ ...described, ...numbers });

const ObserverSettingsSchema = v.object({
  notice: v.optional(typed(parseTrait)),
  wildCard: Flag,
  effects: Effects,
  attentive: Flag,
  knowsModel: v.optional(v.picklist(FAMILIARITIES)),
  knowsDeceiver: Flag,
});
export type ObserverSettings = v.InferOutput<typeof ObserverSettingsSchema>;

/** A token or an actor; someone already met, by `id`; or `count` Extras with a name and a Notice die. */
export const NewcomerSchema = v.object({
  uuid: v.optional(Uuid),
  id: v.optional(Id),
  name: v.optional(Text),
  count: v.optional(typed(parseCount)),
  ...ObserverSettingsSchema.entries,
});
export type Newcomer = v.InferOutput<typeof NewcomerSchema>;

const Newcomers = observerList(NewcomerSchema);

export const CommandSchema = v.variant("type", [
  command("start", {
    deceiver: Uuid,
    model: v.optional(v.object({ uuid: v.optional(Uuid), name: v.optional(Text) })),
    blind: Flag,
    ...OutfitSchema.entries,
  }),
  command("change", OutfitSchema.entries),
  /** Whom the typed name of the person impersonated means. Null is nobody. */
  command("identify", { model: v.nullable(Uuid) }),
  command("meet", { observers: Newcomers }),
  /** For `observers`, and with `everyone` also for all others who are present. */
  command("check", { observers: v.optional(Newcomers, []), everyone: Flag, scrutiny: Flag }),
  command("benny", { question: Id }),
  command("keep", { question: Id }),
  /** `fromGM`: out of the GM's own pool, which is on no sheet. */
  command("observerBenny", { observer: Id, fromGM: Flag }),
  command("setObserver", { observer: Id, ...ObserverSettingsSchema.entries }),
  command("refresh", { observer: Id }),
  command("clear", { observer: Id }),
  command("dismiss", { observer: Id }),
  command("newScene", {}),
  command("reveal", { observer: v.optional(Id) }),
  command("end", {}),
  AlarmCommand,
  EnterCommand,
]);

export type DisguiseCommand = v.InferOutput<typeof CommandSchema>;
export type Of<Type extends DisguiseCommand["type"]> = Extract<DisguiseCommand, { type: Type }>;
