import * as v from "valibot";
import { parseOrRefuse, typed } from "../../engine/schemas.ts";
import { actorUuidOf, tokenAt, uuidOf } from "../../foundry/documents.ts";
import { ask } from "../../foundry/requests.ts";
import { rollsInPrivate } from "../../foundry/settings.ts";
import { readingOf } from "../../foundry/store.ts";
import { SubjectOption, call, peopleOption, send, subjectOf, type Subject } from "../../runtime/api-calls.ts";
import { optionsOf } from "../../runtime/api-options.ts";
import { opener } from "../../ui/api.ts";
import {
  DepleteSchema,
  MeetSchema,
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

const Observers = peopleOption(NewcomerSchema, asSeen);

const StartSchema = v.object({
  ...v.omit(TermsSchema, ["opening"]).entries,
  bluffer: SubjectOption,
  observers: v.optional(Observers, []),
  crew: v.optional(peopleOption(v.partial(RecruitSchema), asSeen)),
  face: v.optional(typed<string, Subject>((face) => asSeen(face) ?? subjectOf(face))),
});

const WorkOnSchema = v.pick(ReinforceSchema, ["text"]);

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
      const { startBluff } = await import("./foundry/rolls.ts");
      return startBluff({ ...terms, blind }, { attended: !game.user.isGM });
    }),

  meet: (id: string, observers: Given<typeof Observers>, options?: Given<typeof MeetSchema>): Promise<void> =>
    send(id, "meet", () => ({
      ...optionsOf(MeetSchema, options),
      observers: parseOrRefuse(Observers, observers),
    })),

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
      const { sendRolled } = await import("./foundry/rolls.ts");
      const view = readingOf(bluffKind, id)?.view;
      await sendRolled(view, { type: "answer", answer }, (command) => ask({ ruse: id, command }));
    }),

  read: (subject?: Subject): Promise<void> =>
    call(async () =>
      (await import("./ui/read.ts")).read(subject === undefined ? undefined : subjectOf(subject)),
    ),

  configure: (id: string, variants: Given<typeof VariantsSchema>): Promise<void> =>
    send(id, "configure", () => optionsOf(VariantsSchema, variants)),
};
