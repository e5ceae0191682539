import * as v from "valibot";
import { typed } from "../../engine/schemas.ts";
import { actorAt } from "../../foundry/documents.ts";
import { currentView } from "../../foundry/store.ts";
import { refuse } from "../../rules/refusal.ts";
import {
  SubjectOption,
  call,
  peopleOption,
  send,
  start,
  subjectOf,
  type Subject,
} from "../../runtime/api-calls.ts";
import { optionsOf } from "../../runtime/api-options.ts";
import { opener } from "../../ui/api.ts";
import { NewcomerSchema, OutfitSchema } from "./model/commands.ts";
import { disguiseKind } from "./model/kind.ts";

/** Null takes back what was said before. */
const Outfit = v.object({
  ...OutfitSchema.entries,
  appliedBy: v.nullish(SubjectOption),
  /** Whose picture and name the token takes on. `true` is the person impersonated. */
  face: v.nullish(v.union([v.boolean(), SubjectOption])),
});

function modelOf(model: unknown): object {
  const isName = typeof model === "string" && !/^(Actor|Scene)\.\w/.test(model);
  return isName ? { name: model } : { uuid: subjectOf(model) };
}

const Start = v.object({
  ...Outfit.entries,
  deceiver: SubjectOption,
  /** The person impersonated: a subject, or a name. */
  model: v.optional(typed<object, Subject>(modelOf)),
  blind: v.optional(v.boolean()),
});

const Observers = peopleOption(v.omit(NewcomerSchema, ["uuid"]));
const Check = v.object({ scrutiny: v.optional(v.boolean()) });
const ObserverBenny = v.object({ fromGM: v.optional(v.boolean()) });

const answer = (id: string, type: string): Promise<void> =>
  send(id, type, () => ({
    question: currentView(disguiseKind, id).check?.question?.id ?? refuse("bennySettled"),
  }));

export const api = {
  open: opener("disguise"),

  start: (options: v.InferInput<typeof Start>): Promise<string> =>
    start("disguise", () => optionsOf(Start, options)),

  change: (id: string, outfit: v.InferInput<typeof Outfit>): Promise<void> =>
    send(id, "change", () => optionsOf(Outfit, outfit)),

  meet: (id: string, observers: v.InferInput<typeof Observers>): Promise<void> =>
    send(id, "meet", () => ({ observers: v.parse(Observers, observers) })),

  /** Without observers, it is for everyone who has been met in this scene. */
  check: (
    id: string,
    observers?: v.InferInput<typeof Observers>,
    options?: v.InferInput<typeof Check>,
  ): Promise<void> =>
    send(id, "check", () => ({
      ...optionsOf(Check, options),
      everyone: observers === undefined,
      observers: v.parse(Observers, observers),
    })),

  benny: (id: string): Promise<void> => answer(id, "benny"),
  keep: (id: string): Promise<void> => answer(id, "keep"),

  /** `observer` is an id from the view. */
  observerBenny: (
    id: string,
    observer: string,
    options?: v.InferInput<typeof ObserverBenny>,
  ): Promise<void> => send(id, "observerBenny", () => ({ ...optionsOf(ObserverBenny, options), observer })),

  newScene: (id: string): Promise<void> => send(id, "newScene"),

  addMaster: (subject: Subject): Promise<void> =>
    call(async () => {
      const actor = actorAt(subjectOf(subject)) ?? refuse("unknownPerson");
      await (await import("./foundry/edges.ts")).addMasterOfDisguise(actor);
    }),
};
