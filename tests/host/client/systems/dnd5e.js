// The dnd5e system: a sheet's numbers, and rolling a skill.
import { escapeHTML, mergeObject } from "../../common/objects.js";
import { Roll } from "../core/dice.js";
import { namespace, notOffered, strict } from "../core/strict.js";
import { askBeforeRoll, modifierOf, rollMessage, slugOf } from "./d20.js";
import { shapes } from "./dnd5e-shapes.js";

const SKILLS = {
  acr: { label: "Acrobatics", ability: "dex" },
  ani: { label: "Animal Handling", ability: "wis" },
  arc: { label: "Arcana", ability: "int" },
  ath: { label: "Athletics", ability: "str" },
  dec: { label: "Deception", ability: "cha" },
  his: { label: "History", ability: "int" },
  ins: { label: "Insight", ability: "wis" },
  itm: { label: "Intimidation", ability: "cha" },
  inv: { label: "Investigation", ability: "int" },
  med: { label: "Medicine", ability: "wis" },
  nat: { label: "Nature", ability: "int" },
  prc: { label: "Perception", ability: "wis" },
  prf: { label: "Performance", ability: "cha" },
  per: { label: "Persuasion", ability: "cha" },
  rel: { label: "Religion", ability: "int" },
  slt: { label: "Sleight of Hand", ability: "dex" },
  ste: { label: "Stealth", ability: "dex" },
  sur: { label: "Survival", ability: "wis" },
};
/** The system's own table has no labels for tools. Those come from `Trait.keyLabel`. */
const TOOLS = { cook: "wis", disg: "cha", forg: "dex", lute: "cha", thief: "dex", tinker: "dex" };
const TOOL_NAMES = {
  cook: "Cook's Utensils",
  disg: "Disguise Kit",
  forg: "Forgery Kit",
  lute: "Lute",
  thief: "Thieves' Tools",
  tinker: "Tinker's Tools",
};
const MODES = { advantage: 1, normal: 0, disadvantage: -1 };

class D20Roll extends Roll {
  get d20() {
    return this.terms[0];
  }

  get hasAdvantage() {
    return this.options.advantageMode === 1;
  }

  get hasDisadvantage() {
    return this.options.advantageMode === -1;
  }

  /** True of a skill roll too, where it means nothing. */
  get isCritical() {
    return this.d20.total === 20;
  }

  get isFumble() {
    return this.d20.total === 1;
  }

  get isSuccess() {
    return this.total >= this.options.target;
  }
}

/** Whether the sheet and its effects give advantage, and whether they give disadvantage. */
function edges({ abilities }, skill, ability = skill.ability) {
  const modes = [skill.roll?.mode, abilities[ability]?.check.roll.mode];
  return { advantage: modes.includes(1), disadvantage: modes.includes(-1) };
}

function prepare(actor) {
  const { system, items, statuses } = actor;
  for (const item of items) item.identifier = item.system.identifier || slugOf(item.name);
  const { abilities = {}, attributes: { prof = 0, spellcasting } = {} } = system;
  for (const ability of Object.values(abilities)) {
    ability.mod = modifierOf(ability.value);
    ability.dc = 8 + prof + ability.mod;
    ability.check ??= { roll: { mode: 0 } };
    if (statuses.has("poisoned")) ability.check.roll.mode = Math.max(-1, ability.check.roll.mode - 1);
  }
  // The town's sheets have no Deception, and keep their stored numbers.
  if (system.skills?.dec) {
    const complete = (stored, ability) => {
      const skill = mergeObject({ ability, value: 0, roll: { mode: 0, min: null } }, stored);
      const { advantage, disadvantage } = edges(system, skill);
      skill.total = (abilities[skill.ability]?.mod ?? 0) + Math.floor(skill.value * prof);
      skill.passive = 10 + skill.total + 5 * (advantage - disadvantage);
      return skill;
    };
    for (const [id, { ability }] of Object.entries(SKILLS))
      system.skills[id] = complete(system.skills[id], ability);
    for (const [id, tool] of Object.entries(system.tools ?? {})) system.tools[id] = complete(tool, TOOLS[id]);
  }
  if (spellcasting !== undefined) system.attributes.spell = { dc: abilities[spellcasting]?.dc ?? 8 + prof };
}

function formulaOf(actor, skill, config, mode, typed = 0) {
  const { abilities, attributes } = actor.system;
  const modOf = (ability) => abilities[ability]?.mod ?? 0;
  const bonus = skill.total - modOf(skill.ability) + modOf(config.ability);
  const tired =
    game.settings.get("dnd5e", "rulesVersion") === "modern" ? -2 * (attributes.exhaustion ?? 0) : 0;
  const least = Math.max(skill.roll.min ?? 0, config.reliableTalent ? 10 : 0);
  const die = [
    ["2d20dis", "1d20", "2d20adv"][mode + 1],
    config.halflingLucky && "r1=1",
    least && `min${least}`,
  ];
  return [
    die.filter(Boolean).join(""),
    bonus,
    tired,
    config.bonus,
    ...(config.rolls?.[0]?.parts ?? []),
    typed,
  ]
    .filter(Boolean)
    .join(" + ");
}

/** A tool that is not on the sheet is rolled with its ability alone. */
function toolOf({ tools, abilities }, id) {
  const ability = TOOLS[id] ?? notOffered(`the tool "${id}"`);
  return tools[id] ?? { ability, value: 0, total: abilities[ability]?.mod ?? 0, roll: {} };
}

/** Resolves to an array of rolls, or to null. The options are copied, so only hooks learn what the dialog chose. */
async function rollCheck(actor, type, given, dialog, message) {
  const { system, flags } = actor;
  const skill = type === "skill" ? system.skills[given.skill] : toolOf(system, given.tool);
  if (!skill?.ability) notOffered(`the skill "${given.skill}" on ${actor.name}`);
  const flavor = `${type === "skill" ? SKILLS[given.skill].label : TOOL_NAMES[given.tool]} check`;
  const own = edges(system, skill, given.ability);
  own.advantage ||= system.skills[given.skill]?.value >= 1 && system.tools[given.tool]?.value >= 1;
  // So a caller's `advantage: false` overwrites what the sheet gave.
  const config = {
    ...own,
    ability: skill.ability,
    halflingLucky: flags.dnd5e?.halflingLucky,
    reliableTalent: skill.value >= 1 && flags.dnd5e?.reliableTalent,
    ...given,
    subject: actor,
  };
  const names = [type === "skill" ? "Skill" : "Tool", "AbilityCheck", "D20Test", ""];
  if (!names.every((name) => Hooks.call(`dnd5e.preRoll${name}`, config, dialog, message))) return null;
  // Keys count only through the event.
  const { shiftKey, altKey, ctrlKey, metaKey } = config.event ?? {};
  const keys = { advantage: altKey, disadvantage: ctrlKey || metaKey };
  dialog.configure ??= !(shiftKey || keys.advantage || keys.disadvantage);
  const has = (edge) => Boolean(config[edge] || config.rolls?.[0]?.options?.[edge] || keys[edge]);
  const usual = has("advantage") - has("disadvantage");
  const chosen = Object.keys(MODES).find((name) => MODES[name] === usual);
  const buttons = { advantage: "Advantage", normal: "Normal", disadvantage: "Disadvantage" };
  const answer = dialog.configure
    ? await askBeforeRoll({
        title: `${flavor}: ${actor.name}`,
        formula: formulaOf(actor, skill, config, 0),
        buttons,
        chosen,
        mode: message.rollMode,
      })
    : { action: chosen, mode: message.rollMode };
  if (!answer) return null;
  message.rollMode = answer.mode;
  const { target, halflingLucky, reliableTalent } = config;
  const options = { advantageMode: MODES[answer.action], target, halflingLucky, reliableTalent };
  const roll = new D20Roll(formulaOf(actor, skill, config, options.advantageMode, answer.bonus), {}, options);
  if (
    !names.every((name) => Hooks.call(`dnd5e.post${name}RollConfiguration`, [roll], config, dialog, message))
  )
    return null;
  if (config.evaluate !== false) await roll.evaluate();
  // The system asks which message the event came from, so an event without a target throws.
  config.event?.target.closest("[data-message-id]");
  if (config.evaluate !== false && message.create !== false)
    await ChatMessage.create(rollMessage(actor, roll, { flavor, mode: message.rollMode }));
  const hook = type === "skill" ? "dnd5e.rollSkill" : "dnd5e.rollToolCheck";
  Hooks.callAll(hook, [roll], { [type]: config[type], subject: actor });
  return [roll];
}

async function rollSkill(config = {}, dialog = {}, message = {}) {
  if (this.type === "group") {
    const content = `<p>${escapeHTML(this.name)} is asked for a ${SKILLS[config.skill].label} check.</p>`;
    await ChatMessage.create({ content });
    return null;
  }
  return this.system.skills ? rollCheck(this, "skill", config, { ...dialog }, { ...message }) : null;
}

async function rollToolCheck(config = {}, dialog = {}, message = {}) {
  return rollCheck(this, "tool", config, { ...dialog }, { ...message });
}

const blank = {
  abilities: { cha: { value: 10 }, wis: { value: 10 } },
  skills: { dec: { ability: "cha", value: 0 }, ins: { ability: "wis", value: 0 } },
  tools: {},
  attributes: { prof: 2 },
};

export const dnd5e = {
  blankSheets: { character: blank, npc: blank },
  actorTypes: ["character", "npc", "vehicle", "group", "encounter"],
  roundTime: 6,
  prepare,

  init() {
    game.settings.register("dnd5e", "rulesVersion", { scope: "world", type: String, default: "modern" });
    const tools = Object.fromEntries(Object.entries(TOOLS).map(([id, ability]) => [id, { ability }]));
    const conditionTypes = { exhaustion: { reduction: { rolls: 2 } } };
    Object.defineProperty(CONFIG, "DND5E", {
      value: strict("CONFIG.DND5E", { skills: SKILLS, tools, conditionTypes }),
    });
    const keyLabel = (key, { trait } = {}) => (trait === "tool" && TOOL_NAMES[key]) || key;
    globalThis.dnd5e = namespace("dnd5e", { documents: { Trait: { keyLabel } } });
  },

  actor: {
    rollSkill,
    rollToolCheck,
    ...shapes,

    get isPolymorphed() {
      return this.flags.dnd5e?.isPolymorphed === true;
    },

    get identifiedItems() {
      const get = (id, { type } = {}) => {
        const found = this.items.filter((item) => item.identifier === id && (!type || item.type === type));
        return found.length > 0 ? new Set(found) : undefined;
      };
      return { get };
    },
  },
};
