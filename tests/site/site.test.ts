import { describe, expect, test } from "vitest";
import { SHARED_HOME } from "../../src/engine/step.ts";
import { chronicleOf } from "../../src/site/model/chronicle.ts";
import { memoriesDue } from "../../src/site/model/memories.ts";
import { SPY, WITS, siteTable } from "./table.ts";

/** The Sergeant sees through Vesper at the gate, and sends a runner to the Director. */
async function caught(sergeant = {}) {
  const lab = siteTable();
  lab.npc("Director", WITS.fooled, { group: "Office" });
  const gate = [lab.npc("Sergeant", WITS.knows, { group: "Gate", superior: "Director" }, sergeant)];
  const site = await lab.open();
  const ruse = await lab.bluff(gate);
  return { ...lab, id: site, ruse, messages: lab.site().underWay.map(({ id }) => id) };
}

describe("messages", () => {
  test("a runner arrives on the third beat, and warns the sender's group and his superior's", async () => {
    const lab = await caught();
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
    await lab.send("beat");
    await lab.table.send(lab.ruse, "meet", { observers: [lab.npc("Porter", WITS.fooled)] });
    expect(lab.site()).toMatchObject({ heat: 0, nextLevel: "alert", underWay: [{ beats: 1 }] });
    await lab.send("beat", { round: "combat 1" });
    expect(lab.alarm()).toMatchObject({ heat: 3, level: "alert", warned: ["Gate", "Office"] });
    expect(await lab.standing(lab.ruse)).toEqual(["Sergeant knows alert", "Porter fooled calm"]);
  });

  test("a round of combat counts once, however many tabs report it", async () => {
    const lab = await caught();
    for (const round of ["a 1", "a 1", "a 2"]) await lab.send("beat", { round });
    expect(lab.underWay()).toEqual(["Sergeant report 1"]);
  });

  test("the GM can hold a message, silence its sender, and take either back", async () => {
    const lab = await caught();
    await lab.send("hold", lab);
    await lab.send("beat");
    await lab.send("release", lab);
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
    await lab.send("silence", { who: ["Actor.Sergeant"] });
    await lab.send("beat");
    expect(lab.underWay()).toEqual([]);
    await expect(lab.send("deliver", lab)).rejects.toMatchObject({ reason: "messageEnded" });
    await lab.send("unsilence", { who: ["Actor.Sergeant"] });
    expect(lab.underWay()).toEqual(["Sergeant report 2"]);
    await lab.send("takeBack", { entry: lab.site().log.find(({ does }) => does === "hold")?.id });
    expect(lab.underWay()).toEqual(["Sergeant report 1"]);
  });

  test("a doubter who asks someone who knows is told, in the ruse too", async () => {
    const lab = siteTable();
    await lab.open();
    const ruse = await lab.bluff([lab.npc("Sergeant", WITS.knows), lab.npc("Guard", WITS.doubts)]);
    expect(await lab.standing(ruse)).toEqual(["Sergeant knows calm", "Guard knows calm"]);
    expect(lab.underWay()).toEqual(["Sergeant report 3", "Guard report 3"]);
    expect(lab.cards()).toHaveLength(1);
  });

  test("a sender who is defeated or deleted is offered as silenced, once", async () => {
    const lab = await caught();
    lab.table.people.delete("Scene.here.Token.Sergeant");
    await lab.send("tick");
    await lab.send("tick");
    expect(lab.site().people["Actor.Sergeant"]).toMatchObject({ name: "Sergeant", down: true });
    expect(lab.cards()).toHaveLength(2);
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
  });

  test("names that a reader cannot tell apart are one group, and someone who is down reports nothing", async () => {
    const lab = await caught();
    const late = [
      lab.npc("Guard", WITS.knows, { group: " gate" }),
      lab.npc("Cook", WITS.fooled, { unaware: true }),
    ];
    await lab.table.send(lab.ruse, "meet", { observers: late });
    await lab.table.send(lab.ruse, "setTotal", { total: 0 });
    await lab.send("deliver", { messages: lab.site().underWay.map(({ id }) => id) });
    expect([lab.site().heat, lab.alarm().messages.length]).toEqual([3, 2]);
  });

  test("a dossier that is changed later leaves what has arrived as it was", async () => {
    const lab = await caught();
    await lab.send("deliver", lab);
    lab.dossiers.set("Actor.Sergeant", { group: "Yard", contact: "none" });
    await lab.send("tick");
    expect(lab.alarm()).toMatchObject({ heat: 3, parts: [{ group: "Gate" }], warned: ["Gate", "Office"] });
  });

  test("cooling is offered an hour after the heat last changed", async () => {
    const lab = await caught();
    await lab.send("setHeat", { heat: " 7" });
    for (const [seconds, coolable] of [
      [3599, undefined],
      [1, true],
    ] as const) {
      lab.table.time += seconds;
      await lab.send("tick");
      expect(lab.site().coolable).toBe(coolable);
    }
    await lab.send("cool");
    expect(lab.site()).toMatchObject({ heat: 5, level: "alert" });
    expect(lab.site().coolable).toBeUndefined();
  });
});

describe("what a site takes in", () => {
  test("a running ruse counts as it stands when the site opens, and a finished one not at all", async () => {
    const lab = siteTable();
    await lab.table.send(await lab.bluff([lab.npc("Old", WITS.knows)]), "end");
    await lab.bluff([lab.npc("Sergeant", WITS.knows)]);
    await lab.open();
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
  });

  test("another scene counts once it is added, and belongs to one open site only", async () => {
    const lab = await caught();
    const cook = lab.npc("Cook", WITS.knows, {}, { token: "Scene.cellar.Token.Cook" });
    lab.table.people.set("Scene.cellar.Token.Cook", { ...lab.table.people.get(cook.uuid) });
    await lab.table.send(lab.ruse, "meet", { observers: [cook] });
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
    lab.table.clock++;
    await lab.send("addScene", { scene: "cellar" });
    expect(lab.underWay()).toEqual(["Sergeant report 3", "Cook report 3"]);

    const other = await lab.table.ask({
      kind: "site",
      command: { type: "open", scene: "roof", name: "Roof" },
    });
    const taken = lab.table.send(other, "addScene", { scene: "cellar" });
    await expect(taken).rejects.toMatchObject({ reason: "sceneTaken", details: { name: "Lab" } });
  });

  test("an opening that fails sends word, and is remembered", async () => {
    const lab = siteTable();
    await lab.open();
    lab.table.faces.push(6, 6, 6);
    await lab.bluff([lab.npc("Sergeant", WITS.fooled)]);
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
    expect(await memoriesDue(lab.table.ledgers)).toMatchObject([{ memory: { stance: "knows" } }]);
  });

  test("player characters send nothing, and a closed site takes nothing in", async () => {
    const lab = siteTable();
    await lab.open();
    const ruse = await lab.bluff([lab.npc("Rook", WITS.knows, {}, { player: true })]);
    await lab.send("end");
    await lab.table.send(ruse, "meet", { observers: [lab.npc("Sergeant", WITS.knows)] });
    expect(lab.site().log).toEqual([]);
    await expect(lab.send("beat")).rejects.toMatchObject({ reason: "siteClosed" });
  });

  test("its ledger is marked as format 3, and reads the same after a restart", async () => {
    const lab = await caught();
    const before = lab.site();
    lab.table.reload();
    expect(lab.table.flags.get(SHARED_HOME)?.ledgers.site?.format).toBe(3);
    expect(lab.site()).toEqual(before);
  });
});

describe("undo", () => {
  /** A second bluff holds in the Director's office, until the Sergeant's report topples it. */
  async function toppled() {
    const lab = siteTable();
    const office = { group: "Office", contact: "radio" } as const;
    const staff = ["Ann", "Bob", "Cy"].map((name) => lab.npc(name, WITS.shaky, office));
    const director = lab.npc("Director", WITS.fooled, office);
    await lab.open();
    const upstairs = await lab.bluff([director, ...staff], { dice: 30 });
    await lab.table.send(upstairs, "setTotal", { total: WITS.shaky + 1 });
    const gate = await lab.bluff([lab.npc("Guard", WITS.fooled)]);
    const sergeant = lab.npc("Sergeant", WITS.knows, { group: "Gate", superior: "Director" });
    await lab.table.send(gate, "meet", { observers: [sergeant] });
    const [before, cards] = [await lab.standing(upstairs), lab.cards().length];
    const messages = lab.site().underWay.map(({ id }) => id);
    await lab.send("deliver", { messages });
    expect(lab.underWay().sort()).toEqual(["Ann report 1", "Bob report 1", "Cy report 1"]);
    expect(lab.cards().length - cards, "one card for the room").toBe(1);
    return { ...lab, upstairs, gate, before };
  }

  test("of a step takes back its message, the heat, and the room that it toppled in another ruse", async () => {
    const lab = await toppled();
    await lab.send("beat");
    expect(lab.site().level).toBe("lockdown");
    await lab.table.send(lab.gate, "undo");
    expect(lab.alarm()).toMatchObject({ heat: 0, messages: [], warned: [], retracted: [] });
    expect(await lab.standing(lab.upstairs)).toEqual(lab.before);
  });

  test("lowers the levels of a ruse that has played on, whose reports no longer keep the alarm up", async () => {
    const lab = await toppled();
    await lab.send("beat");
    await lab.table.send(lab.upstairs, "setTotal", { total: WITS.shaky + 2 });
    await lab.table.send(lab.gate, "undo");
    expect(lab.alarm()).toMatchObject({ heat: 0, messages: [] });
    expect((await lab.standing(lab.upstairs))?.filter((line) => !line.endsWith("calm"))).toEqual([]);
  });

  test.each(["undo", "takeBack"])("of the GM's Now, by %s, puts the runner back on his way", async (type) => {
    const lab = await toppled();
    await lab.send(
      type,
      type === "undo" ? {} : { entry: lab.site().log.find(({ does }) => does === "deliver")?.id },
    );
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
    expect(await lab.standing(lab.upstairs)).toEqual(lab.before);
  });

  test("that comes late is no event, and the chronicle names the steps that it has voided", async () => {
    const lab = await caught();
    await lab.send("deliver", lab);
    await lab.table.send(lab.ruse, "setTotal", { total: 30 });
    const cards = lab.table.posts.length;
    await lab.send("takeBack", { entry: lab.site().log.find(({ does }) => does === "deliver")?.id });
    const { dispatches = [], retracted } = chronicleOf(lab.table.ledgers, lab.ruse) ?? {};
    expect([dispatches.map(({ type }) => type), lab.table.posts.length]).toEqual([["sent"], cards]);
    expect(retracted).toHaveLength(2);
  });

  test("of a meeting takes back its beat, and of an opening all that followed", async () => {
    const lab = await caught();
    await lab.table.send(lab.ruse, "meet", { observers: [lab.npc("Porter", WITS.fooled)] });
    expect(lab.underWay()).toEqual(["Sergeant report 2"]);
    await lab.table.send(lab.ruse, "undo");
    expect(lab.underWay()).toEqual(["Sergeant report 3"]);
    await lab.send("deliver", lab);
    await lab.table.send(lab.ruse, "undo");
    expect(lab.alarm()).toMatchObject({ heat: 0, messages: [] });
  });

  test("a ruse that leaves the world is not undone by that", async () => {
    const lab = await caught();
    await lab.send("deliver", lab);
    lab.table.flags.delete("Actor.Vesper");
    lab.table.reload();
    await lab.send("beat");
    expect(lab.site().heat).toBe(3);
    expect(await memoriesDue(lab.table.ledgers)).toEqual([]);
  });

  test("people remember a ruse from its end, until that is undone", async () => {
    const lab = await caught();
    const due = async () => (await memoriesDue(lab.table.ledgers)).map(({ who, memory }) => [who, memory]);
    await lab.table.send(lab.ruse, "end");
    expect(await due()).toMatchObject([["Actor.Sergeant", { deceivers: ["Actor.Vesper"], stance: "knows" }]]);
    await lab.table.send(lab.ruse, "undo");
    expect(await due()).toEqual([["Actor.Sergeant", undefined]]);
  });
});

describe("players", () => {
  test("learn nothing of a site, and can ask nothing of it, until something is announced", async () => {
    const lab = await caught();
    await lab.send("deliver", lab);
    const steps = lab.table.playersLedgers.ofRuse(lab.id)?.entries ?? [];
    expect(steps.length).toBeGreaterThan(2);
    expect(steps.flatMap(({ step }) => step.open)).toEqual([]);
    await expect(lab.table.send(lab.id, "beat", {}, SPY)).rejects.toMatchObject({ reason: "unknownRuse" });

    await lab.send("announce", { text: "Sirens" });
    await lab.send("setHeat", { heat: 9 });
    expect(lab.told()?.view).toMatchObject({ level: "alert", underWay: [] });
    expect(JSON.stringify(lab.told())).not.toMatch(/heat|lockdown|Lab|Sergeant/);
    await expect(lab.table.send(lab.id, "beat", {}, SPY)).rejects.toMatchObject({ reason: "gmOnly" });
  });

  test("who are shown a message see its sender and its countdown, and neither its kind nor its receiver", async () => {
    const lab = await caught();
    await lab.send("show", lab);
    await lab.send("beat");
    expect(lab.told()?.view.underWay).toMatchObject([{ from: "Sergeant", beats: 2 }]);
    expect(JSON.stringify(lab.told())).not.toMatch(/report|Director|Gate|Actor/);
    const seen = lab.told();
    await lab.send("hold", lab);
    expect(lab.told()).toEqual(seen);
    await lab.send("silence", { who: ["Actor.Sergeant"] });
    expect(lab.told()?.view).toMatchObject({ underWay: [], told: { shown: [{ status: "lost" }] } });
  });

  test("are told when what they were told is taken back, and an undo is no news", async () => {
    const lab = await caught();
    await lab.send("show", lab);
    await lab.send("announce", { text: "Sirens" });
    await lab.send("silence", { who: ["Actor.Sergeant"] });
    await lab.send("unsilence", { who: ["Actor.Sergeant"] });
    await lab.send("deliver", lab);
    const history = () =>
      lab
        .told()
        ?.history.map(({ event }) => event.type)
        .reverse();
    expect(history(), "“is stopped” has gone").toEqual(["show", "announce", "takeBack", "observe"]);
    for (const type of ["deliver", "announce", "show"]) {
      await lab.send("takeBack", { entry: lab.site().log.find(({ does }) => does === type)?.id });
    }
    expect([history(), lab.cards().filter(({ to }) => to === "table")]).toEqual([
      Array(4).fill("takeBack"),
      [],
    ]);
    expect(lab.told()?.view).toMatchObject({ level: undefined, underWay: [] });
  });

  test("see no countdown move when someone hidden is met", async () => {
    const lab = await caught();
    await lab.send("show", lab);
    const before = lab.told();
    await lab.table.send(lab.ruse, "meet", {
      observers: [lab.npc("Spy", WITS.fooled, {}, { hidden: true })],
    });
    expect(lab.told()).toEqual(before);
  });

  test.each([{ hidden: true }, { named: false }])("read “Someone” for a sender who is %o", async (looks) => {
    const lab = await caught(looks);
    await lab.send("show", lab);
    expect(lab.told()?.view.underWay).toMatchObject([{ from: "Someone", beats: 3 }]);
    expect(JSON.stringify(lab.told())).not.toMatch(looks.hidden ? /Sergeant/ : /"Sergeant/);
  });
});

test("the chronicle tells who asked, sent and was stopped, each at its time", async () => {
  const lab = siteTable();
  lab.npc("Director", WITS.fooled);
  const sergeant = lab.npc("Sergeant", WITS.fooled, { group: "Gate", superior: "Director" });
  const guard = lab.npc("Guard", WITS.knows, { group: "Gate", superior: "Sergeant", contact: "radio" });
  await lab.open();
  const ruse = await lab.bluff([guard, sergeant]);
  lab.table.clock++;
  await lab.send("beat");
  lab.table.clock++;
  await lab.send("silence", { who: ["Actor.Sergeant"] });
  const { ruses, dispatches = [] } = chronicleOf(lab.table.ledgers, ruse) ?? {};
  expect(ruses).toEqual([ruse]);
  expect(
    dispatches.map(({ at, type, from, to, origin }) => [at, type, from.name, to?.name, origin?.name]),
  ).toEqual([
    [1, "sent", "Guard", "Sergeant", undefined],
    [2, "arrived", "Guard", "Sergeant", undefined],
    [2, "sent", "Sergeant", "Director", "Guard"],
    [3, "stopped", "Sergeant", "Director", "Guard"],
  ]);
});
