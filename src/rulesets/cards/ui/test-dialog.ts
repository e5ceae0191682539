import type { Person } from "../../../engine/world.ts";
import { explain, runInBackground, signed, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { rollsInPrivate } from "../../../foundry/settings.ts";
import { onKnownChange } from "../../../foundry/store.ts";
import { personAt } from "../../../foundry/world.ts";
import { resultOf } from "../../../rules/cards/result.ts";
import type { Use } from "../../../rules/cards/skill.ts";
import { termsFor } from "../../../rules/cards/terms.ts";
import { Refusal, refuse } from "../../../rules/refusal.ts";
import type { Field, Fields } from "../../../ui/fields.ts";
import { onOwnTarget } from "../../../ui/picking.ts";
import { templatePath } from "../../../ui/templates.ts";
import type { Parts } from "../../../ui/windows/window.ts";
import { characterViewOf, houseRules } from "../foundry/characters.ts";
import { sharedInputs } from "../model/seating.ts";
import {
  categoriesOf,
  controlsOf,
  dealersControls,
  problemIn,
  readControls,
  readDealersWord,
} from "./calculator.ts";
import { handOf } from "./faces.ts";
import { CardsForm } from "./form.ts";
import { ParticipantPicker } from "./participant-picker.ts";
import { noteOn } from "./table.ts";
import { intervalOf, useName } from "./words.ts";

/** Starts a test, or from the Dealer calls for one. The sum follows every change. */
export class TestDialog extends CardsForm {
  static override PARTS: Parts = {
    form: { template: templatePath("cards/start"), scrollable: [""] },
    sum: { template: templatePath("cards/sum") },
    submit: { template: templatePath("parts/submit") },
  };

  protected override readonly partials = ["cards/face", "cards/controls", "cards/company"];
  readonly #person: Person;
  readonly #picker: ParticipantPicker;

  /** `card` was chosen on the skill sheet. */
  constructor(
    private readonly uuid: string,
    private readonly use: Use,
    private readonly card?: string,
  ) {
    super({ id: `brazen-test-${use.id}-${uuid.replaceAll(".", "-")}` });
    this.#person = personAt(uuid) ?? refuse("unknownPerson");
    this.#picker = new ParticipantPicker(use, [this.#person]);
  }

  override get title(): string {
    return t("Cards.term", { name: this.#person.name, value: useName(this.use.id) });
  }

  protected context(): object {
    const { use, card } = this;
    const gm = game.user.isGM;
    // The Dealer calls for a player's card, and one who dodges sees the attack first.
    const later = (gm && this.#person.player && !card) || termsFor(use).shownFirst === "opponent";
    const hand =
      later || (!this.#person.player && houseRules().npcPlaysTopCard) ? [] : characterViewOf(this.uuid)?.hand;
    const dealers = gm ? dealersControls() : { fields: [], ticks: [] };
    const about = use.id === "disguise" ? "identity" : "about";
    return {
      hint: [t(`Cards.Kind.${use.kind}`), t(`Cards.Action.${use.action}`)].join(" · "),
      note: noteOn(use.id),
      text: { name: "about", label: t(`Cards.Field.${about}`), wide: true, autofocus: true },
      controls: { ...controlsOf(sharedInputs(use)), categories: categoriesOf(use) },
      more: { ticks: dealers.ticks, fields: [...dealers.fields, this.#secrecy(), ...this.#model()] },
      company: this.#picker.context(),
      hand: handOf(hand ?? []).map((face) => ({ face, chosen: face.card === card })),
      undecided: card === undefined,
      sum: this.#sum(),
      submit: {
        label: t(gm && this.#person.player ? "Cards.Button.call" : "Cards.Button.start"),
        icon: "fa-play",
      },
    };
  }

  #secrecy(): Field {
    const ids = game.user.isGM ? ["usual", "open", "blind"] : ["open", "blind"];
    const choices = Object.fromEntries(ids.map((id) => [id, t(`Cards.Secrecy.${id}`)]));
    return {
      name: "secrecy",
      label: t("Cards.Field.secrecy"),
      choices,
      value: rollsInPrivate() ? "blind" : ids[0],
    };
  }

  #model(): Field[] {
    if (this.use.id !== "disguise" || !game.user.isGM) return [];
    const actors = game.actors.contents.toSorted((a, b) => a.name.localeCompare(b.name));
    const choices = {
      "": t("Cards.Field.nobody"),
      ...Object.fromEntries(actors.map(({ uuid, name }) => [uuid, name])),
    };
    return [{ name: "model", label: t("Cards.Field.model"), choices }];
  }

  #chosen(): string | undefined {
    if (!this.onScreen) return termsFor(this.use).shownFirst === "opponent" ? undefined : this.card;
    return this.element.querySelector<HTMLInputElement>("[name=card]:checked")?.value || undefined;
  }

  #sum(): object {
    const { use } = this;
    const character = characterViewOf(this.uuid);
    const rating = character?.ratings[use.skill] ?? 0;
    try {
      const fields = this.onScreen ? this.fields : undefined;
      const inputs = fields ? readControls(fields, sharedInputs(use)) : {};
      const added = (fields && readDealersWord(fields).modifier) ?? 0;
      const unreadable = fields && problemIn(fields, sharedInputs(use));
      if (unreadable) return { warning: unreadable };
      const terms = termsFor(use, inputs, { specializations: character?.specializations[use.skill] ?? [] });
      const { difficulty, cap, interval, specialized } = terms;
      const modifier = terms.modifier + added;
      const card = this.#chosen();
      const result = card && resultOf({ card, rating, modifier, specialized, suit: use.suit }, houseRules());
      const parts = [
        `${t(`Cards.Skill.${use.skill}`)} ${signed(rating)}`,
        modifier !== 0 && `${t("Cards.Field.modifier")} ${signed(modifier)}`,
        result && t("Cards.result", { total: result.total }),
        difficulty !== null && `${t("Cards.Input.difficulty")} ${difficulty}`,
        interval !== null && intervalOf(interval),
      ];
      const capped = difficulty !== null && cap !== null && difficulty > cap;
      return { text: parts.filter(Boolean).join(" · "), warning: capped && t("Cards.capWarning", { cap }) };
    } catch (error) {
      if (error instanceof Refusal) return { warning: explain(error) };
      throw error;
    }
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("input", () => runInBackground(this.render({ parts: ["sum"] })));
    const redraw = (): void => runInBackground(this.render({ parts: ["form", "sum"] }));
    const hand = (): string | undefined => characterViewOf(this.uuid)?.hand.join();
    let drawn = hand();
    return [
      onOwnTarget(redraw),
      onKnownChange(() => {
        if (drawn !== hand()) redraw();
        drawn = hand();
      }),
    ];
  }

  protected async send(fields: Fields): Promise<void> {
    const secrecy = fields.text("secrecy");
    const command = {
      type: "start",
      who: this.uuid,
      use: this.use.id,
      text: fields.text("about"),
      card: this.#chosen(),
      inputs: readControls(fields, sharedInputs(this.use)),
      ...readDealersWord(fields),
      others: this.#picker.read(fields),
      model: fields.text("model") || undefined,
      blind: secrecy === "usual" ? undefined : secrecy === "blind",
    };
    fields.throwIfInvalid();
    await ask({ kind: "cards", command });
  }
}
