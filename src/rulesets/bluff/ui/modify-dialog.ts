import { counted, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { currentView } from "../../../foundry/store.ts";
import { totalOf } from "../../../rules/sum.ts";
import { templatePath } from "../../../ui/templates.ts";
import { BrazenForm } from "../../../ui/windows/form.ts";
import type { Configuration, Parts } from "../../../ui/windows/window.ts";
import { bluffKind, type BluffView } from "../model/kind.ts";
import { modifierSum } from "../model/opening-sum.ts";
import { orWarning } from "./forecast.ts";
import { ModifierPicker } from "./modifier-picker.ts";
import { suggestionsFor } from "./suggestions.ts";

/** The GM adds or lifts modifiers in mid-bluff. */
export class ModifyDialog extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    position: { width: 600 },
    window: { icon: "fa-solid fa-sliders" },
  };
  static override PARTS: Parts = {
    modifiers: { template: templatePath("bluff/modifiers"), scrollable: [".brazen-all-modifiers"] },
    summary: { template: templatePath("bluff/summary") },
    submit: { template: templatePath("parts/submit") },
  };

  protected readonly helpPage = "crew";
  protected override readonly partials = ["parts/submit", "parts/odds", "bluff/picked", "bluff/chips"];

  readonly #modifiers = new ModifierPicker(() => this.render({ parts: ["modifiers", "summary"] }));
  readonly #view: BluffView;

  constructor(private readonly ruse: string) {
    super({ id: `brazen-modify-${ruse}` });
    this.#view = currentView(bluffKind, ruse);
    this.#modifiers.picks = [...this.#view.picks];
    this.#modifiers.custom = this.#view.secrets?.custom ?? [];
  }

  override get title(): string {
    return t("Bluff.Dialog.modifyTitle");
  }

  protected context(): object {
    const view = this.#view;
    const filter = this.onScreen ? this.fields.text("filter") : "";
    return {
      gm: true,
      modifiers: this.#modifiers.context(suggestionsFor(view), filter, view),
      summary: orWarning(() => ({ sum: this.#change() })),
      submit: { label: t("Bluff.Button.applyObserver"), icon: "fa-check" },
    };
  }

  #change(): string {
    const { picks, custom } = this.#modifiers;
    const before = { picks: [...this.#view.picks], custom: this.#view.secrets?.custom ?? [], threat: true };
    const dice = totalOf(modifierSum({ picks, custom, threat: true })) - totalOf(modifierSum(before));
    if (dice === 0) return t("Bluff.Dialog.noChange");
    return counted(dice > 0 ? "Bluff.Dialog.gain" : "Bluff.Dialog.cost", Math.abs(dice));
  }

  protected override listen(): (() => void)[] {
    this.#modifiers.listen(this.element, () => this.render({ parts: ["modifiers"] }));
    return [];
  }

  protected override act(action: string, { dataset }: HTMLElement): Promise<unknown> | undefined {
    return this.#modifiers.act(action, dataset.id ?? "");
  }

  protected async send(): Promise<void> {
    const { picks, custom } = this.#modifiers;
    await ask({ ruse: this.ruse, command: { type: "modify", picks, custom } });
  }
}
