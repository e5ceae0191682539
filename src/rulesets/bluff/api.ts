import * as v from "valibot";
import { parseOrRefuse, typed } from "../../engine/schemas.ts";
import { isStepOf } from "../../engine/skills.ts";
import { actorUuidOf, tokenAt, uuidOf } from "../../foundry/documents.ts";
import { ask } from "../../foundry/requests.ts";
import { rollsInPrivate } from "../../foundry/settings.ts";
import { currentView, readingOf } from "../../foundry/store.ts";
import type { Degree } from "../../rules/heist/degree.ts";
import { refuse } from "../../rules/refusal.ts";
import { SubjectOption, call, peopleOption, send, subjectOf, type Subject } from "../../runtime/api-calls.ts";
import { optionsOf } from "../../runtime/api-options.ts";
import { opener } from "../../ui/api.ts";
import {
  DepleteSchema,
  LegworkSchema,
  MeetSchema,
  MoveSchema,
  NewcomerSchema,
  RecruitSchema,
  ReinforceSchema,
  SlipSchema,
  TermsSchema,
  VariantsSchema,
} from "./model/commands.ts";
import { bluffKind } from "./model/kind.ts";

type Given<Schema extends v.GenericSchema> = v.InferInput<Schema>;

/**
 * An actor stands for its token, but to a player only for one that she can see. Otherwise a refusal would tell
 * her that it has a hidden one.
 */
function asSeen(subject: unknown): string | undefined {
  const uuid = uuidOf(subject);
  const token = tokenAt(uuid);
  if (!token?.hidden || token.isOwner) return uuid;
  if (subject instanceof Actor && token.actor) return actorUuidOf(token.actor);
  return typeof subject === "string" ? subject : uuid;
}

const Observers = peopleOption(v.omit(NewcomerSchema, ["planned", "hidden"]), asSeen);

const StartSchema = v.object({
  ...v.omit(TermsSchema, ["opening"]).entries,
  bluffer: SubjectOption,
  observers: v.optional(Observers, []),
  crew: v.optional(peopleOption(v.partial(RecruitSchema), asSeen)),
  assets: v.optional(v.array(v.strictObject({ ...LegworkSchema.entries, owner: SubjectOption }))),
  face: v.optional(typed<string, Subject>((face) => asSeen(face) ?? subjectOf(face))),
});

const MoveOptions = v.object({
  ...MoveSchema.entries,
  /** A member's id, or a subject. */
  who: v.optional(typed<string, Subject>((who) => (typeof who === "string" ? who : subjectOf(who)))),
});

const WorkOnSchema = v.pick(ReinforceSchema, ["text"]);

/** A GM's macro opens no dialog of the game system. */
const order = (request: Parameters<typeof ask>[0]): Promise<string> =>
  ask(request, { macro: game.user.isGM });

/** What this client has seen fail stands. A failure that lands while the call is on its way goes on waiting. */
const seenToFail = (id: string): string[] | undefined =>
  readingOf(bluffKind, id)?.view.failures.map((each) => each.id);

function memberId(id: string, who: string): string {
  const { deceiver, actor, crew } = currentView(bluffKind, id);
  const members = [{ ...deceiver, actor }, ...crew];
  const owner = tokenAt(who)?.actor;
  const found =
    members.find((each) => [each.id, each.token, each.actor].includes(who)) ??
    members.find((each) => owner && each.actor === actorUuidOf(owner));
  return found?.id ?? refuse("unknownMember");
}

/** From a player it is a request to the GM, and resolves once that is in chat. */
function request(id: string, type: "reinforce" | "workOn", fields: () => object): Promise<void> {
  return game.user.isGM
    ? send(id, type, fields)
    : call(async () => (await import("./ui/player-request.ts")).askGM(id, type, fields()));
}

export const api = {
  open: opener("bluff"),

  start: (options: Given<typeof StartSchema>): Promise<string> =>
    call(async () => {
      const { blind = rollsInPrivate() || undefined, ...terms } = optionsOf(StartSchema, options);
      return order({ kind: "bluff", command: { ...terms, blind, type: "start" } });
    }),

  meet: (id: string, observers: Given<typeof Observers>, options?: Given<typeof MeetSchema>): Promise<void> =>
    send(id, "meet", () => ({
      ...optionsOf(MeetSchema, options),
      observers: parseOrRefuse(Observers, observers),
    })),

  move: (id: string, options: Given<typeof MoveOptions>): Promise<{ degree: Degree }> =>
    call(async () => {
      const { who, ...fields } = optionsOf(MoveOptions, options);
      const step = foundry.utils.randomID();
      const by = who === undefined ? undefined : memberId(id, who);
      await order({ id: step, ruse: id, command: { ...fields, type: "move", by, stands: seenToFail(id) } });
      const line = readingOf(bluffKind, id)?.history.find((each) => isStepOf(step, each.step));
      return { degree: line?.event.attempt?.degree ?? refuse("moveUndone") };
    }),

  stay: (id: string): Promise<void> => send(id, "stay"),

  spend: (id: string, asset: string, options?: Given<typeof LegworkSchema>): Promise<void> =>
    call(async () => {
      await order({ ruse: id, command: { ...optionsOf(LegworkSchema, options), type: "spend", asset } });
    }),

  letStand: (id: string): Promise<void> => send(id, "letStand"),

  deplete: (id: string, options?: Given<typeof DepleteSchema>): Promise<void> =>
    send(id, "deplete", () => optionsOf(DepleteSchema, options)),

  slip: (id: string, options?: Given<typeof SlipSchema>): Promise<void> =>
    send(id, "slip", () => optionsOf(SlipSchema, options)),

  reinforce: (id: string, options?: Given<typeof ReinforceSchema>): Promise<void> =>
    request(id, "reinforce", () => optionsOf(ReinforceSchema, options)),

  workOn: (id: string, observer: string, options?: Given<typeof WorkOnSchema>): Promise<void> =>
    request(id, "workOn", () => ({ ...optionsOf(WorkOnSchema, options), observer })),

  answer: (id: string, answer: "good" | "bad" | "roll"): Promise<void> =>
    call(async () => {
      await order({ ruse: id, command: { type: "answer", answer, stands: seenToFail(id) } });
    }),

  read: (subject?: Subject): Promise<void> =>
    call(async () =>
      (await import("./ui/read.ts")).read(subject === undefined ? undefined : subjectOf(subject)),
    ),

  configure: (id: string, variants: Given<typeof VariantsSchema>): Promise<void> =>
    send(id, "configure", () => optionsOf(VariantsSchema, variants)),
};
