import { NO_BRIEFING } from "../engine/briefing.ts";
import type { World } from "../engine/world.ts";

type Source = Required<Pick<World, "briefing" | "heist">>;

let source: Source | undefined;

/** The site registers itself here on a GM's client, so that no rule set has to import it. */
export function provideSite(provider: Source): void {
  source = provider;
}

export const briefingOf: Source["briefing"] = async (person) =>
  (await source?.briefing(person)) ?? NO_BRIEFING;

export const heistOf: Source["heist"] = async (party) => source?.heist(party);
