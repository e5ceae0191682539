import { beforeEach, describe, expect, test } from "vitest";
import { SKILLS, USES } from "../../../src/rules/cards/skills.ts";
import { cardsKind } from "../../../src/rulesets/cards/model/kind.ts";
import { FINISHED_KEPT } from "../../../src/rulesets/cards/model/rulebook.ts";
import { CardTable, TOBIAS, WREN, everyone, others, tokenOf } from "./moves.ts";
import { GM, type Seat } from "../../engine/table.ts";

const HAND = ["KH", "10D", "7S", "2C", "joker1"];

let table: CardTable;
const view = (id: string, seat?: Seat) => table.view(cardsKind, id, seat);
const outcomes = (id: string, seat?: Seat) => view(id, seat).observers.map(({ outcome }) => outcome);

beforeEach(async () => {
  table = new CardTable();
  await table.deal("Wren", ...HAND);
  await table.deal("Tobias", "QS", "9C", "5H", "3D", "joker2");
});

describe("every use of every skill", () => {
  const OUTCOMES: Record<string, unknown> = {
    // A seven and a rating of 3 make 10, against the defaults and a five with a rating of 1.
    ...{ jumping: "success", endurance: "success", roughGround: "failure", firstImpression: "indifferent" },
    ...{ fixed: "success", opposed: "success", kept: "holds", spot: "unnoticed", contest: "running" },
    ...{ fed: "success", quality: "intermediate" },
  };

  test("there are sixteen skills, and each can be played", () => {
    expect(new Set(USES.map(({ skill }) => skill))).toEqual(new Set(SKILLS.map(({ id }) => id)));
    expect(SKILLS).toHaveLength(16);
  });

  test.each(USES)("$skill: $id takes the card, adds the ratings and is judged", async (use) => {
    const solo = use.kind === "fixed" || use.kind === "graded";
    await table.edit("Wren", { ratings: { [use.skill]: 3 } });
    await table.edit("Clerk", { ratings: { ["against" in use ? use.against.skill : use.skill]: 1 } });
    // Her hand is refilled first where her card is turned first.
    const first = use.kind === "kept" || ["melee", "ranged"].includes(use.id);
    table.stack(...(solo ? [] : first ? ["Wren 4C", "Clerk 5C"] : ["Clerk 5C"]));
    const id = await table.test("Wren", use.id, { others: solo ? [] : others("Clerk"), card: "7S" }, WREN);

    const { deceiver, observers, status } = view(id);
    expect(deceiver).toMatchObject({ card: "7S", total: 10 });
    expect(observers).toMatchObject(solo ? [] : [{ card: "5C", total: 6 }]);
    expect(status).toBe(["kept", "spot", "contest"].includes(use.kind) ? "running" : "ended");
    if (use.kind === "group") expect(everyone(view(id)).map(({ place }) => place)).toEqual([1, 2]);
    else {
      const expected = OUTCOMES[use.id] ?? OUTCOMES["scale" in use ? use.scale : use.kind];
      expect((observers[0] ?? deceiver).outcome).toBe(expected);
    }
    expect(table.character("Wren")).toMatchObject({ discards: ["7S"], pile: 48 });
  });

  test.each([
    [
      "jumping",
      { length: "4 ft", height: "1,5", standing: "yes" },
      "KH",
      { difficulty: 14, outcome: "failure" },
    ],
    ["hunting", { difficulty: "beginner", chosenPrey: true }, "KH", { difficulty: 10, fed: 1 }],
    ["foraging", { difficulty: 3 }, "KH", { fed: 3 }],
    ["climbing", { difficulty: "Professional", rope: true }, "10D", { difficulty: 10, outcome: "success" }],
    ["lore", { difficulty: 11 }, "joker1", { capped: true, outcome: "failure" }],
    ["lore", { difficulty: 11, specialized: true }, "KH", { outcome: "success" }],
    ["research", { difficulty: 11, fittingLore: true }, "KH", { outcome: "success" }],
    ["firstImpression", {}, "2C", { outcome: "hostile" }],
  ])("the calculator of %s reads %o", async (use, inputs, card, expected) => {
    expect(view(await table.test("Wren", use, { inputs, card }, WREN)).deceiver).toMatchObject(expected);
  });

  test("endurance says when it is due again", async () => {
    const id = await table.test("Wren", "endurance", { inputs: { activity: "swim" } });
    expect(view(id, WREN)).toMatchObject({ interval: 1800, deceiver: { difficulty: 15 } });
  });

  test("a specialization lifts the cap on quality", async () => {
    await table.edit("Wren", {
      ratings: { creation: 8 },
      specializations: { creation: ["art", "Glassblowing"] },
    });
    expect(view(await table.test("Wren", "art", { card: "KH" })).deceiver.outcome).toBe("expert");
    expect(view(await table.test("Wren", "music", { card: "10D" })).deceiver.outcome).toBe("intermediate");
  });
});

describe("a contest", () => {
  const talk = (card: string, use = "fastTalk", name = "Wren") =>
    table.test(name, use, { others: others("Clerk"), card });

  test("each win deals a second card as damage, and at 0 the target gives in", async () => {
    table.stack("Clerk 3C");
    const id = await talk("7S");
    await table.play(id, "10D", WREN);
    expect(view(id, WREN).contest).toMatchObject({ round: 2, health: 10, blow: { card: "10D", points: 10 } });
    table.stack("Clerk KC");
    await table.play(id, "joker1", WREN);
    await table.play(id, "KH", WREN);
    expect(view(id, WREN)).toMatchObject({ status: "ended", observers: [{ outcome: "gaveIn" }] });
    expect(table.character("Clerk")?.health).toBe(0);
  });

  test("a target who is still at 0 gives in for no card, until the Dealer heals them", async () => {
    await table.edit("Clerk", { health: 0 });
    expect(outcomes(await talk("KH"))).toEqual(["gaveIn"]);
    expect(table.hand("Wren")).toEqual(HAND);
    await table.edit("Clerk", { health: "20" });
    expect(view(await table.test("Wren", "bluster", { others: others("Clerk") })).contest?.health).toBe(20);
  });

  test("the lasting +5 is for that use by that character, does not stack, and can be taken away", async () => {
    const total = async (drawn: string, ...args: Parameters<typeof talk>) => {
      table.stack(`Clerk ${drawn}`);
      return view(await talk(...args)).observers[0]?.total;
    };
    expect(await total("10C", "2C")).toBe(10);
    expect(await total("10S", "7S")).toBe(15);
    expect(await total("10H", "10D")).toBe(15);
    expect(await total("9C", "KH", "bluster")).toBe(9);
    expect(await total("9S", "QS", "fastTalk", "Tobias")).toBe(9);
    const { wary = [] } = table.character("Clerk") ?? {};
    expect(wary).toMatchObject([{ use: "fastTalk", name: "Wren" }]);
    await table.edit("Clerk", { forget: wary.map(({ id }) => id) });
    expect(await total("9H", "joker1")).toBe(9);
  });

  test("an NPC wears a player's character down without the Dealer's clicks", async () => {
    const id = await table.test("Clerk", "intimidation", { others: others("Wren") });
    table.stack("Clerk 9C", "Wren 4C", "Clerk 6C");
    await table.play(id, "2C", WREN);
    expect(view(id, WREN)).toMatchObject({ contest: { health: 14 }, observers: [{ waiting: true }] });
    expect(table.character("Wren", WREN)?.health).toBe(14);
  });

  test("between NPCs, the Dealer turns one round at a time", async () => {
    table.stack("Mayor KC", "Clerk 2C", "Mayor 5C");
    const id = await table.test("Mayor", "bluster", { others: others("Clerk") });
    expect(view(id).contest).toMatchObject({ round: 2, health: 15 });
    table.stack("Mayor 3C", "Clerk 3C");
    await table.play(id, undefined);
    expect(outcomes(id)).toEqual(["resisted"]);
  });

  test("a click meant for the round cannot land as the damage card", async () => {
    const id = await table.test("Wren", "fastTalk", { others: others("Clerk") });
    table.stack("Clerk 3C");
    await table.send(id, "play", { card: "KH", turn: 0 });
    await expect(table.send(id, "play", { card: "10D", turn: 0 }, WREN)).rejects.toMatchObject({
      reason: "stale",
    });
  });

  test("the Dealer's penalty takes back a round that has been won but not yet struck", async () => {
    table.stack("Clerk 5C");
    const id = await talk("7S");
    await table.send(id, "amend", { inputs: { penalty: -2 } });
    expect(outcomes(id)).toEqual(["resisted"]);
  });
});

describe("ruses that meet observers", () => {
  test("a kept result is each new observer's difficulty, with the bonuses for a disguise", async () => {
    const id = await table.test("Wren", "disguise", { card: "KH", inputs: { radical: true } }, WREN);
    table.stack("Clerk 10C", "Guard 6C");
    const observers = [...others("Clerk"), { uuid: tokenOf("Guard"), inputs: { knowsModel: true } }];
    await table.send(id, "meet", { observers });
    expect(view(id).observers).toMatchObject([
      { total: 12, outcome: "holds" },
      { total: 13, outcome: "pierced" },
    ]);
    await table.send(id, "meet", { observers: others("Clerk", "Tobias") });
    await table.play(id, "joker2", TOBIAS);
    expect(outcomes(id)).toEqual(["holds", "pierced", "pierced"]);
    expect(table.character("Wren")?.discards).toEqual(["KH"]);
  });

  test("an observer can be a name and a rating, who is gone with the test", async () => {
    const id = await table.test("Wren", "camouflage", { card: "KH" });
    await table.send(id, "meet", { observers: [{ name: "A shepherd", rating: "+12" }] });
    expect(view(id).observers).toMatchObject([{ name: "A shepherd", rating: 12, outcome: "pierced" }]);
    await table.send(id, "end");
    for (let count = 0; count < FINISHED_KEPT; count++)
      await table.play(await table.test("Wren", "riding"), undefined);
    expect(JSON.stringify(table.ledger()?.now?.state)).not.toContain("Extra.");
  });

  test("a sneak plays a new card for a new spotter, and moving gives a located prowler away", async () => {
    table.stack("Clerk QC");
    const id = await table.test("Wren", "prowling", { others: others("Clerk"), card: "7S" }, WREN);
    await table.send(id, "meet", { observers: others("Guard") });
    expect(view(id, WREN).deceiver.waiting).toBe(true);
    table.stack("Guard JC");
    await table.play(id, "10D", WREN);
    expect(outcomes(id)).toEqual(["located", "alerted"]);
    await table.send(id, "betray", { deed: "moves" }, WREN);
    await table.send(id, "amend", { modifier: 9 });
    expect(outcomes(id)).toEqual(["seen", "unnoticed"]);
    await table.send(id, "betray", { deed: "attacks" }, WREN);
    expect(outcomes(id)).toEqual(["seen", "seen"]);
  });
});

describe("the order of play", () => {
  test("an attacker's result is shown before the defender plays, unless the defender is surprised", async () => {
    const id = await table.test("Wren", "melee", { others: others("Tobias") });
    await expect(table.play(id, "QS", TOBIAS)).rejects.toMatchObject({ reason: "cardsWaitTurn" });
    await table.play(id, "10D", WREN);
    expect(view(id, TOBIAS).deceiver.total).toBe(10);
    await table.play(id, "QS", TOBIAS);
    expect(outcomes(id)).toEqual(["failure"]);

    const ambush = await table.test("Wren", "melee", {
      others: others("Tobias"),
      inputs: { surprised: true },
    });
    await table.play(ambush, "9C", TOBIAS);
    expect(view(ambush, WREN)).toMatchObject({ deceiver: { waiting: true }, observers: [{ total: 9 }] });
  });

  test("a play in a group test never goes stale", async () => {
    const id = await table.test("Wren", "initiative", { others: others("Tobias") });
    await table.ask({ ruse: id, seen: id, command: { type: "play", card: "2C", turn: 0 } }, WREN);
    await table.ask({ ruse: id, seen: id, command: { type: "play", card: "QS", turn: 0 } }, TOBIAS);
    expect(everyone(view(id)).map(({ place }) => place)).toEqual([2, 1]);
  });

  test("in a chase each has their own ground", async () => {
    table.stack("Guard KC");
    const rival = { uuid: tokenOf("Guard"), inputs: { difficulty: 15 } };
    const id = await table.test("Wren", "swimmingChase", { others: [rival], card: "10D" });
    expect(everyone(view(id)).map(({ place }) => place)).toEqual([1, 2]);
  });

  test("the Dealer calls several for one test, and each is judged alone", async () => {
    const id = await table.test("Wren", "dodgeHazard", { others: others("Tobias") });
    await table.play(id, "KH", WREN);
    await table.play(id, "9C", TOBIAS);
    expect(everyone(view(id)).map(({ outcome }) => outcome)).toEqual(["success", "failure"]);
  });

  test("a test that is called off gives its face-down cards back", async () => {
    const id = await table.test("Wren", "initiative", { others: others("Tobias"), card: "KH" }, WREN);
    expect(table.character("Wren")).toMatchObject({ down: 1, hand: HAND.slice(1) });
    await table.send(id, "end");
    expect(table.hand("Wren").toSorted()).toEqual(HAND.toSorted());
  });
});

describe("the Dealer's settings and sheets", () => {
  test("house rules count from the next card on, and never rewrite one", async () => {
    const before = await table.test("Wren", "art", { card: "10D" });
    await table.edit("Wren", { specializations: { willpower: ["concentration"] } });
    Object.assign(table.options, { cardsKing: "１５", cardsSuitBonus: "+1", cardsSpecializationBonus: "2" });
    expect(view(await table.test("Wren", "concentration", { card: "KH" })).deceiver.total).toBe(18);
    table.reload();
    expect(view(before).deceiver.total).toBe(10);
  });

  test("an NPC holds a hand where the setting says so", async () => {
    table.options.cardsNpcPlaysTopCard = false;
    const id = await table.test("Wren", "haggling", { others: others("Clerk"), card: "KH" }, WREN);
    const [{ hand = [] } = {}] = view(id).observers;
    expect(hand).toHaveLength(5);
    expect(view(id, WREN).observers[0]).toMatchObject({ waiting: true, mine: false });
    await table.play(id, hand[0]);
    expect(view(id).status).toBe("ended");
  });

  test("an unlinked token has its actor's ratings, and a mind of its own", async () => {
    const actor = "Scene.here.Token.Twin.Actor.Guard";
    table.person("Twin", {}, { actor });
    await table.edit("Guard", { ratings: { willpower: 4 }, health: 3 });
    const id = await table.test("Wren", "intimidation", { others: others("Twin"), card: "2C" });
    expect(view(id)).toMatchObject({ contest: { health: 20 }, observers: [{ rating: 4 }] });
  });

  test("an edit or a deal posts no card, and an edit can be undone", async () => {
    const id = await table.edit("Wren", { ratings: { lore: 2 } });
    expect(table.posts).toEqual([]);
    await table.send(id, "undo");
    expect(table.character("Wren", WREN)?.ratings).toEqual({});
  });

  test("a player's terms are shown, and the Dealer can judge the same card by others", async () => {
    const id = await table.test("Wren", "riding", { inputs: { difficulty: 0 }, card: "2C" }, WREN);
    expect(view(id)).toMatchObject({
      proposed: true,
      inputs: { difficulty: 0 },
      deceiver: { outcome: "success" },
    });
    await table.send(id, "amend", { inputs: { difficulty: "expert" } });
    expect(view(id, WREN).deceiver).toMatchObject({ card: "2C", difficulty: 20, outcome: "failure" });
  });

  test("what the Dealer calls impossible fails on a joker", async () => {
    const id = await table.test("Wren", "riding", { impossible: true, card: "joker1" });
    expect(view(id).deceiver.outcome).toBe("failure");
  });

  test("finished tests leave the live state, and running ruses stay", async () => {
    const knife = await table.test("Wren", "itemConcealment", { card: "KH" });
    for (let count = 0; count < 3 * FINISHED_KEPT; count++)
      await table.test("Clerk", "riding", { blind: false });
    expect(table.views()).toHaveLength(FINISHED_KEPT + 1);
    expect(view(knife).status).toBe("running");
  });
});

describe("a refusal spends nothing", () => {
  const start = (use: string, rest: object, sender: Seat = WREN) =>
    table.test("Wren", use, { card: "KH", ...rest }, sender);
  let group: string;
  let knife: string;

  beforeEach(async () => {
    group = await table.test("Tobias", "initiative", { others: others("Wren"), card: "QS" });
    knife = await table.test("Tobias", "itemConcealment", { card: "9C" });
  });

  test.each<[string, () => Promise<unknown>]>([
    ["cardNotInHand", () => table.play(group, "AS", WREN)],
    ["cardNotInHand", () => start("riding", { card: "QS" })],
    ["cardNotInHand", () => table.test("Clerk", "riding", { card: "QS" })],
    ["cardUnknown", () => table.play(group, "11X", WREN)],
    ["cardsPlayedAlready", () => table.play(group, "5H", TOBIAS)],
    ["cardsChooseCard", () => table.play(group, undefined, WREN)],
    ["cardsNotInTest", () => table.play(knife, "KH", WREN)],
    [
      "cardsNotInTest",
      () => table.send(group, "play", { seat: view(group).observers[0]?.id, card: "KH" }, TOBIAS),
    ],
    ["fastTalkBetweenPlayers", () => start("fastTalk", { others: others("Tobias") })],
    ["itemTooLong", () => start("itemConcealment", { inputs: { feet: 3.1 } })],
    ["mustBeUnobserved", () => start("prowling", { inputs: { unobserved: false } })],
    ["shadowingNeedsCover", () => start("shadowing", { inputs: { cover: false } })],
    ["requestPenalty", () => start("bluster", { others: others("Clerk"), inputs: { penalty: -1 } })],
    ["requestPenalty", () => start("bluster", { others: others("Clerk"), inputs: { penalty: 5 } })],
    ["typedWhole", () => start("riding", { inputs: { difficulty: "hard" } })],
    ["cardsChoice", () => start("riding", { inputs: { rope: true } })],
    ["cardUseUnknown", () => start("juggling", {})],
    ["cardsOneTarget", () => start("bluster", { others: others("Clerk", "Guard") })],
    ["cardsNeedsOpponent", () => start("haggling", { others: others("Wren") })],
    ["cardsNeedsGroup", () => start("initiative", {})],
    ["cardsHiddenContest", () => start("bluster", { others: others("Spy") }, GM)],
    ["noName", () => start("haggling", { others: [{ name: " " }] }, GM)],
    ["cardsWaitTurn", () => start("dodgeMelee", { others: others("Tobias") })],
    ["cardsNobodyNew", () => table.send(knife, "meet", { observers: others("Tobias") })],
    ["cardsNoObservers", () => table.send(group, "meet", { observers: others("Clerk") })],
    ["cardsNoSneak", () => table.send(knife, "betray", { deed: "moves" })],
    ["cardsNoHand", () => table.deal("Clerk")],
    ["cardSkillUnknown", () => table.edit("Wren", { ratings: { juggling: 1 } })],
    ["cardsChoice", () => table.edit("Wren", { specializations: { stealth: ["juggling"] } })],
    ["typedOutOfRange", () => table.edit("Wren", { health: 21 })],
    ["unknownPerson", () => start("haggling", { others: others("Spy") })],
    ["unknownRuse", () => table.play("constructor", "KH", WREN)],
    ["notYours", () => start("riding", {}, TOBIAS)],
    ["notYours", () => table.ask({ kind: "cards", command: { type: "deal", who: tokenOf("Wren") } }, TOBIAS)],
    ["gmOnly", () => start("riding", { rating: 9 })],
    ["gmOnly", () => start("riding", { modifier: 9 })],
    ["gmOnly", () => start("riding", { others: others("Tobias") })],
    ["gmOnly", () => start("haggling", { others: [{ uuid: tokenOf("Clerk"), rating: -9 }] })],
    ["gmOnly", () => start("haggling", { others: [{ name: "A fool" }] })],
    ["gmOnly", () => table.edit("Wren", { ratings: { lore: 9 } }, WREN)],
    ["gmOnly", () => table.send(group, "amend", { modifier: 9 }, WREN)],
    ["gmOnly", () => table.send(group, "end", {}, TOBIAS)],
    ["gmOnly", () => table.send(knife, "end", {}, WREN)],
    ["gmOnly", () => table.send(knife, "undo", {}, TOBIAS)],
    ["undoOutOfOrder", () => table.send(group, "undo")],
  ])("%s (%#)", async (reason, attempt) => {
    const stored = JSON.stringify([...table.flags, table.ledger()?.now?.state]);
    await expect(attempt()).rejects.toMatchObject({ reason });
    expect(JSON.stringify([...table.flags, table.ledger()?.now?.state])).toBe(stored);
  });
});

test("the hand size is a house rule", async () => {
  table.options.cardsHandSize = "7";
  await table.deal("Wren");
  expect(table.hand("Wren")).toHaveLength(7);
});

test("a total shows all that it is made of", async () => {
  table.options.cardsSuitBonus = "1";
  await table.edit("Wren", { ratings: { stealth: 3 } });
  const id = await table.test("Wren", "itemConcealment", { card: "2C", inputs: { feet: 2.5 } });
  expect(view(id, WREN).deceiver).toMatchObject({ rating: 3, bonus: 1, added: -4, total: 2 });
});

test("a spotter who has been knocked out does not see the attack", async () => {
  table.stack("Wren 3C", "Guard AC");
  const id = await table.test("Wren", "prowling", { card: "KH", others: others("Guard") });
  table.person("Guard", {}, { unaware: true });
  await table.send(id, "betray", { deed: "attacks" });
  expect(outcomes(id)).toEqual(["unnoticed"]);
});
