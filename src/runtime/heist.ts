import type { Entrant, HeistObstacle } from "../engine/heist.ts";
import type { Level } from "../rules/alarm/levels.ts";
import type { Sharpness } from "../rules/heist/plan.ts";
import type { Actions, Button } from "./buttons.ts";

/** The open site as one user may know it, for the card and the sheet of a ruse that is on it. */
export interface HeistView {
  /** Changes whenever anything else here does. */
  readonly version: string;
  readonly level: Level | undefined;
  readonly room: { readonly id: string; readonly name: string } | undefined;
  /** Those of the crew's room that can still be tackled. */
  readonly obstacles: readonly Omit<HeistObstacle, "difficulty">[];
  /** Under way, and shown to the crew. `id` is a message's `shownAs`. */
  readonly messages: readonly { readonly id: string; readonly from: string; readonly tried: boolean }[];
  /** The crew's next noise is covered. */
  readonly covered: boolean;
  /** The beats left, while the crew is getting out. */
  readonly escape: number | undefined;
  /** This ruse has led the heist to its end, which has a card of its own. */
  readonly over: boolean;
  /** For the template `site/heist`: the room, its obstacles, the alarm and the messages. */
  readonly body: object;
  /** For a GM: the way on, such as a choice of rooms or Get out. Empty where the site has none. */
  readonly next: readonly Button[];
  /** For a GM, where the newest thing to take back is the site's and not the ruse's. */
  readonly undo: Button | undefined;
  readonly menu: readonly Button[];
}

/** How a rule set's screens reach the site, which they may not import. */
export interface HeistPort {
  /** Undefined where this user knows of no open site for this ruse, nor of a heist that it has ended. */
  view(ruse: string): HeistView | undefined;
  /** For a GM's start dialog: the room of the plan in which a ruse would open now. */
  opening():
    | {
        readonly id: string;
        readonly name: string;
        readonly observers: readonly (Entrant & { readonly sharpness?: Sharpness | undefined })[];
      }
    | undefined;
  /** For the buttons of a `HeistView`. Their names begin with "site". */
  readonly actions: Actions;
}

/** The site fills `port` in once this user knows of one, and calls the listeners whenever a view may have changed. */
export const heists: { port?: HeistPort; readonly listeners: Set<() => void> } = { listeners: new Set() };
