import * as v from "valibot";
import { MODES, diceFor, plainRoll, type D20Roll, type Mode } from "../rules/d20/index.ts";
import { refuse } from "../rules/refusal.ts";
import { mayActFor } from "./participants.ts";
import type { Identity } from "./people.ts";
import type { Context } from "./rulebook.ts";

/*
 * A roll belongs to one request. The referee decides a request as far as its first skill roll, and then refuses
 * it with `rollNeeded`. The asker's tab throws that roll through the game system and asks again
 * (`foundry/kept-rolls.ts`). So all that can refuse a request is checked before a die is thrown, and only the
 * rulebook knows whose rolls a command needs.
 */

/** The details of the refusal `rollNeeded`. */
export const WantedRollSchema = v.object({
  uuid: v.string(),
  purpose: v.string(),
  /** Empty for a plain d20 with this value and mode. */
  skill: v.string(),
  value: v.number(),
  mode: v.picklist(MODES),
  posing: v.number(),
  occasion: v.picklist(["opening", "move", "aside"]),
});
export type WantedRoll = v.InferOutput<typeof WantedRollSchema>;

/** A refused id stays refused, so each try of a request has its own. They differ in their last two places. */
export function idOfTry(request: string, tries: number): string {
  return request.slice(0, -2) + (request.at(-2) === "0" ? "1" : "0") + tries.toString(36);
}

/** Whether a step is what became of a request, at whichever try. */
export const isStepOf = (request: string, step: string): boolean => step.startsWith(request.slice(0, -2));

export interface SkillRoll {
  /** The id of one of the person's skills. Without it, `value` and `mode` make a plain d20. */
  readonly skill?: string | undefined;
  readonly value: number;
  readonly mode?: Mode | undefined;
  readonly shown: "open" | "secret";
  /** The character is passing for someone else. */
  readonly posing?: boolean | undefined;
  /** The speaker's opening. It shows the system's dialog, and a reroll is offered however it falls. */
  readonly opening?: boolean | undefined;
  /** Nobody chose to make it, as with a companion's. Nothing can be spent on it. */
  readonly aside?: boolean | undefined;
  /** Names the round, the question or the failure, so that a roll which arrives late counts for no other. */
  readonly turn?: string | undefined;
  /** A reroll is offered only for a roll that fails. */
  readonly fails?: ((roll: D20Roll) => boolean) | undefined;
}

/** Call it after a command's last refusal. It shows the dice with the step, and books what was spent. */
export async function rollD20(who: Identity, wanted: SkillRoll, context: Context): Promise<D20Roll> {
  const { world, dice } = context;
  const { skill, value, mode, shown, posing } = wanted;
  const uuid = [who.token, who.actor].find((each) => each !== undefined && world.person(each));
  const roll =
    uuid === undefined
      ? undefined
      : (broughtRoll({ ...who, uuid }, wanted, context) ??
        (skill === undefined ? undefined : await world.roll?.(uuid, skill, posing)));
  if (!roll) {
    const [faces = []] = await dice.roll([{ count: diceFor(mode), sides: 20 }], shown);
    return plainRoll(faces, value, mode);
  }
  if (roll.faces.length > 0) dice.show({ sides: 20, faces: roll.faces }, shown);
  if (roll.spent && who.actor !== undefined) dice.spent.push({ actor: who.actor, boon: roll.spent });
  return roll;
}

/** Undefined for a roll that the referee throws. */
function broughtRoll(
  who: Identity & { readonly uuid: string },
  { skill = "", value, mode = "normal", shown, posing, opening, aside, turn = "", fails }: SkillRoll,
  context: Context,
): D20Roll | undefined {
  const { sender, dice } = context;
  const { uuid } = who;
  const brought = dice.skillRolls?.find((each) => [who.token, who.actor].includes(each.uuid));
  // A player throws for her own character, in the open, unless she made it private in the system's dialog.
  const hers = skill !== "" && !aside && (shown === "open" || (brought !== undefined && dice.inPrivate));
  if (!dice.skillRolls || !mayActFor(who, context) || !(sender.gm || hers)) return undefined;

  const purpose = `${skill} ${turn}`;
  if (!brought) {
    const occasion = aside ? "aside" : opening ? "opening" : "move";
    const details: WantedRoll = {
      uuid,
      purpose,
      skill,
      value,
      mode,
      posing: Number(posing === true),
      occasion,
    };
    refuse("rollNeeded", details);
  }
  if (brought.purpose !== purpose) refuse("rollOutdated");
  const { total, natural, faces, mode: kept, spent } = brought;
  const roll = { total, natural, faces, mode: kept, spent };
  return brought.mayReroll && fails?.(roll) ? refuse("rollFails") : roll;
}
