import type { Identity } from "../../../engine/people.ts";
import { runInBackground, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { currentView } from "../../../foundry/store.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Fields } from "../../../ui/fields.ts";
import { templatePath } from "../../../ui/templates.ts";
import { BrazenForm } from "../../../ui/windows/form.ts";
import type { Configuration, Parts } from "../../../ui/windows/window.ts";
import { bluffKind, type BluffView } from "../model/kind.ts";
import { gameIn } from "../model/skill.ts";
import { CrewList, possibleCompanions } from "./crew-list.ts";
import { crewIn } from "./words.ts";

/** Companions join a running bluff, with the same choice of parts and skills as at its start. */
export class JoinDialog extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    position: { width: 440 },
    window: { title: "BRAZEN.Bluff.Crew.joinTitle", icon: "fa-solid fa-users" },
  };
  static override PARTS: Parts = {
    crew: { template: templatePath("bluff/crew") },
    submit: { template: templatePath("parts/submit") },
  };

  protected readonly helpPage = "crew";

  readonly #view: BluffView;
  readonly #taken: Identity[];
  readonly #player: boolean;
  readonly #crew: CrewList;

  constructor(ruse: string) {
    super({ id: `brazen-join-${ruse}` });
    const view = (this.#view = currentView(bluffKind, ruse));
    const observers = view.observers.map(({ token, secrets }) => ({ token, actor: secrets?.actor }));
    this.#taken = [...crewIn(view), ...observers];
    this.#player = view.secrets?.player ?? false;
    const [first = refuse("nobodyToJoin")] = possibleCompanions(this.#player, this.#taken);
    this.#crew = new CrewList([{ uuid: first.id }]);
  }

  protected context(): object {
    return {
      crew: this.#crew.context(gameIn(this.#view), this.#player, this.#taken),
      submit: { label: t("Bluff.Crew.join"), icon: "fa-users" },
    };
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("input", ({ target }) => {
      if (this.#crew.choose(target)) runInBackground(this.render({ parts: ["crew"] }));
    });
    return [];
  }

  protected async send(fields: Fields): Promise<void> {
    const companions = this.#crew.read(fields, gameIn(this.#view));
    fields.throwIfInvalid();
    for (const { recruit } of companions)
      await ask({ ruse: this.#view.id, command: { ...recruit, type: "join" } });
  }
}
