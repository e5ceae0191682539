import type { Memory } from "../../../engine/briefing.ts";
import { signed, t } from "../../../foundry/i18n.ts";
import { CONTACTS } from "../../../rules/alarm/chain.ts";
import { rowOf, type ModifierPick } from "../../../rules/bluff/modifiers.ts";
import { switchedOn } from "../../../runtime/registry.ts";
import { isD20System } from "../../../systems/d20.ts";
import { memoriesOf } from "../../foundry/dossiers.ts";
import { stanceBadge } from "../../ui/words.ts";
import { STANDING_PICKS } from "../model/schema.ts";
import type { Choices, Entry } from "./edit-form.ts";

export const playsBluff = (): boolean => switchedOn().some(({ name }) => name === "bluff");

export const byLabel = (choices: Choices): Choices => choices.toSorted(([, a], [, b]) => a.localeCompare(b));

function pickLabel({ id, row, dice }: ModifierPick): string {
  const named = `Bluff.D20.Named.${id}`;
  if (isD20System(game.system.id) && game.i18n.has(`BRAZEN.${named}`)) return `${t(named)} ${signed(dice)}`;
  const name = t(`Bluff.Row.${row}`);
  return `${id === row ? name : t("Dossier.pickName", { row: name, pick: t(`Bluff.Pick.${id}`) })} ${signed(dice)}`;
}

type Field = "group" | "superior" | "contact" | "picks" | "note";

/** The fields that a dossier and a plan's person have in common. `picks` is empty where it has no use. */
export function dossierEntries(
  valueOf: (field: Field) => Entry["value"],
  groups: readonly string[],
  superiors: Choices,
): Record<Exclude<Field, "picks">, Entry> & { picks: Entry[] } {
  const entry = (type: Entry["type"], name: Field, more?: Partial<Entry>): Entry => ({
    ...{ type, name, label: t(`Dossier.${name}`), value: valueOf(name) },
    ...more,
  });
  const picks = entry("list", "picks", {
    choices: STANDING_PICKS.map((pick) => [pick.id, pickLabel(pick)]),
    placeholder: t("Dossier.addPick"),
    rowOf,
  });
  return {
    group: entry("text", "group", { suggestions: groups, placeholder: t("Dossier.groupExample") }),
    superior: entry("choice", "superior", { choices: [["", t("Dossier.nobody")], ...byLabel(superiors)] }),
    contact: entry("choice", "contact", { choices: CONTACTS.map((id) => [id, t(`Dossier.Contact.${id}`)]) }),
    picks: playsBluff() || String(picks.value) !== "" ? [picks] : [],
    note: entry("lines", "note"),
  };
}

function ago(time: number): string {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  const days = Math.trunc((time - game.time.worldTime) / (hoursPerDay * minutesPerHour * secondsPerMinute));
  return new Intl.RelativeTimeFormat(game.i18n.lang, { numeric: "auto" }).format(days, "day");
}

function memoryRow({ ruse, name, identity, claim, time, stance }: Memory): object {
  return {
    ruse,
    stance: stanceBadge(stance),
    who: identity ? t("Dossier.passedFor", { name, identity }) : name,
    claim: claim && t("Quote", { text: claim }),
    date: ago(time),
  };
}

export const memoryRows = (actor: Actor | undefined): object[] =>
  actor ? memoriesOf(actor).map(memoryRow) : [];
