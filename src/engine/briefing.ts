import * as v from "valibot";
import { LEVELS, type Level } from "../rules/alarm/levels.ts";
import type { Stance } from "../rules/alarm/stance.ts";
import type { Sharpness } from "../rules/heist/plan.ts";
import { Id, command } from "./schemas.ts";

/** What an observer remembers of a ruse that has ended. */
export interface Memory {
  readonly ruse: string;
  readonly kind: string;
  /** The UUIDs of the deceivers' actors. */
  readonly deceivers: readonly string[];
  readonly name: string;
  readonly identity: string;
  readonly claim: string;
  /** World time, in seconds. */
  readonly time: number;
  readonly stance: Stance;
  readonly outcome?: string | undefined;
}

/** What an observer brings to a meeting, from his dossier and from the site that he is on. */
export interface Briefing {
  /** A meeting lets a beat pass, so this is the level that the next beat will bring. */
  readonly level: Level;
  /** The level as it is, for someone who joins the crew's room. */
  readonly levelNow?: Level | undefined;
  /** Standing modifiers of the Bluff, as his own dice. */
  readonly picks: readonly string[];
  /** Newest first. */
  readonly memories: readonly Memory[];
  readonly note?: string | undefined;
  /** For a person of the plan: what stands in for a sheet, and the pointed question that he asks. */
  readonly sharpness?: Sharpness | undefined;
  readonly question?: string | undefined;
}

export const NO_BRIEFING: Briefing = { level: "calm", picks: [], memories: [] };

/**
 * How the site reaches a running ruse, which every rule set takes as an automatic step. By observer: the level
 * that he now acts on, and whether a colleague has told him, so that he knows.
 */
export const AlarmCommand = command("alarm", {
  observers: v.record(Id, v.object({ level: v.optional(v.picklist(LEVELS)), told: v.optional(v.boolean()) })),
  /** The levels go back because their cause was undone. That is no event, and has no words. */
  retracts: v.optional(v.boolean()),
});
