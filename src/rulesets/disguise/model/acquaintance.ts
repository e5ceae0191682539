import * as v from "valibot";
import { FAMILIARITIES, type Familiarity } from "../../../rules/disguise/observers.ts";
import type { Outfit } from "./state.ts";

/** The actor's flag that says whom it knows. It holds text, since Foundry expands the dots in keys. */
export const KNOWS = "knows";

/** By UUID, or by name. */
export const KnownSchema = v.object({
  models: v.record(v.string(), v.picklist(FAMILIARITIES)),
  deceivers: v.record(v.string(), v.boolean()),
});

/** The two people in a disguise. */
export interface Pair {
  readonly deceiver: string;
  readonly model: Outfit["model"];
}

export interface Acquaintance {
  readonly knowsModel?: Familiarity | undefined;
  readonly knowsDeceiver?: boolean | undefined;
}

type Known = v.InferOutput<typeof KnownSchema>;

/** The model may be picked as an actor in one disguise, and typed as a name in the next. */
function keysOf({ model }: Pair): string[] {
  return model ? [model.actor ?? [], `name ${model.name.toLowerCase()}`].flat() : [];
}

/** From the flag's text. */
export function knownIn(stored: unknown): Known | undefined {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), KnownSchema), stored);
  return success ? output : undefined;
}

export function recall(known: Known | undefined, pair: Pair): Acquaintance {
  return {
    knowsModel: keysOf(pair).flatMap((key) => known?.models[key] ?? [])[0],
    knowsDeceiver: known?.deceivers[pair.deceiver],
  };
}

export function memorised(
  known: Known | undefined,
  pair: Pair,
  { knowsModel = "no", knowsDeceiver = false }: Acquaintance,
): Known | undefined {
  const old = recall(known, pair);
  const sameModel = !pair.model || knowsModel === (old.knowsModel ?? "no");
  if (sameModel && knowsDeceiver === (old.knowsDeceiver ?? false)) return known;
  return {
    models: { ...known?.models, ...Object.fromEntries(keysOf(pair).map((key) => [key, knowsModel])) },
    deceivers: { ...known?.deceivers, [pair.deceiver]: knowsDeceiver },
  };
}
