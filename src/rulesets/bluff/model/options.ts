import { choice, toggle, type Option } from "../../../engine/option.ts";
import { PACES } from "../../../rules/bluff/pace.ts";
import { METHODS } from "../../../rules/bluff/pool.ts";
import { STYLES } from "../../../rules/bluff/styles.ts";
import { EROSIONS, LINGERINGS } from "../../../rules/bluff/time.ts";

interface TimeOptions {
  readonly erosion: Option<(typeof EROSIONS)[number]>;
  readonly lingering: Option<(typeof LINGERINGS)[number]>;
}

/** `words` is where their labels lie, since each game has its own word for a Turn. */
export function timeOptions(words: string): TimeOptions {
  return {
    erosion: choice("erosion", EROSIONS, "off", `${words}.Erosion`),
    lingering: choice("lingering", LINGERINGS, "off", `${words}.Lingering`),
  };
}

/** What a new bluff starts with. A running one keeps its own, and the GM can change them there. */
export const BLUFF_OPTIONS = {
  pace: choice("pace", PACES, "doubling", "BRAZEN.Bluff.Pace"),
  method: choice("method", METHODS, "rolled", "BRAZEN.Bluff.Method"),
  ...timeOptions("BRAZEN.Bluff"),
};

/** The style that the dialog opens with. */
export const DEFAULT_STYLE = choice("style", STYLES, "walkIn", "BRAZEN.Bluff.Style");

/** A player's bluff is rolled at once, and not proposed. */
export const PLAYERS_ROLL = toggle("playersRoll", false);

/** Players see the brackets only of those whom their crew can see. */
export const HIDE_UNSEEN = toggle("hideUnseen", true);
