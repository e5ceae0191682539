import * as v from "valibot";
import { jsonOption, textOption, toggle } from "../engine/option.ts";

/** What the world's character sheets call these skills, where that is not their English name. */
export const SKILL_NAMES = {
  bluff: textOption("bluffName"),
  persuasion: textOption("persuasionName"),
  stealth: textOption("stealthName"),
  notice: textOption("noticeName"),
};

/** By field: where any other system keeps it. */
export const PATHS = jsonOption("paths", v.record(v.string(), v.string()), {});

export const SECRET_SOUND = toggle("secretSound", false);

/** Moves all but an actor's newest finished ruses to a journal entry. */
export const SHELVE = toggle("shelve", true);

/** Sealed values that could not be read, and that a GM has replaced. */
export const SET_ASIDE = textOption("setAside");

/** The newest step of each ledger that lies on an actor: engine/heads.ts */
export const HEADS = textOption("heads");
