import type { Loss } from "../engine/ledgers.ts";
import type { CardReference } from "../foundry/chat.ts";
import { notify, t } from "../foundry/i18n.ts";
import { role } from "../foundry/role.ts";
import { vault } from "../foundry/vault.ts";
import { catchUp, reconciler } from "../runtime/after-commit.ts";
import { reportVanished, rescue, rescuedRuses } from "../runtime/rescue.ts";
import { openList } from "./launch.ts";

/** What a tab does when it becomes the referee. */
export async function takeOver(): Promise<void> {
  if (role.holder() !== "this") return;
  if (rescuedRuses().length > 0) notify("warning", t("Rescue.waiting"));
  await vault.ready();
  await reportVanished();
  await catchUp();
}

export const onCard = (card: CardReference): Promise<void> => reconciler.cardArrived(card);

export async function onLoss(losses: readonly Loss[], replaced: boolean): Promise<void> {
  if (!(await rescue(losses, replaced))) return;
  notify("warning", t("Rescue.waiting"));
  await openList();
}
