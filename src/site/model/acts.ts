import * as v from "valibot";
import { isAbove, type Level } from "../../rules/alarm/levels.ts";
import { ACTING_LEVELS } from "../plan/model/schema.ts";
import { progressOf } from "./progress.ts";
import type { Site } from "./state.ts";

/** One thing that a level does to one of the world's documents. */
export interface Act {
  readonly does: "lock" | "appear" | "play" | "run";
  readonly uuid: string;
  readonly level: Level;
}

/** `flags.brazen.acts.<level>` of a wall, a token, a playlist or a macro, as JSON text. It is written with the act. */
export const ReceiptSchema = v.object({
  site: v.string(),
  /** How the document stood before the act, and how the act left it. Absent once someone has touched it. */
  change: v.optional(v.object({ was: v.string(), left: v.string() })),
});
export type Receipt = v.InferOutput<typeof ReceiptSchema>;

/** A document that acts are done to. A state is any text that differs once someone has touched it. */
export interface Prop {
  readonly state: string;
  /** The state that the act would leave. */
  readonly acted: string;
  readonly receipt: Receipt | undefined;
  /** Stores the receipt, or removes it, and brings about the state if one is given. */
  write(receipt: Receipt | undefined, state?: string): Promise<unknown>;
}

/** The lowest level first. */
function actsOf({ plan: bound }: Pick<Site, "plan">): Act[] {
  if (!bound) return [];
  const { people, doors, macros, playlists } = bound.bindings;
  const [tokens, walls] = [new Map(Object.entries(people)), new Map(Object.entries(doors))];
  return ACTING_LEVELS.flatMap((level) => {
    const { lock = [], arrive = [] } = bound.plan.alarm?.[level] ?? {};
    const each = (does: Act["does"], uuids: readonly (string | undefined)[]): Act[] =>
      uuids.flatMap((uuid) => (uuid === undefined ? [] : { does, uuid, level }));
    return [
      ...each(
        "lock",
        lock.flatMap((id) => walls.get(id)),
      ),
      ...each(
        "appear",
        arrive.map((id) => tokens.get(id)),
      ),
      ...each("play", [playlists[level]]),
      ...each("run", [macros[level]]),
    ];
  });
}

/**
 * Does each act whose level the site has reached, once, and takes back the others where nobody has touched what
 * they did. That includes what an earlier run of the plan has left. `undone`: the site's opening was undone.
 */
export async function syncActs(
  id: string,
  site: Site,
  propFor: (act: Act) => Prop | undefined,
  { undone = false } = {},
): Promise<void> {
  const reached = undone ? "calm" : progressOf(site).reached;
  const acts = actsOf(site);
  const isDue = ({ level }: Act): boolean => !isAbove(level, reached);
  for (const act of acts.toReversed()) {
    const prop = propFor(act);
    if (!prop?.receipt || (undone && prop.receipt.site !== id)) continue;
    const { site: by, change } = prop.receipt;
    const touched = change?.left !== prop.state;
    if (by !== id || !isDue(act)) await prop.write(undefined, touched ? undefined : change.was);
    else if (change && touched) await prop.write({ site: id });
  }
  for (const act of acts.filter(isDue)) {
    const prop = propFor(act);
    if (prop && !prop.receipt)
      await prop.write({ site: id, change: { was: prop.state, left: prop.acted } }, prop.acted);
  }
}
