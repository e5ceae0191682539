import * as v from "valibot";
import { isRecord } from "../engine/patch.ts";
import { checkText } from "../engine/schemas.ts";
import type { SkillUse } from "../rules/heist/moves.ts";
import { refuse } from "../rules/refusal.ts";
import type { Skill } from "../rules/skills.ts";
import { parseSkillRoll } from "../rules/typed/dice.ts";
import { at, entries, invoke, isNamed, textAt } from "../systems/data.ts";
import { isCounter } from "../systems/fields.ts";
import {
  readSheet,
  readSkills,
  typedOver,
  type Field,
  type Paths,
  type ReadOptions,
  type Reading,
} from "../systems/sheet.ts";
import { actorAt, flagOf } from "./documents.ts";
import { notify, runInBackground, signed, t } from "./i18n.ts";
import { PATHS, SKILL_NAMES } from "./options.ts";
import { readers } from "./readers.ts";
import { UNREADABLE, sealedText, secrets, valueOf } from "./sealed.ts";
import { readOption } from "./settings.ts";
import { isPlayerCharacter } from "./users.ts";

/** One of the game system's own settings. It throws if the system has none by that name. */
export function systemSetting(key: string): unknown {
  return invoke(game.settings, "get", game.system.id, key);
}

function optionsFor(actor: Actor, paths: Paths): ReadOptions {
  return {
    system: game.system.id,
    names: Object.fromEntries(Object.entries(SKILL_NAMES).map(([skill, name]) => [skill, readOption(name)])),
    paths,
    typed: typedValues(actor),
    typedOver: flagOf(actor, "typedOver"),
    setting: systemSetting,
    localize: t,
    globals: globalThis,
    reader: readers.get(game.system.id),
    onReaderError: console.error,
  };
}

/** `paths` is for trying out paths that are not saved yet. */
export function readActorSheet(actor: Actor, paths: Paths = readOption(PATHS)): Reading {
  return readSheet(actor, optionsFor(actor, paths));
}

export function readActorSkills(actor: Actor, reading = readActorSheet(actor)): Skill[] {
  return readSkills(actor, optionsFor(actor, {}), reading);
}

/** What is sealed of a typed value. It names its place, since a player can copy it onto their own actor. */
const SealedValue = v.object({ actor: v.nullable(v.string()), field: v.string(), value: v.unknown() });

/** What was typed for an actor, by field. Sealed values are left out for whoever cannot open them. */
export function typedValues(actor: Actor): Record<string, unknown> {
  const [clear, sealed] = [flagOf(actor, "typed"), flagOf(actor, "typedSealed")];
  const values = isRecord(clear) ? { ...clear } : {};
  for (const [field, text] of Object.entries(isRecord(sealed) ? sealed : {})) {
    const read = valueOf(SealedValue, text);
    if (read === UNREADABLE && game.user.isGM) runInBackground(warnOfUnreadable(actor, text));
    if (read === UNREADABLE || read?.field !== field) continue;
    // A duplicate of an NPC has another id, and keeps its values.
    if (read.actor === actor.id || !isPlayerCharacter(actor)) values[field] ??= read.value;
  }
  return values;
}

const warned = new Set<string | null>();

/** Once for each actor, and not while the key is still on its way. */
async function warnOfUnreadable({ id, name }: Actor, text: unknown): Promise<void> {
  await secrets.ready();
  if (warned.has(id) || secrets.locked() || valueOf(SealedValue, text) !== UNREADABLE) return;
  warned.add(id);
  notify("warning", t("Paths.unreadable", { name }));
}

/** Keeps values that a sheet lacks on its actor, so that they are typed once. Null forgets one. */
export async function remember(
  actor: Actor,
  values: Partial<Record<Field | "skills", unknown>>,
): Promise<void> {
  const fields = Object.keys(values);
  if (fields.length === 0) return;
  // A player needs their own character's values.
  const sealing = secrets.sealing() && !isPlayerCharacter(actor);
  if (sealing) await secrets.ready();
  if (sealing && secrets.locked()) refuse("locked");
  const typed: Record<string, unknown> = {};
  const typedSealed: Record<string, string | null> = {};
  for (const [field, value] of Object.entries(values)) {
    const secret = sealing && value !== null && !isCounter(field);
    typed[field] = secret ? null : value;
    if (secret) typedSealed[field] = sealedText({ actor: actor.id, field, value });
    else if (at(flagOf(actor, "typedSealed"), field)) typedSealed[field] = null;
  }
  const brazen = {
    typed,
    typedOver: typedOver(actor, optionsFor(actor, readOption(PATHS)), fields),
    ...(Object.keys(typedSealed).length > 0 && { typedSealed }),
  };
  await actor.update({ flags: { brazen } });
}

/** Keeps a typed skill on an actor, in place of one with the same label. Resolves to its id. */
export async function rememberSkill(
  uuid: string,
  given: { readonly label: string; readonly roll: string; readonly uses: readonly SkillUse[] },
): Promise<string> {
  const actor = actorAt(uuid) ?? refuse("unknownPerson");
  if (!actor.isOwner) refuse("notYours");
  const label = checkText(given.label) || refuse("noSkillName");
  const roll = parseSkillRoll(given.roll);
  const all = entries(typedValues(actor).skills);
  const old = all.find((each) => isNamed(textAt(each, "label"), label));
  const uses = [...new Set([...entries(at(old, "uses")), ...given.uses])];
  const id = textAt(old, "id") || foundry.utils.randomID();
  const skill = { id, label, uses, roll: roll.dice === "d20" ? signed(roll.bonus) : `${roll.target}-` };
  await remember(actor, { skills: [...all.filter((each) => each !== old), skill] });
  return id;
}
