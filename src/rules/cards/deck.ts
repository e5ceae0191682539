import { refuse } from "../refusal.ts";
import { CARDS, isCard, type Card } from "./card.ts";
import { whole } from "./guards.ts";

/** All other cards are the draw pile. It has no stored order, so nobody can look up the next card. */
export interface Deck {
  readonly hand: readonly Card[];
  readonly discards: readonly Card[];
}

export interface Draw {
  readonly deck: Deck;
  readonly card: Card;
  readonly reshuffled: boolean;
}

/** The draw pile. */
export function remaining({ hand, discards }: Deck): Card[] {
  const placed = new Set<Card>();
  for (const card of [...hand, ...discards]) {
    if (!isCard(card)) refuse("cardUnknown", { card });
    if (placed.has(card)) refuse("cardTwice", { card });
    placed.add(card);
  }
  return CARDS.filter((card) => !placed.has(card));
}

export function reshuffle(deck: Deck): Deck {
  return { hand: deck.hand, discards: [] };
}

/** What the next draw picks from: the pile, or the discards once it has run out. */
export function drawable(deck: Deck): Card[] {
  const pile = remaining(deck);
  return pile.length > 0 ? pile : remaining(reshuffle(deck));
}

/** Takes `drawable(deck)[index]` into the hand. The caller picks the index at random. */
export function draw(deck: Deck, index: number): Draw {
  const pile = drawable(deck);
  const card = pile[whole("index", index, 0, Math.max(pile.length - 1, 0))] ?? refuse("deckEmpty");
  const reshuffled = remaining(deck).length === 0;
  return {
    deck: { hand: [...deck.hand, card], discards: reshuffled ? [] : deck.discards },
    card,
    reshuffled,
  };
}

/** Moves a card from the hand to the discards. */
export function play(deck: Deck, card: Card): Deck {
  if (!isCard(card)) refuse("cardUnknown", { card });
  if (!deck.hand.includes(card)) refuse("cardNotInHand", { card });
  return { hand: deck.hand.filter((held) => held !== card), discards: [...deck.discards, card] };
}
