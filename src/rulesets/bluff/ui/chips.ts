import { signed, t } from "../../../foundry/i18n.ts";
import { ROWS, rowOf, type Row } from "../../../rules/bluff/modifiers.ts";
import { pickLabel, pickName, term, type Wording } from "./words.ts";

/** For `bluff/chips`: a label, and a button for each degree of it. */
export interface ChipRow {
  readonly label: string;
  readonly picked?: boolean;
  readonly chips: readonly {
    readonly action: string;
    readonly id: string;
    readonly dice: string;
    /** What the button's number stands for. */
    readonly name: string;
    /** Undefined for a button that acts at once, and does not stay pressed. */
    readonly pressed?: "true" | "false";
  }[];
}

/** One pick at most from each row, so a new one takes the place of the old. */
export function withPick(picks: readonly string[], id: string): string[] {
  return [...picks.filter((pick) => rowOf(pick) !== rowOf(id)), id];
}

export function togglePick(picks: readonly string[], id: string): string[] {
  return picks.includes(id) ? picks.filter((pick) => pick !== id) : withPick(picks, id);
}

/** The modifiers that one observer can have, for a drop-down list. */
export function ownChoices(threat: boolean, wording: Wording): Record<string, string> {
  const picks = ROWS.filter((row) => row.target && (threat || !row.threatsOnly)).flatMap((row) => row.picks);
  return {
    "": t("Bluff.Dialog.addOwn"),
    ...Object.fromEntries(picks.map(({ id }) => [id, pickLabel(id, wording)])),
  };
}

export function chipRow(row: Row, picks: readonly string[], wording: Wording): ChipRow {
  const picked = row.picks.find(({ id }) => picks.includes(id));
  return {
    label: picked ? pickName(picked.id, wording) : term(`Row.${row.id}`, wording),
    picked: picked !== undefined,
    chips: row.picks.map(({ id, dice }) => ({
      action: "pick",
      id,
      dice: signed(dice),
      name: pickLabel(id, wording),
      pressed: picks.includes(id) ? "true" : "false",
    })),
  };
}
