import { counted, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { currentView, readingOf } from "../../../foundry/store.ts";
import { personAt } from "../../../foundry/world.ts";
import { UNAIDED_HEADCOUNT } from "../../../rules/bluff/audience.ts";
import { meetingCost } from "../../../rules/bluff/pace.ts";
import type { Fields } from "../../../ui/fields.ts";
import { observerFor } from "../../../ui/picking.ts";
import { templatePath } from "../../../ui/templates.ts";
import type { Parts } from "../../../ui/windows/window.ts";
import { bluffKind, type BluffView } from "../model/kind.ts";
import { gameIn, membersIn } from "../model/skill.ts";
import { headcountOf } from "../model/state.ts";
import { methodField } from "./gm-prompts.ts";
import { ObserverForm } from "./observer-form.ts";
import { rememberSenses, type Story } from "./observer-list.ts";
import { unmetInSight } from "./offers.ts";

/** Newcomers who need more than a click: no token, numbers to type, a crowd, or modifiers of their own. */
export class MeetDialog extends ObserverForm {
  static override PARTS: Parts = {
    audience: { template: templatePath("bluff/audience"), scrollable: [".brazen-audience"] },
    summary: { template: templatePath("bluff/summary") },
    submit: { template: templatePath("parts/submit") },
  };

  readonly #opened: BluffView;

  /** With no `uuids` it lists those in sight. `joins`: they come into the crew's room, which goes on. */
  constructor(
    private readonly ruse: string,
    uuids: readonly string[],
    private readonly joins: boolean,
  ) {
    super({ id: `brazen-meet-${ruse}-${joins ? "join" : "next"}` });
    const view = (this.#opened = currentView(bluffKind, ruse));
    const targets = uuids.filter((uuid) => !hasMet(view, uuid));
    for (const uuid of targets.length > 0 ? targets : unmetInSight(view).map(({ id }) => id))
      this.addTarget(uuid);
    if (this.audience.people.length === 0) this.audience.add({});
  }

  override get title(): string {
    return t(`Bluff.Dialog.${this.joins ? "joinTitle" : this.#opened.moved ? "roomTitle" : "meetTitle"}`);
  }

  get #view(): BluffView {
    return readingOf(bluffKind, this.ruse)?.view ?? this.#opened;
  }

  protected story(): Story {
    const view = this.#view;
    const { identity = "", threat = false } = view.secrets ?? {};
    return { game: gameIn(view), deceivers: membersIn(view), identity, threat };
  }

  protected async context(): Promise<object> {
    await this.audience.refresh();
    return {
      gm: true,
      rows: this.audience.context(this.story(), this.onScreen ? this.fields : undefined),
      summary: this.onScreen && this.#summary(),
      submit: { label: t("Bluff.Dialog.meet"), icon: "fa-people-arrows" },
    };
  }

  #summary(): object | undefined {
    const view = this.#view;
    if (!view.secrets) return undefined;
    const entries = this.audience
      .read(this.fields, this.story())
      .filter(({ hidden, newcomer }) => !hidden && !hasMet(view, newcomer.uuid));
    const thresholds = entries.map(({ senses, count }) => ({ threshold: senses?.threshold ?? 0, count }));
    const dice = meetingCost({ pace: view.secrets.pace, before: headcountOf(view.observers), thresholds });
    const cost = counted("Bluff.Dialog.cost", Math.min(dice, view.pool?.held ?? 0));
    return {
      sum: cost,
      method: dice > 0 && methodField(view),
      crowd: headcountOf(entries) > UNAIDED_HEADCOUNT,
    };
  }

  protected async send(fields: Fields): Promise<void> {
    const entries = this.audience.read(fields, this.story());
    fields.throwIfInvalid();
    const observers = entries.map(({ newcomer }) => newcomer);
    const how = { join: this.joins || undefined, method: fields.text("method") || undefined };
    await ask({
      ruse: this.ruse,
      command: { ...how, type: "meet", observers, massCommunication: fields.checked("mass") },
    });
    await rememberSenses(entries);
  }
}

function hasMet(view: BluffView, uuid: string | undefined): boolean {
  const person = uuid === undefined ? undefined : personAt(uuid);
  return !!person && observerFor(view.observers, person)?.hidden === false;
}
