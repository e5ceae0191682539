import type { Ending } from "../rules/heist/plan.ts";
import type { StoredPerson } from "./people.ts";

export type Correspondent = Omit<StoredPerson, "id">;

interface Moment {
  /** Clock time in milliseconds, and world time in seconds, of the step in which it happened. */
  readonly at: number;
  readonly time?: number | undefined;
  /** The id of that step, where it is a ruse's. */
  readonly step?: string | undefined;
}

/** Something that passed between observers, outside any ruse's own steps. */
export interface Dispatch extends Moment {
  /** The first three answer a doubter who asks his colleagues. The others are the fate of a message. */
  readonly type: "told" | "reassured" | "alone" | "sent" | "arrived" | "stopped";
  readonly message?: "concern" | "report" | undefined;
  /** The doubter, or the sender. */
  readonly from: Correspondent;
  /** The colleague who answered, or the sender's superior. */
  readonly to?: Correspondent | undefined;
  /** Whose report a superior is passing on. */
  readonly origin?: Correspondent | undefined;
  /** The ruse that gave rise to it. */
  readonly ruse: string;
}

/** `heat` is the site's after it. `ruse` is the one whose step or message brought it about. */
export type Happening = Moment & { readonly heat: number; readonly ruse?: string | undefined } & (
    | { readonly type: "heat"; readonly from?: Correspondent | undefined }
    /** `amount` is the heat that it added, and `covered` says that a watch took 1 off. */
    | { readonly type: "noise"; readonly amount: number; readonly covered: boolean }
    | { readonly type: "room"; readonly name: string }
    /** It was finished. */
    | { readonly type: "obstacle"; readonly name: string; readonly prize: boolean; readonly secret: boolean }
  );

/** What has happened on a site, for the debrief. It holds the GMs' secrets. */
export interface Chronicle {
  readonly id: string;
  readonly name: string;
  /** What players may call it: the plan's name, or the scene's in the navigation bar. It may be "". */
  readonly knownAs: string;
  readonly ruses: readonly string[];
  /** Both oldest first, without what was undone. */
  readonly dispatches: readonly Dispatch[];
  readonly happenings: readonly Happening[];
  /** The steps that the alarm gave a ruse for a cause that was undone later, and those that set that right. */
  readonly retracted: readonly string[];
  readonly ending?: Ending | undefined;
}
