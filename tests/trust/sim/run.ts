// One game on a bad connection, and what went wrong in it.
import { wasGranted } from "../../../src/engine/admit.ts";
import { Refusal } from "../../../src/rules/refusal.ts";
import { Chance } from "../chance.ts";
import { Verdict, type Ask } from "./checks.ts";
import { Clock } from "./clock.ts";
import { OPEN_HOUSE, WALK_IN } from "./heist.ts";
import { OPEN_SITE, openingFor, orderFor } from "./orders.ts";
import { BENNIES, DECEIVERS, OBSERVERS, actorOf } from "./people.ts";
import { CALM, Server } from "./server.ts";
import { Tab, type Plant, type Setup } from "./tab.ts";

const user = (id: string) => ({ id, gm: id.startsWith("gm"), owns: () => true });
const SEATINGS = [
  ["gm", "player1"],
  ["gm", "gm", "player1"],
  ["gm", "gm2", "player1"],
  ["gm", "gm", "gm2", "player1"],
];

/** The kinds that a game starts, by its seed. Every third game has a site, and every seventh has sealing off. */
const GAMES = [["bluff"], ["disguise"], ["cards", "tally"], ["bluff", "disguise"], ["disguise", "cards"]];
/** Every fourth game is a heist in a house with a plan. */
const isHeist = (seed: number) => seed % 4 === 3;
const PRESSES = 16;

export async function simulate(seed: number, plant?: Plant, onWrite?: Server["onWrite"]) {
  const chance = new Chance(seed);
  const clock = new Clock();
  const server = Object.assign(new Server(clock, chance), { onWrite });
  const kinds = isHeist(seed) ? ["bluff"] : GAMES[seed % GAMES.length];
  const faults: string[] = [];
  const asks: Ask[] = [];
  const setup: Setup = {
    sealed: seed % 7 !== 6,
    plant,
    onBug: (bug) => faults.push(`threw: ${bug.stack ?? bug}`),
  };
  for (const name of [...DECEIVERS, ...OBSERVERS]) server.data.bennies[actorOf(name)] = { count: BENNIES };

  function press(tab: Tab, order = orderFor(tab, kinds, chance)) {
    const asked = tab.client.ask(order);
    const ask: Ask = { id: tab.newestId, tab, order };
    asks.push(ask);
    asked.then(
      () =>
        Object.assign(ask, {
          answer: "acknowledged",
          shown: wasGranted({ ...order, id: ask.id }, tab.ledgers),
        }),
      (error) => (error instanceof Refusal ? (ask.answer = error.reason) : setup.onBug(error)),
    );
    return ask;
  }

  const tabs = () => [...server.tabs];
  const gms = () => tabs().filter((tab) => tab.user.gm);
  function strike() {
    if (chance.odds(0.02)) server.kill(chance.between(100, 8000));
    const referee = tabs().find((tab) => tab.referee);
    if (referee && chance.odds(0.07)) {
      server.count("refereeClosed");
      referee.reload(chance.pick([500, 5000, 40_000]));
    } else if (referee && chance.odds(0.03)) {
      server.count("refereeCutOff");
      server.cut(referee, chance.pick([500, 5000, 20_000]));
    }
  }

  const [first] = chance.pick(SEATINGS).map((id) => new Tab(user(id), server, setup));
  const openings = [...(seed % 3 === 0 ? [OPEN_SITE] : []), openingFor(kinds[0], chance, true)];
  for (const order of isHeist(seed) ? [OPEN_HOUSE, WALK_IN] : openings) {
    await clock.run();
    press(first, order);
  }
  await clock.run();
  // A first step, such as a check that offers a Benny, so that the trouble has something to strike.
  press(first);
  await clock.run();

  const trouble = (most: number) => (chance.odds(0.6) ? chance.next() * most : 0);
  server.weather = {
    ...{ late: trouble(0.3), dropped: trouble(0.3), doubled: trouble(0.5) },
    ...{ failed: trouble(0.15), unanswered: trouble(0.15) },
  };
  for (
    let count = 0, at = 0;
    count < PRESSES;
    count++, at += chance.between(0, chance.pick([100, 4000, 8000]))
  ) {
    clock.after(at, () => {
      const tab = chance.pick(chance.odds(0.8) ? gms() : tabs());
      if (!tab) return;
      if (tab.user.gm && chance.odds(0.2)) {
        const order = orderFor(tab, kinds, chance);
        for (const gm of gms()) press(gm, order);
        if (gms().length === 3) server.count("threeAtOnce");
      } else press(tab);
      // While that request is under way.
      clock.after(chance.between(0, 250), strike);
    });
  }
  await clock.run();

  // Side effects must not wait for another request, as long as some tab is the referee.
  if (tabs().some((tab) => tab.referee && !tab.missedAnswer)) {
    const early = new Verdict(server);
    faults.push(...early.bennies(), ...early.effects());
  }

  // Once the trouble is over the game must go on, for everyone.
  server.weather = CALM;
  for (const tab of tabs().sort((a, b) => Number(b.user.gm) - Number(a.user.gm))) {
    const ask = press(tab, { kind: "tally", command: { type: "start" } });
    await clock.run();
    if (ask.answer === "outOfStep") tab.reload();
    else if (ask.answer !== "acknowledged") faults.push(`stuck: ${ask.answer}`);
    await clock.run();
  }

  const verdict = new Verdict(server);
  faults.push(...verdict.requests(asks), ...verdict.sealing(setup.sealed), ...verdict.twinCards());
  faults.push(...verdict.places(), ...verdict.bennies(), ...verdict.effects(), ...(await verdict.site()));
  faults.push(...verdict.agreement(tabs()), ...verdict.cards(asks), ...verdict.heist());
  for (const { answer = "closed" } of asks) server.count(answer);
  return { faults, struck: server.struck };
}
