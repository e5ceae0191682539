import { samePerson } from "../../engine/people.ts";
import { uuidOf } from "../../foundry/documents.ts";
import { ask } from "../../foundry/requests.ts";
import { currentView, readingOf } from "../../foundry/store.ts";
import { personAt } from "../../foundry/world.ts";
import { refuse } from "../../rules/refusal.ts";
import {
  call,
  observersOf,
  send,
  start,
  subjectOf,
  withoutNulls,
  type Subject,
  type Typed,
} from "../../runtime/api-calls.ts";
import { listedOptions } from "../../runtime/api-options.ts";
import { opener } from "../../ui/api.ts";
import { cardsKind } from "./model/kind.ts";

type Inputs = Readonly<Record<string, Typed | boolean>>;

interface Numbers {
  readonly rating?: Typed;
  /** For this one alone. */
  readonly inputs?: Inputs;
}
type Other = Subject | (Numbers & ({ readonly name: string } | { readonly subject: Subject }));

interface Terms {
  readonly inputs?: Inputs;
  readonly modifier?: Typed;
  readonly impossible?: boolean;
}

interface Start extends Terms {
  readonly character: Subject;
  readonly use: string;
  /** Opponents, observers, or the rest of a group. */
  readonly observers?: Iterable<Other>;
  readonly card?: string;
  readonly text?: string;
  readonly rating?: Typed;
  readonly model?: Subject;
  readonly blind?: boolean;
}

interface Edit {
  readonly ratings?: Readonly<Record<string, Typed>>;
  readonly specializations?: Readonly<Record<string, readonly string[]>>;
  readonly health?: Typed;
  readonly forget?: readonly string[];
  readonly reshuffle?: boolean;
}

/** The seat of someone in a test: a subject, or an id from the test's view. */
function seatOf(id: string, who: unknown): string {
  const view = currentView(cardsKind, id);
  const uuid = uuidOf(who);
  const person = personAt(uuid ?? "") ?? {};
  const seat = [view.deceiver, ...view.observers].find((each) => each.id === who || samePerson(each, person));
  return seat?.id ?? refuse("cardsNotInTest");
}

function askAbout(subject: Subject, type: string, fields?: unknown): Promise<string> {
  return call(() =>
    ask({ kind: "cards", command: { ...listedOptions(fields, EDIT), who: subjectOf(subject), type } }),
  );
}

const OTHER = ["rating", "inputs"];
const TERMS = ["inputs", "modifier", "impossible"];
const START = ["character", "use", "observers", "card", "text", "rating", "model", "blind", ...TERMS];
const EDIT = ["ratings", "specializations", "health", "forget", "reshuffle"];

export const api = {
  open: opener("cards"),

  start: (options: Start): Promise<string> =>
    start("cards", () => {
      const { character, observers, model, ...rest } = withoutNulls(listedOptions(options, START));
      const copied = model === undefined ? undefined : subjectOf(model);
      return { ...rest, who: subjectOf(character), others: observersOf(observers, OTHER), model: copied };
    }),

  /** With no card, a GM turns the top one. `as` is needed only where several are yours to play for. */
  play: (id: string, card?: string, options?: { as?: Subject }) =>
    send(id, "play", () => {
      const who = listedOptions(options, ["as"]).as;
      return { card, seat: who === undefined ? undefined : seatOf(id, who) };
    }),

  meet: (id: string, observers: Iterable<Other>) =>
    send(id, "meet", () => ({ observers: observersOf(observers, OTHER) })),

  retest: (id: string, observer: Subject) => send(id, "retest", () => ({ seat: seatOf(id, observer) })),

  betray: (id: string, deed: "moves" | "attacks") => send(id, "betray", () => ({ deed })),

  amend: (id: string, terms: Terms) => send(id, "amend", () => listedOptions(terms, [...TERMS, "seats"])),

  setTracker: (id: string): Promise<void> =>
    call(async () => (await import("./foundry/initiative.ts")).setTracker(readingOf(cardsKind, id)?.view)),

  /** These two resolve to their step's id, which `api.undo` takes. */
  edit: (subject: Subject, changes: Edit) => askAbout(subject, "edit", changes),
  deal: (subject: Subject) => askAbout(subject, "deal"),
};
