import { invoke, type Surroundings } from "./data.ts";
import { SYSTEMS } from "./sheet.ts";

export { readRoll } from "./rolls.ts";

export interface Boon {
  spend(): Promise<unknown>;
}

interface DeceptionDice {
  roll(actor: unknown, options: { attended: false }): Promise<unknown>;
  boon(actor: unknown, surroundings: Surroundings): Boon | undefined;
}

export function deceptionDiceOf(system: string): DeceptionDice | undefined {
  const dice = SYSTEMS[system]?.dice;
  return (
    dice && {
      roll: (actor) => dice.roll(actor, { key: system === "pf2e" ? "deception" : "dec" }),
      boon: (actor) =>
        dice.boon.count(actor) > 0
          ? { spend: async () => await invoke(actor, "update", dice.boon.changes(0)) }
          : undefined,
    }
  );
}
