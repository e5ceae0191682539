import { api, newestCard, startBluff } from "../../tests/browser/support/brazen.js";
import { atTable, inTurns, median } from "./measure.js";

const ROUNDS = 21;

/** Both pages read the one clock of this machine. */
async function timeUntil(player, selector, act) {
  await player.evaluate((selector) => {
    const count = () => document.querySelectorAll(selector).length;
    const before = count();
    window.arrived = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (count() <= before) return;
        observer.disconnect();
        resolve(performance.timeOrigin + performance.now());
      });
      observer.observe(document.querySelector("#chat"), { childList: true, subtree: true });
    });
  }, selector);
  const start = await act();
  return (await player.evaluate(() => window.arrived)) - start;
}

export default function latency() {
  return atTable({}, async (table) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    const id = await startBluff(gm);
    const rest = () => table.settled().then(() => gm.waitForTimeout(200));

    const ours = async () => {
      await rest();
      const time = await timeUntil(player, "#chat .brazen-card", () =>
        newestCard(gm)
          .locator("[data-action=reinforce]")
          .evaluate((button) => [performance.timeOrigin + performance.now(), button.click()][0]),
      );
      await rest();
      await api(gm, "undo", id);
      return time;
    };
    const bare = async () => {
      await rest();
      return timeUntil(player, "#chat .chat-message", () =>
        gm.evaluate(() => {
          const start = performance.timeOrigin + performance.now();
          const written = game.actors
            .getName("Vesper")
            .update({ "flags.world.count": start }, { render: false });
          void written.then(() => ChatMessage.create({ content: "A line." }));
          return start;
        }),
      );
    };
    const [a, b] = (await inTurns(ROUNDS, [ours, bare])).map(median);
    const measure = "Click to the card on a player's screen, beside a bare flag update and chat message";
    return [{ measure, ours: a, baseline: b, unit: "ms", most: 2 }];
  });
}
