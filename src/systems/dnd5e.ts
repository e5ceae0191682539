import { EMPTY_SHEET, type Sheet } from "../rules/sheet.ts";
import { LIE, type Skill } from "../rules/skills.ts";
import { at, entries, invoke, keysAt, orNull, textAt, usesOf, wholeAt } from "./data.ts";
import type { Surroundings, UseTable } from "./data.ts";
import { isPrivateMode, type SystemDice } from "./rolls.ts";

/** `per` is Persuasion, and `prc` Perception. The longer keys are tools. */
const USES: UseTable = {
  lying: "dec forg",
  performing: "prf disg bagpipes drum dulcimer flute horn lute lyre panflute shawm viol",
  persuading: "per",
  lore: "arc his nat rel",
  charm: "per card chess dice",
  insight: "ins",
  threats: "itm",
  bribes: "per",
  tools: "slt thief tinker",
  stealth: "ste",
  searching: "inv prc",
  force: "ath",
  perception: "prc",
  athletics: "ath acr",
};

const RELIABLE_TALENT = 10;

const isLegacy = ({ setting }: Surroundings): boolean => orNull(() => setting?.("rulesVersion")) === "legacy";

/** Vehicles, groups and encounters have no skills, so nothing is read from them. */
export function readDnd5e(actor: unknown, surroundings: Surroundings = {}): Sheet {
  const deception = checkOf(actor, "skills.dec", surroundings);
  return {
    ...EMPTY_SHEET,
    deception: deception?.value ?? null,
    deceptionMode: deception?.mode ?? null,
    score: wholeAt(actor, "system.skills.ins.passive"),
  };
}

/** Every skill, and the tools that the sheet lists. */
export function dnd5eSkills(actor: unknown, surroundings: Surroundings): Skill[] {
  const { globals } = surroundings;
  const labels = {
    skills: (key: string) => at(globals, `CONFIG.DND5E.skills.${key}.label`),
    tools: (key: string) => invoke(at(globals, "dnd5e.documents.Trait"), "keyLabel", key, { trait: "tool" }),
  };
  return Object.entries(labels).flatMap(([list, labelOf]) =>
    keysAt(actor, `system.${list}`).flatMap((key): Skill | [] => {
      const check = checkOf(actor, `${list}.${key}`, surroundings);
      const label = orNull(() => labelOf(key));
      if (!check) return [];
      return {
        id: key === "dec" ? LIE : key,
        key,
        label: typeof label === "string" ? label : key,
        dice: "d20",
        uses: usesOf(USES, key),
        source: "sheet",
        ...check,
      };
    }),
  );
}

/** A skill's or a tool's total, with what the system adds only at the moment of rolling. */
function checkOf(
  actor: unknown,
  path: string,
  surroundings: Surroundings,
): Pick<Skill, "value" | "mode" | "luck"> | undefined {
  const skill = at(actor, `system.${path}`);
  const total = wholeAt(skill, "total");
  if (total === null) return undefined;
  // A condition such as Poisoned sets the ability's mode and not the skill's. Opposite modes cancel.
  const rolls = [at(skill, "roll"), at(actor, `system.abilities.${textAt(skill, "ability")}.check.roll`)];
  const edge = rolls.reduce<number>((sum, roll) => sum + (wholeAt(roll, "mode") ?? 0), 0);
  const reliable = Number(at(skill, "value")) >= 1 && Boolean(at(actor, "flags.dnd5e.reliableTalent"));
  const floor = Math.max(reliable ? RELIABLE_TALENT : 1, ...rolls.map((roll) => wholeAt(roll, "min") ?? 1));
  const rerollsOne = Boolean(at(actor, "flags.dnd5e.halflingLucky"));
  return {
    value: total - exhaustionOf(actor, surroundings),
    mode: edge === 0 ? "normal" : edge > 0 ? "advantage" : "disadvantage",
    ...((floor > 1 || rerollsOne) && { luck: { floor, rerollsOne } }),
  };
}

function exhaustionOf(actor: unknown, surroundings: Surroundings): number {
  const levels = wholeAt(actor, "system.attributes.exhaustion") ?? 0;
  if (levels === 0 || isLegacy(surroundings)) return 0;
  if (entries(at(actor, "system.traits.ci.value")).includes("exhaustion")) return 0;
  return (
    levels * (wholeAt(surroundings.globals, "CONFIG.DND5E.conditionTypes.exhaustion.reduction.rolls") ?? 2)
  );
}

export const dnd5eDice: SystemDice = {
  async roll(actor, { key, hand }) {
    // The system copies the message's configuration, so only a hook sees the mode that its dialog sets there.
    hand?.listen("dnd5e.postRollConfiguration", (_rolls, config, _dialog, message) => {
      if (at(config, "subject") === actor && isPrivateMode(at(message, "rollMode"))) hand.onPrivate();
    });
    const isSkill = keysAt(actor, "system.skills").includes(key);
    const config = {
      [isSkill ? "skill" : "tool"]: key,
      // A top-level `advantage` would overwrite what effects give, even if it is false.
      ...(hand?.inspired && { rolls: [{ options: { advantage: true } }] }),
      // The system's own evaluation always waits for physical dice.
      ...(hand ? { event: hand.event } : { evaluate: false }),
    };
    const configure = hand ? hand.dialog : false;
    const dialog = configure === undefined ? {} : { configure };
    const method = isSkill ? "rollSkill" : "rollToolCheck";
    const [roll] = entries(await invoke(actor, method, config, dialog, { create: false }));
    if (roll && at(roll, "_evaluated") !== true) await invoke(roll, "evaluate", { allowInteractive: false });
    return roll;
  },

  boon: {
    id: "inspiration",
    stacks: true,
    buys: (surroundings) => (isLegacy(surroundings) ? "advantage" : "reroll"),
    count: (actor) => Number(at(actor, "system.attributes.inspiration") === true),
    changes: (count) => ({ "system.attributes.inspiration": count > 0 }),
  },
};
