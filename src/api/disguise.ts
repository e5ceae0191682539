import { actorAt } from "../foundry/documents.ts";
import { ask } from "../foundry/requests.ts";
import { rollsInPrivate } from "../foundry/settings.ts";
import { readingOf } from "../foundry/store.ts";
import type { Familiarity } from "../rules/disguise/observers.ts";
import { refuse } from "../rules/refusal.ts";
import { disguiseKind, type DisguiseView } from "../ruse/disguise/kind.ts";
import type { State } from "../ruse/disguise/state.ts";
import { wornBy } from "../ui/disguise/rule-set.ts";
import { call, observersOf, opener, optionsOf, send, subjectOf, type Subject } from "./calls.ts";

/** A number, or text as a person would type it. */
type Typed = number | string;

interface Standing {
  readonly notice?: Typed;
  readonly wildCard?: boolean;
  readonly effects?: readonly string[];
  readonly attentive?: boolean;
  readonly knowsModel?: Familiarity;
  readonly knowsDeceiver?: boolean;
}
type Who = { readonly subject: Subject } | { readonly id: string } | { name: string; count?: Typed };
type Observers = Iterable<Subject | (Standing & Who)>;

/** Null takes back what was said before. */
interface Outfit {
  readonly part?: string;
  readonly noTools?: boolean;
  readonly concealing?: boolean;
  readonly outOfPlace?: boolean;
  readonly looksFit?: boolean;
  readonly appliedBy?: Subject | null;
  readonly effects?: readonly string[];
  readonly situation?: Typed;
  readonly professionalStealth?: Typed;
  readonly appliedByMaster?: boolean;
  readonly offer?: State["offer"];
  readonly persuasion?: Typed | null;
  readonly stealth?: Typed | null;
  readonly wildCard?: boolean | null;
  readonly masterOfDisguise?: boolean | null;
  readonly penalty?: Typed | null;
  readonly looks?: Typed | null;
  readonly charisma?: Typed | null;
}

interface Start extends Outfit {
  readonly deceiver: Subject;
  /** The person impersonated: a token, an actor, a UUID or a name. */
  readonly model?: Subject;
  readonly blind?: boolean;
}

function outfitOf(options: unknown): Record<string, unknown> {
  const { appliedBy, ...rest } = optionsOf(options);
  return appliedBy === undefined
    ? rest
    : { ...rest, appliedBy: appliedBy === null ? null : subjectOf(appliedBy) };
}

function modelOf(model: unknown): object | undefined {
  if (model === undefined || model === null) return undefined;
  const isName = typeof model === "string" && !/^(Actor|Scene)\.\w/.test(model);
  return isName ? { name: model } : { uuid: subjectOf(model) };
}

const viewOf = (id: string): DisguiseView => readingOf(disguiseKind, id)?.view ?? refuse("unknownRuse");

/** Sends a command for these observers, with what they are remembered to know. */
function sendFor(id: string, type: string, observers: unknown, fields: () => object): Promise<void> {
  return call(async () => {
    const { recalled } = await import("../ui/disguise/memory.ts");
    const newcomers = recalled(observersOf(observers), viewOf(id));
    await send(id, type, () => ({ ...fields(), observers: newcomers }));
  });
}

const answer = (id: string, type: string): Promise<void> =>
  send(id, type, () => ({ question: viewOf(id).check?.question?.id ?? refuse("bennySettled") }));

export const disguise = {
  open: opener("disguise"),

  start: (options: Start): Promise<string> =>
    call(() => {
      const { deceiver, model, blind, ...rest } = outfitOf(options);
      const people = { deceiver: subjectOf(deceiver), model: modelOf(model) };
      if (wornBy(actorAt(people.deceiver)?.uuid)) refuse("alreadyDisguised");
      const secrecy = { blind: blind ?? (rollsInPrivate() || undefined) };
      return ask({ kind: "disguise", command: { ...rest, ...people, ...secrecy, type: "start" } });
    }),

  change: (id: string, options: Outfit) => send(id, "change", () => outfitOf(options)),

  meet: (id: string, observers: Observers) => sendFor(id, "meet", observers, () => ({})),

  /** Without observers, it is for everyone who has been met in this scene. */
  check: (id: string, observers?: Observers, options?: { scrutiny?: boolean }) =>
    sendFor(id, "check", observers, () => ({ everyone: observers === undefined, ...optionsOf(options) })),

  benny: (id: string) => answer(id, "benny"),
  keep: (id: string) => answer(id, "keep"),

  /** `observer` is an id from the view. */
  observerBenny: (id: string, observer: string, options?: { fromGM?: boolean }) =>
    send(id, "observerBenny", () => ({ ...optionsOf(options), observer })),

  newScene: (id: string) => send(id, "newScene"),

  addMaster: (subject: Subject): Promise<void> =>
    call(async () => {
      const actor = actorAt(subjectOf(subject)) ?? refuse("unknownPerson");
      await (await import("../foundry/edges.ts")).addMasterOfDisguise(actor);
    }),
};
