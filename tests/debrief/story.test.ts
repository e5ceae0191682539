import * as v from "valibot";
import { expect, test } from "vitest";
import { Heist, materialOf, uuid } from "./table.ts";
import { asPhrases, parseInOwnWords } from "../../src/debrief/foundry/phrases.ts";
import { NO_SECRETS } from "../../src/debrief/model/people.ts";
import { tellStory } from "../../src/debrief/model/telling.ts";
import { t } from "../../src/foundry/i18n.ts";
import { bestMove, closestCall } from "../../src/debrief/model/highlights.ts";
import { MOST_LINES, layOut } from "../../src/debrief/model/layout.ts";
import { spread } from "../../src/debrief/model/spread.ts";
import { StorySchema, type Story } from "../../src/debrief/model/story.ts";
import { Chart } from "../../src/debrief/ui/chart.ts";
import { highlightsOf } from "../../src/debrief/ui/words.ts";
import { seeded } from "../engine/table.ts";

/** The pool goes 33, 14, 16, 28 against a threshold of 14. */
async function closeBluff() {
  const table = new Heist();
  const id = await table.bluff([uuid("Sergeant")]);
  const play = (type: string, command: object, ...faces: number[]) => {
    table.time += 60;
    table.faces.push(...faces);
    return table.send(id, type, command);
  };
  await play("deplete", { dice: 4, method: "rolled", secret: true }, 6, 4, 5, 4);
  await play("reinforce", { dice: 1 }, 2);
  await play("reinforce", { dice: 5 }, 6, 6, 6, 6, 6);
  await play("undo", {});
  await play("reinforce", { dice: 2 }, 6, 6);
  return table.story([id]);
}

test("a line follows the margin through each step that stands, with its secret dice and its date", async () => {
  const story = await closeBluff();
  expect(story.title).toBe("Bluff: Vesper");
  expect(story.lines[0].changes.map(({ belief }) => [belief.label, belief.margin])).toEqual([
    ["Accepting", 19],
    ["Doubtful", 0],
    ["Doubtful", 2],
    ["Accepting", 14],
  ]);
  expect(story.steps.map(({ rolls }) => rolls[0]?.dice[0].faces)).toEqual([
    undefined,
    [4, 4, 5, 6],
    [2],
    [6, 6],
  ]);
  expect(story.steps.map(({ time }) => time)).toEqual([0, 60, 120, 300]);
  expect(v.parse(StorySchema, JSON.parse(JSON.stringify(story)))).toEqual(story);
});

test("it names the closest call and the move that saved the most", async () => {
  expect(highlightsOf(new Chart(await closeBluff())).map(({ text }) => text)).toEqual([
    "Sergeant was 1 point from seeing through it.",
    "Reinforcement won back 12 points with Sergeant.",
  ]);
});

test("someone who went on to see through it was no close call, and without a gain there is no best move", async () => {
  const table = new Heist();
  const id = await table.bluff([uuid("Guard")]);
  await table.send(id, "meet", { observers: [{ name: "Chief", int: 30, perception: 30 }] });
  table.faces.push(3, 3);
  await table.send(id, "deplete", { dice: 2, method: "rolled" });
  const story = await table.story([id]);
  expect(story.lines[1].changes.map(({ belief }) => belief.stance)).toEqual(["doubts", "knows"]);
  expect(closestCall(story).line.label).toBe("Guard");
  expect(bestMove(story)).toBeUndefined();
});

test("a disguise shows each Notice roll under its observer's name, once", async () => {
  const table = new Heist();
  const id = await table.start("disguise", { deceiver: uuid("Vesper").uuid, part: "Cook", offer: "never" });
  table.faces.push(7, 2, 3);
  await table.send(id, "check", { observers: [{ ...uuid("Guard"), attentive: true }] });
  await table.send(id, "end");
  expect((await table.story([id])).steps.map(({ rolls }) => rolls)).toMatchObject([
    [],
    [{ label: "Guard: Notice against Persuasion", dice: [{ sides: 6, faces: [3] }] }],
    [],
  ]);
});

test("a site puts its rule sets on the three stances, and tells who asked whom and what was sent", async () => {
  const table = new Heist();
  const bluff = await table.bluff([uuid("Guard")]);
  table.person("Thief", {}, { player: false });
  const cards = await table.start("cards", {
    who: uuid("Thief").uuid,
    use: "prowling",
    others: [uuid("Guard"), uuid("Sergeant")],
  });
  const [guard, sergeant, doctor] = ["Guard", "Sergeant", "Doctor"].map((name) => table.correspondent(name));
  const story = await table.story([bluff, cards], {
    site: "Laboratory",
    secrets: { ruses: new Set() },
    people: [],
    dispatches: [
      { type: "reassured", from: guard, to: sergeant, ruse: cards, at: 1 },
      { type: "sent", message: "report", from: sergeant, to: doctor, ruse: cards, at: 2 },
    ],
  });
  expect(story.rows.map(({ label }) => label)).toEqual(["Knows", "Doubts", "Fooled"]);
  expect(story.lines.map(({ label }) => label)).toEqual(["Guard (Vesper)", "Guard (Thief)", "Sergeant"]);
  expect(story.steps[0].ruse).toBe("Bluff: Vesper");
  expect(story.steps.slice(-2).map(({ sentences }) => sentences.join(" "))).toEqual([
    "Guard asks Sergeant, and is reassured.",
    "Sergeant sends a report. It is for Someone.",
  ]);
});

test("spread keeps the order, the gap and the bounds", () => {
  expect(spread([50, 50, 10], 10, 0, 100)).toEqual([45, 55, 10]);
  const random = seeded(3);
  for (let run = 0; run < 200; run++) {
    const wanted = Array.from({ length: 1 + Math.floor(random() * 11) }, () => random() * 100).sort(
      (a, b) => a - b,
    );
    const placed = spread(wanted, 10, 0, 100);
    expect(placed[0]).toBeGreaterThan(-1e-9);
    expect(placed.at(-1)).toBeLessThan(100 + 1e-9);
    for (let nth = 1; nth < placed.length; nth++)
      expect(placed[nth] - placed[nth - 1]).toBeGreaterThan(10 - 1e-9);
  }
});

test("a crowd's equal lines become one, and of too many the most doubtful are drawn", () => {
  const story = (margins: number[]): Story => ({
    title: "",
    rows: [
      { label: "Doubts", tone: "wary" },
      { label: "Fooled", tone: "good" },
    ],
    steps: [{ name: "", sentences: [], rolls: [] }],
    lines: margins.map((margin) => ({
      label: String(margin),
      changes: [{ step: 0, belief: { label: "", tone: "good", row: margin < 10 ? 0 : 1, margin } }],
    })),
  });
  const alike = layOut(story(Array.from({ length: 500 }, (_, nth) => nth % 2)), 250, []);
  expect(alike.tracks.map(({ lines }) => lines.length)).toEqual([250, 250]);
  const varied = layOut(story(Array.from({ length: 40 }, (_, nth) => 39 - nth)), 250, []);
  expect([varied.tracks.length, varied.omitted]).toEqual([MOST_LINES, 40 - MOST_LINES]);
  expect(varied.tracks.at(-1).lines[0].label).toBe("0");
});

test("someone who knows for another reason than the numbers has no points to spare", async () => {
  const table = new Heist();
  const id = await table.bluff([uuid("Guard")]);
  await table.send(id, "alarm", { observers: { [table.idOf(id, "Guard")]: { told: true } } });
  const [before, after] = (await table.story([id])).lines[0].changes.map(({ belief }) => belief);
  expect([before.margin, after.stance, after.margin]).toEqual([23, "knows", undefined]);
});

test("one speaker's several bluffs, and their lines, are told apart", async () => {
  const table = new Heist();
  const ids = [await table.bluff([uuid("Guard")]), await table.bluff([uuid("Guard")])];
  const story = await table.story(ids, { site: "" });
  expect(story.title).toBe("The heist");
  expect(story.steps.map(({ ruse }) => ruse)).toEqual(["Bluff 1: Vesper", "Bluff 2: Vesper"]);
  expect(story.lines.map(({ label }) => label)).toEqual(["Guard (Bluff 1)", "Guard (Bluff 2)"]);
});

test("a story of phrases reads as the GM's own, sends no detail that it does not show, and isolates a Hebrew name", async () => {
  const table = new Heist();
  table.person("Guard", { int: 10, perception: 10 }, { name: "שומר" });
  const id = await table.bluff([uuid("Guard"), uuid("Sergeant")], { claim: "Inspection" });
  await table.send(id, "deplete", { dice: 3, secret: true });
  const material = await materialOf(table, [id]);
  const sent = JSON.stringify(asPhrases(() => tellStory(material, NO_SECRETS, t)));
  expect(sent).not.toContain("Accepting");
  const read = JSON.stringify(parseInOwnWords(sent));
  expect(read).toContain("\u2068שומר\u2069");
  expect(read.replace(/[\u2068\u2069]/g, "")).toBe(JSON.stringify(tellStory(material, NO_SECRETS, t)));
  expect(asPhrases(() => t("Debrief.heat", { name: "Watcher" }))).not.toContain("Watcher");
});
