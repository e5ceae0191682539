import type { Option } from "../../engine/option.ts";
import { t } from "../../foundry/i18n.ts";
import { SECRET_SOUND, SHELVE, SKILL_NAMES } from "../../foundry/options.ts";
import { writeOption } from "../../foundry/settings.ts";
import { ALL_RULE_SETS, switchedOn } from "../../runtime/registry.ts";
import type { Field, Fields } from "../fields.ts";
import { templatePath } from "../templates.ts";
import { BrazenForm } from "./form.ts";
import type { Configuration, Parts } from "./window.ts";

interface Section {
  readonly id: string;
  readonly title: string;
  readonly open: boolean;
  readonly options: readonly Option<unknown>[];
}

function sections(): Section[] {
  const on = switchedOn();
  return [
    ...ALL_RULE_SETS.map((ruleSet) => ({
      id: ruleSet.name,
      title: t(`RuleSet.${ruleSet.name}.name`),
      open: ruleSet === on[0],
      options: ruleSet.houseRules ?? [],
    })),
    { id: "general", title: t("HouseRules.general"), open: false, options: [SECRET_SOUND, SHELVE] },
    { id: "names", title: t("HouseRules.names"), open: false, options: Object.values(SKILL_NAMES) },
  ].filter(({ options }) => options.length > 0);
}

function controlOf({ key, initial, choices }: Option<unknown>): object {
  const value = game.settings.get("brazen", key);
  const control = { name: key, label: t(`Setting.${key}.name`) };
  const hint = t(`Setting.${key}.hint`);
  if (typeof initial === "boolean") return { hint, tick: { ...control, checked: value === true } };
  const labels =
    choices &&
    Object.fromEntries(Object.entries(choices).map(([id, label]) => [id, game.i18n.localize(label)]));
  const field: Field = { ...control, value: String(value), choices: labels, wide: true };
  return { hint, field };
}

/** The settings that most tables never change, a fold for each rule set. */
export class HouseRulesForm extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    id: "brazen-house-rules",
    window: { title: "BRAZEN.Menu.houseRules.name", icon: "fa-solid fa-scale-balanced" },
    position: { width: 560 },
  };
  static override PARTS: Parts = {
    form: { template: templatePath("house-rules"), scrollable: [""] },
    submit: { template: templatePath("parts/submit") },
  };

  protected readonly helpPage = "start";

  protected context(): object {
    return {
      sections: sections().map(({ options, ...section }) => ({
        ...section,
        controls: options.map(controlOf),
      })),
      submit: { label: t("Button.save"), icon: "fa-floppy-disk" },
    };
  }

  protected async send(fields: Fields): Promise<void> {
    const options = sections().flatMap((section) => section.options);
    for (const { key, initial, parse } of options)
      if (typeof initial === "string") fields.required(key, parse);
    fields.throwIfInvalid();
    for (const option of options.filter(({ key }) => fields.isChanged(key))) {
      await writeOption(
        option,
        typeof option.initial === "boolean" ? fields.checked(option.key) : fields.text(option.key),
      );
    }
  }
}
