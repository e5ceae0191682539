// One evening at the manor, with fixed dice: the README's moving picture, and the stills of "Run a heist".
import { api, button, newestCard, token } from "../../../tests/browser/support/brazen.js";
import { queueDice } from "../../../tests/browser/support/table.js";

const CREW = ["Linnet", "Osric", "Tamsin", "Brannoc"];
const ASSETS = ["A forged invitation", "A bishop's ring", "A wax copy of the keys"];

/** Puts the crew on these squares, the speaker first, and opens the doors that they have passed. */
function place(squares, doors, crew) {
  const { size } = canvas.grid;
  const moves = crew.map((name, index) => ({
    _id: standIn.token(name).id,
    x: squares[index][0] * size,
    y: squares[index][1] * size,
  }));
  const passed = canvas.scene.walls.filter(
    ({ door, c }) => door && doors.some(([x, y]) => c[0] === x * size && c[1] === y * size),
  );
  return Promise.all([
    canvas.scene.updateEmbeddedDocuments("Token", moves),
    ...passed.map((wall) => wall.update({ ds: CONST.WALL_DOOR_STATES.OPEN })),
  ]).then(() => {});
}

const messageOf = (card) => card.locator("xpath=ancestor::li[1]");

export async function heist({ seat, still, frame }) {
  const [gm, tamsin] = [await seat("gm"), await seat("player3")];
  const say = (caption, page = gm) => frame(page, 3200, caption);
  const siteWindow = gm.locator("#brazen-site");
  const closeSite = () =>
    gm.evaluate(() =>
      foundry.applications.instances
        .get("brazen-site")
        ?.close()
        .then(() => {}),
    );
  const crew = await Promise.all(CREW.map((name) => token(gm, name)));
  // Nobody is to be asked about a reroll.
  await gm.evaluate(() =>
    Promise.all(
      game.users.players.map(({ character }) => character.update({ "system.attributes.inspiration": false })),
    ).then(() => {}),
  );
  await still("manor", gm, { width: 1140 });

  await gm.getByRole("button", { name: "Plans and sites" }).click();
  await siteWindow.getByText("times in 10").waitFor();
  await still("plan", siteWindow);
  await say("A heist to run tonight, and its odds before you do.");
  await button(siteWindow, "Run").click();
  await closeSite();

  await queueDice(gm, [14, 2, 3, 4, 4, 5, 6]);
  const id = await api(gm, "bluff.start", {
    bluffer: crew[0],
    crew: crew.slice(1).map((subject) => ({ subject, quiet: true })),
    assets: ASSETS.map((name, index) => ({ owner: crew[index], name })),
    claim: "We are the groom's cousins",
    style: "walkIn",
    room: "gate",
    dice: 3,
  });
  const idOf = async (name) => (await api(gm, "view", id)).observers.find((each) => each.name === name).id;
  const move = async (who, faces, options) => {
    await queueDice(gm, faces);
    await api(gm, "bluff.move", id, { who: crew[CREW.indexOf(who)], ...options });
  };
  const enter = async (room, squares, ...doors) => {
    await gm.evaluate(`(${place})(...${JSON.stringify([squares, doors, CREW])})`);
    await api(gm, "site.enter", room);
  };
  await say("One roll buys a pool of dice. The gate believes them.");

  await move("Linnet", [12, 4, 5], { move: "reinforce", text: "I ask after the porter's knee" });
  await enter(
    "hall",
    [
      [9, 11],
      [11, 11],
      [8, 12],
      [10, 12],
    ],
    [9, 13],
  );
  await say("Each room wears the pool down.");

  await enter(
    "feast",
    [
      [15, 12],
      [13, 11],
      [17, 12],
      [19, 12],
    ],
    [13, 10],
  );
  await api(gm, "bluff.slip", id, { method: "highest" });
  await say("One slip at the high table, and word starts to travel.");
  await gm.getByRole("button", { name: "Plans and sites" }).click();
  await still("site", siteWindow);
  await closeSite();

  await move("Osric", [13], { move: "keepWatch", text: "I watch the servants" });
  await move("Linnet", [15, 5, 6], { move: "reinforce", text: "A toast to the bride!" });
  await still("room", messageOf(newestCard(gm)));
  await move("Tamsin", [16, 2, 4, 5], { move: "workOn", target: await idOf("Madam Ferrant") });
  await say("Everyone has a move, rolled from their own sheet.");

  await enter(
    "gallery",
    [
      [9, 6],
      [13, 6],
      [7, 6],
      [5, 6],
    ],
    [16, 8],
  );
  await newestCard(gm).locator("[data-action=site-showObstacle]").click();
  await move("Brannoc", [5], { move: "tackle", target: "bell-wire" });
  await api(gm, "bluff.letStand", id);
  await move("Tamsin", [17], { move: "tackle", target: "bell-wire" });
  await move("Linnet", [17, 4, 6], { move: "reinforce" });
  await say("A bell rings. The house grows uneasy, and the gate swings shut.");

  await enter(
    "library",
    [
      [9, 3],
      [8, 2],
      [7, 3],
      [5, 3],
    ],
    [7, 5],
  );
  await move("Osric", [14, 3, 4, 6], {
    move: "workOn",
    target: await idOf("Steward Thrale"),
    text: "I name the widow at Ford Farm",
  });
  await enter(
    "counting-room",
    [
      [12, 2],
      [12, 4],
      [15, 3],
      [14, 4],
    ],
    [12, 3],
  );
  await move("Brannoc", [14], { move: "tackle", target: "strongbox", text: "I draw the hinge pins" });
  await newestCard(tamsin).getByRole("button", { name: "Tackle" }).click();
  await tamsin.getByLabel("What does your character do?").fill("The third lock is only for show");
  await still("move", tamsin);
  await say("Two clicks make a move, and nobody waits for the GM.", tamsin);
  await queueDice(tamsin, [19]);
  await tamsin.locator("form.brazen-window button[type=submit]").click();

  await button(newestCard(gm), "Get out").click();
  for (const beats of [2, 1]) {
    await gm.locator("#chat").getByText(`Getting out: ${beats}`).last().waitFor();
    await api(gm, "site.beat");
  }
  const ending = gm.locator("#chat .brazen-card").filter({ has: gm.locator(".brazen-ending") });
  await still("ending", messageOf(ending));
  await say("The ledger is theirs.");

  await button(ending, "Debrief").click();
  await button(gm, "Show everyone").click();
  await gm.getByRole("slider").press("End");
  await still("debrief", tamsin.locator(".brazen-window").last());
  await say("Afterwards, the table sees how close it was.", tamsin);
}
