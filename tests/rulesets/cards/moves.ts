// A table for card play, and random legal moves on it.
import { CARDS } from "../../../src/rules/cards/card.ts";
import { USES } from "../../../src/rules/cards/skills.ts";
import { Refusal } from "../../../src/rules/refusal.ts";
import { characterAt } from "../../../src/rulesets/cards/model/character.ts";
import { cardsKind, type CardsView } from "../../../src/rulesets/cards/model/kind.ts";
import { readHouseRules } from "../../../src/rulesets/cards/model/options.ts";
import { viewAt } from "../../../src/engine/reading.ts";
import { SHARED_HOME } from "../../../src/engine/step.ts";
import { GM, Table, player, type Seat } from "../../engine/table.ts";

export const PLAYERS = ["Wren", "Tobias"];
export const NPCS = ["Clerk", "Guard", "Mayor"];
/** Hidden on the map. No random move names them, so a secrecy test can add them to one of two games. */
export const HIDDEN = ["Spy", "Thief"];
export const WREN = player("Wren");
export const TOBIAS = player("Tobias");

export const tokenOf = (name: string) => `Scene.here.Token.${name}`;
export const others = (...names: string[]) => names.map((name) => ({ uuid: tokenOf(name) }));
export const everyone = (view: CardsView) => [view.deceiver, ...view.observers];

export interface Move {
  readonly sender: Seat;
  readonly request: { kind?: string; ruse?: string; command: { type: string; [key: string]: unknown } };
}

export class CardTable extends Table {
  constructor(seed = 1) {
    super([cardsKind], seed);
    for (const name of PLAYERS) this.person(name, {}, { player: true });
    for (const name of NPCS) this.person(name);
    for (const name of HIDDEN) this.person(name, {}, { hidden: true });
  }

  ledger(seat: Seat = GM) {
    return (seat.gm ? this.ledgers : this.playersLedgers).at(SHARED_HOME, "cards");
  }

  character(name: string, seat: Seat = GM) {
    const house = readHouseRules((option) => option.parse(this.options[option.key] ?? option.initial));
    return characterAt(this.ledger(seat)?.now, `Actor.${name}`, seat, house);
  }

  hand(name: string): string[] {
    return this.character(name)?.hand ?? [];
  }

  /** Every test that this seat knows of, oldest first. */
  views(seat: Seat = GM): CardsView[] {
    const ledger = this.ledger(seat);
    return ledger?.ruses.flatMap((ruse) => viewAt(cardsKind, ledger.now, ruse, seat) ?? []) ?? [];
  }

  /** Stacks the next draws, each given as "Name CARD". */
  stack(...draws: string[]): void {
    const gone = new Map<string, string[]>();
    const { characters = {} } = (this.ledger()?.now?.state ?? {}) as { characters?: Record<string, Piles> };
    for (const [name = "", card = ""] of draws.map((draw) => draw.split(" "))) {
      const placed = gone.get(name) ?? placedIn(characters[`Actor.${name}`]);
      const index = CARDS.filter((each) => !placed.includes(each)).indexOf(card);
      if (index < 0) throw new Error(`${card} is not in ${name}'s pile`);
      this.faces.push(index + 1);
      gone.set(name, [...placed, card]);
    }
  }

  deal(name: string, ...hand: string[]): Promise<string> {
    this.stack(...hand.map((card) => `${name} ${card}`));
    return this.ask({ kind: "cards", command: { type: "deal", who: tokenOf(name) } });
  }

  edit(name: string, changes: object, sender?: Seat): Promise<string> {
    return this.ask({ kind: "cards", command: { type: "edit", who: tokenOf(name), ...changes } }, sender);
  }

  test(name: string, use: string, rest: object = {}, sender?: Seat): Promise<string> {
    return this.start("cards", { who: tokenOf(name), use, ...rest }, sender);
  }

  play(ruse: string, card: string | undefined, sender?: Seat): Promise<string> {
    return this.send(ruse, "play", { card }, sender);
  }

  /** False for an undo that a later step stands in the way of, which is the one refusal that a move can meet. */
  async make({ request, sender }: Move): Promise<boolean> {
    try {
      await this.ask(request, sender);
      return true;
    } catch (error) {
      if (error instanceof Refusal && ["undoOutOfOrder", "nothingToUndo"].includes(error.reason))
        return false;
      throw error;
    }
  }

  /** All that a player's screens are drawn from, with ids numbered in the order that they appear. */
  knownTo(seat: Seat): string {
    const ruses = this.views(seat).map(({ id }) => this.read(cardsKind, id, seat));
    const posts = this.posts.filter(({ to }) => to === "table" || seat.owns(to));
    const characters = [...PLAYERS, ...NPCS].map((name) => this.character(name, seat));
    const ids = new Map<string, number>();
    return JSON.stringify({ ruses, posts, characters }, undefined, 1).replace(/id\d{14}/g, (id) => {
      if (!ids.has(id)) ids.set(id, ids.size);
      return `#${ids.get(id)}`;
    });
  }
}

export interface Piles {
  readonly hand: string[];
  readonly down: string[];
  readonly discards: string[];
}

export const placedIn = (piles?: Piles) => (piles ? [...piles.hand, ...piles.down, ...piles.discards] : []);

/**
 * A legal move. It is chosen only by what players know, so two games that differ in secrets get the same
 * moves from the same numbers.
 */
export function randomMove(table: CardTable, random: () => number): Move {
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)] as T;
  const both = player(...PLAYERS);
  const views = table.views(both);
  const running = views.filter(({ status }) => status === "running");
  const calls = running.flatMap((view) =>
    everyone(view).flatMap((seat) => (seat.hand ? [{ ruse: view.id, ...seat, hand: seat.hand }] : [])),
  );
  const open = running.filter(({ test }) => test === "kept" || test === "spot");
  const sneaks = running.filter(({ test }) => test === "spot");
  const about = (view: CardsView, type: string, fields = {}): Move => ({
    sender: GM,
    request: { ruse: view.id, command: { type, ...fields } },
  });
  const roll = random();

  if (roll < 0.5 && calls.length > 0) {
    const { ruse, id: seat, name, hand, turn } = pick(calls);
    const away = random() < 0.15;
    const command = { type: "play", seat, turn, card: away ? undefined : pick(hand) };
    return { sender: away ? GM : player(name), request: { ruse, command } };
  }
  if (roll < 0.58 && views.length > 0) return about(pick(views.slice(-3)), "undo");
  if (roll < 0.63 && running.length > 0) return about(pick(running), "end");
  if (roll < 0.7 && open.length > 0) {
    const view = pick(open);
    const strangers = [...NPCS, ...PLAYERS].filter((name) =>
      everyone(view).every((seat) => seat.name !== name),
    );
    if (strangers.length > 0) return about(view, "meet", { observers: others(pick(strangers)) });
  }
  if (roll < 0.73 && sneaks.length > 0)
    return about(pick(sneaks), "betray", { deed: pick(["moves", "attacks"]) });
  if (roll < 0.76 && running.length > 0) return about(pick(running), "amend", { modifier: pick([-3, 2, 5]) });
  if (roll < 0.8) {
    const changes = pick([{ reshuffle: true }, { health: 20 }, { ratings: { deception: pick([1, 4]) } }]);
    const command = { type: "edit", who: tokenOf(pick([...PLAYERS, ...NPCS])), ...changes };
    return { sender: GM, request: { kind: "cards", command } };
  }

  // A kind of test first, or most games would be of plain ones.
  const { kind } = pick([...new Map(USES.map((use) => [use.kind, use])).values()]);
  const use = pick(USES.filter((each) => each.kind === kind));
  const name = pick(PLAYERS);
  const rest = [
    pick(NPCS),
    ...(kind === "contest" || random() < 0.5 ? [] : PLAYERS.filter((each) => each !== name)),
  ];
  const solo = kind === "fixed" || kind === "graded";
  const command = { type: "start", who: tokenOf(name), use: use.id, others: solo ? [] : others(...rest) };
  return {
    sender: random() < 0.5 ? GM : player(name),
    request: { kind: "cards", command: { ...command, blind: random() < 0.15 } },
  };
}
