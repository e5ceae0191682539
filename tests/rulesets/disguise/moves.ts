// Random games of Disguise, for the tests of undo and of secrecy.
import fc from "fast-check";
import { FAMILIARITIES } from "../../../src/rules/disguise/observers.ts";
import { Refusal } from "../../../src/rules/refusal.ts";
import { disguiseKind, type DisguiseView } from "../../../src/rulesets/disguise/model/kind.ts";
import { OFFERS } from "../../../src/rulesets/disguise/model/options.ts";
import { THIEF, tokenOf } from "./table.ts";
import { GM, seeded, type Seat, type Table } from "../../engine/table.ts";

export { FRIEND, THIEF, ballroom } from "./table.ts";

/** A command, with observers by name and no ids, so that the same move can be made in two games. */
export interface Move {
  readonly type: string;
  readonly who?: string;
  readonly names?: readonly { readonly who: string }[];
  readonly byPlayer?: boolean;
  /** The dice of this move. */
  readonly seed: number;
  readonly [field: string]: unknown;
}

export const IN_VIEW = ["Duchess", "Steward", "Guest", "Pascal"];
export const HIDDEN = ["Spy"];

const settings = {
  attentive: fc.boolean(),
  knowsModel: fc.constantFrom(...FAMILIARITIES),
  knowsDeceiver: fc.boolean(),
};

/** Some of these people, each with how they stand to the disguise. */
export const someOf = (names: readonly string[]) =>
  fc.array(fc.record({ who: fc.constantFrom(...names), ...settings }), { minLength: 1, maxLength: 3 });

/** The command `start`, for Sable in `ballroom()`. */
export const openings = fc.record({
  deceiver: fc.constant(tokenOf("Sable")),
  model: fc.constantFrom({ name: "Duke" }, undefined),
  situation: fc.integer({ min: -4, max: 1 }),
  offer: fc.constantFrom(...OFFERS),
  blind: fc.constantFrom(false, false, false, true),
});

const move = (type: string, weight: number, fields: Record<string, fc.Arbitrary<unknown>> = {}) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), seed: fc.nat(), ...fields }) as fc.Arbitrary<Move>,
});

/** Moves that are about these people and nobody else. */
export function movesAbout(names: readonly string[]): fc.Arbitrary<Move> {
  const who = fc.constantFrom(...names);
  return fc.oneof(
    move("check", 8, { names: someOf(names), scrutiny: fc.boolean() }),
    move("meet", 1, { names: someOf(names) }),
    move("observerBenny", 4, { who, fromGM: fc.boolean() }),
    move("setObserver", 1, { who, ...settings }),
    ...["refresh", "clear", "dismiss", "reveal"].map((type) => move(type, 1, { who })),
  );
}

/** Every command but `undo`, about those in view. */
export const moves: fc.Arbitrary<Move> = fc.oneof(
  { weight: 18, arbitrary: movesAbout(IN_VIEW) },
  move("benny", 5, { byPlayer: fc.boolean() }),
  move("keep", 7, { byPlayer: fc.boolean() }),
  move("check", 1, { everyone: fc.constant(true), scrutiny: fc.boolean() }),
  move("change", 1, { part: fc.constantFrom("a host", "a guest"), noTools: fc.boolean() }),
  move("newScene", 1),
  move("reveal", 1),
);

/** The command for a move, given the GM's view. The referee drops the fields that a command does not have. */
export function commandOf({ who, names, ...rest }: Move, view: DisguiseView) {
  return {
    ...rest,
    question: view.check?.question?.id ?? "none",
    observer: who && (view.observers.find(({ name }) => name === who)?.id ?? "none"),
    observers: names?.map(({ who, ...settings }) => ({ uuid: tokenOf(who), ...settings })),
  };
}

/** Makes a move, and gives the reason if it is not legal just now. */
export async function play(table: Table, ruse: string, move: Move): Promise<string | undefined> {
  table.random = seeded(move.seed);
  try {
    const command = commandOf(move, table.view(disguiseKind, ruse));
    await table.ask({ ruse, command }, move.byPlayer ? THIEF : GM);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason === "malformed") throw error;
    return error.reason;
  }
}

/** All that a player's client is given to draw from, with ids numbered in the order that they appear. */
export function knownTo(table: Table, ruse: string, seat: Seat): string {
  const hears = ({ to }: { to: string }) => to === "table" || seat.owns(to);
  const steps = table.playersLedgers.ofRuse(ruse)?.entries.map(({ step }) => step.open.filter(hears));
  const known = {
    reading: table.read(disguiseKind, ruse, seat),
    halves: steps?.flat(),
    cards: table.posts.filter(hears),
  };
  const ids: string[] = [];
  return JSON.stringify(known, undefined, 1).replace(/id\d{14}/g, (id) =>
    String(ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1),
  );
}
