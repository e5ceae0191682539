// Each scene is played twice, once with a hidden watcher. With him withheld, both must give the same story.
import { describe, expect, test } from "vitest";
import { Heist, storyOf, uuid } from "./table.ts";
import { disguiseKind } from "../../src/rulesets/disguise/model/kind.ts";
import { Refusal } from "../../src/rules/refusal.ts";
import { chronicleOf } from "../../src/site/model/chronicle.ts";
import { WITS, siteTable } from "../site/table.ts";
import { player, seeded } from "../engine/table.ts";

type Scene = (table: Heist, watched: boolean) => Promise<Parameters<Heist["story"]>>;

async function expectNoTrace(scene: Scene) {
  const [plain, watched] = [new Heist(), new Heist()];
  const [without, [ids, options]] = [await scene(plain, false), await scene(watched, true)];
  const story = await watched.story(ids, options);
  expect(JSON.stringify(story, undefined, 1)).toBe(
    JSON.stringify(await plain.story(...without), undefined, 1),
  );
  expect(story.lines.length).toBeGreaterThan(0);
  const told = await watched.story(ids, { ...options, people: [], secrets: { ruses: new Set() } });
  expect(JSON.stringify(told)).toContain("Watcher");
  return story;
}

/** Sends a command with dice of its own, so that what the watcher rolled before makes no difference. */
function send(table: Heist, seed: number, ...request: Parameters<Heist["send"]>) {
  table.random = seeded(seed);
  return table.send(...request);
}

describe("a bluff", () => {
  test.each([{}, { blind: true }])("gives the same story with a watcher and without: %o", async (options) => {
    const story = await expectNoTrace(async (table, watched) => {
      const watcher = { ...uuid("Watcher"), picks: ["unexpectedMeeting"] };
      const id = await table.bluff([uuid("Guard")], options);
      await send(table, 1, id, "deplete", { dice: 1, method: "rolled", secret: true });
      const sergeant = { ...uuid("Sergeant"), picks: ["unexpectedMeeting"] };
      table.random = () => 0.5;
      await table.send(id, "meet", { observers: [...(watched ? [watcher] : []), sergeant] });
      await send(table, 3, id, "deplete", { dice: 2, method: "rolled", secret: true });
      await send(table, 4, id, "reinforce", { dice: 3 });
      await table.send(id, "end");
      return [[id]];
    });
    expect(story.steps.filter(({ rolls }) => rolls.length > 0).length).toBeGreaterThan(3);
  });

  test.each([1, 2, 3, 4, 5, 6])(
    "with a crew and questions gives the same story, over random moves %i",
    async (seed) => {
      await expectNoTrace(async (table, watched) => {
        const random = seeded(seed * 7919);
        const pick = <T>(list: T[]) => list[Math.floor(random() * list.length)];
        const refused = (error: unknown) => {
          if (!(error instanceof Refusal)) throw error;
        };
        table.person("Rook", { bluffRoll: 11 }, { player: true });
        const id = await table.bluff([uuid("Guard")], { questions: true, blind: seed % 2 === 0 });
        const watcher = watched ? [{ ...uuid("Watcher"), picks: ["unexpectedMeeting"] }] : [];
        await table.send(id, "meet", { observers: [...watcher, uuid("Sergeant")] });
        for (let move = 0; move < 20; move++) {
          const share = random();
          table.random = () => share;
          const [type, command] = pick<[string, object]>([
            ["meet", { observers: [uuid(pick(["Second", "Doctor"]))] }],
            ["deplete", { dice: 2, method: "rolled", secret: random() < 0.5 }],
            ["reinforce", { dice: 2 }],
            ["rollFor", { dice: 2 }],
            ["workOn", { observer: table.idOf(id, "Guard") }],
            ["answer", { answer: pick(["good", "bad", "roll"]) }],
            ["join", uuid("Rook")],
            ["reveal", {}],
          ]);
          await table.send(id, type, command).catch(refused);
          if (random() < 0.3 && watched) {
            const observer = table.idOf(id, "Watcher");
            await table.send(id, "setObserver", { observer, threshold: move + 1 });
          }
        }
        return [[id]];
      });
    },
  );

  test("has no step for meeting him, and no gap in the numbers of his namesakes", async () => {
    const story = await expectNoTrace(async (table, watched) => {
      table.person("Third", { int: 9 }, { name: "Guard", hidden: true });
      const id = await table.bluff([uuid("Guard")]);
      if (watched) await table.send(id, "meet", { observers: [uuid("Watcher"), uuid("Third")] });
      await send(table, 1, id, "meet", { observers: [uuid("Second")] });
      return [[id]];
    });
    expect(story.lines.map(({ label }) => label)).toEqual(["Guard 1", "Guard 2"]);
  });

  test("has no step that needs him, and no numbers on a line that he has moved", async () => {
    const table = new Heist();
    const id = await table.bluff([uuid("Guard")]);
    await table.send(id, "deplete", { dice: 1, secret: true });
    await table.send(id, "meet", { observers: [uuid("Watcher")] });
    const [observer, speaker] = [table.idOf(id, "Guard"), table.idOf(id, "Watcher")];
    await table.send(id, "talk", { observer, speaker });
    await table.send(id, "reinforce");
    const [whole, story] = [await table.story([id], { people: [] }), await table.story([id])];
    expect(whole.steps.at(-2).sentences[0]).toContain("Watcher");
    expect(whole.lines[0].changes.at(-1).belief.margin).toBeDefined();
    expect(story.steps.map(({ name }) => name)).toEqual([0, 1, 4].map((step) => whole.steps[step].name));
    expect(story.lines[0].changes.at(-1).belief).toEqual({
      ...whole.lines[0].changes.at(-1).belief,
      margin: undefined,
    });
  });

  test("can leave out someone whom the players saw", async () => {
    const table = new Heist();
    const id = await table.bluff([uuid("Guard")]);
    await table.send(id, "meet", { observers: [uuid("Sergeant")] });
    await table.send(id, "deplete", { dice: 5 });
    const text = JSON.stringify(await table.story([id], { people: ["Sergeant"] }));
    expect(text).toContain("Guard");
    expect(text).not.toMatch(/Sergeant|meets/);
  });
});

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  "a disguise gives the same story, with dice %i",
  async (seed) => {
    await expectNoTrace(async (table, watched) => {
      const offer = seed % 2 ? "always" : "never";
      const id = await table.start("disguise", {
        deceiver: uuid("Vesper").uuid,
        model: { name: "Duke" },
        offer,
      });
      const watcher = watched ? [{ ...uuid("Watcher"), attentive: true }] : [];
      const check = async (dice: number, command: object) => {
        await send(table, dice, id, "check", command);
        for (let question; (question = table.view(disguiseKind, id).check?.question);) {
          await send(table, ++dice, id, "keep", { question: question.id });
        }
      };
      await check(seed * 100, { observers: [...watcher, uuid("Guard"), uuid("Doctor")] });
      if (watched) {
        await send(table, seed, id, "observerBenny", { observer: table.idOf(id, "Watcher") }).catch(
          (error) => {
            if (!(error instanceof Refusal)) throw error;
          },
        );
        await check(seed, { observers: watcher, scrutiny: true });
      }
      await check(seed * 100 + 10, { observers: [uuid("Sergeant"), ...watcher], scrutiny: true });
      if (watched) await table.send(id, "dismiss", { observer: table.idOf(id, "Watcher") });
      await table.send(id, "end");
      return [[id]];
    });
  },
);

test.each([0.1, 0.4, 0.8])("a card ruse gives the same story, with draws at %d", async (share) => {
  await expectNoTrace(async (table, watched) => {
    table.random = () => share;
    table.person("Thief");
    const others = [...(watched ? [uuid("Watcher")] : []), uuid("Guard")];
    const id = await table.start("cards", { who: uuid("Thief").uuid, use: "prowling", others });
    if (watched) await table.send(id, "retest", { seat: table.idOf(id, "Watcher") });
    await table.send(id, "meet", { observers: [uuid("Sergeant")] });
    await table.send(id, "end");
    return [[id]];
  });
});

test("a site has no trace of his own ruse, his report, its relay, or a question put to him", async () => {
  const story = await expectNoTrace(async (table, watched) => {
    const id = await table.bluff([uuid("Guard")]);
    const [guard, sergeant, watcher] = ["Guard", "Sergeant", "Watcher"].map((name) =>
      table.correspondent(name),
    );
    const base = { ruse: id, at: 1, message: "report" } as const;
    const ids = [id];
    const his = [
      { ...base, type: "sent", from: watcher, to: sergeant },
      { ...base, type: "arrived", from: sergeant, origin: watcher },
      { ...base, type: "reassured", from: guard, to: watcher },
    ] as const;
    if (watched) {
      await table.send(id, "meet", { observers: [uuid("Watcher")] });
      const observers = [uuid("Doctor"), uuid("Second"), uuid("Guard")];
      ids.unshift(await table.bluff(observers, { bluffer: uuid("Watcher").uuid, blind: true }));
    }
    const own = { ...base, type: "stopped", from: guard, to: watched ? watcher : undefined } as const;
    return [ids, { site: "Laboratory", dispatches: [...(watched ? his : []), own] }];
  });
  expect(story.steps.at(-1).sentences).toEqual(["The report from Guard is stopped on its way."]);
});

test("on a real site, the alarm reaches a hidden watcher without a trace", async () => {
  const stories = [];
  for (const watched of [false, true]) {
    const { table, npc, open, bluff, send } = siteTable();
    table.random = () => 0.5;
    const guard = npc("Guard", WITS.knows, { group: "Gate", contact: "radio", superior: "Sergeant" });
    const sergeant = npc("Sergeant", WITS.fooled, { group: "Gate" });
    const watcher = npc("Watcher", WITS.fooled, { group: "Gate" }, { hidden: true });
    const id = await open();
    table.clock++;
    const ruse = await bluff([guard, sergeant], { questions: false });
    table.clock++;
    if (watched) await table.send(ruse, "meet", { observers: [watcher] });
    table.clock++;
    await send("beat");
    const chronicle = chronicleOf(table.ledgers, id);
    stories.push(await storyOf(table, chronicle.ruses, { ...chronicle, site: "Lab" }));
  }
  expect(stories[1]).toEqual(stories[0]);
  expect(stories[1].steps.map(({ symbol }) => symbol)).toEqual([undefined, "sent", "arrived", undefined]);
  expect(stories[1].lines[1].changes.map(({ step }) => step)).toEqual([0, 3]);
});

test("names that players have not learned, and the dice, stay secret as ticked", async () => {
  const table = new Heist();
  const id = await table.bluff([uuid("Doctor")], { blind: true });
  await table.send(id, "deplete", { dice: 4 });
  const text = async (secrets: object) => JSON.stringify(await table.story([id], { secrets }));
  expect(await text({})).toContain("Someone");
  expect(await text({})).not.toContain("Doctor");
  expect(await text({ names: false })).toContain("Doctor");
  expect(await text({})).toContain("faces");
  expect(await text({ rolls: true })).not.toMatch(/faces|"rolled"/);
});

test("a Notice roll that stays secret is not in the words either", async () => {
  const stories = [];
  for (const face of [1, 2]) {
    const table = new Heist();
    const id = await table.start("disguise", { deceiver: uuid("Vesper").uuid, part: "Cook", offer: "never" });
    table.faces.push(7, 2, face);
    await table.send(id, "check", { observers: [{ ...uuid("Guard"), attentive: true }] });
    stories.push(await table.story([id], { secrets: { rolls: true } }));
  }
  expect(stories[0].steps).toHaveLength(2);
  expect(stories[0].steps).toEqual(stories[1].steps);
});

test("an observer who is taken off the list is named only by his label", async () => {
  const table = new Heist();
  const id = await table.start("disguise", { deceiver: uuid("Vesper").uuid, part: "Cook", offer: "never" });
  const names = ["Guard", "Second", "Doctor", "Sergeant"];
  await table.send(id, "check", { observers: names.map(uuid) });
  for (const name of ["Guard", "Doctor", "Sergeant"])
    await table.send(id, "dismiss", { observer: table.idOf(id, name) });
  const story = await table.story([id], { people: ["Sergeant"] });
  expect(story.lines.map(({ label, changes }) => [label, changes.length])).toEqual([
    ["Guard 1", 2],
    ["Guard 2", 1],
    ["Someone", 2],
  ]);
  expect(story.steps).toHaveLength(4);
  expect(JSON.stringify(story)).not.toMatch(/Doctor|Sergeant/);
});

test("a player's own reading, for the archive's picture, has nothing from behind the veil", async () => {
  const table = new Heist();
  const id = await table.bluff([uuid("Guard")]);
  await table.send(id, "meet", { observers: [uuid("Watcher")] });
  await table.send(id, "deplete", { dice: 5, method: "rolled", secret: true });
  const story = await table.story([id], { seat: player("Vesper"), people: [] });
  expect(story.lines).toHaveLength(1);
  expect(story.lines[0].changes.map(({ belief }) => [belief?.label, belief?.margin])).toEqual([
    ["Convinced", undefined],
    [undefined, undefined],
  ]);
  expect(story.steps.flatMap(({ rolls }) => rolls)).toEqual([]);
});
