import { counted, named, t, withMinus } from "../../foundry/i18n.ts";
import type { Highlight } from "../model/highlights.ts";
import { beliefAt, type Belief, type Roll, type Story } from "../model/story.ts";
import type { Chart } from "./chart.ts";

export interface HighlightCard {
  readonly id: "closest" | "best";
  readonly step: number;
  readonly caption: string;
  readonly text: string;
}

function closestText({ line, belief, points }: Highlight): string {
  const name = line.label;
  if ((belief.margin ?? 0) < 0) return t("Debrief.Closest.under", { name });
  if (points === undefined) return t("Debrief.Closest.band", { name, band: belief.label });
  return counted("Debrief.Closest.points", points, { name });
}

function bestText({ step, line, belief, points }: Highlight, { steps }: Story): string {
  const details = { move: steps[step]?.by ?? steps[step]?.name ?? "", name: line.label, band: belief.label };
  return points === undefined
    ? t("Debrief.Best.band", details)
    : counted("Debrief.Best.points", points, details);
}

export function highlightsOf({ story, closest, best }: Chart): HighlightCard[] {
  const card = (id: HighlightCard["id"], { step }: Highlight, text: string): HighlightCard => ({
    id,
    step,
    text,
    caption: t("Debrief.caption", { highlight: t(`Debrief.Highlight.${id}`), step: step + 1 }),
  });
  return [
    ...(closest ? [card("closest", closest, closestText(closest))] : []),
    ...(best ? [card("best", best, bestText(best, story))] : []),
  ];
}

/** Who stands in which band at this step, the most convinced first. With `moved`, only those who are new there. */
function bandsAt({ lines }: Story, step: number, { moved = false } = {}): (Belief & { names: string })[] {
  const bands = new Map<string, { belief: Belief; names: string[] }>();
  for (const line of lines) {
    const belief = beliefAt(line, step);
    if (!belief || (moved && beliefAt(line, step - 1)?.label === belief.label)) continue;
    bands.set(belief.label, { belief, names: [...(bands.get(belief.label)?.names ?? []), line.label] });
  }
  return [...bands.values()]
    .map(({ belief, names }) => ({ ...belief, names: named(names) }))
    .sort((a, b) => b.row - a.row);
}

const standing = ({ label, names }: Belief & { names: string }): string =>
  t("Debrief.standing", { band: label, names });

/** The chart at this step, for those who cannot see it. */
export function chartText(story: Story, step: number): string {
  return [t("Debrief.chart"), ...bandsAt(story, step).map(standing)].join(" ");
}

function rollOf({ label, dice, total }: Roll): object {
  return {
    label,
    total: total === undefined ? undefined : t("Debrief.total", { total: withMinus(total) }),
    dice: dice.flatMap(({ sides, faces }) =>
      faces.map((face) => ({ face, sides, pips: sides === 6, label: t("Debrief.die", { sides, face }) })),
    ),
  };
}

/** For `debrief/step`. `spoken` is the same for a screen reader. */
export function stepOf(story: Story, step: number): object & { spoken: string } {
  const {
    name = "",
    ruse,
    time,
    about,
    sentences: said = [],
    rolls = [],
    moments,
    assets,
  } = story.steps[step] ?? {};
  const sentences = about && !said.join().includes(about) ? [about, ...said] : said;
  const count = t("Debrief.count", { step: step + 1, steps: story.steps.length });
  // Some rule sets say who changed band in their own sentences.
  const moved = bandsAt(story, step, { moved: true }).filter(
    ({ label }) => !sentences.slice(1).some((sentence) => sentence.includes(label)),
  );
  // A world whose clock was never set has no date worth showing.
  const date = time ? game.time.calendar.format(time) : undefined;
  const room = moments ? undefined : story.steps.slice(0, step + 1).findLast((each) => each.room)?.room;
  const shown = {
    count,
    name,
    room,
    ruse,
    date,
    sentences,
    moved,
    rolls: rolls.map(rollOf),
    moments,
    assets,
  };
  const told = [...sentences, ...moved.map(standing), ...(moments ?? []).map(({ text }) => text)];
  return { ...shown, spoken: [t("Debrief.spoken", { count, name }), ...told].join(" ") };
}
