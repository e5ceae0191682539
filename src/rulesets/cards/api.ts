import * as v from "valibot";
import { samePerson } from "../../engine/people.ts";
import { typed } from "../../engine/schemas.ts";
import { uuidOf } from "../../foundry/documents.ts";
import { ask } from "../../foundry/requests.ts";
import { currentView, readingOf } from "../../foundry/store.ts";
import { personAt } from "../../foundry/world.ts";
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
import { AmendSchema, EditSchema, NewcomerSchema, OpeningSchema } from "./model/commands.ts";
import { cardsKind } from "./model/kind.ts";

const Others = peopleOption(v.omit(NewcomerSchema, ["uuid"]));

const Start = v.object({
  ...OpeningSchema.entries,
  character: SubjectOption,
  /** Opponents, observers, or the rest of a group. */
  observers: v.optional(Others),
  /** Whom a disguise copies. */
  model: v.optional(SubjectOption),
});

/** `as` is needed only where several are yours to play for. */
const Play = v.object({ as: v.optional(typed<unknown, Subject>((who) => who)) });

/** The seat of someone in a test: a subject, or an id from the test's view. */
function seatOf(id: string, who: unknown): string {
  const view = currentView(cardsKind, id);
  const person = personAt(uuidOf(who) ?? "") ?? {};
  const seat = [view.deceiver, ...view.observers].find((each) => each.id === who || samePerson(each, person));
  return seat?.id ?? refuse("cardsNotInTest");
}

export const api = {
  open: opener("cards"),

  start: (options: v.InferInput<typeof Start>): Promise<string> =>
    start("cards", () => {
      const { character, observers, ...rest } = optionsOf(Start, options);
      return { ...rest, who: character, others: observers };
    }),

  /** With no card, a GM turns the top one. */
  play: (id: string, card?: string, options?: v.InferInput<typeof Play>): Promise<void> =>
    send(id, "play", () => {
      const who = optionsOf(Play, options).as;
      return { card, seat: who === undefined ? undefined : seatOf(id, who) };
    }),

  meet: (id: string, observers: v.InferInput<typeof Others>): Promise<void> =>
    send(id, "meet", () => ({ observers: v.parse(Others, observers) })),

  retest: (id: string, observer: Subject): Promise<void> =>
    send(id, "retest", () => ({ seat: seatOf(id, observer) })),

  betray: (id: string, deed: "moves" | "attacks"): Promise<void> => send(id, "betray", () => ({ deed })),

  amend: (id: string, terms: v.InferInput<typeof AmendSchema>): Promise<void> =>
    send(id, "amend", () => optionsOf(AmendSchema, terms)),

  setTracker: (id: string): Promise<void> =>
    call(async () => (await import("./foundry/initiative.ts")).setTracker(readingOf(cardsKind, id)?.view)),

  /** These two resolve to their step's id, which `api.undo` takes. */
  edit: (subject: Subject, changes: v.InferInput<typeof EditSchema>): Promise<string> =>
    call(() =>
      ask({
        kind: "cards",
        command: { ...optionsOf(EditSchema, changes), type: "edit", who: subjectOf(subject) },
      }),
    ),

  deal: (subject: Subject): Promise<string> =>
    call(() => ask({ kind: "cards", command: { type: "deal", who: subjectOf(subject) } })),
};
