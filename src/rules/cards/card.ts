import { refuse } from "../refusal.ts";
import { DEFAULT_HOUSE_RULES } from "./house-rules.ts";

export const SUITS = ["clubs", "spades", "hearts", "diamonds"] as const;
export type Suit = (typeof SUITS)[number];

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] as const;
export type Rank = (typeof RANKS)[number] | "joker";

/** A rank and its suit's initial, as in "AS" or "10H"; or "joker1" or "joker2". */
export type Card = string;

export interface CardFace {
  readonly rank: Rank;
  readonly suit: Suit | null;
}

const JOKER: CardFace = { rank: "joker", suit: null };

const FACES = new Map<Card, CardFace>([
  ...SUITS.flatMap((suit) =>
    RANKS.map((rank) => [rank + suit.charAt(0).toUpperCase(), { rank, suit }] as const),
  ),
  ["joker1", JOKER],
  ["joker2", JOKER],
]);

/** The 54 cards, in the order that a draw's index refers to. */
export const CARDS: readonly Card[] = [...FACES.keys()];

export function isCard(card: unknown): boolean {
  return typeof card === "string" && FACES.has(card);
}

/** Also reads a bare rank, such as "Q" or "joker", as a card of no suit. */
export function faceOf(card: string): CardFace {
  if (card === "joker") return JOKER;
  const rank = RANKS.find((known) => known === card);
  return rank ? { rank, suit: null } : (FACES.get(card) ?? refuse("cardUnknown", { card }));
}

export function cardValue(card: string, house = DEFAULT_HOUSE_RULES): number {
  const { rank } = faceOf(card);
  const named: Partial<Record<Rank, number>> = {
    A: house.ace,
    J: house.jack,
    Q: house.queen,
    K: house.king,
    joker: house.joker,
  };
  return named[rank] ?? Number(rank);
}
