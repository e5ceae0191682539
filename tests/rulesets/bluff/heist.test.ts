import { describe, expect, test } from "vitest";
import { movesOpen } from "../../../src/rulesets/bluff/model/open-moves.ts";
import { rulebook } from "../../../src/rulesets/bluff/model/rulebook.ts";
import { BOTCHES, MAKES_IT, MISSES, OTHER, SPY, WALK_IN, crewOfFour, laboratory, refused } from "./table.ts";

const SAFE = {
  id: "safe",
  name: "The safe",
  steps: 3,
  done: 0,
  difficulty: "ordinary",
  skills: [],
  prize: true,
  secret: false,
};

/** What a site tells a bluff. Its own side is tested in `tests/site`. */
function siteOf(facts = {}) {
  return {
    level: "calm",
    obstacles: [SAFE],
    messages: [],
    covered: false,
    earlier: { openings: 0, headcount: 0 },
    assets: ["Vesper", "Rook", "Wren", "Moth"].map((name) => ({
      actor: `Actor.${name}`,
      name: "Gone",
      spent: true,
    })),
    roomOf: (id) => ({
      id,
      name: "The hall",
      observers: id === "hall" ? [{ name: "Butler", planned: "butler" }] : [],
    }),
    groupOf: () => "Gate",
    ...facts,
  };
}

async function onSite(facts = {}, options = {}, faces = WALK_IN) {
  const site = siteOf(facts);
  const lab = laboratory();
  lab.table.heist = async () => site;
  const crew = await crewOfFour(options, faces, lab);
  const { bluff, table } = crew;
  const outline = () => rulebook.outline(table.ledgers.ofRuse(bluff.id)?.now?.state, bluff.id);
  return { ...crew, site, outline, deeds: () => outline()?.did?.deeds };
}

describe("Tackle", () => {
  test.each([
    ["strong", 0, { does: "tackle", obstacle: "safe", steps: 2 }],
    ["strong", 2, { does: "tackle", obstacle: "safe", steps: 1 }],
    ["failure", 0, { does: "noise", amount: 1 }],
    ["botch", 0, { does: "noise", amount: 2 }],
  ])("with a %s after %i steps", async (degree, done, deed) => {
    const { bluff, move, deeds } = await onSite({ obstacles: [{ ...SAFE, done }] });
    await move(0, { move: "tackle", target: " the SAFE", degree });
    expect([deeds(), bluff.view().total]).toEqual([[deed], 20]);
  });

  test("is harder with the alarm, and while anyone present doubts", async () => {
    const { bluff, move, difficulty } = await onSite({ level: "uneasy" });
    await move(0, { move: "tackle" });
    expect([difficulty(), bluff.told()?.attempt?.skill]).toEqual([17, "Lockpicking"]);
    await bluff.send("meet", { room: "cellar", observers: [] });
    await move(0, { move: "tackle" });
    expect(difficulty()).toBe(14);
  });

  test("takes the obstacle's own skills, by use or by name", async () => {
    const { bluff, move, site } = await onSite({ obstacles: [{ ...SAFE, skills: ["Performing"] }] });
    await move(0, { move: "tackle", skill: "Lockpicking" });
    expect(bluff.told()?.attempt?.stretch).toBe(true);
    site.obstacles = [{ ...SAFE, skills: ["acting"] }];
    await move(1, { move: "tackle" });
    expect(bluff.told()?.attempt).toMatchObject({ skill: "Acting" });
  });

  test("is refused once it is done, and players neither reach nor read a secret obstacle", async () => {
    const { bluff, move } = await onSite({
      obstacles: [
        { ...SAFE, done: 3 },
        { ...SAFE, id: "trap", name: "A trap", secret: true },
      ],
    });
    await expect(move(0, { move: "tackle", target: "safe" })).rejects.toMatchObject(refused("obstacleDone"));
    for (const target of ["trap", "nothing", undefined]) {
      await expect(move(0, { move: "tackle", target })).rejects.toMatchObject(refused("unknownObstacle"));
    }
    await move(0, { move: "tackle", target: "trap", degree: "success" });
    expect(JSON.stringify(bluff.read(SPY))).not.toMatch(/trap/);
  });
});

test("Keep watch covers a noise", async () => {
  const { bluff, move, site, deeds } = await onSite();
  await move(0, { move: "keepWatch", degree: "success" });
  expect(deeds()).toEqual([{ does: "watch" }]);
  site.covered = true;
  await move(1, { move: "tackle", degree: "botch" });
  expect(bluff.told(SPY)?.attempt).toMatchObject({ noise: 2, covered: true });
});

describe("Head off", () => {
  const from = (name, rest = {}) => ({
    id: `from ${name}`,
    kind: "report",
    tried: false,
    group: "Gate",
    sender: { name, named: true, hidden: false, token: `Scene.here.Token.${name}`, actor: `Actor.${name}` },
    ...rest,
  });

  test("acts on all that his group has not had tried, against the sharpest sender", async () => {
    const messages = [
      from("First", { shownAs: "shown" }),
      from("Second"),
      from("Second", { id: "old", tried: true }),
      from("Cook", { group: "Kitchen" }),
    ];
    const { bluff, move, deeds, difficulty } = await onSite({ messages });
    await bluff.send("setObserver", { observer: bluff.observer(1), threshold: 14 });
    await expect(move(0, { move: "headOff", target: bluff.observer(1) })).rejects.toMatchObject(
      refused("cannotHeadOff"),
    );
    await move(0, { move: "headOff", target: "shown" }, 3, 3, 3);
    expect([difficulty(), deeds()]).toEqual([
      14,
      [{ does: "headOff", messages: ["from First", "from Second"], reports: "delayed" }],
    ]);
  });

  test("reads the same to players whether or not anything was under way", async () => {
    const readings = [];
    for (const messages of [[], [from("First")]]) {
      const { bluff, move } = await onSite({ messages });
      await bluff.send("setObserver", { observer: bluff.observer(0), bracket: "exposed" });
      await move(0, { move: "headOff", target: bluff.observer(0) }, ...MAKES_IT);
      expect(bluff.told()?.attempt?.nothingLeft).toBe(messages.length === 0 || undefined);
      readings.push(bluff.read(SPY));
    }
    expect(readings[0]).toEqual(readings[1]);
  });

  test("is offered once for someone whose messages the crew is not shown", async () => {
    const { bluff, move } = await onSite();
    const offered = () =>
      movesOpen(bluff.view(SPY), { obstacles: [], messages: [], covered: false }).map((open) => open.move);
    await bluff.send("setObserver", { observer: bluff.observer(0), bracket: "exposed" });
    expect(offered()).toContain("headOff");
    await move(0, { move: "headOff", degree: "failure" });
    expect(offered()).not.toContain("headOff");
  });

  test("reaches a superior whom the crew has never met", async () => {
    const { bluff, move, table, difficulty } = await onSite({
      messages: [from("Captain", { shownAs: "shown" })],
    });
    table.person("Captain", { int: 18, perception: 15 });
    await move(0, { move: "headOff", target: "shown" });
    expect([difficulty(), bluff.told(SPY)?.attempt?.sender]).toEqual([15, "Captain"]);
  });
});

describe("an asset", () => {
  const named = [{ actor: "Actor.Vesper", name: "An invitation", skill: "acting", spent: false }];
  const withAssets = (options = {}, faces = WALK_IN) => onSite({ assets: named }, options, faces);
  const assetOf = (bluff, index) => bluff.view().assets[index]?.id;

  test("each member has one: named from the brief, or a flashback", async () => {
    const { bluff, ids } = await withAssets();
    expect(bluff.view(OTHER).assets.map(({ owner, name, skill }) => [owner, name, skill])).toEqual([
      [ids[0], "An invitation", "Acting"],
      ...ids.slice(1).map((id) => [id, undefined, undefined]),
    ]);
  });

  test("keeps a failure waiting, and makes it a plain success if its legwork holds", async () => {
    const { bluff, move, table } = await withAssets();
    await move(1, { move: "reinforce" }, ...BOTCHES);
    expect(bluff.view(SPY)).toMatchObject({ total: 20, failure: { move: "reinforce", degree: "botch" } });
    const asset = assetOf(bluff, 0);
    await expect(table.send(bluff.id, "spend", { asset }, OTHER)).rejects.toMatchObject(
      refused("notYourAsset"),
    );
    table.faces.push(1, 1, 1, 5, 5);
    await table.send(bluff.id, "spend", { asset }, SPY);
    expect(bluff.view(SPY)).toMatchObject({ total: 30, failure: undefined });
    expect(bluff.told(SPY)).toMatchObject({ asset: { held: true }, attempt: { degree: "success", dice: 2 } });
    await move(2, { move: "reinforce", degree: "failure" });
    await expect(bluff.send("spend", { asset })).rejects.toMatchObject(refused("assetSpent"));
  });

  test("is gone if its legwork fails, which makes no noise of its own", async () => {
    const { bluff, move, deeds } = await withAssets();
    await move(1, { move: "tackle", degree: "failure" });
    await bluff.send("spend", { asset: assetOf(bluff, 0) }, ...BOTCHES);
    expect([deeds(), bluff.view().failure, bluff.view().assets[0]?.spent]).toEqual([
      [{ does: "noise", amount: 1 }],
      undefined,
      true,
    ]);
  });

  test("a flashback needs a name, is rolled by a player, and adds heat", async () => {
    const { bluff, move, table, deeds } = await withAssets();
    await move(1, { move: "keepWatch", degree: "failure" });
    const spend = (command) => table.send(bluff.id, "spend", { asset: assetOf(bluff, 1), ...command }, OTHER);
    await expect(spend({ name: " " })).rejects.toMatchObject(refused("assetNeedsName"));
    await expect(spend({ name: "A map", skill: "18-" })).rejects.toMatchObject(refused("gmSkill"));
    table.faces.push(...MAKES_IT);
    await spend({ name: "A map" });
    expect(bluff.told(SPY)?.asset).toMatchObject({
      name: "A map",
      flashback: true,
      roll: { faces: MAKES_IT },
    });
    expect(deeds()).toEqual([{ does: "noise", amount: 1, flashback: true }, { does: "watch" }]);
  });

  test("a move lets stand the failures that its player has seen, and Stay all", async () => {
    const { bluff, move } = await withAssets();
    await move(0, { move: "reinforce" }, ...BOTCHES);
    const seen = [bluff.view().failure?.id];
    await move(1, { move: "reinforce", stands: [] }, ...MISSES);
    expect([bluff.view(SPY).failures.length, bluff.view().total]).toEqual([2, 20]);
    await move(2, { move: "reinforce", stands: seen }, ...MISSES);
    expect([bluff.view(SPY).failures.length, bluff.view().total]).toEqual([2, 18]);
    await bluff.send("stay");
    expect(bluff.told(SPY)).toMatchObject({
      stood: [
        { dice: -1, delta: -3, total: 15 },
        { dice: -1, delta: -4, total: 11, asks: [bluff.observer(0), bluff.observer(1)] },
      ],
      delta: -5,
      total: 6,
    });
    expect(bluff.told(SPY)?.asks).toBeUndefined();
    await bluff.send("undo");
    expect(bluff.view(SPY).failures).toHaveLength(2);
  });

  test("what the crew does not see done lets nothing stand", async () => {
    const { bluff, move, wits } = await withAssets();
    await move(0, { move: "reinforce", degree: "failure" });
    await bluff.send("meet", { observers: [wits("Lurker", 5, { hidden: true })] });
    await bluff.send("deplete", { secret: true, dice: 1 }, 1);
    expect(bluff.view(SPY).failure).toBeDefined();
    await bluff.send("letStand");
    await expect(bluff.send("letStand")).rejects.toMatchObject(refused("noFailure"));
  });

  test("with the last one gone, the other failures stand", async () => {
    const { bluff, move } = await crewOfFour({ assets: [{ owner: "Actor.Rook", name: "A key" }] });
    await move(0, { move: "reinforce", degree: "failure" });
    await move(1, { move: "reinforce", degree: "failure", stands: [] });
    await bluff.send("spend", { asset: assetOf(bluff, 0) }, 6, 6);
    expect(bluff.view()).toMatchObject({ total: 30, failures: [] });
  });

  test("holds the askers in doubt while a bad answer waits", async () => {
    const { bluff } = await withAssets();
    await bluff.send("slip");
    await bluff.send("answer", { answer: "roll" }, ...BOTCHES);
    expect([bluff.view().question, ...bluff.brackets()]).toEqual([undefined, "doubtful", "doubtful"]);
    await bluff.send("spend", { asset: assetOf(bluff, 0) }, ...MAKES_IT, 6, 6, 1, 1);
    expect(bluff.brackets()).toEqual(["doubtful", "exposed"]);
    await bluff.send("undo");
    await bluff.send("end");
    expect(bluff.brackets()).toEqual(["exposed", "exposed"]);
  });

  test("saves an opening with a margin of 0", async () => {
    const { bluff, outline } = await withAssets({ dice: 5 }, BOTCHES);
    expect(bluff.view(SPY)).toMatchObject({
      status: "running",
      total: undefined,
      failure: { move: "opening" },
    });
    expect(outline()?.observers.map(({ stance }) => stance)).toEqual([undefined, undefined]);
    await bluff.send("spend", { asset: assetOf(bluff, 0) }, ...MAKES_IT, 6, 6, 6, 6);
    expect(bluff.view(SPY)).toMatchObject({ total: 24, check: { success: true, margin: 0, saved: true } });
  });

  test("the GM can give 20 in all", async () => {
    const { bluff, ids } = await withAssets();
    for (let count = 4; count < 20; count++) await bluff.send("giveAsset", { by: ids[1], name: "A favour" });
    await expect(bluff.send("giveAsset", { name: "More" })).rejects.toMatchObject(refused("tooManyAssets"));
    expect(bluff.view(SPY).assets).toHaveLength(20);
  });
});

describe("on a site", () => {
  test.each([
    ["with no asset", {}, {}],
    ["at once when it is blind", { assets: [] }, { blind: true }],
  ])("a failed opening limps on %s", async (_, facts, options) => {
    const { bluff } = await onSite(facts, options, [...BOTCHES, 6, 6]);
    expect(bluff.view()).toMatchObject({ status: "running", limped: true, total: 12, failure: undefined });
    expect(JSON.stringify(bluff.read(SPY)).includes("limped")).toBe(!("blind" in options));
  });

  test("nobody is taken in by the article's failed opening", async () => {
    const { bluff, outline } = await onSite({}, { style: "article" }, BOTCHES);
    expect([bluff.view().status, ...(outline()?.observers.map(({ stance }) => stance) ?? [])]).toEqual([
      "failed",
      "knows",
      "knows",
    ]);
  });

  test("a later opening loses 2 dice for each earlier one, and counts whom those met", async () => {
    const { bluff, wits } = await onSite({ earlier: { openings: 2, headcount: 5 } }, { dice: 8 });
    expect(bluff.view(SPY).sum?.parts).toEqual(
      expect.arrayContaining([
        { id: "earlier", value: -4 },
        { id: "crowd", value: -2 },
      ]),
    );
    await bluff.send("meet", { observers: [wits("Cook")] });
    expect(bluff.told()?.dice).toBe(2);
  });

  test("a person of the plan runs on his sharpness, is met once, and asks his own question", async () => {
    const { bluff, table, deeds } = await onSite();
    table.briefings.set("butler", { sharpness: "sharp", question: "Your card?", note: "Vain" });
    await bluff.send("meet", { room: "hall", observers: [] });
    expect([bluff.told(SPY)?.room, deeds()]).toEqual(["The hall", [{ does: "enter", room: "hall" }]]);
    await bluff.send("enter", { room: "hall", observers: [{ name: "Butler", planned: "butler" }] });
    expect(bluff.view().observers.slice(2)).toMatchObject([{ secrets: { threshold: 13, note: "Vain" } }]);
    expect(JSON.stringify(bluff.read(SPY))).not.toMatch(/Vain|card/);
    await bluff.send("slip");
    expect(bluff.view(SPY).question?.text).toBe("Your card?");
  });

  test.each([
    [{ deception: 5 }, 14],
    [{ deception: 12, level: 5 }, 14],
  ])("a sharp person's threshold for a speaker with %j is %i", async (sheet, threshold) => {
    const { walkIn, table } = laboratory();
    table.person("Vesper", sheet, { player: true });
    const bluff = await walkIn({ observers: [{ name: "Butler", sharpness: "sharp" }] }, [15]);
    expect(bluff.view().observers[0]?.secrets?.threshold).toBe(threshold);
  });

  test("in a room of the plan those present are in sight, wherever the tokens stand", async () => {
    const { bluff, table, wits } = await onSite();
    table.sees = () => false;
    await bluff.send("meet", { room: "cellar", observers: [wits("Cook")] });
    expect(bluff.brackets(SPY)).toEqual([undefined, undefined, "doubtful"]);
  });

  test("on the way out, Get out is one more beat, and a question left open is a bad answer", async () => {
    const { bluff, deeds } = await onSite();
    await bluff.send("slip");
    await bluff.send("escape");
    await bluff.send("getOut", { request: "m1" });
    expect([bluff.view().status, deeds()]).toEqual(["running", [{ does: "stay" }]]);
    await bluff.send("end");
    expect(bluff.brackets()).toEqual(["exposed", "exposed"]);
  });

  test("getting out leaves everyone behind, and its beats cost no die", async () => {
    const { bluff, move, deeds } = await onSite();
    await move(0, { move: "keepWatch", degree: "failure" });
    await bluff.send("escape");
    expect(bluff.view(SPY)).toMatchObject({
      escaping: true,
      moved: [],
      observers: [{ present: false }, { present: false }],
    });
    await expect(move(0, { move: "reinforce" })).rejects.toMatchObject(refused("nobodyPresent"));
    await bluff.send("stay");
    expect([bluff.view().total, deeds()]).toEqual([20, [{ does: "stay" }]]);
  });
});
