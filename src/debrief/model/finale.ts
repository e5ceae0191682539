import { succeeds } from "../../rules/heist/degree.ts";
import type { Ending } from "../../rules/heist/plan.ts";
import type { RuseEntry, ShownRuse } from "./ruse-steps.ts";
import type { StoryStep, Translate } from "./story.ts";

type Told = ShownRuse & { readonly entries: readonly RuseEntry[] };

/** A character's best move is the one that won the prize, or else the last of the best degree that needed no asset. */
function momentsOf(ruses: readonly Told[], steps: readonly StoryStep[]): NonNullable<StoryStep["moments"]> {
  const best = new Map<string, { rank: number; step: StoryStep }>();
  for (const { entries, labels } of ruses) {
    for (const { frame, step } of entries) {
      for (const { by, degree } of frame.moves.filter((move) => succeeds(move.degree))) {
        const name = labels.get(by);
        const rank = step.symbol === "prize" ? 3 : step.symbol === "asset" ? 0 : degree === "strong" ? 2 : 1;
        if (name !== undefined && rank >= (best.get(name)?.rank ?? 0)) best.set(name, { rank, step });
      }
    }
  }
  return Array.from(best.values(), ({ step }) => ({
    step: steps.indexOf(step),
    text: step.sentences[0] ?? "",
  })).sort((a, b) => a.step - b.step);
}

/** An asset that one ruse of a site hands on to the next is listed once, as it stood at last. */
function assetsOf(ruses: readonly Told[], t: Translate): NonNullable<StoryStep["assets"]> {
  const byRuse = ruses.map(({ replay, labels }) =>
    (replay.frames.at(-1)?.assets ?? []).flatMap(({ name, owner: id, spent }) => {
      const owner = labels.get(id);
      return name && owner !== undefined ? { label: t("Debrief.asset", { name, owner }), spent } : [];
    }),
  );
  return [...new Map(byRuse.flat().map((asset) => [asset.label, asset])).values()];
}

/** The step after a heist's last: its ending, each character's best moment, and the assets. */
export function finaleOf(
  ruses: readonly Told[],
  steps: readonly StoryStep[],
  ending: Ending | undefined,
  t: Translate,
): StoryStep | undefined {
  const [moments, assets] = [momentsOf(ruses, steps), assetsOf(ruses, t)];
  if (!ending && moments.length === 0 && assets.length === 0) return undefined;
  return {
    name: t(ending ? `Site.Ending.${ending}.name` : "Debrief.finale"),
    sentences: [],
    rolls: [],
    moments,
    assets,
  };
}
