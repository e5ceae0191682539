import { ask } from "../foundry/requests.ts";
import { rollsInPrivate } from "../foundry/settings.ts";
import type { Method } from "../rules/bluff/pool.ts";
import type { Pace } from "../rules/bluff/pace.ts";
import { call, observersOf, opener, optionsOf, send, subjectOf, type Subject } from "./calls.ts";

/** A number, or text as a person would type it. */
type Typed = number | string;

interface Numbers {
  readonly int?: Typed;
  readonly perception?: Typed;
  /** For a crowd. */
  readonly count?: Typed;
  /** Modifiers for this observer alone. */
  readonly picks?: readonly string[];
}
type Observer = Subject | (Numbers & ({ readonly name: string } | { readonly subject: Subject }));

interface Variants {
  readonly pace?: Pace;
  readonly method?: Method;
  readonly erosion?: "off" | "turn" | "minute" | "hour" | "day";
  readonly lingering?: "off" | "point" | "dice";
}

interface Start extends Variants {
  readonly bluffer: Subject;
  readonly observers: Iterable<Observer>;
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

export const bluff = {
  open: opener("bluff"),

  start: (options: Start): Promise<string> =>
    call(() => {
      const { bluffer, observers, blind, ...rest } = optionsOf(options);
      const people = { bluffer: subjectOf(bluffer), observers: observersOf(observers) };
      const secrecy = { blind: blind ?? (rollsInPrivate() || undefined) };
      return ask({ kind: "bluff", command: { ...rest, ...people, ...secrecy, type: "start" } });
    }),

  meet: (
    id: string,
    observers: Iterable<Observer>,
    options?: { method?: Method; massCommunication?: boolean },
  ) => send(id, "meet", () => ({ ...optionsOf(options), observers: observersOf(observers) })),

  deplete: (id: string, options?: Loss & { secret?: boolean }) =>
    send(id, "deplete", () => optionsOf(options)),

  slip: (id: string, options?: Loss) => send(id, "slip", () => optionsOf(options)),

  /** From a player it asks the GM, and resolves once the request is in chat. */
  reinforce: (id: string, options?: { dice?: Typed; text?: string }): Promise<void> =>
    game.user.isGM
      ? send(id, "reinforce", () => optionsOf(options))
      : call(async () => (await import("../ui/bluff/plea.ts")).plead(id, optionsOf(options))),

  configure: (id: string, variants: Variants) => send(id, "configure", () => optionsOf(variants)),
};
