import { checkText } from "../../../engine/schemas.ts";
import { runInBackground, signed, t } from "../../../foundry/i18n.ts";
import { GROUPS, PICKS, ROWS } from "../../../rules/bluff/modifiers.ts";
import { refuse } from "../../../rules/refusal.ts";
import { parseDice } from "../../../rules/typed/dice.ts";
import { isTag } from "../../../ui/dom.ts";
import { Fields } from "../../../ui/fields.ts";
import { Prompt } from "../../../ui/windows/prompt.ts";
import { presets, type Preset } from "../foundry/presets.ts";
import { chipRow, togglePick, type ChipRow } from "./chips.ts";
import type { Suggestion } from "./suggestions.ts";
import { pickLabel, type Wording } from "./words.ts";

/** None are offered while they cannot be unsealed, and saving one then says why. */
function saved(): Preset[] {
  const all = presets.read();
  return Array.isArray(all) ? all : [];
}

/** The modifiers part of a dialog: a few that fit, and under More the rest, the GM's own, and saved sets. */
export class ModifierPicker {
  picks: string[] = [];
  custom: Preset["custom"] = [];

  constructor(private readonly redraw: () => Promise<unknown>) {}

  /** For `bluff/modifiers`. A player is offered no modifier that describes the target. */
  context(suggestions: readonly Suggestion[], filter: string, wording: Wording): object {
    const gm = game.user.isGM;
    const { picks } = this;
    const rows = ROWS.filter((row) => gm || !row.target);
    const first = suggestions.flatMap(({ id, label }) => {
      const pick = rows.flatMap((row) => row.picks).find((each) => each.id === id);
      if (!pick) return [];
      const name = label === undefined ? pickLabel(id, wording) : `${label} ${signed(pick.dice)}`;
      return { id, name, pressed: String(picks.includes(id)) };
    });
    const words = filter.toLocaleLowerCase().split(/\s+/);
    const matches = ({ chips }: ChipRow): boolean =>
      chips.some(({ name }) => words.every((word) => name.toLocaleLowerCase().includes(word)));
    return {
      first,
      groups: GROUPS.map((group) => ({
        label: t(`Bluff.Group.${group}`),
        rows: rows
          .filter((row) => row.group === group)
          .map((row) => chipRow(row, picks, wording))
          .filter(matches),
      })).filter(({ rows }) => rows.length > 0),
      picked: [
        ...picks
          .filter((id) => !first.some((shown) => shown.id === id))
          .map((id) => ({ action: "unpick", id, label: pickLabel(id, wording) })),
        ...this.custom.map(({ label, dice }, id) => ({
          action: "dropCustom",
          id: String(id),
          label: `${label || t("Bluff.Field.further")} ${signed(dice)}`,
        })),
      ],
      presets: gm ? saved().map(({ name }) => name) : [],
    };
  }

  /** Makes the filter's field narrow the list. Enter in it picks the first match, and does not send the form. */
  listen(form: HTMLElement, redrawList: () => Promise<unknown>): void {
    const isFilter = ({ target }: Event): boolean => isTag(target, "input") && target.name === "filter";
    form.addEventListener("input", (event) => runInBackground(isFilter(event) ? redrawList() : undefined));
    form.addEventListener("click", ({ target }) => {
      // In a window that is as high as it can be, what unfolds would lie out of sight.
      const fold = isTag(target, "summary") ? target.parentElement : null;
      if (isTag(fold, "details") && !fold.open)
        window.setTimeout(() => fold.scrollIntoView({ block: "start" }));
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !isFilter(event)) return;
      event.preventDefault();
      const words = new Fields(form).text("filter").toLocaleLowerCase().split(/\s+/);
      [...form.querySelectorAll<HTMLElement>(".brazen-all-modifiers button")]
        .find(({ ariaLabel }) => words.every((word) => ariaLabel?.toLocaleLowerCase().includes(word)))
        ?.click();
    });
  }

  /** Undefined for an action that is not its own. */
  act(action: string, id: string): Promise<unknown> | undefined {
    switch (action) {
      case "pick":
      case "unpick":
        this.picks = togglePick(this.picks, id);
        return this.redraw();
      case "dropCustom":
        this.custom = this.custom.toSpliced(Number(id), 1);
        return this.redraw();
      case "usePreset": {
        const preset = saved().find(({ name }) => name === id);
        this.picks = preset?.picks.filter((pick) => PICKS.some((known) => known.id === pick)) ?? this.picks;
        this.custom = preset?.custom ?? this.custom;
        return this.redraw();
      }
      case "dropPreset":
        return this.#dropPreset(id);
      case "savePreset":
        return this.#ask("savePreset", [], (name) =>
          this.#save(name, { name, picks: this.picks, custom: this.custom }),
        );
      case "addCustom":
        return this.#ask("addCustom", ["dice"], (label, fields) => {
          const dice = fields.required("dice", parseDice) ?? 0;
          fields.throwIfInvalid();
          this.custom = [...this.custom, { label, dice }];
          return this.redraw();
        });
    }
    return undefined;
  }

  /** A name, and any further fields. */
  #ask(key: string, more: string[], send: (name: string, fields: Fields) => Promise<unknown>): Promise<void> {
    return new Prompt({
      id: key,
      title: t(`Bluff.Dialog.${key}`),
      helpPage: "bluff",
      fields: [
        { name: "name", label: t("Bluff.Field.name"), wide: true },
        ...more.map((name) => ({ name, label: t(`Bluff.Field.${name}`), value: "+1" })),
      ],
      submit: { label: t("Button.save"), icon: "fa-check" },
      send: (fields) => send(checkText(fields.text("name")) || refuse("noName"), fields),
    }).show();
  }

  #dropPreset(name: string): Promise<void> {
    const title = t("Bluff.Dialog.dropPreset", { name });
    const submit = { label: title, icon: "fa-trash" };
    const send = (): Promise<void> => this.#save(name);
    return new Prompt({ id: "dropPreset", helpPage: "bluff", fields: [], title, submit, send }).show();
  }

  async #save(name: string, ...added: Preset[]): Promise<void> {
    await presets.change((old = []) => [...old.filter((preset) => preset.name !== name), ...added]);
    await this.redraw();
  }
}
