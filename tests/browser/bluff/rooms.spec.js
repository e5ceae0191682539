import {
  answerWindow,
  api,
  button,
  cards,
  makeMove,
  more,
  newestCard,
  openFromHud,
  steps,
  token,
} from "../support/brazen.js";
import { expect, queueDice, test } from "../support/table.js";

const D20 = {
  good: [17],
  bad: [4],
  opening: [15],
  crew: ["Linnet", "Osric", "Tamsin"],
  rooms: [
    ["Guard", 0],
    ["Archer", 0],
    ["Servant", 0],
  ],
};
const GAMES = {
  hero6efoundryvttv2: {
    good: [2, 2, 3],
    bad: [6, 6, 5],
    opening: [2, 2, 2],
    crew: ["Vesper", "Rook", "Moth"],
    rooms: [
      ["Guard", 0],
      ["Technician", 0],
      ["Director", 0],
    ],
    skill: /Bluff 13-/,
  },
  dnd5e: { ...D20, skill: /Deception \+5/ },
  pf2e: { ...D20, skill: /Deception \+8/ },
};

/** Takes each roll as it falls, where the game system shows a dialog or offers a second try. */
function declineOffers() {
  new MutationObserver(() =>
    [...document.querySelectorAll("dialog button")]
      .find(({ innerText }) => /^\s*(Normal|Roll|Keep the roll)\s*$/.test(innerText))
      ?.click(),
  ).observe(document.body, { childList: true });
}

for (const [system, { good, bad, opening, crew, rooms, skill }] of Object.entries(GAMES)) {
  test(`in ${system}, three players move in each of three rooms, through an undo and a reload`, async ({
    openTable,
  }) => {
    const table = await openTable({ system });
    const gm = await table.seat("gm");
    const players = [await table.seat("player1"), await table.seat("player2"), await table.seat("player3")];
    const [first, second, third] = players;
    const everyone = [gm, ...players];
    for (const page of everyone) await page.evaluate(declineOffers);
    // A game system's die is thrown in its player's tab, and 3d6 by the referee.
    const fix = (player, faces) => queueDice(faces.length === 3 ? gm : player, faces);
    const aim = ([name, nth]) =>
      gm.evaluate(
        ([name, nth]) => standIn.token(name, nth).setTarget(true, { releaseOthers: false }),
        [name, nth],
      );
    const lines = async (count) => {
      for (const page of everyone) await expect(steps(newestCard(page))).toHaveCount(count);
    };

    await gm.evaluate(
      (names) => names.forEach((name) => standIn.token(name).control({ releaseOthers: false })),
      crew,
    );
    const dialog = await openFromHud(gm, crew[0], [rooms[0]]);
    await more(dialog);
    await dialog.getByLabel("Further dice").fill("8");
    await button(dialog, `Let ${crew[0]} roll`).click();
    await fix(first, opening);
    await button(newestCard(first), "Roll").click();
    await expect(newestCard(third)).toContainText(`To move: ${crew.join(", ")}`);
    const before = await cards(first).count();

    // The first room: a move is two clicks, and a round is one card.
    await expect(button(newestCard(first), "Reinforce")).toContainText("+2 dice; risks −1 die");
    await button(newestCard(first), "Reinforce").click();
    await expect(first.getByLabel("Skill").locator(":checked")).toHaveText(skill);
    await fix(first, good);
    await answerWindow(first, { "do?": "I show a letter" });
    await expect(newestCard(first)).toContainText("You have moved.");
    await expect(newestCard(first).locator("[data-action=move]")).toHaveCount(0);
    await fix(second, bad);
    await makeMove(second, "Work on");
    await lines(3);
    await expect(steps(newestCard(third)).nth(1)).toContainText(
      /reinforces the story. (Strong s|S)uccess: \+[23] dice.[^]*“I show a letter”/,
    );
    await expect(steps(newestCard(third)).nth(2)).toContainText(/works on Guard. (Failure|Botch): /);
    await expect(
      newestCard(gm)
        .getByText(/^Difficulty/)
        .first(),
    ).toBeHidden();
    await steps(newestCard(gm)).nth(1).locator("summary").click();
    await expect(
      newestCard(gm)
        .getByText(/^Difficulty/)
        .first(),
    ).toBeVisible();
    await expect(newestCard(first)).not.toContainText("Difficulty");

    await button(newestCard(gm), "Undo: Move").click();
    await table.reload(second);
    await second.evaluate(declineOffers);
    await expect(newestCard(second)).toContainText(`To move: ${crew.slice(1).join(", ")}`);
    await fix(second, good);
    await makeMove(second, "Work on");
    await makeMove(third, "Reinforce");
    await lines(4);
    await expect(newestCard(gm)).toContainText("Everyone has moved.");
    await expect(cards(first)).toHaveCount(before);

    // The second room: all press at once. The guard is still targeted, and is left behind all the same.
    await aim(rooms[1]);
    await button(newestCard(gm), "Next room").click();
    await lines(1);
    await expect(newestCard(first)).toContainText("Left behind: 1");
    await expect(steps(cards(first).nth(before - 1))).toHaveCount(4);
    await Promise.all(players.map((player) => makeMove(player, "Reinforce")));
    await lines(4);

    // The third room: the GM brings the guard along, calls one move, and waives a stretch in another.
    await aim(rooms[2]);
    await button(newestCard(gm), "Next room").click();
    await lines(1);
    await newestCard(gm).getByText("Left behind: 2").click();
    await button(newestCard(gm), "Bring along").first().click();
    await expect(newestCard(first)).toContainText("Now also here: Guard.");
    await button(newestCard(gm), `Move for ${crew[1]}`).click();
    await answerWindow(gm, { Result: "Strong success" });
    await expect(newestCard(second)).toContainText(
      `${crew[1]} reinforces the story. Strong success: +3 dice.`,
    );
    await button(newestCard(gm), `Move for ${crew[2]}`).click();
    const stretch = await gm
      .getByLabel("Skill")
      .locator("option", { hasText: "(a stretch)" })
      .first()
      .innerText();
    await answerWindow(gm, { Skill: stretch, "Waive the stretch": true });
    await makeMove(first, "Work on");
    await lines(5);
    await expect(newestCard(gm)).not.toContainText("stretch");
    await button(newestCard(gm), "Stay").click();
    await expect(newestCard(third)).toContainText(`To move: ${crew.join(", ")}`);
    await expect(cards(first)).toHaveCount(before + 3);
    for (const player of players) expect(await player.evaluate(() => standIn.notifications)).toEqual([]);
  });
}

test("with no sheet to read, a player types a skill once, and it is suggested from then on @once", async ({
  openTable,
}) => {
  const table = await openTable({ system: "homebrew" });
  const [gm, player] = [await table.seat("gm"), await table.seat("player1")];
  await queueDice(gm, [18]);
  const observers = [
    { name: "Usher", score: 10 },
    { name: "Cook", score: 10 },
  ];
  await api(gm, "bluff.start", {
    bluffer: await token(gm, "Wren"),
    observers,
    style: "walkIn",
    roll: "+5",
    dice: 8,
  });
  await queueDice(gm, [12]);
  await makeMove(player, "Work on", { "Name of the skill": "Flattery", "Skill roll": " + 4" });
  await expect(newestCard(player)).toContainText("Flattery: 16 (12 on the d20, +4 skill).");
  await button(newestCard(gm), "Stay").click();
  await button(newestCard(player), "Work on").click();
  await expect(player.getByLabel("Skill").locator(":checked")).toHaveText("Flattery +4");
});
