import * as v from "valibot";
import type { Role } from "../ruse/courier.ts";
import { flagOf } from "./documents.ts";
import { gmOnline } from "./users.ts";
import { vault } from "./vault.ts";

/** Each claim outbids those that its tab has seen. Between two tabs of one user, the last write wins. */
const ClaimSchema = v.object({ tab: v.string(), bid: v.pipe(v.number(), v.safeInteger()) });

let tab: string | undefined;
const thisTab = (): string => (tab ??= foundry.utils.randomID());

function claims(): (v.InferOutput<typeof ClaimSchema> & { online: boolean })[] {
  return game.users.contents.flatMap((user) => {
    const claim = flagOf(user, "referee");
    return user.isGM && v.is(ClaimSchema, claim) ? [{ ...claim, online: user.active }] : [];
  });
}

export const role: Role = {
  gmOnline,
  eligible: () => game.user.isGM && !vault.locked(),
  holder() {
    const [best] = claims()
      .filter(({ online }) => online)
      .sort((a, b) => b.bid - a.bid || (a.tab < b.tab ? -1 : 1));
    if (!best) return "nobody";
    return best.tab === thisTab() ? "this" : "other";
  },
  async claim() {
    const bid = 1 + Math.max(0, ...claims().map((claim) => claim.bid));
    await game.user.setFlag("brazen", "referee", { tab: thisTab(), bid });
  },
};
