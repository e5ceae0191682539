import { DialogV2 } from "../apps/dialog.js";
import { markup } from "./dom.js";
import { session } from "./session.js";
import { deprecated, notOffered } from "./strict.js";

/** Faces that a test has queued, and whether a person is asked for the rest. */
export const dice = { queue: [], manual: false };

/** With a seed, the seat's nth number is a hash of the seed, the seat and n, and n outlives a reload. */
export function randomUniform() {
  if (session.seed === undefined) return Math.random();
  const key = `${session.seat}:dice:${session.seed}`;
  const count = Number(sessionStorage.getItem(key)) + 1;
  sessionStorage.setItem(key, count);
  let hash = 0;
  for (const character of `${count}:${key}`) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  return (hash >>> 0) / 2 ** 32;
}

function nextFace(sides) {
  const face = dice.queue.shift() ?? Math.ceil((1 - CONFIG.Dice.randomUniform()) * sides);
  if (!(face >= 1 && face <= sides)) throw new Error(`The queued face ${face} is not on a d${sides}.`);
  return face;
}

/** Asks for a face for each of these dice. What is left blank is rolled. */
async function ask(terms) {
  const fields = terms.map(
    ({ faces }, index) =>
      markup`<input type="number" name="die${index}" min="1" max="${faces}" placeholder="d${faces}" aria-label="Die ${index + 1}">`,
  );
  const typed = await DialogV2.prompt({
    classes: ["roll-resolver"],
    window: { title: "Enter your dice" },
    content: String(markup`<div class="dice-fields">${fields}</div>`),
    ok: {
      label: "Submit",
      callback: (event, button) =>
        [...button.form.querySelectorAll("input")].map((input) => input.valueAsNumber),
    },
  });
  return typed ?? [];
}

export class Die {
  constructor({ number = 1, faces = 6, modifiers = [], results = [] } = {}) {
    Object.assign(this, { number, faces, modifiers, results, _evaluated: results.length > 0 });
  }

  get formula() {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ count, result }) => count ?? result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, face) => sum + face, 0) : undefined;
  }
}

const MODIFIER = /x|k[hl]|adv|dis|r1=1|min\d+/g;

function parseTerm(text) {
  if (/^\d+$/.test(text)) return { formula: text, total: Number(text) };
  const [, number, faces, modifiers] =
    new RegExp(`^(\\d*)d(\\d+)((?:${MODIFIER.source})*)$`, "i").exec(text) ??
    notOffered(`the roll term "${text}"`);
  return new Die({
    number: Number(number || 1),
    faces: Number(faces),
    modifiers: modifiers.match(MODIFIER) ?? [],
  });
}

/**
 * In their order: `kh` and `kl` (dnd5e's `adv` and `dis`) keep one die, `r1=1` rolls a 1 again, and `min10` counts a
 * lower face as 10, which it marks as `rerolled` though it stays in play.
 */
function modify({ modifiers, results, faces }) {
  const worth = ({ count, result }) => count ?? result;
  for (const modifier of modifiers) {
    const active = results.filter((entry) => entry.active);
    const least = modifier.startsWith("min") ? Number(modifier.slice(3)) : 0;
    for (const entry of results)
      if (entry.result < least) Object.assign(entry, { count: least, rerolled: true });
    const one = modifier === "r1=1" && active.find(({ result }) => result === 1);
    if (one) {
      Object.assign(one, { active: false, rerolled: true });
      results.push({ result: nextFace(faces), active: true });
    }
    const best = { kh: Math.max, adv: Math.max, kl: Math.min, dis: Math.min }[modifier]?.(
      ...active.map(worth),
    );
    if (best === undefined) continue;
    const kept = active.find((entry) => worth(entry) === best);
    for (const entry of active) if (entry !== kept) Object.assign(entry, { active: false, discarded: true });
  }
}

export class Roll {
  _evaluated = false;

  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { data, options });
    const pieces = formula
      .replace(/\+\s*([+-])/g, "$1")
      .split(/([+-])/)
      .map((text) => text.trim());
    this.terms = pieces.map((text, index) =>
      index % 2 ? { operator: text, formula: text } : parseTerm(text),
    );
  }

  static fromTerms(terms) {
    if (terms.some((term, index) => term instanceof Die && terms[index + 1] instanceof Die))
      throw new Error("Two dice terms need an operator between them.");
    const roll = Object.assign(new this("0"), { terms });
    roll._evaluated = roll.dice.every((die) => die._evaluated);
    return roll;
  }

  static fromJSON(json) {
    const { terms, options = {} } = JSON.parse(json);
    return Object.assign(this.fromTerms(terms.map((term) => (term.faces ? new Die(term) : term))), {
      options,
    });
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get formula() {
    return this.terms.map((term) => term.formula).join(" ");
  }

  get total() {
    if (!this._evaluated) return undefined;
    return this.terms.reduce(
      (sum, { total = 0 }, index) => (this.terms[index - 1]?.operator === "-" ? sum - total : sum + total),
      0,
    );
  }

  async evaluate({ allowInteractive = true, ...rest } = {}) {
    if ("async" in rest) deprecated("The async option", "evaluate() without it");
    if (this._evaluated) throw new Error("The Roll has already been evaluated and is now immutable");
    if (this.dice.some(({ number }) => number > 999))
      throw new Error("You may not evaluate a DiceTerm with more than 999 requested results");
    const asks = allowInteractive && dice.manual;
    const typed =
      asks && this.dice.length > 0 ? await ask(this.dice.flatMap((die) => Array(die.number).fill(die))) : [];
    // A term is finished, explosions and all, before the next begins.
    for (const die of this.dice) {
      while (die.results.length < die.number)
        die.results.push({ result: typed.shift() || nextFace(die.faces), active: true });
      for (const entry of die.modifiers.includes("x") ? die.results : []) {
        if (entry.result < die.faces) continue;
        if (die.results.length > die.number + 1000)
          throw new Error("Maximum recursion depth for exploding dice roll exceeded");
        entry.exploded = true;
        die.results.push({ result: (asks && (await ask([die]))[0]) || nextFace(die.faces), active: true });
      }
      modify(die);
      die._evaluated = true;
    }
    this._evaluated = true;
    return this;
  }

  async reroll(options) {
    return new this.constructor(this.formula, this.data, { ...this.options }).evaluate(options);
  }

  toJSON() {
    return {
      class: "Roll",
      formula: this.formula,
      options: this.options,
      terms: this.terms,
      total: this.total,
      evaluated: this._evaluated,
    };
  }
}
