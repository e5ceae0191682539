import type { Dispatch, Happening } from "../../engine/chronicle.ts";
import { Characters, type LabelOf, type Material } from "./people.ts";
import type { StoryStep, Translate } from "./story.ts";

/** When something happened on a site. What a ruse's step brought about comes just after that step. */
type Clock = (moment: Pick<Dispatch, "at" | "step">) => number;

export interface SiteEntry {
  readonly at: number;
  readonly step?: StoryStep;
  /** What it adds to the step that it comes after, or to its own. */
  readonly adds?: Partial<Pick<StoryStep, "symbol" | "heat" | "room" | "sentences">>;
}

function clockOf({ replays }: Pick<Material, "replays">): Clock {
  const times = new Map(replays.flatMap(({ frames }) => frames.map(({ id, at }) => [id, at])));
  return ({ at, step = "" }) => (times.get(step) ?? at) + 0.25;
}

function symbolOf({ type }: Dispatch): NonNullable<StoryStep["symbol"]> {
  return type === "told" || type === "reassured" || type === "alone" ? "asked" : type;
}

/** Undefined where it needs someone who is withheld. A message can do without the name of its recipient. */
function sentenceOf(dispatch: Dispatch, labelOf: LabelOf, t: Translate): string | undefined {
  const { type, message = "report", ruse } = dispatch;
  const [name, other, origin] = [dispatch.from, dispatch.to, dispatch.origin].map(
    (person) => person && labelOf(ruse, person),
  );
  if (name === undefined || (dispatch.origin && origin === undefined)) return undefined;
  if (symbolOf(dispatch) === "asked") {
    if (dispatch.to && other === undefined) return undefined;
    return t(`Debrief.Asked.${type}`, { name, other: other ?? t("Stranger") });
  }
  return [
    t(`Debrief.Message.${message}.${type}`, { name }),
    ...(other === undefined || type === "stopped" ? [] : [t("Debrief.addressed", { other })]),
    ...(origin === undefined ? [] : [t("Debrief.relayed", { origin })]),
  ].join(" ");
}

/** Who asked whom, and what became of each message. Those of one kind that happened together are one step. */
export function dispatchSteps(
  material: Material,
  labelOf: LabelOf,
  t: Translate,
): { at: number; step: StoryStep }[] {
  const clock = clockOf(material);
  const steps: { at: number; step: StoryStep }[] = [];
  for (const dispatch of material.dispatches) {
    const [at, symbol, last] = [clock(dispatch), symbolOf(dispatch), steps.at(-1)];
    const sentence = sentenceOf(dispatch, labelOf, t);
    if (sentence === undefined) continue;
    const step = {
      name: t(`Debrief.Symbol.${symbol}`),
      time: dispatch.time,
      sentences: [sentence],
      rolls: [],
      symbol,
    };
    if (last?.at === at && last.step.symbol === symbol) last.step.sentences.push(sentence);
    else steps.push({ at, step });
  }
  return steps;
}

/** The same for the GM's page of an archive. */
export function asidesOf(
  material: Material,
  t: Translate,
): { lines: { at: number; text: string }[]; retracted: readonly string[] } {
  const characters = new Characters(material);
  const labels = characters.labels(new Set(), false, "");
  const steps = dispatchSteps(material, characters.labelOf(labels), t);
  return {
    lines: steps.map(({ at, step }) => ({ at, text: step.sentences.join(" ") })),
    retracted: material.retracted,
  };
}

/** What a happening marks in the chart, and how it reads where no ruse's step tells of it. */
function wordsOf(happening: Happening, t: Translate): { adds: NonNullable<SiteEntry["adds"]>; own?: string } {
  switch (happening.type) {
    case "heat":
      return { adds: {}, ...(!happening.from && { own: t("Debrief.Happening.heat") }) };
    case "noise":
      return {
        adds: happening.amount > 0 ? { symbol: "noise" } : {},
        own: t(`Debrief.Happening.${happening.amount > 0 ? "noise" : "covered"}`),
      };
    case "room":
      return { adds: { room: happening.name }, own: t("Debrief.Happening.room", { name: happening.name }) };
    case "obstacle": {
      const { name, prize, secret } = happening;
      const sentence = t(`Debrief.Happening.${prize ? "prize" : "obstacle"}`, { name });
      return secret
        ? { adds: {} }
        : { adds: { sentences: [sentence], ...(prize && { symbol: "prize" }) }, own: "" };
    }
  }
}

/**
 * Rooms, noise, obstacles and the heat. `told` are the ids of the ruses' steps that the story has. If anything
 * that is withheld has changed the heat, there is no line for it, since its rise could not be explained.
 */
export function happeningSteps(
  material: Material,
  told: ReadonlySet<string>,
  labelOf: LabelOf,
  t: Translate,
): SiteEntry[] {
  const { happenings, replays } = material;
  const isShown = (each: Happening): boolean => {
    const { ruse, type, step } = each;
    if (ruse !== undefined && !replays.some(({ id }) => id === ruse)) return false;
    if (type === "heat") return !each.from || labelOf(ruse ?? "", each.from) !== undefined;
    return type === "room" || step === undefined || told.has(step);
  };
  const changes = happenings.filter(({ heat }, index) => heat !== (happenings[index - 1]?.heat ?? 0));
  const drawn = changes.length > 0 && changes.every(isShown);
  const clock = clockOf(material);
  return happenings.filter(isShown).map((happening) => {
    const { type, heat, time, step = "" } = happening;
    const { adds, own } = wordsOf(happening, t);
    const apart = own !== undefined && !told.has(step) && (drawn || type !== "heat");
    const name = t(`Debrief.Step.${type}`);
    return {
      // The heat rises once a message has arrived, and the rest belongs to the ruse's step itself.
      at: clock(happening) + (type === "heat" ? 0.125 : -0.125),
      adds: { ...adds, ...(drawn && { heat }) },
      ...(apart && { step: { name, time, sentences: own ? [own] : [], rolls: [] } }),
    };
  });
}
