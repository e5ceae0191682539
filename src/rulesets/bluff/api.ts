import { isRecord } from "../../engine/patch.ts";
import { actorUuidOf, tokenAt, uuidOf } from "../../foundry/documents.ts";
import { ask } from "../../foundry/requests.ts";
import { rollsInPrivate } from "../../foundry/settings.ts";
import { readingOf } from "../../foundry/store.ts";
import type { Pace } from "../../rules/bluff/pace.ts";
import type { Method } from "../../rules/bluff/pool.ts";
import type { Style } from "../../rules/bluff/styles.ts";
import {
  call,
  observersOf,
  send,
  subjectOf,
  withoutNulls,
  type Subject,
  type Typed,
} from "../../runtime/api-calls.ts";
import { listedOptions } from "../../runtime/api-options.ts";
import { opener } from "../../ui/api.ts";
import { bluffKind } from "./model/kind.ts";

interface Numbers {
  readonly int?: Typed;
  readonly perception?: Typed;
  /** In a d20 game: passive Insight, or the Perception DC. */
  readonly score?: Typed;
  /** For a crowd. */
  readonly count?: Typed;
  /** Modifiers for this observer alone. */
  readonly picks?: readonly string[];
  readonly exposed?: boolean;
  readonly memory?: boolean;
}
type Observer = Subject | (Numbers & ({ readonly name: string } | { readonly subject: Subject }));

interface Variants {
  readonly pace?: Pace;
  readonly method?: Method;
  readonly erosion?: "off" | "turn" | "minute" | "hour" | "day";
  readonly lingering?: "off" | "point" | "dice";
  readonly questions?: boolean;
}

interface Start extends Variants {
  readonly bluffer: Subject;
  readonly observers: Iterable<Observer>;
  readonly style?: Style;
  readonly crew?: Iterable<
    Subject | { readonly subject: Subject; readonly quiet?: boolean; readonly roll?: Typed }
  >;
  readonly face?: Subject;
  readonly claim?: string;
  readonly identity?: string;
  readonly roll?: Typed;
  readonly modifier?: Typed;
  readonly picks?: readonly string[];
  readonly dice?: Typed;
  readonly threat?: boolean;
  readonly blind?: boolean;
  readonly massCommunication?: boolean;
}

interface Loss {
  readonly dice?: Typed;
  readonly method?: Method;
}

const OBSERVER = ["int", "perception", "score", "count", "picks", "exposed", "memory"];
const LOSS = ["dice", "method"];
const VARIANTS = ["pace", "method", "erosion", "lingering", "questions"];
const START = [
  ...["bluffer", "observers", "claim", "identity", "roll", "modifier", "picks", "dice", "custom"],
  ...["threat", "blind", "massCommunication", "style", "crew", "face", ...VARIANTS],
];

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

function peopleOf(given: unknown, known: readonly string[]): unknown[] {
  const isIterable = (value: unknown): value is Iterable<unknown> =>
    typeof value === "object" && value !== null && Symbol.iterator in value;
  const list = isIterable(given) ? Array.from(given) : [given ?? []].flat();
  return observersOf(list, known).map((person, index) => {
    const item = list[index];
    const uuid = asSeen(item) ?? (isRecord(item) ? asSeen(item.subject) : undefined);
    return uuid !== undefined && isRecord(person) ? { ...person, uuid } : person;
  });
}

/** A player's move is a request to the GM. It resolves once that is in chat. */
function move(id: string, type: "reinforce" | "workOn", fields: () => object): Promise<void> {
  return game.user.isGM
    ? send(id, type, fields)
    : call(async () => (await import("./ui/player-request.ts")).askGM(id, type, fields()));
}

export const api = {
  open: opener("bluff"),

  start: (options: Start): Promise<string> =>
    call(async () => {
      const given = withoutNulls(listedOptions(options, START));
      const { bluffer, observers, crew, face, blind = rollsInPrivate() || undefined, ...rest } = given;
      const terms = {
        ...rest,
        blind,
        bluffer: subjectOf(bluffer),
        observers: peopleOf(observers, OBSERVER),
        crew: crew === undefined ? undefined : peopleOf(crew, ["quiet", "roll"]),
        face: face === undefined ? undefined : (asSeen(face) ?? subjectOf(face)),
      };
      if (rest.style === undefined) return ask({ kind: "bluff", command: { ...terms, type: "start" } });
      return (await import("./foundry/rolls.ts")).startBluff(terms, { attended: !game.user.isGM });
    }),

  meet: (
    id: string,
    observers: Iterable<Observer>,
    options?: { method?: Method; massCommunication?: boolean },
  ) =>
    send(id, "meet", () => ({
      ...listedOptions(options, ["method", "massCommunication"]),
      observers: observersOf(observers, OBSERVER),
    })),

  deplete: (id: string, options?: Loss & { secret?: boolean }) =>
    send(id, "deplete", () => listedOptions(options, [...LOSS, "secret"])),

  slip: (id: string, options?: Loss) => send(id, "slip", () => listedOptions(options, LOSS)),

  reinforce: (id: string, options?: { dice?: Typed; text?: string }) =>
    move(id, "reinforce", () => listedOptions(options, ["dice", "text"])),

  workOn: (id: string, observer: string, options?: { text?: string }) =>
    move(id, "workOn", () => ({ ...listedOptions(options, ["text"]), observer })),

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

  configure: (id: string, variants: Variants) =>
    send(id, "configure", () => listedOptions(variants, VARIANTS)),
};
