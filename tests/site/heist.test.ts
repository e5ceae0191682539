import { describe, expect, test } from "vitest";
import { SNAPSHOT_AT } from "../../src/engine/referee.ts";
import { TABLE } from "../../src/engine/step.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { syncActs, type Act, type Receipt } from "../../src/site/model/acts.ts";
import { chronicleOf } from "../../src/site/model/chronicle.ts";
import { sitesIn } from "../../src/site/model/details.ts";
import { memoriesDue, memoriesOfName } from "../../src/site/model/memories.ts";
import { nextRooms } from "../../src/site/model/route.ts";
import { player } from "../engine/table.ts";
import house from "../house.json" with { type: "json" };
import { SPY, WITS, siteTable } from "./table.ts";

/** Vesper walks in alone at the gate, with a pool that fools everyone. */
async function inside(changes = {}, options = {}, bindings = {}) {
  const lab = siteTable();
  await lab.openPlan({ ...house.plan, ...changes }, bindings);
  const start = {
    bluffer: lab.bluffer,
    style: "walkIn",
    room: "gate",
    observers: [],
    dice: 30,
    questions: false,
    ...options,
  };
  const ruse = await lab.table.start("bluff", start);
  const send = (type: string, command = {}) => lab.table.send(ruse, type, command);
  const view = () => lab.table.view(bluffKind, ruse);
  return {
    ...lab,
    ruse,
    view,
    bluffs: send,
    known: (seat = SPY) => lab.table.read(lab.kind, lab.id(), seat)?.view.told,
    present: () => view().observers.flatMap(({ name, present }) => (present ? name : [])),
    async move(move: string, degree: string, target?: string) {
      if (view().moved?.length) await send("stay");
      await send("move", { move, degree, target });
      if (view().failure) await send("letStand");
    },
    expose: (name: string) =>
      send("setObserver", {
        observer: view().observers.find((each) => each.name === name)?.id,
        bracket: "exposed",
      }),
  };
}

describe("rooms", () => {
  test("one step enters a room, meets its people and passes a beat, and one undo takes all of that back", async () => {
    const lab = await inside();
    await lab.enter("HALL ");
    await lab.expose("Butler");
    await lab.enter("The kitchen");
    await lab.enter("kitchen");
    expect([lab.site().room, lab.present(), lab.underWay()]).toEqual([
      "kitchen",
      ["Cook", "Scullion"],
      ["Butler report 2"],
    ]);
    expect(lab.known()).toMatchObject({
      lead: lab.ruse,
      roomName: "The kitchen",
      obstacles: [{ name: "The service door", done: 0 }],
    });
    await lab.bluffs("undo");
    expect([lab.site().room, lab.present(), lab.underWay()]).toEqual([
      "hall",
      ["Butler", "Footman"],
      ["Butler report 3"],
    ]);
    expect(lab.told()?.history[0]?.event).toEqual({ type: "takeBack" });
    await expect(lab.enter("attic")).rejects.toMatchObject({ reason: "unknownRoom" });
    expect(
      lab.cards().map(({ to }) => to),
      "the brief is the site's only card",
    ).toEqual([TABLE]);
  });

  test("a room on a map holds those who stand in it now, and someone whose token is gone goes on as a name", async () => {
    const token = (name: string) => `Scene.here.Token.${name}`;
    const people = {
      butler: token("Butler"),
      footman: token("Footman"),
      cook: token("Cook"),
      page: token("Page"),
    };
    const lab = await inside({}, {}, { people, rooms: { hall: "Region.hall", kitchen: "Region.kitchen" } });
    for (const name of ["Butler", "Cook", "Guest"]) lab.npc(name, WITS.fooled);
    lab.npc("Page", WITS.fooled, {}, { unaware: true });
    lab.regions
      .set("Region.hall", ["Cook", "Guest", "Page"].map(token))
      .set("Region.kitchen", [token("Butler")]);
    await lab.enter("hall");
    expect(lab.present()).toEqual(["Footman", "Cook", "Guest"]);
    await lab.expose("Cook");
    expect(lab.alarm().messages, "the plan is his dossier").toMatchObject([
      { from: "plan.cook", to: "plan.steward" },
    ]);
  });

  test("a choice of route is offered, and a prize on the way not taken does not count", async () => {
    const prize = (id: string) => [{ id, name: id, prize: true, steps: 1 }];
    const rooms = [
      { id: "gate", name: "Gate" },
      { id: "stairs", name: "Stairs", obstacles: prize("vase") },
      { id: "roof", name: "Roof", instead: "stairs" },
      { id: "attic", name: "Attic" },
    ];
    const lab = await inside({
      rooms,
      people: house.plan.people.slice(0, 1).map((each) => ({ ...each, superior: undefined })),
    });
    const next = () => nextRooms(lab.site()).map(({ id }) => id);
    expect(next()).toEqual(["stairs", "roof"]);
    await lab.enter("roof");
    expect(next()).toEqual(["attic"]);
    await lab.send("finish");
    expect(lab.site().ending).toBe("clean");
  });

  test("two disguises go into a room together, in one beat", async () => {
    const lab = siteTable();
    await lab.openPlan(house.plan);
    const sheet = { persuasion: 12, stealth: 12 };
    const ruses = [];
    for (const name of ["Sable", "Pascal"])
      ruses.push(
        await lab.table.start("disguise", {
          deceiver: lab.table.person(name, {}, { player: true }),
          offer: "never",
          ...sheet,
        }),
      );
    await lab.getOut();
    await lab.enter("gate");
    expect(lab.site().room, "a room calls the escape off").toBe("gate");
    for (const ruse of ruses) expect(await lab.standing(ruse)).toHaveLength(2);
    expect(chronicleOf(lab.table.ledgers, lab.id())?.happenings).toMatchObject([
      { type: "room", name: "The gate" },
    ]);
    expect(lab.cards().length, "the site's own card runs the heist").toBe(3);
  });

  test("a ruse that begins in a room which the crew has entered can still meet its people", async () => {
    const lab = siteTable();
    await lab.openPlan(house.plan);
    await lab.enter("gate");
    const ruse = await lab.table.start("disguise", {
      deceiver: lab.bluffer,
      offer: "never",
      persuasion: 12,
      stealth: 12,
    });
    await lab.enter("gate");
    expect(await lab.standing(ruse)).toHaveLength(2);
  });

  test("someone who is only a name remembers an earlier ruse on this site", async () => {
    const lab = await inside();
    await lab.expose("Porter");
    expect(await memoriesOfName(lab.table.ledgers, "plan.porter")).toEqual([]);
    await lab.bluffs("end");
    expect(await memoriesOfName(lab.table.ledgers, "plan.porter")).toMatchObject([
      { deceivers: ["Actor.Vesper"], stance: "knows" },
    ]);
  });

  test("a later opening costs 2 dice for each earlier one, and counts those whom they met", async () => {
    const lab = await inside();
    await lab.bluffs("end");
    const party = {
      ruse: "new",
      kind: "bluff",
      deceivers: [{ actor: "Actor.Vesper" }],
      observers: [{ planned: "plan.groom" }],
    };
    expect((await lab.table.heist?.(party))?.earlier).toEqual({ openings: 1, headcount: 1 });
    expect(
      (await lab.table.heist?.({ ...party, deceivers: [{ actor: "Actor.Rook" }] }))?.earlier.openings,
    ).toBe(0);
  });
});

describe("moves", () => {
  test("a watch shows the level and each message until the crew leaves, and covers one noise", async () => {
    const lab = await inside();
    await lab.enter("kitchen");
    await lab.expose("Cook");
    expect(lab.known()).toMatchObject({ underWay: [] });
    await lab.move("keepWatch", "success");
    expect(lab.known()).toMatchObject({
      level: "calm",
      watch: "covers",
      underWay: [{ from: "Cook", beats: 3 }],
    });
    await lab.move("tackle", "botch");
    await lab.send("noise");
    expect([lab.site().heat, lab.known()?.noise, lab.known()?.level]).toEqual([2, 2, "uneasy"]);
    await lab.enter("gallery");
    await lab.send("beat");
    expect([lab.site().level, lab.known()?.level, lab.known()?.shown]).toEqual(["alert", "uneasy", []]);
  });

  test("a watch ends with its bluff, and goes on if that is undone", async () => {
    const lab = await inside();
    await lab.move("keepWatch", "success");
    await lab.bluffs("end");
    await lab.send("noise");
    expect([lab.site().heat, lab.known()?.level]).toEqual([1, "calm"]);
    await lab.bluffs("undo");
    expect(lab.known()?.watch).toBe("sees");
  });

  test("a head-off delays the group's reports once, and its undo lets them run", async () => {
    const lab = await inside();
    await lab.expose("Porter");
    await lab.send("show", { messages: lab.site().underWay.map(({ id }) => id) });
    await lab.move("headOff", "success", lab.known()?.shown[0]?.id);
    expect([lab.underWay(), lab.known()?.shown[0]?.tried]).toEqual([["Porter report 3"], true]);
    await lab.bluffs("undo");
    expect(lab.underWay()).toEqual(["Porter report 1"]);
  });

  test("a secret obstacle is not told until it is shown, and steps stay between none and all", async () => {
    const lab = await inside();
    const before = lab.told();
    await lab.send("addObstacle", { name: "Tripwire", steps: "3", secret: true });
    await lab.send("mark", { obstacle: "tripwire", steps: 8 });
    expect(lab.told()).toEqual(before);
    await lab.send("mark", { obstacle: "Tripwire", steps: -1 });
    await lab.send("showObstacle", { obstacle: "Tripwire" });
    expect(lab.known()?.obstacles).toMatchObject([{ name: "Tripwire", steps: 3, done: 2 }]);
    await expect(lab.send("addObstacle", { name: "Wall", steps: 9 })).rejects.toMatchObject({
      details: { max: 8 },
    });
    await expect(lab.send("mark", { obstacle: "moat" })).rejects.toMatchObject({ reason: "noSuchObstacle" });
  });

  test("only those who know of a blind bluff follow its heist", async () => {
    const lab = await inside({}, { blind: true });
    await lab.enter("kitchen");
    await lab.move("keepWatch", "success");
    expect(lab.known()).toMatchObject({ roomName: "The kitchen", level: "calm" });
    expect(JSON.stringify(lab.table.read(lab.kind, lab.id(), player("Rook")))).not.toMatch(
      /kitchen|gate|calm/,
    );
  });

  test("a player names an asset from the brief, for her own character and only before the crew is in", async () => {
    const lab = siteTable();
    const id = await lab.openPlan({ ...house.plan, brief: "Steal it" });
    const name = (text: string, seat = SPY) =>
      lab.table.send(id, "nameAsset", { uuid: lab.bluffer, name: text }, seat);
    await name("a key");
    await name("a ladder");
    await expect(name("a map", player("Rook"))).rejects.toMatchObject({ reason: "notYours" });
    const ruse = await lab.table.start("bluff", {
      bluffer: lab.bluffer,
      style: "walkIn",
      room: "gate",
      observers: [],
    });
    expect(lab.table.view(bluffKind, ruse).assets).toMatchObject([{ name: "a ladder" }]);
    await expect(name("a rope")).rejects.toMatchObject({ reason: "assetTooLate" });
  });
});

describe("the ending", () => {
  async function out(play: (lab: Awaited<ReturnType<typeof inside>>) => Promise<unknown>) {
    const lab = await inside();
    await lab.enter("study");
    await play(lab);
    await lab.getOut();
    await lab.bluffs("stay");
    expect(lab.site().ending).toBeUndefined();
    await lab.bluffs("stay");
    return lab;
  }
  const steal = (lab: Awaited<ReturnType<typeof inside>>) => lab.send("mark", { obstacle: "safe", steps: 3 });

  test.each([
    ["clean", steal],
    ["empty", (lab) => lab.move("tackle", "strong")],
    ["hot", (lab) => steal(lab).then(() => lab.expose("Clerk"))],
    ["cornered", (lab) => lab.send("noise", { amount: 6 })],
  ] as [string, typeof steal][])(
    "is %s two beats after Get out, and ends the bluff",
    async (ending, play) => {
      const lab = await out(play);
      expect([lab.site().ending, lab.known()?.ending, lab.view().status]).toEqual([ending, ending, "ended"]);
      expect([lab.cards().length, lab.known()?.ledBy]).toEqual([2, lab.ruse]);
      await expect(lab.send("beat")).rejects.toMatchObject({ reason: "heistOver" });
    },
  );

  test("is taken back with the last beat, the bluff's or the site's own", async () => {
    const lab = await out(steal);
    const state = () => [lab.site().ending, lab.view().status, lab.known()?.escape];
    await lab.bluffs("undo");
    expect(state()).toEqual([undefined, "running", 1]);
    expect(lab.cards(), "its card is gone").toHaveLength(1);
    await lab.send("beat");
    expect(state()).toEqual(["clean", "ended", undefined]);
    await lab.send("undo");
    expect(state()).toEqual([undefined, "running", 1]);
  });

  test("a beat of the site's own gives the crew a new move on the way out", async () => {
    const lab = await inside();
    await lab.getOut();
    await lab.bluffs("move", { move: "keepWatch", degree: "botch" });
    const state = () => [lab.view().moved?.length, lab.known()?.escape, lab.site().heat];
    await lab.send("beat");
    expect(state()).toEqual([0, 1, 1]);
    await lab.send("takeBack", { entry: lab.site().log.find(({ does }) => does === "beat")?.id });
    expect(state(), "until it is taken back").toEqual([1, 2, 0]);
  });

  test("the chronicle has the rooms, the noise, the heat and the prize", async () => {
    const lab = await out((each) => each.move("tackle", "failure").then(() => steal(each)));
    const { happenings = [], ...rest } = chronicleOf(lab.table.ledgers, lab.ruse) ?? {};
    expect(rest).toMatchObject({ knownAs: "The test house", ending: "clean" });
    expect(happenings.map(({ type, heat }) => `${type} ${heat}`)).toEqual([
      "room 0",
      "room 0",
      "noise 1",
      "obstacle 1",
    ]);
  });

  test("a plan that has ended can be run again, and one that is being played cannot be replaced", async () => {
    const lab = await inside();
    const first = lab.id();
    const other = { type: "open", name: "Bank", scenes: [], plan: lab.site().plan, planId: "bank" };
    await expect(lab.table.ask({ kind: "site", command: other })).rejects.toMatchObject({
      reason: "heistRunning",
    });
    await lab.send("finish");
    await lab.openPlan(house.plan);
    expect([sitesIn(lab.table.ledgers)[first]?.closed, lab.site().room, lab.site().log]).toEqual([
      true,
      undefined,
      [],
    ]);
  });
});

describe("the alarm's acts", () => {
  const changes = {
    people: [...house.plan.people, { id: "guard", name: "Guard" }],
    doors: [{ id: "door", name: "Door" }],
    alarm: {
      uneasy: { announce: "Dogs bark." },
      alert: { announce: "A bell!", lock: ["door"], arrive: ["guard"] },
    },
  };

  test("a level announces, and brings its people into the crew's room with no beat, until that is undone", async () => {
    const lab = await inside(changes);
    await lab.expose("Porter");
    await lab.enter("hall");
    expect(lab.told()?.history.flatMap(({ event }) => event.said ?? [])).toEqual(["Dogs bark.", "A bell!"]);
    expect([lab.known()?.level, lab.present()]).toEqual(["alert", ["Butler", "Footman", "Guard"]]);
    expect(await lab.standing(lab.ruse)).toContain("Guard fooled alert");
    await lab.enter("kitchen");
    expect(lab.present(), "he comes once").toEqual(["Cook", "Scullion"]);
    await lab.bluffs("undo");
    await lab.bluffs("undo");
    expect([lab.known()?.level, lab.view().observers.length]).toEqual([undefined, 2]);
    expect(lab.cards(), "the announcement is gone from chat").toHaveLength(1);

    for (const type of ["takeBack", "undo"]) {
      await lab.send("noise", { amount: 3 });
      expect(lab.present()).toContain("Guard");
      await lab.send(type, { entry: lab.site().log.findLast(({ does }) => does === "deed")?.id });
      expect([lab.site().heat, lab.view().observers.length], type).toEqual([0, 2]);
    }
  });

  test("a door locks once, and is unlocked by an undo or a new run only if nobody has touched it", async () => {
    const lab = await inside(changes, {}, { doors: { door: ["left", "right"] } });
    const doors: Record<string, { state: string; receipt?: Receipt }> = {
      left: { state: "open" },
      right: { state: "shut" },
    };
    const propFor = ({ uuid }: Act) => ({
      receipt: undefined,
      ...doors[uuid],
      acted: "locked",
      write: async (receipt?: Receipt, state = doors[uuid].state) => (doors[uuid] = { state, receipt }),
    });
    async function states(id = lab.id(), site = lab.site()) {
      await syncActs(id, site, propFor);
      return Object.values(doors).map(({ state }) => state);
    }
    await lab.send("setHeat", { heat: 3 });
    await lab.send("cool");
    expect(await states()).toEqual(["locked", "locked"]);
    doors.left.state = "shut";
    expect(await states(), "a lock that was picked stays picked").toEqual(["shut", "locked"]);
    doors.left.state = "locked";
    expect(await states("next", { ...lab.site(), log: [] })).toEqual(["locked", "shut"]);
    expect(Object.values(doors).map(({ receipt }) => receipt)).toEqual([undefined, undefined]);
  });
});

describe("long play", () => {
  test("a snapshot keeps every closed site", async () => {
    const lab = siteTable();
    for (let count = 0; count < 12; count++) await lab.table.send(await lab.open(), "end");
    await lab.open();
    for (let count = 0; count < SNAPSHOT_AT; count++) await lab.send("rename", { name: `Lab ${count}` });
    lab.table.reload();
    expect(lab.table.ledgers.ofRuse(lab.id())?.entries[0]?.step.snapshot?.ruses).toHaveLength(13);
    expect(Object.keys(sitesIn(lab.table.ledgers))).toHaveLength(13);
  });

  test("a new referee finds the memories that are due from a closed site", async () => {
    const lab = siteTable();
    await lab.open();
    const ruse = await lab.bluff([lab.npc("Sergeant", WITS.knows)]);
    await lab.send("end");
    await lab.table.send(ruse, "end");
    lab.table.reload();
    expect(await memoriesDue(lab.table.ledgers)).toMatchObject([
      { who: "Actor.Sergeant", memory: { stance: "knows" } },
    ]);
  });
});
