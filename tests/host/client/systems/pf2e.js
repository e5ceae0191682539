// The pf2e system: a sheet's numbers, Hero Points, and whose names players may see.
import { namespace } from "../core/strict.js";
import { slugOf } from "./d20.js";
import { Modifier, rerollFromMessage, Statistic } from "./pf2e-check.js";

const SKILLS = {
  acrobatics: "dex",
  arcana: "int",
  athletics: "str",
  crafting: "int",
  deception: "cha",
  diplomacy: "cha",
  intimidation: "cha",
  medicine: "wis",
  nature: "wis",
  occultism: "int",
  performance: "cha",
  religion: "wis",
  society: "int",
  stealth: "dex",
  survival: "wis",
  thievery: "dex",
};

/** Proficiency without Level changes characters only. An NPC keeps the numbers that it was written with. */
function describe({ type, system, level, master }, slug, stored = {}, attribute) {
  if (type === "familiar") return { slug, base: master?.level ?? 0, proficient: false };
  const own = system.abilities?.[attribute]?.mod ?? 0;
  if (type !== "character") {
    const listed = stored.base ?? stored.mod;
    return { slug, base: listed ?? own, proficient: listed !== undefined };
  }
  const { rank = 0 } = stored;
  const flat = game.pf2e.settings.variants.pwol.enabled;
  const proficiency = rank > 0 ? 2 * rank + (flat ? 0 : level) : flat ? -2 : 0;
  return { slug, base: own + proficiency, rank, proficient: rank > 0 };
}

function prepare(actor) {
  const { type, system, items } = actor;
  for (const item of items) item.slug = item.system.slug ?? null;
  if (type === "hazard")
    actor.skills = {
      stealth: new Statistic(actor, { slug: "stealth", base: system.attributes?.stealth?.value ?? 0 }),
    };
  // Only creatures have the rest. The town's sheets are not pf2e's, and are left as they are stored.
  if (type === "familiar") Object.assign(system, { skills: {}, perception: {} });
  if (!actor.isOfType("creature") || !system.perception) return;
  const statistic = (holder, slug, attribute) => {
    const made = new Statistic(actor, describe(actor, slug, holder[slug], attribute));
    const plain = { value: made.mod, totalModifier: made.mod, dc: made.dc.value };
    holder[slug] = { ...(type === "npc" && { base: 0 }), ...holder[slug], ...plain };
    return made;
  };
  actor.perception = statistic(system, "perception", "wis");
  actor.skills = Object.fromEntries(
    Object.entries(SKILLS).map(([slug, attribute]) => [slug, statistic(system.skills, slug, attribute)]),
  );
  for (const { name, system: lore } of items.filter((item) => item.type === "lore")) {
    const stored = { rank: lore.proficient?.value, base: lore.mod?.value };
    const slug = slugOf(name);
    actor.skills[slug] = new Statistic(actor, {
      ...describe(actor, slug, stored, "int"),
      label: name,
      lore: true,
    });
  }
}

function prepareAll() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  for (const entry of [...game.actors, ...tokens]) entry._initialize();
}

const blank = { details: { level: { value: 1 } }, skills: {}, perception: {} };

export const pf2e = {
  blankSheets: { character: { ...blank, resources: { heroPoints: { value: 1, max: 3 } } }, npc: blank },
  actorTypes: ["character", "npc", "familiar", "hazard", "vehicle", "party", "loot"],
  oldSheets: true,
  roundTime: 6,
  prepare,

  init() {
    const off = { scope: "world", config: true, type: Boolean, default: false };
    game.settings.register("pf2e", "metagame_tokenSetsNameVisibility", {
      ...off,
      name: "Tokens decide whose names players see",
    });
    game.settings.register("pf2e", "proficiencyVariant", {
      ...off,
      name: "Proficiency without Level",
      onChange: prepareAll,
    });
    const tokens = {
      get nameVisibility() {
        return (
          game.settings.get("pf2e", "metagame_tokenSetsNameVisibility") &&
          !game.modules.get("anonymous")?.active
        );
      },
    };
    const pwol = {
      get enabled() {
        return game.settings.get("pf2e", "proficiencyVariant");
      },
    };
    const value = namespace("game.pf2e", {
      Check: { rerollFromMessage },
      Modifier,
      settings: { tokens, variants: { pwol } },
    });
    Object.defineProperty(game, "pf2e", { value });
  },

  actor: {
    get level() {
      return this.system.details?.level?.value ?? 0;
    },

    /** A familiar's. It has no Hero Points of its own, and spends its master's. */
    get master() {
      return this.type === "familiar" ? (game.actors?.get(this.system.master?.id) ?? null) : undefined;
    },

    isOfType(...types) {
      const creature = ["character", "npc", "familiar"].includes(this.type);
      return types.includes(this.type) || (creature && types.includes("creature"));
    },

    getStatistic(slug) {
      return (slug === "perception" ? this.perception : this.skills?.[slug]) ?? null;
    },

    get alliance() {
      const { alliance = this.hasPlayerOwner ? "party" : "opposition" } = this.system.details ?? {};
      return alliance;
    },

    get heroPoints() {
      return this.system.resources?.heroPoints;
    },

    getResource(slug) {
      return slug === "hero-points" && this.heroPoints ? { slug, ...this.heroPoints } : null;
    },

    async updateResource(slug, value) {
      const resource = this.getResource(slug);
      if (resource)
        await this.update({
          "system.resources.heroPoints.value": Math.max(0, Math.min(value, resource.max)),
        });
    },
  },

  token: {
    get playersCanSeeName() {
      const { ALWAYS, HOVER } = CONST.TOKEN_DISPLAY_MODES;
      return [ALWAYS, HOVER].includes(this.displayName) || this.actor?.alliance === "party";
    },
  },
};
