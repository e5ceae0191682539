import { actorAt } from "../../foundry/documents.ts";
import { currentView } from "../../foundry/store.ts";
import type { Familiarity } from "../../rules/disguise/observers.ts";
import { refuse } from "../../rules/refusal.ts";
import {
  call,
  observersOf,
  send,
  start,
  subjectOf,
  type Subject,
  type Typed,
} from "../../runtime/api-calls.ts";
import { listedOptions } from "../../runtime/api-options.ts";
import { opener } from "../../ui/api.ts";
import { GM_FIELDS } from "./model/commands.ts";
import { disguiseKind } from "./model/kind.ts";
import type { State } from "./model/state.ts";

interface ObserverSettings {
  readonly notice?: Typed;
  readonly wildCard?: boolean;
  readonly effects?: readonly string[];
  readonly attentive?: boolean;
  readonly knowsModel?: Familiarity;
  readonly knowsDeceiver?: boolean;
}
type Who = { readonly subject: Subject } | { readonly id: string } | { name: string; count?: Typed };
type Observers = Iterable<Subject | (ObserverSettings & Who)>;

/** Null takes back what was said before. */
interface Outfit {
  readonly part?: string;
  readonly noTools?: boolean;
  readonly concealing?: boolean;
  readonly outOfPlace?: boolean;
  readonly looksFit?: boolean;
  readonly appliedBy?: Subject | null;
  /** Whose picture and name the token takes on. `true` is the person impersonated. */
  readonly face?: Subject | boolean | null;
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

const OBSERVER = ["id", "count", "notice", "wildCard", "effects", "attentive", "knowsModel", "knowsDeceiver"];
const OUTFIT = [
  "part",
  "noTools",
  "concealing",
  "outOfPlace",
  "looksFit",
  "appliedBy",
  "face",
  "effects",
  ...GM_FIELDS,
];

function outfitOf(options: unknown, more: readonly string[] = []): Record<string, unknown> {
  const { appliedBy, face, ...rest } = listedOptions(options, [...OUTFIT, ...more]);
  return {
    ...rest,
    appliedBy: appliedBy === undefined || appliedBy === null ? appliedBy : subjectOf(appliedBy),
    face: face === undefined || face === null || typeof face === "boolean" ? face : subjectOf(face),
  };
}

function modelOf(model: unknown): object | undefined {
  if (model === undefined || model === null) return undefined;
  const isName = typeof model === "string" && !/^(Actor|Scene)\.\w/.test(model);
  return isName ? { name: model } : { uuid: subjectOf(model) };
}

function sendFor(id: string, type: string, observers: unknown, fields: () => object): Promise<void> {
  return send(id, type, () => ({ ...fields(), observers: observersOf(observers, OBSERVER) }));
}

const answer = (id: string, type: string): Promise<void> =>
  send(id, type, () => ({
    question: currentView(disguiseKind, id).check?.question?.id ?? refuse("bennySettled"),
  }));

export const api = {
  open: opener("disguise"),

  start: (options: Start): Promise<string> =>
    start("disguise", () => {
      const { deceiver, model, ...rest } = outfitOf(options, ["deceiver", "model", "blind"]);
      return { ...rest, deceiver: subjectOf(deceiver), model: modelOf(model) };
    }),

  change: (id: string, options: Outfit) => send(id, "change", () => outfitOf(options)),

  meet: (id: string, observers: Observers) => sendFor(id, "meet", observers, () => ({})),

  /** Without observers, it is for everyone who has been met in this scene. */
  check: (id: string, observers?: Observers, options?: { scrutiny?: boolean }) =>
    sendFor(id, "check", observers, () => ({
      everyone: observers === undefined,
      ...listedOptions(options, ["scrutiny"]),
    })),

  benny: (id: string) => answer(id, "benny"),
  keep: (id: string) => answer(id, "keep"),

  /** `observer` is an id from the view. */
  observerBenny: (id: string, observer: string, options?: { fromGM?: boolean }) =>
    send(id, "observerBenny", () => ({ ...listedOptions(options, ["fromGM"]), observer })),

  newScene: (id: string) => send(id, "newScene"),

  addMaster: (subject: Subject): Promise<void> =>
    call(async () => {
      const actor = actorAt(subjectOf(subject)) ?? refuse("unknownPerson");
      await (await import("./foundry/edges.ts")).addMasterOfDisguise(actor);
    }),
};
