// What must be true of the world once a game has come to rest. Each check yields what is wrong.
import { isDeepStrictEqual } from "node:util";
import { Ledger } from "../../../src/engine/ledger.ts";
import { Ledgers } from "../../../src/engine/ledgers.ts";
import { isTakenBack } from "../../../src/engine/posts.ts";
import type { Order } from "../../../src/engine/request.ts";
import { SHARED_HOME, SHELF_HOME, TABLE } from "../../../src/engine/step.ts";
import { stepsIn } from "../../../src/engine/stored-ledger.ts";
import { settle } from "../../../src/site/model/settle.ts";
import { sitesIn } from "../../../src/site/model/details.ts";
import { doubledMoves, wrongDoors } from "./heist.ts";
import { ALWAYS_A_STEP } from "./orders.ts";
import { BENNIES, KINDS, lookUp } from "./people.ts";
import type { Server } from "./server.ts";
import type { Tab } from "./tab.ts";

export interface Ask {
  readonly id: string;
  readonly tab: Tab;
  readonly order: Order;
  /** "acknowledged", or the reason of a refusal. */
  answer?: string;
  /** Its tab showed a step for it when it was acknowledged. */
  shown?: boolean;
}

/** The world as a GM would find it who opened it now. */
export class Verdict {
  readonly ledgers: Ledgers;
  /** Every ledger that was ever stored, wherever it is now. One that is gone is read from the server's history. */
  readonly #all: Ledger[];

  constructor(private readonly server: Server) {
    const keyring = { gm: true, unseal: (sealed: string) => server.sealedTexts[Number(sealed)] };
    const ledgers = (this.ledgers = new Ledgers(KINDS, keyring, () => undefined));
    for (const [home, flags] of Object.entries(server.data.flags)) ledgers.read(home, flags);
    this.#all = Object.entries(server.history).map(
      ([id, { kind, home, pages }]) =>
        this.#stored(id) ??
        new Ledger(
          id,
          KINDS.find(({ name }) => name === kind),
          home,
          keyring,
          stepsIn(pages),
        ),
    );
  }

  #stored(id: string) {
    return this.ledgers.at(SHARED_HOME, id) ?? this.ledgers.ofRuse(id) ?? this.ledgers.archived(id);
  }

  #states(kind: string) {
    return this.#all
      .filter((ledger) => ledger.kind.name === kind && ledger.now)
      .map((ledger) => ({
        state: ledger.now.state,
        archived: ledger.head.step.moves === "archive",
      }));
  }

  *requests(asks: readonly Ask[]) {
    const counted = this.#all.flatMap(({ entries }) => {
      const since = entries.slice(
        Math.max(
          0,
          entries.findLastIndex(({ step }) => step.snapshot),
        ),
      );
      return since.flatMap(({ step }) => [...new Set(step.snapshot?.requests), step.id]);
    });
    if (new Set(counted).size < counted.length) yield "counted twice";
    for (const { id, tab, order, answer, shown } of asks) {
      const { type } = order.command;
      if (answer === undefined) {
        if (tab.open) yield `never answered: ${type}`;
      } else if (answer === "acknowledged") {
        if ((shown || ALWAYS_A_STEP.includes(type)) && !counted.includes(id)) yield `lost: ${type} ${id}`;
      } else if (answer !== "noAnswer" && counted.includes(id)) yield `refused but landed: ${answer} ${id}`;
    }
  }

  /** Each ruse is stored once, where its last step has sent it. Only an undone opening leaves nothing. */
  *places() {
    for (const { id, now, head, kind } of this.#all) {
      const homes = Object.entries(this.server.data.flags).filter(([home]) => this.ledgers.at(home, id));
      const places = homes.map(([home, { archived }]) =>
        archived ? "archive" : home === SHELF_HOME ? "shelf" : "home",
      );
      if (now && places.length === 0) yield `lost: the ruse ${id}`;
      else if (places.length > 1 || (head.step.moves ?? places[0]) !== places[0])
        yield `misplaced: ${id} in ${places}`;
      else if (!now && !kind.shared && places[0] === "home") yield `misplaced: the undone ${id}`;
      else if (places[0] !== "home") this.server.count(places[0] ?? "undoneOpening");
    }
  }

  *sealing(sealed: boolean) {
    const steps = this.#all.flatMap(({ entries }) => entries.map(({ step }) => step));
    if (steps.some(({ secret }) => (typeof secret === "string") !== sealed)) yield "not sealed as asked";
  }

  *twinCards() {
    const cards = Object.values(this.server.data.cards).map(({ step, to }) => `${step} ${to}`);
    if (new Set(cards).size < cards.length) yield "two cards";
  }

  *cards(asks: readonly Ask[]) {
    const { data, unheard } = this.server;
    const cards = Object.values(data.cards);
    const known = Object.entries(data.cards).flatMap(([id, card]) => (unheard.has(id) ? [] : card));
    for (const ledger of this.#all) {
      if (known.some(({ step }) => isTakenBack(ledger, ledger.entry(step))))
        yield `a card of an undone step: ${ledger.id}`;
      // A card whose write failed is not posted after a newer one, so only each ruse's newest must be there.
      for (const ruse of ledger.ruses) {
        const entry = ledger.newest(ruse, (to) => to === TABLE, "loud");
        if (!entry || entry.step.undoes || ledger.isRetracted(entry.step.id) || isTakenBack(ledger, entry))
          continue;
        // A minute after its referee has closed, a missing card is taken to have been deleted on purpose.
        const confirmed = asks.some(({ id, answer }) => id === entry.step.id && answer === "acknowledged");
        if (!confirmed && this.server.lastTakeover - entry.step.at >= 60_000) continue;
        const shows = ({ step, to }) => to === TABLE && ledger.entry(step)?.index >= entry.index;
        if (!cards.some((card) => card.ruse === ruse && shows(card))) yield `no card: ${entry.step.id}`;
      }
    }
  }

  *bennies() {
    const due = this.#states("disguise").flatMap(({ state, archived }) =>
      state.spent.filter(({ owed }) => archived || !owed),
    );
    for (const [holder, { count }] of Object.entries(this.server.data.bennies)) {
      const spent = due.filter(({ actor }) => actor === holder).length;
      if (spent > 0) this.server.count("bennySpent");
      if (count !== Math.max(0, BENNIES - spent))
        yield `wrong Bennies: ${holder} has ${count} after spending ${spent}`;
    }
  }

  *effects() {
    const due = this.#states("bluff").flatMap(({ state, archived }) =>
      archived ? [] : state.observers.flatMap(({ unguarded }) => unguarded?.step ?? []),
    );
    if (due.length > 0) this.server.count("effect");
    const found = Object.keys(this.server.data.effects).filter(
      (id) => due.includes(id) || !this.server.unheard.has(id),
    );
    if (!isDeepStrictEqual(found.sort(), due.sort())) yield `wrong effects: ${found} for ${due}`;
  }

  *heist() {
    const count = (what: string) => this.server.count(what);
    yield* wrongDoors(this.ledgers, this.server.data, this.server.unheard, count);
    for (const ledger of this.#all)
      if (ledger.kind.name === "bluff" && ledger.now) yield* doubledMoves(ledger, count);
  }

  /** The site has nothing left to note, and has noted each step once. */
  async site() {
    const faults = [];
    const send = async ({ command }) => (
      command.type === "observe" && faults.push("the site is behind"),
      false
    );
    await settle({ ledgers: this.ledgers, lookUp, send });
    for (const { log, heat } of Object.values(sitesIn(this.ledgers))) {
      const noted = log.filter(({ does, undone }) => does === "judged" && !undone);
      if (
        new Set(noted.map(({ step, stances, levels }) => JSON.stringify([step, stances, levels]))).size <
        noted.length
      )
        faults.push("the site noted a step twice");
      const stands = ({ ruse, step }) => {
        const ledger = this.#all.find((each) => each.entry(step) && (each.id === ruse || each.kind.shared));
        return ledger && !ledger.undone.some((point) => point.step.id === step);
      };
      if (!noted.every(stands)) faults.push("the site keeps a step that was undone");
      const noises = log.filter(({ does }) => does === "deed").map(({ id }) => id);
      if (new Set(noises).size < noises.length) faults.push("a noise was noted twice");
      if (noises.length > 0) this.server.count("noise");
      if (heat > 0) this.server.count("heat");
    }
    return faults;
  }

  *agreement(tabs: readonly Tab[]) {
    const summary = (ledgers: Ledgers, { id, kind }: Ledger) => {
      const ledger = kind.shared ? ledgers.at(SHARED_HOME, id) : ledgers.ofRuse(id);
      return [ledger?.now?.step.id, ledger?.now?.audienceStates];
    };
    for (const ledger of this.#all) {
      const differs = (tab: Tab) =>
        !isDeepStrictEqual(summary(tab.ledgers, ledger), summary(this.ledgers, ledger));
      if (tabs.some(differs)) yield `disagrees: ${ledger.id}`;
    }
  }
}
