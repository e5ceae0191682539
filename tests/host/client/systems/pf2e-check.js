// pf2e's statistics: a modifier, its DC, and rolling it.
import { complete } from "../../common/schema.js";
import { rollModes } from "../core/core-settings.js";
import { Roll } from "../core/dice.js";
import { session } from "../core/session.js";
import { askBeforeRoll, modeIn, modeNamed, rollMessage } from "./d20.js";

export class Modifier {
  constructor({ label, slug, modifier, type = "untyped" }) {
    Object.assign(this, { label, slug, modifier, type });
  }
}

/** Of each type only the best bonus and the worst penalty count. Untyped ones all do. */
function stack(modifiers) {
  let sum = 0;
  for (const type of new Set(modifiers.map((entry) => entry.type))) {
    const values = modifiers.filter((entry) => entry.type === type).map(({ modifier }) => modifier);
    sum +=
      type === "untyped" ? values.reduce((a, b) => a + b) : Math.max(0, ...values) + Math.min(0, ...values);
  }
  return sum;
}

function degreeOf({ total, dice: [die], options: { dc } }) {
  if (dc === undefined) return null;
  const degree = [dc - 9, dc, dc + 10].filter((least) => total >= least).length;
  return Math.max(0, Math.min(3, degree + (die?.total === 20) - (die?.total === 1)));
}

class CheckRoll extends Roll {
  get degreeOfSuccess() {
    return degreeOf(this);
  }
}

export class Statistic {
  #base;
  #options;

  constructor(actor, { slug, label, base, rank = null, proficient, lore = false }, options = []) {
    label ??= slug[0].toUpperCase() + slug.slice(1);
    Object.assign(this, { slug, label, rank, proficient, lore });
    Object.defineProperty(this, "actor", { value: actor });
    this.#base = base;
    this.#options = options;
    this.mod = base + stack(this.#modifiers());
    this.dc = { value: 10 + this.mod };
  }

  get check() {
    return { mod: this.mod, roll: (options) => this.roll(options) };
  }

  /** The rule elements of this kind on the actor's items that apply, given the roll options. */
  #rules(key) {
    const domains = ["all", this.slug, this.slug === "perception" ? "perception-check" : "skill-check"];
    const holds = (term) =>
      typeof term === "string"
        ? this.#options.includes(term)
        : (term.or?.some(holds) ?? term.and?.every(holds) ?? !holds(term.not));
    return this.actor.items.contents
      .flatMap(({ system }) => system.rules ?? [])
      .filter((rule) => rule.key === key && [rule.selector].flat().some((domain) => domains.includes(domain)))
      .filter(({ predicate = [] }) => predicate.every(holds));
  }

  #modifiers() {
    return this.#rules("FlatModifier").map(({ value, type }) => new Modifier({ modifier: value, type }));
  }

  withRollOptions({ extraRollOptions = [] } = {}) {
    return new Statistic(this.actor, { ...this, base: this.#base }, [...this.#options, ...extraRollOptions]);
  }

  /** Resolves to one roll, or to null. */
  roll(options = {}) {
    return this.withRollOptions(options).#roll(options);
  }

  #modeOf({ traits = [], event, ...rest }) {
    const hidden = modeNamed(game.user.isGM ? "gm" : "blind");
    if (event instanceof MouseEvent && (event.ctrlKey || event.metaKey)) return hidden;
    if (![...traits, ...this.#options].includes("secret")) return modeIn(rest);
    // The trait overrides the mode on v14, and is only a default on v13.
    return session.generation >= 14 ? hidden : (modeIn(rest) ?? hidden);
  }

  async #roll({ createMessage = true, modifiers = [], dc, callback, ...rest }) {
    const skipDialog = rest.event instanceof MouseEvent ? rest.event.shiftKey : rest.skipDialog;
    if (!modifiers.every((entry) => entry instanceof Modifier))
      throw new Error("A check's modifiers must be instances of game.pf2e.Modifier.");
    const mod = this.#base + stack([...this.#modifiers(), ...modifiers]);
    const [substitute] = this.#rules("SubstituteRoll");
    const buttons = {
      roll: "Roll",
      higher: "Keep higher",
      lower: "Keep lower",
      ...(substitute && { substitute: `Take ${substitute.value}` }),
    };
    const chosen = substitute?.required ? "substitute" : (this.#rules("RollTwice")[0]?.keep ?? "roll");
    const answer = skipDialog
      ? { action: chosen, bonus: 0, mode: this.#modeOf(rest) }
      : await askBeforeRoll({
          title: `${this.label}: ${this.actor.name}`,
          formula: `1d20 + ${mod}`,
          buttons,
          chosen,
          mode: this.#modeOf(rest),
        });
    if (!answer) return null;
    const die = { roll: "1d20", higher: "2d20kh", lower: "2d20kl", substitute: substitute?.value }[
      answer.action
    ];
    const totalModifier = mod + answer.bonus;
    const roll = new CheckRoll(`${die} + ${totalModifier}`, {}, { dc: dc?.value ?? dc, totalModifier });
    const mode = answer.mode ?? game.settings.get("core", rollModes().key);
    await roll.evaluate({ allowInteractive: mode !== modeNamed("blind") });
    const data = rollMessage(this.actor, roll, { flavor: this.label, mode });
    const message = createMessage
      ? await ChatMessage.create(data)
      : new ChatMessage(complete("ChatMessage", ChatMessage._withDefaults(data)))._initialize();
    await callback?.(roll, null, message);
    return roll;
  }
}

/** Keeps the new roll. The message is deleted, and another is posted. */
export async function rerollFromMessage(message, { resource } = {}) {
  if (!message.isAuthor && !game.user.isGM) return void ui.notifications.error("You cannot reroll that.");
  const actor = message.speakerActor.master ?? message.speakerActor;
  if (resource) {
    const left = actor.getResource(resource)?.value ?? 0;
    if (left < 1) return void ui.notifications.warn("There is no point left to spend.");
    await actor.updateResource(resource, left - 1);
  }
  const roll = await message.rolls[0].reroll();
  await message.delete();
  await ChatMessage.create({
    ...message.toObject(),
    rolls: [roll],
    flags: { pf2e: { context: { isReroll: true } } },
  });
}
