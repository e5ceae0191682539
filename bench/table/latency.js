import { api, newestCard, walkIn } from "../../tests/browser/support/brazen.js";
import { atTable, inTurns, median } from "./measure.js";

const ROUNDS = 61;

/** Until the message is in the page, and until the frame that shows it is drawn. Both pages read one clock. */
async function timeUntil(player, selector, act) {
  await player.evaluate((selector) => {
    const count = () => document.querySelectorAll(selector).length;
    const now = () => performance.timeOrigin + performance.now();
    const before = count();
    window.arrived = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (count() <= before) return;
        observer.disconnect();
        const inserted = now();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve([inserted, now()]);
        requestAnimationFrame(() => port2.postMessage(null));
      });
      observer.observe(document.querySelector("#chat"), { childList: true, subtree: true });
    });
  }, selector);
  const start = await act();
  return (await player.evaluate(() => window.arrived)).map((time) => time - start);
}

export default function latency() {
  return atTable({}, async (table) => {
    const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
    const id = await walkIn(gm);
    const rest = () => table.settled().then(() => gm.waitForTimeout(200));

    const ours = async () => {
      await rest();
      const time = await timeUntil(player, "#chat .brazen-card", () =>
        newestCard(gm)
          .locator("[data-action=stay]")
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
    const sides = await inTurns(ROUNDS, [ours, bare]);
    return ["in a player's page", "drawn on a player's screen"].map((moment, index) => {
      const [a, b] = sides.map((times) => median(times.map((time) => time[index])));
      const measure = `Click to the card ${moment}, sealed, beside a bare flag update and chat message`;
      return { measure, ours: a, baseline: b, unit: "ms", most: [2, 1.5][index] };
    });
  });
}
