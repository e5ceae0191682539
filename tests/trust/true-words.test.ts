// Over random play with undos and reveals: what a player reads is true, stays as it was, and is of steps that stand.
import { describe, expect, test } from "vitest";
import { PRESENTERS, materialOf } from "../debrief/table.ts";
import { NO_SECRETS, defaultSecrets } from "../../src/debrief/model/people.ts";
import { asidesOf } from "../../src/debrief/model/site-steps.ts";
import { tellStory } from "../../src/debrief/model/telling.ts";
import { peopleIn } from "../../src/engine/labels.ts";
import type { Ledger } from "../../src/engine/ledger.ts";
import { read, type HistoryLine } from "../../src/engine/reading.ts";
import { t } from "../../src/foundry/i18n.ts";
import { Refusal } from "../../src/rules/refusal.ts";
import type { Presenter } from "../../src/runtime/presenter.ts";
import { recordOf, wordsOf } from "../../src/runtime/wording.ts";
import { chronicleOf } from "../../src/site/model/chronicle.ts";
import { GM, type Seat, type Table } from "../engine/table.ts";
import { Chance } from "./chance.ts";
import { claimsOf, liesIn, spellOut } from "./true-claims.ts";
import { bluffGame, cardsGame, disguiseGame, siteGame, type Game, type Order } from "./true-games.ts";

const STEPS = 24;

/** A reveal tells of earlier steps. So does a site, when a watch begins or its crew's ruse is revealed. */
const LEARNED_LATE = /^Site\.(Shown\.(radio|runner|none)|Heist\.)/;

type Presenters = Record<string, Presenter>;

/** In the history and on a card. Everyone goes by his id, since a GM and a player may call him differently. */
function wordsFor(presenter: Presenter, line: HistoryLine<unknown>): string {
  const people = Array.from(peopleIn(line.view).keys(), (id) => ({ id, name: id, label: id }));
  return claimsOf(() => [false, true].flatMap((brief) => wordsOf(presenter, line, { people }, { brief })));
}

/** Keeps what each seat read of each step when it was new. */
class Witness {
  readonly faults: string[] = [];
  readonly types = new Set<string>();
  readonly #first = new Map<string, string>();

  constructor(
    private readonly game: Game,
    private readonly presenters: Presenters,
  ) {}

  /** By step, oldest first. With `fresh`, only those that are new. */
  #lines(
    ledger: Ledger,
    ruse: string,
    seat: Seat,
    fresh: boolean,
  ): Map<string, HistoryLine<unknown> & { words: string }> {
    const { table } = this.game;
    const own = (seat.gm ? table.ledgers : table.playersLedgers).ofRuse(ruse);
    const presenter = this.presenters[ledger.kind.name];
    const history = (own && read(presenter.kind, own, ruse, seat, { lines: Infinity }))?.history ?? [];
    const lines = history.toReversed().filter(({ step }) => !fresh || !this.#first.has(`${seat.id} ${step}`));
    return new Map(lines.map((line) => [line.step, { ...line, words: wordsFor(presenter, line) }]));
  }

  look({ again = false } = {}): void {
    const { table, players } = this.game;
    for (const ledger of table.ledgers.all) {
      for (const ruse of again
        ? ledger.ruses
        : new Set(ledger.entries.slice(-4).map(({ step }) => step.ruse))) {
        for (const seat of [GM, ...players]) {
          for (const [step, { words, event }] of this.#lines(ledger, ruse, seat, !again)) {
            const first = this.#first.get(`${seat.id} ${step}`);
            if (first === undefined && !seat.gm) this.#judge(ledger, step, event.type, words);
            if ((first ?? words) !== words)
              this.faults.push(`“${spellOut(first)}” has become “${spellOut(words)}”`);
            if (ledger.isUndone({ step: { id: step } })) this.faults.push(`“${spellOut(words)}” was undone`);
            this.#first.set(`${seat.id} ${step}`, words);
          }
        }
      }
    }
  }

  #judge(ledger: Ledger, step: string, type: string, words: string): void {
    this.types.add(type);
    const facts = [this.#first.get(`gm ${step}`) ?? ""];
    const lies = liesIn(words, facts[0]);
    for (let point = lies[0] && ledger.entry(step).before; point; point = point.previous)
      facts.push(this.#first.get(`gm ${point.step.id}`) ?? "");
    const ever = lies[0] && liesIn(words, facts.join(" "));
    for (const lie of lies) {
      const late = (type === "revealed" || LEARNED_LATE.test(lie)) && !ever.includes(lie);
      if (!late) this.faults.push(`${lie}, where the GM reads: ${spellOut(facts[0])}`);
    }
  }
}

/** The debrief of a ruse or of its site, and the archive's pages. */
async function records(
  { table, players, site }: Game,
  presenters: Presenters,
  ruse: string,
): Promise<string> {
  const chronicle = site && chronicleOf(table.ledgers, site);
  const ruses = chronicle?.ruses ?? [ruse];
  const material = await materialOf(table, ruses, { ...chronicle, site });
  const pages = ruses.flatMap((id) => {
    const ledger = table.ledgers.ofRuse(id);
    const asides = (seat: Seat) => (seat.gm ? asidesOf(material, t) : undefined);
    return ledger.kind.shared
      ? []
      : [GM, ...players].map((seat) => recordOf(presenters[ledger.kind.name], ledger, seat, asides(seat)));
  });
  return JSON.stringify([pages, tellStory(material, defaultSecrets(material), t)]);
}

/** What a site has left standing that is no longer so: in a player's newest word of a message, or in the debrief. */
async function outdated({ table, players, site }: Game): Promise<string[]> {
  const { view, history = [] } = table.read(PRESENTERS.site.kind, site, players[0]) ?? {};
  const sinceUndo = history
    .map(({ event }) => event)
    .slice(0, history.findIndex(({ event }) => event.type === "takeBack") >>> 0);
  const faults = (view?.told.shown ?? []).flatMap(({ id, status }) => {
    const fates = sinceUndo.flatMap((event) =>
      ["arrived", "lost"].filter((fate) => event[fate]?.includes(id)),
    );
    return (fates[0] ?? status) === status
      ? []
      : `A message that is ${status} was last said to be ${fates[0]}`;
  });
  if (sinceUndo.some(({ type }) => type === "announce") && !view.told.announced)
    faults.push("An announcement is gone without a word");

  const chronicle = chronicleOf(table.ledgers, site);
  const hasCause =
    chronicle.happenings.some(({ heat }) => heat > 0) ||
    chronicle.dispatches.some(({ type }) => type === "told");
  if (hasCause) return faults;
  const material = await materialOf(table, chronicle.ruses, { ...chronicle, site });
  const alarms = tellStory(material, NO_SECRETS, t).steps.filter(({ name }) => name === "Alarm");
  return [
    ...faults,
    ...alarms.map(({ sentences }) => `No alarm stands, and the debrief says: ${sentences.join(" ")}`),
  ];
}

/** Whether it became a step. */
async function send(table: Table, { sender, ...request }: Order): Promise<boolean> {
  const id = table.newId();
  table.clock++;
  try {
    return table.ledgers.ofRuse(await table.ask({ id, ...request }, sender))?.entry(id) !== undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || ["fault", "malformed"].includes(error.reason)) throw error;
    return false;
  }
}

async function play(
  script: (chance: Chance) => Game | Promise<Game>,
  seeds: number,
  lying?: (game: Game) => Presenters,
) {
  const [faults, types] = [[] as string[], new Set<string>()];
  let undos = 0;
  for (let seed = 0; seed < seeds && !(lying && faults.length > 0); seed++) {
    const chance = new Chance(seed);
    const game = await script(chance);
    const presenters = { ...PRESENTERS, ...lying?.(game) };
    const witness = new Witness(game, presenters);
    for (let step = 0; step < STEPS; step++) {
      const order = game.next();
      const { ruse, command } = order;
      const before =
        ruse && command.type !== "undo" && chance.odds(0.15) && (await records(game, presenters, ruse));
      if (!(await send(game.table, order))) continue;
      witness.look();
      if (command.type === "takeBack" || command.type === "unsilence")
        witness.faults.push(...(await outdated(game)));
      if (!before || !(await send(game.table, { ruse, command: { type: "undo" } }))) continue;
      undos++;
      witness.look();
      const after = await records(game, presenters, ruse);
      const at = [...after].findIndex((letter, index) => letter !== before[index]);
      if (after !== before)
        witness.faults.push(
          `${command.type} is still on record after its undo: …${after.slice(Math.max(0, at - 60), at + 200)}`,
        );
    }
    game.table.reload();
    witness.look({ again: true });
    faults.push(...witness.faults.map((fault) => `Seed ${seed}: ${fault}`));
    for (const type of witness.types) types.add(type);
  }
  return { faults, types: [...types], undos };
}

describe.each([
  {
    of: "a bluff",
    script: bluffGame,
    seeds: 14,
    told: ["moved", "spent", "stood", "entered", "answered", "joined", "veiled", "revealed"],
  },
  {
    of: "a disguise",
    script: disguiseGame,
    seeds: 14,
    told: ["checked", "rerolled", "reacted", "adjusted", "newScene", "revealed"],
  },
  {
    of: "cards",
    script: cardsGame,
    seeds: 14,
    told: ["opened", "played", "met", "retested", "amended", "revealed"],
  },
  {
    of: "a site",
    script: siteGame,
    seeds: 14,
    told: ["observe", "show", "announce", "takeBack", "moved", "checked", "met"],
  },
])("in $of", ({ script, seeds, told }) => {
  test("each line that a player reads is the GM's or says less, and an undone step leaves no record", async () => {
    const { faults, types, undos } = await play(script, process.env.BRAZEN_MATRIX ? 10 * seeds : seeds);
    expect(faults).toEqual([]);
    expect(types).toEqual(expect.arrayContaining(told));
    expect(undos).toBeGreaterThan(seeds / 2);
  }, 600_000);
});

describe("it catches", () => {
  const { bluff, disguise, cards } = PRESENTERS;
  const spoiled = (presenter: Presenter, spoil: Presenter["describe"]): Presenter => ({
    ...presenter,
    describe: spoil,
    brief: spoil,
  });

  test("a withheld answer that is taken for a good one", async () => {
    const lying = () => ({
      bluff: spoiled(bluff, (event, view) =>
        bluff.describe({ ...event, answer: event.answer ?? "good" }, view),
      ),
    });
    expect((await play(bluffGame, 200, lying)).faults[0]).toMatch(
      /Bluff\.Event\.answers\.good.*, where the GM reads/,
    );
  });

  test("a closer look that is taken for a double take", async () => {
    const guessed = (each) => ({ ...each, band: each.band === "noticed" ? "doubleTake" : each.band });
    const lying = () => ({
      disguise: spoiled(disguise, (event, view) =>
        disguise.describe({ ...event, judged: event.judged?.map(guessed) }, view),
      ),
    });
    expect((await play(disguiseGame, 20, lying)).faults[0]).toMatch(/doubleTake.*, where the GM reads/);
  });

  test("a number that is off by one", async () => {
    const off = (view) => (each) =>
      view.gm || each.total === undefined ? each : { ...each, total: each.total + 1 };
    const lying = () => ({
      cards: spoiled(cards, (event, view) =>
        cards.describe({ ...event, turned: event.turned?.map(off(view)) }, view),
      ),
    });
    expect((await play(cardsGame, 20, lying)).faults[0]).toMatch(/Cards\.Says\.turned.*, where the GM reads/);
  });

  test("an old line that is drawn from today's state", async () => {
    const lying = ({ table }: Game) => ({
      bluff: spoiled(bluff, (event, view) => {
        const today = table.read(bluff.kind, view.id, view.gm ? GM : { ...GM, gm: false })?.view ?? view;
        return bluff.describe(event, {
          ...view,
          crew: today.crew.map((each) => ({ ...each, label: each.id })),
        });
      }),
    });
    expect((await play(bluffGame, 20, lying)).faults[0]).toMatch(/has become|still on record/);
  });
});
