// The careful crew plays the test house through the real referee, with the dice that a rehearsal had.
import { expect, test } from "vitest";
import { MESSAGE_HEAT } from "../../src/rules/alarm/levels.ts";
import { bluffStance } from "../../src/rules/alarm/stance.ts";
import { obstacleDifficulty } from "../../src/rules/heist/plan.ts";
import { carefulMove, playsAlong } from "../../src/rules/heist/rehearsal-care.ts";
import { Run } from "../../src/rules/heist/rehearsal-run.ts";
import { stageOf } from "../../src/rules/heist/rehearsal-stage.ts";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { seeded } from "../engine/table.ts";
import house from "../house.json" with { type: "json" };
import { siteTable } from "./table.ts";

const NAMES = ["Vesper", "Rook", "Moth", "Wren"];
const GAMES = process.env.BRAZEN_MATRIX ? 50 : 8;

async function play(terms, stage, seed) {
  const lab = siteTable();
  const { table } = lab;
  table.random = seeded(seed);
  const level = terms.system === "pf2e" ? terms.level : null;
  const tokens = NAMES.map((name, index) =>
    table.person(name, { deception: terms.crew[index].lie, level }, { player: true }),
  );
  const bonus = (value) => (value < 0 ? `${value}` : `+${value}`);
  await lab.openPlan(terms.plan);
  const ruse = await table.start("bluff", {
    ...{ style: "walkIn", room: "gate", observers: [], dice: 3, bluffer: tokens[0] },
    crew: tokens.slice(1).map((uuid, index) => ({ uuid, quiet: !playsAlong(stage.crew[index + 1]) })),
    assets: tokens.map((owner, index) => ({ owner, name: "Legwork", skill: bonus(terms.crew[index].asset) })),
  });
  const view = () => table.view(bluffKind, ruse);
  const send = (type, command = {}) => table.send(ruse, type, command);
  const members = () => [view().deceiver, ...view().crew];
  const heist = () =>
    table.heist({ ruse, kind: "bluff", deceivers: [{ actor: "Actor.Vesper" }], observers: [] });
  const cornered = () => lab.site().level === "lockdown";

  async function resolveFailure(worthAsset) {
    const asset = view().assets.findLast(({ spent }) => !spent);
    if (view().failure)
      await (worthAsset && terms.assets ? send("spend", { asset: asset.id }) : send("letStand"));
  }

  async function answerQuestions() {
    while (view().question) {
      await send("answer", { answer: "roll" });
      await resolveFailure(true);
    }
  }

  async function situation() {
    const { level, obstacles, messages, covered } = await heist();
    const observers = view().observers.map(({ id, name, bracket, present, workedOn = false, secrets }) => ({
      ...{ id, name, present, workedOn, stance: bluffStance(bracket) },
      ...{ threshold: secrets.threshold, margin: view().total + secrets.points - secrets.threshold },
    }));
    const met = ({ sender }) => observers.find(({ name }) => name === sender.name);
    const counted = ({ group }) =>
      lab.alarm().parts.reduce((heat, part) => heat + (part.group === group ? part.value : 0), 0);
    const open = messages.filter(({ tried }) => !tried);
    const senders = [...new Set(open.map(({ group }) => group))].flatMap((group) => {
      const theirs = open.filter((each) => each.group === group);
      const worthwhile = theirs.filter(
        (each) =>
          (each.shownAs || (each.kind === "report" && met(each)?.stance === "knows")) &&
          counted(each) < MESSAGE_HEAT[each.kind],
      );
      if (worthwhile.length === 0) return [];
      const threshold = Math.max(...theirs.map((each) => met(each).threshold));
      return {
        id: met(worthwhile[0]).id,
        threshold,
        report: worthwhile.some(({ kind }) => kind === "report"),
      };
    });
    const next = obstacles.find(({ done, steps }) => done < steps);
    return {
      ...{ alarm: level, heat: lab.site().heat, observers, senders, covered },
      reinforced: table.ledgers.ofRuse(ruse).now.state.reinforced,
      obstacle: next && { id: next.id, difficulty: obstacleDifficulty(next.difficulty, terms) },
      watched: lab.told().view.told.watch !== undefined,
    };
  }

  async function round() {
    await answerQuestions();
    while (!cornered()) {
      const free = stage.crew.filter((_, index) => !view().moved.includes(members()[index].id));
      const choice = carefulMove(await situation(), free, stage.crew);
      if (!choice) return;
      const { move, target, member, worthAsset } = choice;
      const index = stage.crew.indexOf(member);
      await send("move", { move, target, by: members()[index].id, skill: bonus(terms.crew[index][move]) });
      await resolveFailure(worthAsset);
      await answerQuestions();
    }
  }

  await resolveFailure(true);
  for (const { id } of terms.plan.rooms) {
    if (cornered()) break;
    if (id !== "gate") await lab.enter(id);
    await round();
    while (!cornered() && (await situation()).obstacle) await send("stay").then(round);
  }
  if (!cornered()) await lab.getOut();
  while (!cornered() && !lab.site().ending) await round().then(() => cornered() || send("stay"));
  return lab.site().ending ?? "cornered";
}

test.each([
  ["dnd5e", true],
  ["pf2e", false],
])("in %s, with assets %s, the referee ends each heist as the rehearsal does", async (system, assets) => {
  const terms = { plan: house.plan, level: house.level, crew: house.crews[system], system, assets };
  const stage = stageOf(terms);
  const [played, rehearsed] = [[], []];
  for (let seed = 1; seed <= GAMES; seed++) {
    played.push(await play(terms, stage, seed));
    rehearsed.push(new Run(stage, seeded(seed)).play());
  }
  expect(played).toEqual(rehearsed);
  expect(new Set(played).size).toBeGreaterThan(1);
});
