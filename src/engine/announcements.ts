import { diff } from "./patch.ts";
import type { Announcement } from "./rulebook.ts";
import type { Audience } from "./step.ts";

/**
 * Words a step for each audience whose knowledge it changed, or with `always` for all who know of the ruse.
 * `word` gets only what that audience knew and knows, so it cannot tell them more than that.
 */
export function announce<Known, Event>(
  before: Readonly<Record<Audience, Known>> | undefined,
  after: Readonly<Record<Audience, Known>>,
  word: (before: Known | undefined, after: Known) => Announcement<Event>,
  { always = false } = {},
): (Announcement<Event> & { readonly to: Audience })[] {
  return Object.entries(after)
    .filter(([to, known]) => always || diff(before?.[to], known).length > 0)
    .map(([to, known]) => ({ to, ...word(before?.[to], known) }));
}

/** An event leaves an empty list out. */
export const some = <T>(list: T[] | undefined): T[] | undefined => (list?.length ? list : undefined);
