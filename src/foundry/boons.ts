import { PointKeeper, boonsIn } from "../engine/receipts.ts";
import type { Boon } from "../systems/rolls.ts";
import { originalActorId } from "../systems/shapes.ts";
import { SYSTEMS } from "../systems/sheet.ts";
import { actorAt, flagOf } from "./documents.ts";
import { ledgers } from "./store.ts";

const systemBoon = (): Boon | undefined => SYSTEMS[game.system.id]?.dice?.boon;

/** The sheet that pays for a token's or an actor's rolls: her own, her present shape's, or a familiar's master's. */
function payerOf(uuid: string): Actor | undefined {
  const own = actorAt(uuid);
  const shape =
    own && !own.isToken ? game.actors.find((each) => originalActorId(each) === own.id) : undefined;
  return actorAt(systemBoon()?.payer?.(own)) ?? shape ?? own;
}

/** The Inspiration or Hero Point that this user can spend on this token's or actor's roll. */
export function boonOf(uuid: string): Boon | undefined {
  const [boon, payer] = [systemBoon(), payerOf(uuid)];
  return boon && payer?.isOwner && boon.count(payer) > 0 ? boon : undefined;
}

/** Takes Inspiration and Hero Points off the sheets for the steps that stand, and gives them back on undo. */
export const boons = new PointKeeper(
  {
    read(holder) {
      const [boon, actor] = [systemBoon(), actorAt(holder)];
      return boon && actor && { count: boon.count(actor), receipts: flagOf(actor, "boons") };
    },
    async write(holder, count, receipts) {
      const changes: Record<string, unknown> = {
        ...systemBoon()?.changes(count, actorAt(holder)),
        "flags.brazen.boons": receipts,
      };
      // Foundry leaves out a value that looks unchanged, and then the two could be rolled back apart.
      await actorAt(holder)?.update(changes, { diff: false });
    },
    gainer: () => undefined,
    ledgers: () => ledgers.all,
    now: () => Date.now(),
  },
  (ledger) =>
    boonsIn(ledger).map((point) => ({ ...point, actor: payerOf(point.actor)?.uuid ?? point.actor })),
);
