import { samePerson } from "../../../engine/people.ts";
import { notify, runInBackground, t } from "../../../foundry/i18n.ts";
import { personAt } from "../../../foundry/world.ts";
import { isTag } from "../../../ui/dom.ts";
import { onOwnTarget } from "../../../ui/picking.ts";
import { BrazenForm } from "../../../ui/windows/form.ts";
import type { Configuration } from "../../../ui/windows/window.ts";
import { ObserverList, type Story } from "./observer-list.ts";

/** A dialog with a list of observers that follows the user's targets, and a summary that follows each change. */
export abstract class ObserverForm extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    position: { width: 620 },
    window: { icon: "fa-solid fa-masks-theater" },
  };

  protected readonly helpPage = "bluff";
  protected override readonly partials = ["parts/submit", "parts/odds", "bluff/picked", "bluff/chips"];
  protected readonly audience = new ObserverList();

  protected abstract story(): Story;

  /** The parts, other than the summary, that depend on what is typed in this field. */
  protected dependents(name: string): string[] {
    return /^(int|perception|score)-/.test(name) ? ["audience"] : [];
  }

  protected redraw(...parts: string[]): Promise<unknown> {
    // The summary reads the fields, so it is drawn after them.
    return parts.length > 0
      ? this.render({ parts }).then(() => this.redraw())
      : this.render({ parts: ["summary"] });
  }

  /** Lists a token as an observer, unless it is one of the crew, or can notice nothing. */
  protected addTarget(uuid: string): void {
    const person = personAt(uuid);
    if (!person || this.story().deceivers.some((member) => samePerson(member, person))) return;
    if (person.unaware && game.user.isGM) notify("info", t("Refusal.cannotNotice", { name: person.name }));
    else this.audience.add({ uuid });
  }

  protected override act(
    action: string,
    { dataset: { id = "" } }: HTMLElement,
  ): Promise<unknown> | undefined {
    if (action === "addObserver") {
      const key = this.audience.add({});
      return this.redraw("audience").then(() => this.fields.control(`name-${key}`)?.focus());
    }
    return this.audience.act(action, id) ? this.redraw("audience") : undefined;
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("input", ({ target }) => {
      if (!isTag(target, "input", "select")) return;
      const { own } = target.dataset;
      const added = own && target.value && this.audience.act("addOwn", `${own} ${target.value}`);
      runInBackground(added ? this.redraw("audience") : this.redraw(...this.dependents(target.name)));
    });
    runInBackground(this.redraw());
    const soon = foundry.utils.debounce(
      () => runInBackground(this.redraw("audience", ...this.dependents("targets"))),
      30,
    );
    return [
      onOwnTarget((uuid, targeted) => {
        if (targeted) this.addTarget(uuid);
        else this.audience.remove(uuid);
        soon();
      }),
    ];
  }
}
