import { api, token } from "../support/brazen.js";
import { expect, test } from "../support/table.js";
import { told } from "../trust/support.js";

/** By page: how many steps the ledger of card play has stored. */
const pagesOf = (page) =>
  page.evaluate(() =>
    Object.values(
      game.journal.find(({ id }) => id.startsWith("brazenCard")).flags.brazen.ledgers.cards.pages,
    ).map((steps) => Object.keys(steps).length),
  );

test("card play goes on past its 1,000th step, in every seat and with no reload @versions", async ({
  table,
}) => {
  test.slow();
  const gm = await table.seat("gm");
  const vesper = await token(gm, "Vesper");
  const edit = (from, to) =>
    gm.evaluate(
      async ([uuid, from, to]) => {
        const { cards } = game.modules.get("brazen").api;
        for (let step = from; step <= to; step++)
          await cards.edit(uuid, { ratings: { stealth: 1 + (step % 5) } });
      },
      [vesper, from, to],
    );
  await edit(1, 999);
  const player = await table.seat("player1");
  await edit(1000, 1003);
  await table.settled();
  expect(await pagesOf(player)).toEqual([3]);
  for (const page of [gm, player]) {
    expect((await api(page, "cards.character", vesper)).ratings).toEqual({ stealth: 4 });
    expect(await told(page)).toBe("");
  }
});
