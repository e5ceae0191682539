import { audiencesToPost, cardsToDelete } from "../../../engine/posts.ts";
import { cardsOf } from "../../../foundry/chat.ts";
import { t } from "../../../foundry/i18n.ts";
import { SECRET_SOUND } from "../../../foundry/options.ts";
import { ask } from "../../../foundry/requests.ts";
import { role } from "../../../foundry/role.ts";
import { eventually, needed, skipUnless, type Checks } from "../../../foundry/self-check/check.ts";
import { throwawayActor } from "../../../foundry/self-check/throwaway.ts";
import { readOption } from "../../../foundry/settings.ts";
import { ledgers, viewOf } from "../../../foundry/store.ts";
import { gmIds, playerViewer } from "../../../foundry/users.ts";

/** A world can ask for a sound at each secret roll, which players who are online would hear. */
function wouldBeHeard(): boolean {
  return readOption(SECRET_SOUND) && game.users.some((user) => user.active && !user.isGM);
}

export const RUSE_CHECKS: Checks = {
  async bluff(assert) {
    skipUnless(role.eligible() && !wouldBeHeard());
    const actor = await throwawayActor();
    const start = {
      type: "start",
      bluffer: actor.uuid,
      blind: true,
      erosion: "off",
      lingering: "off",
      // Only an 18 fails this roll, and is then tried again.
      roll: 25,
      observers: [{ name: t("SelfCheck.throwaway"), int: 10 }],
    };
    const open = (): Promise<string> => ask({ kind: "bluff", command: start }, { unattended: true });
    let ruse = await open();
    for (let tries = 0; tries < 5 && viewOf(ruse)?.status === "failed"; tries++) ruse = await open();
    const send = (command: { type: string }): Promise<string> => ask({ ruse, command }, { unattended: true });
    const total = (): number => {
      const view = needed(viewOf(ruse), "view of the bluff");
      return "total" in view ? Number(view.total) : NaN;
    };

    const opening = total();
    await send({ type: "deplete" });
    assert.isOk(total() < opening, `the total went from ${opening} to ${total()}`);
    await send({ type: "undo" });
    assert.strictEqual(total(), opening);
    await send({ type: "end" });
    assert.strictEqual(viewOf(ruse)?.status, "ended");
    assert.strictEqual(viewOf(ruse, playerViewer()), undefined);

    // The referee posts and deletes cards after it has answered, and must be done before they are swept away.
    const ledger = needed(
      ledgers.all.find(({ ruses }) => ruses.includes(ruse)),
      "ledger",
    );
    const due = (): unknown[] => [
      ...audiencesToPost(ledger, needed(ledger.head, "step"), [...cardsOf(ruse).values()]),
      ...cardsToDelete(ledger, cardsOf(ruse)),
    ];
    const card = await eventually("card in chat", () => due().length === 0 && [...cardsOf(ruse).keys()][0]);
    for (const { whisper } of cardsOf(ruse).keys()) assert.deepEqual([...whisper].sort(), gmIds().sort());
    const html = await card.renderHTML();
    await eventually("drawing of the card", () => html.querySelector(".brazen-card"));
  },
};
