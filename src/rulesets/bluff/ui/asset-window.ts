import { checkText } from "../../../engine/schemas.ts";
import { runInBackground, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { currentView } from "../../../foundry/store.ts";
import { refuse } from "../../../rules/refusal.ts";
import { isTag } from "../../../ui/dom.ts";
import type { Fields } from "../../../ui/fields.ts";
import { templatePath } from "../../../ui/templates.ts";
import { BrazenForm } from "../../../ui/windows/form.ts";
import { Prompt } from "../../../ui/windows/prompt.ts";
import type { Configuration, Parts } from "../../../ui/windows/window.ts";
import { bluffKind } from "../model/kind.ts";
import { SkillChoice } from "./skill-choice.ts";
import { crewIn } from "./words.ts";

const nameIn = (fields: Fields): string | undefined =>
  fields.required("text", (text) => checkText(text) || refuse("noName"));

const nameField = (): { name: string; label: string; placeholder: string; wide: boolean } => ({
  name: "text",
  label: t("Bluff.Asset.what"),
  placeholder: t("Bluff.Asset.example"),
  wide: true,
});

/** An asset that was left unnamed is named as it is spent, with the skill that got it. */
export class FlashbackWindow extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    position: { width: 400 },
    window: { title: "BRAZEN.Bluff.Asset.flashback", resizable: false },
  };
  static override PARTS: Parts = { form: { template: templatePath("bluff/move") } };

  protected readonly helpPage = "crew";
  protected override readonly partials = ["parts/submit"];

  readonly #owner: string;
  readonly #skills: SkillChoice;

  constructor(
    private readonly ruse: string,
    private readonly spent: { readonly asset: string; readonly failure: string },
  ) {
    super({ id: `brazen-flashback-${spent.asset}-${spent.failure}` });
    const view = currentView(bluffKind, ruse);
    const { owner } = view.assets.find(({ id }) => id === spent.asset) ?? {};
    const member = crewIn(view).find(({ id }) => id === owner) ?? refuse("unknownMember");
    this.#owner = member.label;
    this.#skills = new SkillChoice(member, view, "asset");
  }

  protected context(): object {
    return {
      heading: t("Bluff.Asset.how", { name: this.#owner }),
      fields: this.#skills.fields(this.onScreen ? this.fields : undefined),
      text: { ...nameField(), autofocus: !this.onScreen },
      stands: t("Bluff.Hint.flashback"),
      submit: { label: t("Bluff.Button.roll"), icon: "fa-dice" },
    };
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("input", ({ target }) =>
      runInBackground(isTag(target, "select") ? this.render() : undefined),
    );
    return [];
  }

  protected async send(fields: Fields): Promise<void> {
    const name = nameIn(fields);
    const skill = await this.#skills.read(fields);
    fields.throwIfInvalid();
    await ask({ ruse: this.ruse, command: { ...this.spent, type: "spend", name, skill } });
  }
}

/** An asset that the GM gives has no skill, and so always holds. */
export function promptToGiveAsset(ruse: string): Promise<void> {
  const choices = Object.fromEntries(
    crewIn(currentView(bluffKind, ruse)).map(({ id, label }) => [id, label]),
  );
  return new Prompt({
    id: `bluff-giveAsset-${ruse}`,
    title: t("Bluff.Asset.give"),
    helpPage: "crew",
    hint: t("Bluff.Hint.giveAsset"),
    fields: [nameField(), { name: "by", label: t("Bluff.Field.by"), choices, wide: true }],
    submit: { label: t("Bluff.Asset.give"), icon: "fa-gift" },
    send(fields) {
      const name = nameIn(fields);
      fields.throwIfInvalid();
      return ask({ ruse, command: { type: "giveAsset", by: fields.text("by"), name } });
    },
  }).show();
}
