import type { View } from "../../../engine/kind.ts";
import type { DisplayPerson } from "../../../engine/people.ts";
import type { Bracket } from "../../../rules/bluff/brackets.ts";
import type { Style } from "../../../rules/bluff/styles.ts";
import type { Attempt, AudienceState, Check, Companion, Observer, PoolState, State } from "./state.ts";

/** What only the GM reads of an observer. */
export interface ObserverSecrets extends Omit<
  Observer,
  keyof DisplayPerson | "named" | "count" | "bracket" | "extra" | "unseen" | "behind"
> {
  /** The sum of all that counts for them alone. */
  readonly points: number;
  readonly total: number;
  readonly margin: number;
  /** The points that the pool can lose before their bracket drops. */
  readonly left: number;
  /** Their INT against being talked out of it. */
  readonly resistance: number;
}

export interface BluffObserver extends DisplayPerson {
  readonly count: number;
  readonly bracket?: Bracket;
  readonly extra?: number;
  readonly workedOn?: true;
  /** In the crew's room, and not left behind. */
  readonly present: boolean;
  /** Out of the crew's sight, so players are not shown his bracket. */
  readonly unseen?: true;
  readonly secrets?: ObserverSecrets;
}

export interface BluffCompanion extends DisplayPerson, Pick<Companion, "actor" | "quiet" | "check" | "left"> {
  readonly secrets?: Pick<Companion, "skill" | "mode" | "luck" | "source" | "player">;
}

export type BluffSecrets = Pick<
  State,
  | "identity"
  | "threat"
  | "rollSource"
  | "custom"
  | "pace"
  | "method"
  | "erosion"
  | "lingering"
  | "company"
  | "jump"
  | "questions"
  | "d20"
  | "face"
  | "proposal"
> & { readonly player: boolean };

type Known = Pick<
  AudienceState,
  | "rolledFor"
  | "d20"
  | "sum"
  | "question"
  | "limped"
  | "used"
  | "face"
  | "proposal"
  | "room"
  | "headedOff"
  | "escaping"
>;

export interface BluffView extends View, Readonly<Known> {
  readonly kind: "bluff";
  readonly style: Style;
  readonly secrecy: State["secrecy"];
  /** The bluffer's actor. */
  readonly actor?: string;
  /** This viewer plays the speaker or a companion. */
  readonly mine: boolean;
  readonly claim: string;
  readonly check?: Check;
  readonly picks: readonly string[];
  /** Absent after a failed roll, and for a player while the bluff is veiled or blind. */
  readonly total?: number;
  readonly pool?: PoolState;
  readonly observers: readonly BluffObserver[];
  /** The companions, and those who have left. */
  readonly crew: readonly BluffCompanion[];
  readonly formerCrew: readonly BluffCompanion[];
  readonly answered: Readonly<Record<string, number>>;
  /** The members who have had their move. Absent in a style that has no rooms. */
  readonly moved?: readonly string[];
  /** `owner` is a member's id. One with no name is a flashback. */
  readonly assets: Readonly<NonNullable<AudienceState["assets"]>>;
  /** The failures on which an asset may yet be spent, oldest first, and the newest of them. */
  readonly failures: readonly Attempt[];
  readonly failure?: Attempt;
  readonly secrets?: BluffSecrets;
}
