import { diff } from "../../../engine/patch.ts";
import { checkText } from "../../../engine/schemas.ts";
import type { Person } from "../../../engine/world.ts";
import { actorAt, actorUuidOf } from "../../../foundry/documents.ts";
import { runInBackground, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { readOption } from "../../../foundry/settings.ts";
import { personAt, remember } from "../../../foundry/world.ts";
import { refuse } from "../../../rules/refusal.ts";
import { FIELDS } from "../../../systems/fields.ts";
import { SWADE_SYSTEM } from "../../../systems/swade.ts";
import { openSheet } from "../../../ui/actions.ts";
import { startsBlind } from "../../../ui/deceiver.ts";
import { isTag } from "../../../ui/dom.ts";
import type { Fields } from "../../../ui/fields.ts";
import { templatePath } from "../../../ui/templates.ts";
import { BrazenForm } from "../../../ui/windows/form.ts";
import type { Configuration, Parts } from "../../../ui/windows/window.ts";
import { addMasterOfDisguise } from "../foundry/edges.ts";
import type { DisguiseSecrets, DisguiseView } from "../model/kind.ts";
import { PLAIN_OUTFIT, numbersOf } from "../model/numbers.ts";
import { DISGUISE_OPTIONS } from "../model/options.ts";
import { OFFERS } from "../model/options.ts";
import { actorsCalled } from "./actions.ts";
import { forecast } from "./forecast.ts";
import { clothingTicks, helperField, numberFields, readOutfit, readTyped, tick } from "./outfit-fields.ts";

interface Opening {
  /** The disguise to change. Without it, a new one is put on. */
  readonly worn?: DisguiseView;
  readonly model?: string | undefined;
}

/** Puts a disguise on, or lets the GM change one. Nothing is rolled here. */
export class DisguiseDialog extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = { classes: ["brazen-outfit"], position: { width: 560 } };
  static override PARTS: Parts = {
    outfit: { template: templatePath("disguise/outfit"), scrollable: [""] },
    summary: { template: templatePath("disguise/summary") },
    submit: { template: templatePath("parts/submit") },
  };

  protected readonly helpPage = "disguise";
  protected override readonly partials = ["disguise/forecast", "disguise/modifiers"];

  #known: Person;
  readonly #start: Pick<DisguiseSecrets, "outfit" | "typed" | "offer">;

  constructor(
    private readonly uuid: string,
    private readonly opening: Opening,
  ) {
    super({ id: `brazen-disguise-${opening.worn?.id ?? uuid.replaceAll(".", "-")}` });
    this.#known = personAt(uuid) ?? refuse("unknownPerson");
    const offer = readOption(DISGUISE_OPTIONS.offer);
    this.#start = opening.worn?.secrets ?? { outfit: PLAIN_OUTFIT, typed: {}, offer };
  }

  override get title(): string {
    return t("Disguise.Dialog.title", { name: this.#known.name });
  }

  protected context(): object {
    const { worn, model } = this.opening;
    const person = this.#known;
    const { outfit, typed } = this.onScreen ? this.#read(this.fields) : this.#start;
    const part = { name: "guise", label: t("Disguise.Field.part"), value: this.#start.outfit.part };
    const blind = startsBlind(person);
    const others = game.actors.filter((actor) => actor.visible && actorUuidOf(actor) !== person.actor);
    return {
      part: { ...part, placeholder: t("Disguise.Dialog.partExample"), wide: true, autofocus: true },
      model: !worn && {
        value: model,
        list: `${this.id}-models`,
        names: [...new Set(others.map(({ name }) => name))].sort(),
      },
      clothing: clothingTicks(person, this.#start.outfit),
      face: (!worn || (this.#start.outfit.model?.actor ?? this.#start.outfit.face) !== undefined) && {
        name: "face",
        label: t("Disguise.Dialog.face"),
        checked: this.#start.outfit.face !== undefined,
      },
      helper: helperField(person, this.#start.outfit),
      gm: game.user.isGM && this.#gmPart(),
      blind: !worn && { ...tick("blind", blind), disabled: person.hidden },
      forecast: forecast(person, outfit, typed).summary,
      submit: { label: t(worn ? "Disguise.Dialog.save" : "Disguise.Dialog.putOn"), icon: "fa-mask" },
    };
  }

  #gmPart(): object {
    const person = this.#known;
    const { outfit, typed, offer } = this.#start;
    const { wildCard, masterOfDisguise } = numbersOf(person, typed);
    const modifier = (name: "situation" | "professionalStealth"): object => ({
      name,
      label: t(`Disguise.Modifier.${name}`),
      placeholder: 0,
      value: outfit[name] || undefined,
    });
    const bennies = {
      name: "bennies",
      label: t("Disguise.Field.bennies"),
      value: person.sheet.bennies,
      placeholder: 0,
    };
    const choices = Object.fromEntries(OFFERS.map((id) => [id, t(`Disguise.Offer.${id}`)]));
    return {
      appliedByMaster: tick("appliedByMaster", outfit.appliedByMaster),
      situation: [
        modifier("situation"),
        modifier("professionalStealth"),
        { name: "offer", label: t("Disguise.Field.offer"), choices, value: offer, wide: true },
      ],
      numbers: [
        ...numberFields(person, typed),
        ...(person.sources.bennies === "sheet" ? [] : [{ ...bennies, source: person.sources.bennies }]),
      ],
      ticks: [tick("wildCard", wildCard), tick("masterOfDisguise", masterOfDisguise)],
      lacksEdge: game.system.id === SWADE_SYSTEM && person.sheet.masterOfDisguise === false,
    };
  }

  #read(fields: Fields): { outfit: ReturnType<typeof readOutfit>; typed: DisguiseSecrets["typed"] } {
    return { outfit: readOutfit(fields, this.#known), typed: readTyped(fields, this.#known) };
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("input", ({ target }) => {
      const { fields } = this;
      const byMaster = fields.control("appliedByMaster");
      if (target === fields.control("appliedBy") && isTag(byMaster, "input")) {
        byMaster.checked = personAt(fields.text("appliedBy"))?.sheet.masterOfDisguise === true;
      }
      runInBackground(this.render({ parts: ["summary"] }));
    });
    return [];
  }

  protected override act(action: string): Promise<unknown> | undefined {
    return action === "addMaster" ? this.#addMaster() : undefined;
  }

  async #addMaster(): Promise<void> {
    await addMasterOfDisguise(actorAt(this.uuid) ?? refuse("unknownPerson"));
    this.#known = personAt(this.uuid) ?? this.#known;
    await this.render({ parts: ["outfit"] });
    await this.render({ parts: ["summary"] });
  }

  protected async send(fields: Fields): Promise<void> {
    const { outfit, typed } = this.#read(fields);
    const { situation, professionalStealth, appliedByMaster, ...described } = outfit;
    const model = fields.optional("model", checkText);
    const bennies = fields.changed("bennies", FIELDS.bennies);
    fields.throwIfInvalid();
    const numbers = game.user.isGM && {
      situation,
      professionalStealth,
      appliedByMaster,
      offer: fields.text("offer"),
      ...Object.fromEntries(Object.entries<unknown>(typed).map(([key, value]) => [key, value ?? null])),
    };
    const { worn } = this.opening;
    const ticked = fields.checked("face");
    const face = ticked === (this.#start.outfit.face !== undefined) ? undefined : ticked;
    const values = { ...described, ...numbers, face, appliedBy: fields.text("appliedBy") || null };
    // Only what was changed here, since another GM may have changed the rest meanwhile.
    const { outfit: was, typed: wasTyped, offer } = this.#start;
    const old: Record<string, unknown> = {
      ...was,
      ...wasTyped,
      offer,
      face: undefined,
      appliedBy: was.appliedBy?.actor,
    };
    const changes = Object.entries(values).filter(
      ([key, value]) => diff(old[key], value ?? undefined).length > 0,
    );

    const start = {
      type: "start",
      deceiver: this.uuid,
      model: modelCalled(model),
      blind: fields.checked("blind"),
    };
    const ruse = await ask(
      worn
        ? { ruse: worn.id, command: { ...Object.fromEntries(changes), type: "change" } }
        : { kind: "disguise", command: { ...values, ...start } },
    );
    await this.close();
    const actor = actorAt(this.uuid);
    if (actor && bennies !== undefined) await remember(actor, { bennies });
    await openSheet(ruse);
  }
}

/** For a GM an actor's name means that actor, whom players then know by the name on its token. */
function modelCalled(name: string | undefined): object | undefined {
  const uuid = game.user.isGM && name !== undefined ? actorsCalled(name)[0]?.uuid : undefined;
  return uuid === undefined ? { name } : { uuid };
}
