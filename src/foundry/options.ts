import * as v from "valibot";
import { jsonOption, toggle, typedOption, type Option } from "../engine/option.ts";

const name = (key: string): Option<string> => typedOption(key, "", String);

/** What the world's character sheets call these skills, where that is not their English name. */
export const SKILL_NAMES = {
  bluff: name("bluffName"),
  persuasion: name("persuasionName"),
  stealth: name("stealthName"),
  notice: name("noticeName"),
};

/** By field: where any other system keeps it. */
export const PATHS = jsonOption("paths", v.record(v.string(), v.string()), {});

export const SECRET_SOUND = toggle("secretSound", false);

/** Moves all but an actor's newest finished ruses to a journal entry. */
export const SHELVE = toggle("shelve", true);
