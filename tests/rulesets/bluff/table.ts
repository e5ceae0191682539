import { bluffKind } from "../../../src/rulesets/bluff/model/kind.ts";
import { totalOf } from "../../../src/rules/sum.ts";
import { GM, Table, player, type Seat } from "../../engine/table.ts";

export const SPY = player("Vesper");
export const OTHER = player("Rook");

/** A roll of 3 against 13-, and with 7 further dice the article's 33 and its extra 5. */
export const ARTICLE = [1, 1, 1, 1, 1, 4, 5, 5, 5, 6, 6, 5];

/** Made by 5 against 13-, and five dice that make 20. */
export const MADE_BY_5 = [2, 3, 3];
export const WALK_IN = [...MADE_BY_5, 2, 3, 4, 5, 6];

/** The article's spy and her two guards. */
export function laboratory(seed?: number) {
  const table = new Table([bluffKind], seed);
  table.options.playersRoll = true;
  const bluffer = table.person("Vesper", { bluffRoll: 13 }, { player: true });
  const wits = (name: string, int = 12, rest = {}) => ({
    uuid: table.person(name, { int, perception: 12 }, rest),
  });
  const guards = [wits("First"), wits("Second")];

  /** The ruse with this id, as the tests play it. */
  function bluffAt(id: string) {
    const view = (seat?: Seat) => table.view(bluffKind, id, seat);
    const read = (seat?: Seat) => table.read(bluffKind, id, seat);
    return {
      id,
      view,
      read,
      /** The newest event that this seat was told. */
      told: (seat?: Seat) => read(seat)?.history[0]?.event,
      brackets: (seat?: Seat) => view(seat).observers.map(({ bracket }) => bracket),
      observer: (index: number) => view().observers[index]?.id,
      companion: (index: number) => view().crew[index]?.id,
      send(type: string, command: object = {}, ...dice: number[]) {
        table.faces.push(...dice);
        return table.send(id, type, command);
      },
      /** Moves the world's clock on, as a GM's tab then reports it. */
      pass(seconds: number) {
        table.time += seconds;
        return table.send(id, "tick");
      },
    };
  }

  /** `faces` are the skill roll and the pool. */
  async function start(options: object = {}, faces = ARTICLE, sender?: Seat) {
    table.faces.push(...faces);
    const dice = sender ? undefined : 7;
    return bluffAt(await table.start("bluff", { bluffer, observers: guards, dice, ...options }, sender));
  }

  const walkIn = (options: object = {}, faces = WALK_IN, sender?: Seat) =>
    start({ style: "walkIn", dice: undefined, ...options }, faces, sender);

  /** A player's character with a Bluff roll. */
  const friend = (name: string, bluffRoll = 11, rest = {}) => ({
    uuid: table.person(name, { bluffRoll }, { player: true, ...rest }),
  });

  return { table, bluffer, guards, wits, friend, start, walkIn, bluffAt };
}

export const refused = (reason: string) => ({ reason });

/** 3d6 for a skill of 12- at a difficulty of 11 or 12: made by 4, by 1, missed by 1, and an 18. */
export const [BY_FOUR, MAKES_IT, MISSES, BOTCHES] = [
  [2, 3, 3],
  [3, 4, 4],
  [4, 4, 5],
  [6, 6, 6],
];

const SKILLS = Object.entries({
  Acting: ["performing", "charm"],
  Lockpicking: ["tools"],
  Stealth: ["stealth"],
  Perception: ["perception"],
}).map(([label, uses]) => ({
  id: label.toLowerCase(),
  label,
  uses,
  dice: "3d6",
  value: 12,
  source: "sheet",
}));

/** A walk-in by four players' characters, whose skills are all 12-. The pool is 2, 3, 4, 5 and 6. */
export async function crewOfFour(options: object = {}, faces = WALK_IN, lab = laboratory()) {
  const { table, walkIn, friend } = lab;
  const names = ["Vesper", "Rook", "Wren", "Moth"];
  table.person("Vesper", { bluffRoll: 13 }, { player: true, skills: SKILLS });
  const crew = names.slice(1).map((name) => ({ ...friend(name, 11, { skills: SKILLS }), quiet: true }));
  // One further die makes up for those who keep quiet.
  const bluff = await walkIn({ crew, dice: 1, ...options }, faces);
  const ids = [bluff.view().deceiver, ...bluff.view().crew].map(({ id }) => id);
  const seats = names.map((name) => player(name));
  return {
    ...{ ...lab, bluff, ids, seats },
    /** A member's player makes it, or the GM where the degree is called. */
    move(member: number, command: object, ...dice: number[]) {
      table.faces.splice(0, Infinity, ...dice);
      return table.send(
        bluff.id,
        "move",
        { by: ids[member], ...command },
        "degree" in command ? GM : seats[member],
      );
    },
    difficulty: () => totalOf(bluff.told()?.attempt?.difficulty ?? []),
  };
}
