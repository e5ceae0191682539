import { describe, expect, test } from "vitest";
import { outlinesOf } from "../../../src/engine/outlines.ts";
import { memorised } from "../../../src/rulesets/disguise/model/acquaintance.ts";
import { describe as story } from "../../../src/rulesets/disguise/ui/story.ts";
import { disguiseKind } from "../../../src/rulesets/disguise/model/kind.ts";
import { GM, type Seat } from "../../engine/table.ts";
import "../words.ts";
import { knownTo } from "./moves.ts";
import { Game, THIEF, die, tokenOf } from "./table.ts";

const ATTENTIVE = { attentive: true };
const start = (options?: object, sender?: Seat) => new Game().start(options, sender);
const refused = (work: Promise<unknown>, reason: string) => expect(work).rejects.toMatchObject({ reason });
const ledgerOf = (game: Game) => game.table.ledgers.ofRuse(game.id);
const outlined = async (game: Game) => (await outlinesOf(ledgerOf(game)))[0]?.observers;
const told = (game: Game, seat: Seat = GM) => story(game.history(seat)[0], game.view(seat));

describe("one label for one person", () => {
  const labels = (game: Game, seat?: Seat) => game.view(seat).observers.map(({ label }) => label);

  test("across scenes, and after a removal", async () => {
    const game = await start();
    for (const name of ["A", "B"]) game.table.person(name, { notice: die(4) }, { name: "Guest" });
    await game.check({ A: {}, B: {} }, [5, 1]);
    await game.play("newScene");
    const extras = { name: "Guest", count: 3, notice: "d6", attentive: true };
    await game.play("check", { observers: [extras] }, [4, 1, ...[5, 1, 1], ...[4, 1], 5]);
    await game.play("reveal");
    const truth = { "Guest 3": "unmasked", "Guest 4": "fooled", "Guest 5": "fooled" };
    expect([game.bands(), game.bands(THIEF)]).toEqual([truth, truth]);

    await game.play("dismiss", { observer: game.view().observers[0]?.id });
    await game.play("meet", { observers: [{ name: "Guest", notice: "d4" }] });
    expect(labels(game)).toEqual(["Guest 2", "Guest 3", "Guest 4", "Guest 5", "Guest 6"]);
    expect(game.bands(THIEF)).toEqual(truth);
  });

  test("someone whose name players may not know has one number for all", async () => {
    const game = await start();
    game.alter("Steward", {}, { named: false });
    game.table.person("B", { notice: die(4) }, { name: "Guest", named: false });
    await game.check({ Steward: {}, Guest: {}, B: {} }, [5, 1]);
    expect(labels(game)).toEqual(["Steward", "Guest 2", "Guest 3"]);
    expect(labels(game, THIEF)).toEqual(["Someone 1", "Someone 2", "Someone 3"]);
  });

  test.each(["Scene.there.Token.Steward", "Scene.here.Token.Again"])(
    "met again as %s, he stands once and gets his badge",
    async (token) => {
      const game = await start();
      await game.check({ Steward: ATTENTIVE }, [4, 1, 7, 4, 1, 7]);
      const { people } = game.table;
      people.set(token, { ...people.get(tokenOf("Steward")), token }).delete(tokenOf("Steward"));
      await game.play("meet", { observers: [{ uuid: token }] });
      expect(game.view().observers).toMatchObject([{ token, outcome: "unmasked" }]);
      expect(game.view(THIEF).observers).toMatchObject([{ token }]);
      expect(game.history(THIEF)[0]?.type).toBe("checked");
    },
  );
});

describe("the person impersonated", () => {
  test("a typed name counts as the actor until the GM says otherwise, and the player cannot tell", async () => {
    const game = await start({ model: { name: " steward" } }, THIEF);
    await game.check({ Steward: {} }, [4, 1, 1, ...[7, 1], 1]);
    expect(game.bands()).toEqual({ Steward: "impostor" });
    const known = knownTo(game.table, game.id, THIEF);
    await refused(game.play("identify", { model: null }, [], THIEF), "gmOnly");
    await game.play("identify", { model: null });
    expect([game.observer("Steward").knowsModel, knownTo(game.table, game.id, THIEF)]).toEqual(["no", known]);
    await refused(game.play("identify", { model: "Actor.Steward" }), "modelSettled");
  });

  test("the GM's answer finds him under another token name, and gives the face that was asked for", async () => {
    const game = await start({ model: { name: "The butler" }, face: true }, THIEF);
    await game.play("meet", { observers: [{ uuid: tokenOf("Steward") }] });
    expect(game.view().secrets?.outfit.face).toBeUndefined();
    await game.play("identify", { model: "Actor.Steward" });
    expect(game.observer("Steward").knowsModel).toBe("intimate");
    expect(game.view().secrets?.outfit.face).toMatchObject({ name: "The butler", actor: "Actor.Steward" });
  });

  test("a face is off unless asked for, needs an actor, and makes an NPC's disguise blind", async () => {
    expect((await start({ model: { uuid: "Actor.Steward" } })).view().secrets?.outfit.face).toBeUndefined();
    await refused(start({ face: true }), "faceNeedsActor");
    await refused(start({ face: tokenOf("Guest") }, THIEF), "unknownPerson");
    const game = await start({ deceiver: tokenOf("Duchess"), face: tokenOf("Steward"), blind: false });
    expect(game.table.read(disguiseKind, game.id, THIEF)).toBeUndefined();
    game.alter("Duchess", {}, { name: "Steward" });
    await game.play("reveal");
    expect(game.view(THIEF).deceiver.name).toBe("Duchess");
  });

  test("remembered ties apply to a bare request, unless it says otherwise", async () => {
    const game = await start();
    const knows = memorised(
      undefined,
      { deceiver: "Actor.Sable", model: { name: "duke" } },
      { knowsModel: "close", knowsDeceiver: true },
    );
    for (const name of ["Steward", "Duchess"])
      game.table.actorFlags.set(`Actor.${name}`, { knows: JSON.stringify(knows) });
    await game.play("meet", {
      observers: [{ uuid: tokenOf("Steward") }, { uuid: tokenOf("Duchess"), knowsModel: "no" }],
    });
    expect(game.observer("Steward")).toMatchObject({ knowsModel: "close", knowsDeceiver: true });
    expect(game.observer("Duchess")).toMatchObject({ knowsModel: "no", knowsDeceiver: true });
  });
});

test("one disguise at a time, through two starts at once and through undo", async () => {
  const first = await start();
  await first.play("end");
  const starts = await Promise.allSettled([1, 2].map(() => new Game(first.table).start()));
  expect(starts.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  await refused(first.play("undo"), "undoSecondDisguise");
});

describe("what Savage Worlds adds to a roll", () => {
  const bennyEffects = [{ label: "Elan", value: 2 }];

  test("Elan counts on a reroll only, for the deceiver and an observer", async () => {
    const game = await start();
    for (const name of ["Sable", "Duchess"]) game.alter(name, { bennyEffects });
    await game.check({ Duchess: ATTENTIVE }, [3, 1]);
    await game.answer("benny", [3, 1]);
    expect(
      game
        .history(THIEF)
        .slice(0, 2)
        .map((event) => story(event, game.view(THIEF))),
    ).toEqual([
      ["Sable spends a Benny. Persuasion: 5.", "Persuasion, for a Benny: 5 (d8 3, wild d6 1, Elan +2)."],
      ["Sable is seen in disguise.", "Persuasion: 3 (d8 3, wild d6 1)."],
    ]);
    await game.answer("keep", [2, 1]);
    await game.play("observerBenny", { observer: game.observer("Duchess").id }, [3, 1]);
    expect(game.observer("Duchess").look?.persuasion?.map(({ total }) => total)).toEqual([2, 5]);
  });

  test("Conviction adds an acing d6 on both sides, and a d1 never aces", async () => {
    const game = await start();
    game.alter("Sable", { conviction: true, persuasion: die(1) });
    game.alter("Duchess", { conviction: true });
    await game.check({ Duchess: ATTENTIVE }, [...[1, 2, 6, 3], ...[5, 1, 4]]);
    expect(game.view().check?.persuasion).toMatchObject([{ trait: [1], added: [6, 3], total: 11 }]);
    expect(game.observer("Duchess").look?.persuasion).toMatchObject([{ total: 9 }]);
  });
});

describe("on a site", () => {
  test("whoever is met in a lockdown is attentive, at +2 by name", async () => {
    const game = await start();
    game.table.briefings.set("Actor.Steward", { level: "lockdown" });
    await game.check({ Steward: {}, Guest: {} }, [5, 1, 3]);
    expect(told(game)).toContain("Notice of Steward against Persuasion: 5 (d8 3, +2), with Lockdown +2.");
    expect(await outlined(game)).toMatchObject([
      { stance: "fooled", level: "lockdown", margin: 0 },
      { stance: "fooled", level: undefined, margin: 1 },
    ]);
  });

  test("someone who saw through her disguise before knows the deceiver", async () => {
    const game = await start();
    const memory = {
      ruse: "old",
      kind: "disguise",
      name: "Sable",
      identity: "",
      claim: "",
      time: 0,
      stance: "knows",
    } as const;
    game.table.briefings.set("Actor.Steward", {
      memories: [{ ...memory, deceivers: ["Actor.Sable"], outcome: "unmasked" }],
    });
    game.table.briefings.set("Actor.Guest", {
      memories: [
        { ...memory, deceivers: ["Actor.Pascal"], outcome: "unmasked" },
        { ...memory, deceivers: ["Actor.Sable"], outcome: "impostor" },
      ],
    });
    await game.play("meet", { observers: ["Steward", "Guest"].map((name) => ({ uuid: tokenOf(name) })) });
    expect(["Steward", "Guest"].map((name) => game.observer(name).knowsDeceiver)).toEqual([true, false]);
  });

  test("a colleague's word makes him know, unseen by players, and can be taken back", async () => {
    const game = await start();
    await game.check({ Steward: ATTENTIVE }, [4, 1, 7, 6, 1, 3]);
    expect(await outlined(game)).toMatchObject([{ stance: "doubts", margin: 3 }]);
    const [known, { id }] = [knownTo(game.table, game.id, THIEF), game.observer("Steward")];
    const alarm = (news: object, sender?: Seat) =>
      game.play("alarm", { observers: { [id]: news } }, [], sender);
    await refused(alarm({ told: true }, THIEF), "gmOnly");
    await alarm({ told: true, level: "alert" });
    const steps = ledgerOf(game).entries.length;
    await alarm({ told: true, level: "alert" });
    expect([ledgerOf(game).entries.length, ledgerOf(game).head?.secret?.automatic]).toEqual([
      steps,
      "derived",
    ]);
    expect(await outlined(game)).toMatchObject([{ stance: "knows", level: "alert", margin: -1 }]);
    expect(knownTo(game.table, game.id, THIEF)).toBe(known);
    await alarm({ told: false, level: "calm" });
    expect(await outlined(game)).toMatchObject([{ stance: "doubts", level: undefined }]);
  });
});

test("the story has the guise, each modifier and roll, who made what of it, and what the GM changed", async () => {
  const game = await start({ part: "a host", concealing: true }, THIEF);
  expect(told(game)).toEqual([
    "Sable puts on a disguise. The person impersonated: Duke. The part played: a host. Concealing clothes.",
  ]);
  await game.check({ Steward: { knowsModel: "close" } }, [2, 1, 7, 6, 1, 3]);
  expect(told(game)).toEqual([
    "Sable is seen in disguise.",
    "Persuasion: 4 (d8 2, wild d6 1, +2), with Concealing clothes +2.",
    "Stealth: 8 (d8 6, wild d6 1, +2), with Concealing clothes +2.",
    "Notice of Steward against Persuasion: 9 (d8 7, +2), with Close to the person impersonated +2.",
    "Notice of Steward against Stealth: 3 (d8 3).",
    "Knows an impostor: Steward.",
  ]);
  expect(told(game, THIEF).slice(1)).toEqual([
    "Persuasion: 4 (d8 2, wild d6 1, +2).",
    "Stealth: 8 (d8 6, wild d6 1, +2).",
    "Looks closer: Steward.",
  ]);
  await game.play("setObserver", { observer: game.observer("Steward").id, notice: "d10" });
  expect(told(game)).toEqual(["The GM changes Steward. Notice: d10."]);
  await game.play("dismiss", { observer: game.observer("Steward").id });
  expect(told(game)).toEqual(["Taken off the list: Steward."]);
});

test("someone who has been knocked out since he was met has no look", async () => {
  const game = await new Game().start();
  await game.play("meet", { observers: [{ uuid: tokenOf("Steward"), attentive: true }] });
  game.alter("Steward", {}, { unaware: true });
  await expect(game.play("check", { everyone: true })).rejects.toMatchObject({ reason: "nobodyWatches" });
});

test("a namesake who is taken off the list is told by his number", async () => {
  const game = await new Game().start();
  await game.play("meet", { observers: [{ name: "Footman", count: 2, notice: "d6" }] });
  await game.play("dismiss", { observer: game.view().observers[1].id });
  expect(game.history()[0].gone).toBe("Footman 2");
});
