import * as v from "valibot";
import type { Level } from "../rules/alarm/levels.ts";
import type { Difficulty } from "../rules/heist/plan.ts";
import type { Identity, StoredPerson } from "./people.ts";
import { Text, Uuid, command, observerList } from "./schemas.ts";

/** Someone whom the site brings before a ruse: a token or an actor, or a person of the plan who is only a name. */
const EntrantSchema = v.object({
  uuid: v.optional(Uuid),
  name: v.optional(Text),
  planned: v.optional(v.string()),
  hidden: v.optional(v.boolean()),
});
export type Entrant = v.InferOutput<typeof EntrantSchema>;

/**
 * How the site has a running ruse meet people, which every rule set takes. With a `room` it is always a step,
 * whose deed is `enter`. Without one they join the crew where it is, and the deed is `join`.
 */
export const EnterCommand = command("enter", {
  room: v.optional(v.string()),
  observers: observerList(EntrantSchema),
});

/** For a ruse that `leads`: everyone is left behind, and the crew has a new move. Its deed is `escape`. */
export const EscapeCommand = command("escape", {});

export interface HeistObstacle {
  readonly id: string;
  readonly name: string;
  readonly text?: string | undefined;
  readonly steps: number;
  /** How many of its steps are marked. */
  readonly done: number;
  readonly difficulty: Difficulty;
  readonly skills: readonly string[];
  readonly prize: boolean;
  /** Players do not know of it yet. */
  readonly secret: boolean;
}

export interface HeistMessage {
  readonly id: string;
  /** The id that players know it by, while they are shown it. */
  readonly shownAs: string | undefined;
  readonly kind: "concern" | "report";
  /** The crew has tried to head it off. */
  readonly tried: boolean;
  /** The ruse may never have met him. */
  readonly sender: Omit<StoredPerson, "id">;
  readonly group: string;
}

/** Whose site is wanted. */
export interface Party {
  readonly ruse: string;
  readonly kind: string;
  readonly deceivers: readonly Identity[];
  readonly observers: readonly Identity[];
}

/** What a decision may read of the open site that its ruse is on. It holds the GMs' secrets. */
export interface Heist {
  readonly level: Level;
  readonly room: { readonly id: string; readonly name: string } | undefined;
  /** Those of the crew's room. None while it is getting out. */
  readonly obstacles: readonly HeistObstacle[];
  /** Those that are under way or held. */
  readonly messages: readonly HeistMessage[];
  /** The crew's next noise is covered. */
  readonly covered: boolean;
  /** The beats left, while the crew is getting out. */
  readonly escape: number | undefined;
  /** The other ruses of this kind that one of these deceivers has opened here, and how many people those met. */
  readonly earlier: { readonly openings: number; readonly headcount: number };
  /** What was named from the brief, and what earlier ruses have spent. `actor` is the owner's UUID. */
  readonly assets: readonly {
    readonly actor: string;
    readonly name?: string | undefined;
    readonly skill?: string | undefined;
    readonly spent: boolean;
  }[];
  /** A room of the plan by its id or its name, with the people who are there now. Refuses any other. */
  roomOf(room: string): { readonly id: string; readonly name: string; readonly observers: Entrant[] };
  groupOf(observer: Identity & Pick<StoredPerson, "id">): string;
}
