import type { Context } from "../../../engine/rulebook.ts";
import type { Card } from "../../../rules/cards/card.ts";
import { draw, drawable, play } from "../../../rules/cards/deck.ts";
import type { HouseRules } from "../../../rules/cards/house-rules.ts";
import { readHouseRules } from "./options.ts";
import { NEW_CHARACTER, characterOf, type Character, type Seat, type State } from "./state.ts";

type Holder = Pick<Seat, "character" | "plays">;

/** Handles the characters and their decks for one step. The state that it was given stays as it was. */
export class Dealer {
  readonly characters: State["characters"];
  #house: HouseRules | undefined;

  constructor(
    characters: State["characters"],
    readonly context: Context,
  ) {
    this.characters = { ...characters };
  }

  /** Read only when needed, so that a mistyped setting cannot stop a test from being ended. */
  get house(): HouseRules {
    return (this.#house ??= readHouseRules((option) => this.context.world.option(option)));
  }

  character(key: string): Character {
    return characterOf(this.characters, key);
  }

  change(key: string, changes: (character: Character) => Partial<Character>): void {
    const character = this.characters[key] ?? NEW_CHARACTER;
    this.characters[key] = { ...character, ...changes(character) };
  }

  health(key: string): number {
    return Math.max(0, this.house.mentalHealth - this.character(key).damage);
  }

  /** A card on the table counts toward the hand until it is turned, but there is always one left to play. */
  async refill({ character, plays }: Holder): Promise<void> {
    if (plays !== "hand") return;
    const { hand, down } = this.character(character);
    const wanted = Math.max(1, this.house.handSize - down.length);
    for (let held = hand.length; held < wanted; held++) await this.#draw(character, "hand");
  }

  /** Puts a card on the table: this one from the hand, or else one from the pile. */
  async lay(holder: Holder, card: Card | undefined): Promise<Card> {
    const { character, plays } = holder;
    // A cut card goes back, so that the deck tells its owner nothing.
    if (plays === "cut") return (await this.#pick(character)).card;
    if (card === undefined) return this.#draw(character, "down");
    this.change(character, (deck) => ({ hand: [...play(deck, card).hand], down: [...deck.down, card] }));
    await this.refill(holder);
    return card;
  }

  async discard(holder: Holder, card: Card): Promise<void> {
    if (holder.plays === "cut") return;
    this.change(holder.character, ({ down, discards }) => ({
      down: down.filter((each) => each !== card),
      discards: [...discards, card],
    }));
    await this.refill(holder);
  }

  /** Takes a card off the table, to where it came from. */
  giveBack({ character }: Holder, card: Card, to: "hand" | "pile"): void {
    this.change(character, ({ hand, down }) => ({
      down: down.filter((each) => each !== card),
      hand: to === "hand" ? [...hand, card] : hand,
    }));
  }

  async #pick(key: string): Promise<ReturnType<typeof draw>> {
    const { hand, down, discards } = this.character(key);
    const deck = { hand: [...hand, ...down], discards };
    return draw(deck, await this.context.dice.draw(drawable(deck).length));
  }

  async #draw(key: string, to: "hand" | "down"): Promise<Card> {
    const { card, deck } = await this.#pick(key);
    this.change(key, (character) => ({ [to]: [...character[to], card], discards: [...deck.discards] }));
    return card;
  }
}
