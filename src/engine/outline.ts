import type { Level } from "../rules/alarm/levels.ts";
import type { Stance } from "../rules/alarm/stance.ts";
import type { Degree } from "../rules/heist/degree.ts";
import type { Did } from "./deeds.ts";
import { samePerson, type Identity, type StoredPerson } from "./people.ts";
import type { Rolled } from "./step.ts";

/** A throw that was made for one observer alone. */
export interface OutlinedRoll {
  /** New with each throw, and the same for as long as that throw is kept. */
  readonly id: string;
  /** The language key of what it was for. */
  readonly label: string;
  readonly dice: readonly Rolled[];
  readonly total?: number | undefined;
}

export interface OutlinedObserver extends StoredPerson {
  /** Undefined until he has been judged. */
  readonly stance: Stance | undefined;
  /** The rule set's own word for where he stands, such as a bracket. */
  readonly outcome: string | undefined;
  /** The points by which the ruse holds against him; below 0 where it does not. Undefined without a roll. */
  readonly margin?: number | undefined;
  /** Every die that was thrown for him alone, so that a debrief can name it or leave it out with him. */
  readonly rolls?: readonly OutlinedRoll[] | undefined;
  /** The alarm level that he acts on. Undefined is calm. */
  readonly level?: Level | undefined;
  /** The size of a crowd. */
  readonly count?: number | undefined;
}

/** What the other rule sets, the site and the debrief may read of a ruse. It holds the GMs' secrets. */
export interface Outline {
  readonly id: string;
  readonly kind: string;
  readonly running: boolean;
  /** The speaker first, then any companions. */
  readonly deceivers: readonly StoredPerson[];
  /** Whom the deceiver passes for, and what she claims. Either may be "". */
  readonly identity: string;
  readonly claim: string;
  readonly observers: readonly OutlinedObserver[];
  /** The newest step that did anything to a site. Without one, a step that meets new people passes a beat. */
  readonly did?: Did | undefined;
  /** Its own card runs a heist, so the site posts none beside it. */
  readonly leads?: boolean | undefined;
  /** At least those of the newest step. `id` is the step's, and `by` a deceiver's. */
  readonly moves?:
    | readonly { readonly id: string; readonly by: string; readonly degree: Degree }[]
    | undefined;
  /** `owner` is a deceiver's id. */
  readonly assets?:
    | readonly {
        readonly id: string;
        readonly owner: string;
        readonly name?: string | undefined;
        readonly spent: boolean;
      }[]
    | undefined;
}

/** Whether this person has seen through one of these deceivers in any of these ruses. */
export function hasSeenThrough(
  person: Identity,
  deceivers: readonly Identity[],
  outlines: readonly Outline[],
): boolean {
  return outlines.some(
    (outline) =>
      outline.deceivers.some((one) => deceivers.some((other) => samePerson(one, other))) &&
      outline.observers.some((observer) => observer.stance === "knows" && samePerson(observer, person)),
  );
}
