// The debrief and the archive of what was played on a real site.
import { expect, test } from "vitest";
import { PRESENTERS, materialOf, storyOf } from "./table.ts";
import { asidesOf } from "../../src/debrief/model/site-steps.ts";
import { Chart } from "../../src/debrief/ui/chart.ts";
import { t } from "../../src/foundry/i18n.ts";
import { recordOf } from "../../src/runtime/wording.ts";
import { chronicleOf } from "../../src/site/model/chronicle.ts";
import { GM } from "../engine/table.ts";
import house from "../house.json" with { type: "json" };
import { die } from "../rulesets/disguise/table.ts";
import { WITS, siteTable } from "../site/table.ts";

/** Each request takes a moment, as it does at a table. */
function lab() {
  const own = siteTable();
  const { table } = own;
  const ask = table.ask.bind(table);
  table.ask = (...request) => (table.clock++, ask(...request));
  const chronicle = () => chronicleOf(table.ledgers, own.id());
  return {
    ...own,
    story: (options = {}) =>
      storyOf(table, chronicle().ruses, { ...chronicle(), site: chronicle().knownAs, ...options }),
    async page(ruse: string) {
      const asides = asidesOf(await materialOf(table, [ruse], chronicle()), t);
      return recordOf(PRESENTERS.bluff, table.ledgers.ofRuse(ruse), GM, asides);
    },
  };
}

test("a heist has its rooms, its noise, the heat as a line, and ends on each character's best moment", async () => {
  const { table, bluffer, openPlan, enter, send, story } = lab();
  await openPlan(house.plan);
  const crew = [{ uuid: table.person("Rook", { bluffRoll: 13 }, { player: true }) }];
  const assets = [bluffer, crew[0].uuid].map((owner, nth) => ({ owner, name: ["Pass", "Map"][nth] }));
  const ruse = await table.start("bluff", {
    bluffer,
    crew,
    assets,
    style: "walkIn",
    room: "gate",
    observers: [],
    dice: 30,
  });
  const view = () => table.view(PRESENTERS.bluff.kind, ruse);
  const [vesper, rook] = [view().deceiver.id, view().crew[0].id];
  const move = (by: string, move: string, degree: string) => table.send(ruse, "move", { by, move, degree });
  await move(rook, "reinforce", "strong");
  await move(vesper, "reinforce", "failure");
  await table.send(ruse, "spend", { asset: view().assets[0].id });
  await enter("study");
  await move(vesper, "tackle", "failure");
  await table.send(ruse, "letStand");
  await send("mark", { obstacle: "safe", steps: 2 });
  await move(rook, "tackle", "strong");
  await send("finish");

  const told = await story();
  const { steps } = told;
  expect(told.title).toBe(house.plan.name);
  expect(steps.flatMap(({ room }) => room ?? [])).toEqual(["The gate", "The study"]);
  expect(
    steps.flatMap(({ symbol, heat }) => (symbol && symbol !== "rolled" ? `${symbol} ${heat}` : [])),
  ).toEqual(["asset 0", "noise 1", "prize 1"]);
  const { name, moments, assets: kit } = steps.at(-1);
  expect(name).toBe("A clean getaway");
  expect(moments.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^Vesper spends.*Pass/),
    expect.stringMatching(/^Rook tackles/),
  ]);
  expect(kit).toEqual([
    { label: "Pass (Vesper)", spent: true },
    { label: "Map (Rook)", spent: false },
  ]);
  expect(new Chart(told).drawnAt(steps.length - 1).heat).toMatchObject({ level: "Uneasy", value: 1 });
});

test("a report comes after the step that caused it, and a superior who was never met is not named", async () => {
  const { table, npc, open, bluff, send, story, page, site } = lab();
  npc("Director", WITS.fooled);
  const [guard, clerk] = ["Guard", "Clerk"].map((name) => npc(name, WITS.fooled, { superior: "Director" }));
  await open();
  const ruse = await bluff([guard, clerk]);
  for (const { id } of table.view(PRESENTERS.bluff.kind, ruse).observers)
    await table.send(ruse, "setObserver", { observer: id, bracket: "exposed" });
  await send("silence", { who: ["Actor.Clerk"] });
  await send("deliver", { messages: [site().underWay[0].id] });

  const told = await story();
  expect(told.steps.slice(0, 7).map(({ symbol }) => symbol)).toEqual([
    undefined,
    undefined,
    "sent",
    undefined,
    "sent",
    "stopped",
    "arrived",
  ]);
  expect(JSON.stringify(told)).not.toMatch(/Director|Lab/);
  expect((await page(ruse)).filter((line) => line.includes("report"))).toEqual([
    "Guard sends a report. It is for Director.",
    "Clerk sends a report. It is for Director.",
    "The report from Clerk is stopped on its way.",
    "The report from Guard arrives. It is for Director.",
  ]);
});

test("an alarm whose cause was taken back later is in neither the debrief nor the archive", async () => {
  const games = [];
  for (const delivered of [true, false]) {
    const { table, npc, open, bluff, send, story, page, site } = lab();
    const people = [
      npc("Guard", WITS.knows, { group: "Gate" }),
      npc("Clerk", WITS.fooled, { group: "Gate" }),
    ];
    await open();
    const ruse = await bluff(people);
    if (delivered) await send("deliver", { messages: [site().underWay[0].id] });
    await table.send(ruse, "reinforce", { dice: 1 });
    if (delivered) await send("takeBack", { entry: site().log.find(({ does }) => does === "deliver").id });
    const { steps, lines } = await story();
    games.push({ names: steps.map(({ name }) => name), lines, length: (await page(ruse)).length });
  }
  expect(games[0]).toEqual(games[1]);
});

test("there is no line for the heat where someone who is withheld has raised it", async () => {
  const { npc, open, bluff, send, story } = lab();
  const people = [
    npc("Guard", WITS.fooled),
    npc("Watcher", WITS.knows, { contact: "radio" }, { hidden: true }),
  ];
  await open();
  await bluff(people);
  await send("beat");
  expect((await story({ people: [] })).steps.at(-1).heat).toBe(3);
  expect((await story()).steps.flatMap(({ heat }) => heat ?? [])).toEqual([]);
});

test("an NPC who bluffed behind another's face is called what the players called him", async () => {
  const { table, npc, open, bluff, story } = lab();
  const [quill, face] = [table.person("Quill", { bluffRoll: 13 }), npc("Halloran", WITS.fooled).uuid];
  await open();
  await table.send(await bluff([npc("Guard", WITS.fooled)], { bluffer: quill, face, blind: false }), "end");
  expect(JSON.stringify(await story())).toContain("Halloran");
  expect(JSON.stringify(await story())).not.toContain("Quill");
  expect(JSON.stringify(await story({ secrets: { names: false } }))).toContain("Quill");
});

test.each([
  {
    kind: "disguise",
    start: (who: string) => ({ deceiver: who, offer: "never" }),
    sharp: ({ secrets }) => secrets.notice.sides,
    expected: [6, 6, 8],
  },
  {
    kind: "cards",
    start: (who: string) => ({ who, use: "disguise" }),
    sharp: ({ rating }) => rating,
    expected: [0, 0, 3],
  },
])(
  "under $kind a room is one step, whose people need only a name and a sharpness",
  async ({ kind, start, sharp, expected }) => {
    const { table, openPlan, enter, site, story } = lab();
    const sable = table.person("Sable", { persuasion: die(8), stealth: die(8) }, { player: true });
    table.random = () => 0.45;
    await openPlan(house.plan);
    const ruse = await table.start(kind, start(sable));
    if (kind === "cards") await table.send(ruse, "play");
    const observers = () => table.view(PRESENTERS[kind].kind, ruse).observers;
    await enter("gate");
    await enter("hall");
    expect(observers().slice(0, 3).map(sharp)).toEqual(expected);
    expect(observers().filter(({ outcome }) => outcome === undefined)).toEqual([]);
    expect((await story()).steps.flatMap(({ room }) => room ?? [])).toEqual(["The gate", "The hall"]);
    await table.send(ruse, "undo");
    expect([site().room, observers().map(({ name }) => name)]).toEqual(["gate", ["Porter", "Groom"]]);
  },
);
