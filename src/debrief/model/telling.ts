import { finaleOf } from "./finale.ts";
import type { Replay } from "./frames.ts";
import { withhold, type Characters, type Character, type Material, type Secrets } from "./people.ts";
import { rowsFor } from "./rows.ts";
import { ruseSteps, type RuseEntry, type ShownRuse } from "./ruse-steps.ts";
import { dispatchSteps, happeningSteps, type SiteEntry } from "./site-steps.ts";
import type { Line, Story, StoryStep, Translate } from "./story.ts";

const kindOf = ({ kind }: Replay, t: Translate): string => t(`RuleSet.${kind.name}.name`);

/** What these ruses are called: "Bluff: Vesper", or "Bluff 2: Vesper" where she has several. */
export function titlesOf(
  ruses: readonly { replay: Replay; speaker: string }[],
  t: Translate,
): { kind: string; title: string }[] {
  return ruses.map((ruse) => {
    const alike = ruses.filter(
      ({ replay, speaker }) => speaker === ruse.speaker && replay.kind === ruse.replay.kind,
    );
    const kind = kindOf(ruse.replay, t) + (alike.length > 1 ? ` ${alike.indexOf(ruse) + 1}` : "");
    return { kind, title: t("Debrief.ruse", { kind, name: ruse.speaker }) };
  });
}

function shownRuse(
  replay: Replay,
  characters: Characters,
  all: ReadonlyMap<Character, string>,
): ShownRuse & { speaker: string } {
  const labels = new Map([...characters.of(replay.id)].map(([id, each]) => [id, all.get(each)]));
  const judged = new Set(
    replay.frames.flatMap(({ observers }) => observers.flatMap(({ id, band }) => (band ? id : []))),
  );
  const lines = new Map<string, Line>();
  for (const [id, label] of labels)
    if (label !== undefined && judged.has(id)) lines.set(id, { label, changes: [] });
  return { replay, labels, lines, speaker: labels.get(replay.frames.at(-1)?.view.deceiver.id ?? "") ?? "" };
}

/** Someone who watched several ruses has a line for each, told apart by the least that will do. */
function tellApart(
  ruses: readonly (Pick<ShownRuse, "lines"> & Record<"speaker" | "kind" | "title", string>)[],
  t: Translate,
): void {
  const watched = new Map<string, { line: Line; ruse: (typeof ruses)[number] }[]>();
  for (const ruse of ruses)
    for (const line of ruse.lines.values())
      watched.set(line.label, [...(watched.get(line.label) ?? []), { line, ruse }]);
  for (const [name, all] of watched) {
    const by = (["speaker", "kind"] as const).find(
      (key) => new Set(all.map(({ ruse }) => ruse[key])).size === all.length,
    );
    if (all.length > 1)
      for (const { line, ruse } of all) line.label = t("Debrief.inRuse", { name, ruse: ruse[by ?? "title"] });
  }
}

/** The steps in the order of their times, each with what the site adds to it. The lines get their changes. */
function inOrder(entries: readonly (SiteEntry & Partial<Pick<RuseEntry, "beliefs">>)[]): StoryStep[] {
  const steps: StoryStep[] = [];
  for (const { step, beliefs = [], adds } of entries.toSorted((a, b) => a.at - b.at)) {
    if (step) steps.push(step);
    const last = steps.at(-1);
    if (last && adds)
      Object.assign(last, adds, { sentences: [...last.sentences, ...(adds.sentences ?? [])] });
    for (const [line, belief] of beliefs) line.changes.push({ step: steps.length - 1, belief });
  }
  return steps;
}

/** The story for the players. Whatever is withheld is taken out first, and all else is worked out from the rest. */
export function tellStory(whole: Material, secrets: Secrets, t: Translate): Story {
  const { material, characters, withheld } = withhold(whole, secrets);
  const { site, retracted, ending } = material;
  const labels = characters.labels(withheld, secrets.names, t("Stranger"));
  const labelOf = characters.labelOf(labels);

  const shown = material.replays.map((replay) => shownRuse(replay, characters, labels));
  const rows = rowsFor(
    shown.flatMap(({ replay, lines }) => (lines.size > 0 ? replay : [])),
    t,
  );
  const titles = titlesOf(shown, t);
  const ruses = shown.map((ruse, index) => {
    const { kind = "", title = "" } = titles[index] ?? {};
    const entries = ruseSteps(ruse, { t, rows, retracted, dice: !secrets.rolls });
    if (shown.length > 1) for (const { step } of entries) step.ruse = title;
    return { ...ruse, kind, title, entries };
  });
  tellApart(ruses, t);

  const own = ruses.flatMap(({ entries }) => entries);
  const told = new Set(own.map(({ frame }) => frame.id));
  const steps = inOrder([
    ...own,
    ...dispatchSteps(material, labelOf, t),
    ...happeningSteps(material, told, labelOf, t),
  ]);
  const finale = finaleOf(ruses, steps, ending, t);
  if (finale) steps.push(finale);
  if (steps.some(({ heat }) => heat !== undefined)) {
    for (const [index, step] of steps.entries()) step.heat ??= steps[index - 1]?.heat ?? 0;
  }
  return {
    title: site === undefined ? (ruses[0]?.title ?? "") : site || t("Debrief.untitled"),
    rows: rows.all,
    lines: ruses.flatMap(({ lines }) => [...lines.values()]),
    steps,
  };
}
