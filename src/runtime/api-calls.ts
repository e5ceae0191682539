import type * as v from "valibot";
import { isRecord } from "../engine/patch.ts";
import { typed } from "../engine/schemas.ts";
import { uuidOf } from "../foundry/documents.ts";
import { apiError } from "../foundry/i18n.ts";
import { ask } from "../foundry/requests.ts";
import { rollsInPrivate } from "../foundry/settings.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { optionsOf, type OptionsSchema } from "./api-options.ts";

/** A token, its document, an actor, or the UUID of one of those. */
export type Subject =
  | string
  | { readonly uuid: string | null }
  | { readonly document: { readonly uuid: string | null } };

/** A number, or text as a person would type it. */
export type Typed = number | string;

/** Our types assume `ready`, and a macro may not wait for it. */
const isReady = ({ ready }: { ready: boolean }): boolean => ready;

/** Wraps each call of the API, so that a refusal reaches the macro as a worded `Error`. */
export async function call<T>(work: () => Promise<T>): Promise<T> {
  try {
    if (!isReady(game)) refuse("notReady");
    return await work();
  } catch (error) {
    throw error instanceof Refusal ? apiError(error) : error;
  }
}

/** Starts a ruse. Unless told otherwise, it is blind for a user who rolls in private. */
export function start(kind: string, fields: () => Record<string, unknown>): Promise<string> {
  return call(() => {
    const { blind = rollsInPrivate() || undefined, ...rest } = fields();
    return ask({ kind, command: { ...rest, blind, type: "start" } });
  });
}

/** Sends a command about a running ruse. It names no step that it has seen, so it is never refused as stale. */
export function send(ruse: string, type: string, fields: () => object = () => ({})): Promise<void> {
  return call(async () => {
    await ask({ ruse, command: { ...fields(), type } });
  });
}

export function subjectOf(subject: unknown): string {
  return uuidOf(subject) ?? refuse("unknownPerson");
}

/** An option that takes a subject, and gives its UUID. */
export const SubjectOption = typed<string, Subject>(subjectOf);

/** One or several, each a subject, or a record of `values` with or without a `subject` among them. */
export type People<Values> = Subject | Iterable<Subject | (Values & { readonly subject?: Subject })>;

/** An option that takes people, and gives their values, each with a `uuid` where it has a subject. */
export function peopleOption<Schema extends OptionsSchema>(
  values: Schema,
  find: (subject: unknown) => string | undefined = uuidOf,
): v.GenericSchema<People<v.InferInput<Schema>>, object[]> {
  return typed((given) =>
    listOf(given).map((person) => {
      const uuid = find(person);
      if (uuid !== undefined) return { uuid };
      const { subject, ...rest } = isRecord(person) ? person : refuse("unknownPerson");
      const own = optionsOf(values, rest);
      return subject === undefined || subject === null
        ? own
        : { ...own, uuid: find(subject) ?? refuse("unknownPerson") };
    }),
  );
}

/** A macro may pass one thing, an array, or a set such as `game.user.targets`. */
export function listOf(given: unknown): unknown[] {
  const isIterable = (value: unknown): value is Iterable<unknown> =>
    typeof value === "object" && value !== null && Symbol.iterator in value;
  return isIterable(given) ? Array.from(given) : [given ?? []].flat();
}
