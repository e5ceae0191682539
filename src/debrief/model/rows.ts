import type { Stance } from "../../rules/alarm/stance.ts";
import type { Narrator, Replay, Watcher } from "./frames.ts";
import type { Band, Belief, Translate } from "./story.ts";

/** The scale that all lines of a chart share. */
export interface Rows {
  /** Worst for the deceiver first. */
  readonly all: Band[];
  beliefOf(observer: Watcher, replay: Replay): Belief | undefined;
}

const STANCE_ROWS = [
  { stance: "knows", tone: "alarm" },
  { stance: "doubts", tone: "wary" },
  { stance: "fooled", tone: "good" },
] as const;

function bandsOf({ narrator, frames }: Replay): ReturnType<Narrator["bands"]> {
  const view = frames.at(-1)?.view;
  return view ? narrator.bands(view) : [];
}

function stanceBy({ tone }: Band): Stance {
  return STANCE_ROWS.find((row) => row.tone === tone)?.stance ?? "fooled";
}

/** The rule set's own bands where all ruses have the same, and otherwise the three stances. */
export function rowsFor(replays: readonly Replay[], t: Translate): Rows {
  const bands = new Map(replays.map((replay) => [replay, bandsOf(replay)]));
  const [first = [], ...others] = bands.values();
  const ids = (list: typeof first): string => list.map(({ id }) => id).join();
  const shared = others.every((list) => ids(list) === ids(first));
  return {
    all: shared
      ? first.map(({ label, tone }) => ({ label, tone }))
      : STANCE_ROWS.map(({ stance, tone }) => ({ label: t(`Debrief.Stance.${stance}`), tone })),
    beliefOf({ band: id, stance, margin }, replay) {
      const list = bands.get(replay) ?? [];
      const band = list.find((each) => each.id === id);
      if (!band) return undefined;
      const row = shared
        ? list.indexOf(band)
        : STANCE_ROWS.findIndex((each) => each.stance === (stance ?? stanceBy(band)));
      // Someone who was told, or who got a bad answer, knows whatever the numbers say.
      const decides = stance !== "knows" || (margin ?? 0) < 0;
      return { label: band.label, tone: band.tone, row, stance, margin: decides ? margin : undefined };
    },
  };
}
