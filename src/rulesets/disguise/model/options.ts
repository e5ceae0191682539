import { choice } from "../../../engine/option.ts";
import { DEFAULT_EDITION, EDITIONS } from "../../../rules/disguise/ids.ts";

/** When a check stops for the deceiver to decide on a Benny. */
export const OFFERS = ["failure", "always", "never"] as const;

export const DISGUISE_OPTIONS = {
  /** Each check keeps the edition that it was made in. */
  edition: choice("edition", EDITIONS, DEFAULT_EDITION, "BRAZEN.Disguise.Edition"),
  /** What a new disguise starts with. */
  offer: choice("bennyOffer", OFFERS, "failure", "BRAZEN.Disguise.Offer"),
};
