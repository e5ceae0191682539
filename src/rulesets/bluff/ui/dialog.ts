import { checkText, parseModifier } from "../../../engine/schemas.ts";
import type { Person } from "../../../engine/world.ts";
import { heistOf } from "../../../foundry/briefing.ts";
import { actorAt, placedTokens, targetUuids } from "../../../foundry/documents.ts";
import { runInBackground, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { readOption } from "../../../foundry/settings.ts";
import { currentView, onKnownChange, readingOf } from "../../../foundry/store.ts";
import { playerOnline } from "../../../foundry/users.ts";
import { personAt, remember } from "../../../foundry/world.ts";
import { OPENINGS } from "../../../rules/bluff/audience.ts";
import { rowOf } from "../../../rules/bluff/modifiers.ts";
import { PACES } from "../../../rules/bluff/pace.ts";
import { STYLES, type Style } from "../../../rules/bluff/styles.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { refuse } from "../../../rules/refusal.ts";
import { parseDice } from "../../../rules/typed/dice.ts";
import { heists, type HeistPort } from "../../../runtime/heist.ts";
import { coverOf } from "../../../runtime/registry.ts";
import { openSheet } from "../../../ui/actions.ts";
import { deceiverAt, startsBlind } from "../../../ui/deceiver.ts";
import { isTag } from "../../../ui/dom.ts";
import { Fields } from "../../../ui/fields.ts";
import { templatePath } from "../../../ui/templates.ts";
import type { Parts } from "../../../ui/windows/window.ts";
import { bluffKind } from "../model/kind.ts";
import { DEFAULT_STYLE, PLAYERS_ROLL } from "../model/options.ts";
import { termsOf } from "../model/proposal.ts";
import { gameOf, skillOf, type Game, type Skill } from "../model/skill.ts";
import { hasRooms, type State } from "../model/state.ts";
import { CrewList, possibleCompanions } from "./crew-list.ts";
import {
  OPENING_VARIANTS,
  ruleFields,
  rulesOf,
  speakerFields,
  styleFields,
  type Draft,
} from "./dialog-fields.ts";
import { forecast } from "./forecast.ts";
import { ModifierPicker } from "./modifier-picker.ts";
import { ObserverForm } from "./observer-form.ts";
import { rememberSenses, type Story } from "./observer-list.ts";
import { offerSkill } from "./skill.ts";
import { suggestionsFor } from "./suggestions.ts";
import { variantsIn } from "./variants.ts";

const ICONS = { roll: "fa-dice", propose: "fa-paper-plane", agree: "fa-check", hand: "fa-hand-point-right" };

/** Starts a bluff, proposes one, or agrees to a proposal. It opens filled in, so the common case is one more click. */
class BluffDialog extends ObserverForm {
  static override PARTS: Parts = {
    bluffer: { template: templatePath("bluff/bluffer") },
    style: { template: templatePath("bluff/style") },
    crew: { template: templatePath("bluff/crew") },
    audience: { template: templatePath("bluff/audience"), scrollable: [".brazen-audience"] },
    modifiers: { template: templatePath("bluff/modifiers"), scrollable: [".brazen-all-modifiers"] },
    rules: { template: templatePath("bluff/rules") },
    summary: { template: templatePath("bluff/summary") },
    submit: { template: templatePath("parts/submit") },
  };

  readonly #modifiers = new ModifierPicker(() => this.redraw("modifiers", "audience"));
  readonly #crew: CrewList;
  /** The room of the site's plan in which the crew begins. Its people need no targeting. */
  readonly #room: ReturnType<HeistPort["opening"]>;
  #person: Person;
  #earlier: State["earlier"];

  /** `proposal` is the id of the ruse that waits for the GM to agree. */
  constructor(
    private readonly draft: Draft,
    private readonly proposal?: string,
  ) {
    super({ id: `brazen-bluff-${proposal ?? draft.bluffer.replaceAll(".", "-")}` });
    this.#person = deceiverAt(draft.bluffer);
    this.#crew = new CrewList(draft.crew ?? []);
    this.#modifiers.picks = draft.picks ?? [];
    this.#modifiers.custom = draft.custom ?? [];
    for (const observer of draft.observers) this.audience.add(observer);
    this.#room = game.user.isGM && this.#person.player ? heists.port?.opening() : undefined;
    this.audience.setRoom(this.#room?.observers ?? []);
  }

  override get title(): string {
    return t(this.proposal ? "Bluff.Dialog.proposalTitle" : "Bluff.Dialog.title", {
      name: this.#person.name,
    });
  }

  get #purpose(): keyof typeof ICONS {
    if (this.proposal !== undefined) return "agree";
    if (!game.user.isGM) return readOption(PLAYERS_ROLL) ? "roll" : "propose";
    const person = this.#person;
    const blind = this.onScreen ? this.fields.checked("blind") : startsBlind(person);
    return !blind && playerOnline(person.actor ?? "") ? "hand" : "roll";
  }

  get #style(): Style {
    const chosen = this.onScreen ? this.fields.text("bluffStyle") : this.draft.style;
    return STYLES.find((style) => style === chosen) ?? readOption(DEFAULT_STYLE);
  }

  /** Some games give a bonus for passing as someone else. */
  get #posing(): boolean {
    return (["identity", "face"] as const).some((name) => this.#entered(name)?.trim());
  }

  /** What is typed in a field, or before the first render what it will hold. */
  #entered(name: "roll" | "identity" | "face"): string | undefined {
    return this.onScreen ? this.fields.control(name)?.value : this.draft[name]?.toString();
  }

  /** The game and the skill that the skill roll's field stands for. `typed` is set if it differs from the sheet. */
  #skill(fields?: Fields): { game: Game; skill: Skill; typed?: string } {
    const person = this.#person;
    const usual = gameOf(person, {});
    const own = { game: usual, skill: skillOf(person, usual, undefined, this.#posing) };
    const parse = (roll: string | undefined): typeof own & { typed?: string } => {
      const rules = gameOf(person, { roll });
      const skill = skillOf(person, rules, roll);
      return rules.d20 === usual.d20 && skill.skill === skillOf(person, usual).skill
        ? own
        : { game: rules, skill, typed: roll };
    };
    if (!this.onScreen) return parse(this.#entered("roll"));
    return (fields ?? this.fields).required("roll", parse) ?? own;
  }

  protected story(): Story {
    const { picks } = this.#modifiers;
    const ticked = this.onScreen && this.fields.checked("threat");
    return {
      game: this.#skill().game,
      deceivers: [this.#person, ...this.#crew.people],
      identity: this.#entered("identity")?.trim() ?? "",
      shared: picks,
      threat: ticked || rulesOf(this.#style).threat || picks.some((pick) => rowOf(pick)?.threatsOnly),
    };
  }

  protected override dependents(name: string): string[] {
    if (name === "roll") return ["style", "crew", "audience", "modifiers", "rules"];
    if (name === "blind") return ["submit"];
    if (name === "room") return ["audience", "crew", "modifiers"];
    if (name === "bluffStyle") return ["style", "audience", "modifiers", "rules"];
    if (name === "identity" || name === "threat") return ["audience", "modifiers"];
    return name === "targets" ? ["crew", "modifiers"] : super.dependents(name);
  }

  protected async context(): Promise<object> {
    await this.audience.refresh();
    const gm = game.user.isGM;
    const [person, style, story, { draft }] = [this.#person, this.#style, this.story(), this];
    const { game: rules, identity } = story;
    const observers = this.audience.people;
    const party = {
      ruse: this.proposal ?? "",
      kind: "bluff",
      deceivers: story.deceivers,
      observers: [...observers, ...(this.#room?.observers ?? [])],
    };
    this.#earlier = gm && hasRooms({ style }) ? (await heistOf(party))?.earlier : undefined;
    const wording = { ...rules, style };
    const suggestions = suggestionsFor(wording, {
      speaker: person,
      identity,
      cover: coverOf(person.actor),
      observers,
    });
    const submit = (purpose: keyof typeof ICONS): object => ({
      label: t(`Bluff.Dialog.${purpose}`, { name: person.name }),
      icon: ICONS[purpose],
    });
    return {
      gm,
      bluffer: speakerFields(person, draft, this.proposal !== undefined),
      style: styleFields(person, draft, style, rules),
      crew: this.#crew.context(rules, person.player, [person, ...observers]),
      rows: this.audience.context(story, this.onScreen ? this.fields : undefined),
      modifiers: this.#modifiers.context(
        suggestions,
        this.onScreen ? this.fields.text("filter") : "",
        wording,
      ),
      numbers: gm && [
        { name: "modifier", label: t("Bluff.Field.modifier"), placeholder: 0, value: draft.modifier },
        { name: "dice", label: t("Bluff.Field.further"), placeholder: 0, value: draft.dice },
      ],
      rules: ruleFields(person, draft, style, rules),
      summary: this.onScreen && { ...this.#forecast(this.fields), mass: draft.massCommunication },
      room: this.#room && {
        name: "room",
        label: t("Bluff.Dialog.room", { name: this.#room.name }),
        checked: true,
      },
      submit: { ...submit(this.#purpose), second: this.#purpose === "hand" && submit("roll") },
    };
  }

  #forecast(fields: Fields): object {
    const { game: rules, skill } = this.#skill(fields);
    const { picks, custom } = this.#modifiers;
    const usual = rulesOf(this.#style);
    const attempt = {
      game: { ...rules, style: this.#style },
      skill,
      picks,
      modifier: fields.optional("modifier", parseModifier) ?? 0,
      custom: [...custom, { label: "", dice: fields.optional("dice", parseDice) ?? 0 }],
      crew: this.#crew.unrolled(fields, rules, this.#posing),
      pace: PACES.find((pace) => pace === fields.text("variant-pace")) ?? usual.pace,
      opening: OPENINGS.find((opening) => opening === fields.text("variant-opening")) ?? usual.opening,
      entries: this.audience.read(fields, this.story()),
      earlier: this.#earlier,
    };
    return forecast(attempt, game.user.isGM);
  }

  protected override listen(): (() => void)[] {
    this.#modifiers.listen(this.element, () => this.render({ parts: ["modifiers"] }));
    this.element.addEventListener("input", ({ target }) => {
      if (isTag(target, "input") && target.name === "room")
        this.audience.setRoom(target.checked ? (this.#room?.observers ?? []) : []);
      if (this.#crew.choose(target)) runInBackground(this.redraw("crew", "audience"));
    });
    const { proposal } = this;
    if (proposal === undefined) return super.listen();
    // Another GM may answer the proposal, or its player withdraw it.
    const stop = onKnownChange((ledger) => {
      const view = ledger.hasRuse(proposal) && readingOf(bluffKind, proposal)?.view;
      if (view !== false && (view?.status !== "running" || view.proposal?.agreed !== false))
        runInBackground(this.close());
    });
    return [stop, ...super.listen()];
  }

  protected override act(action: string, button: HTMLElement): Promise<unknown> | undefined {
    const { id = "" } = button.dataset;
    switch (action) {
      case "sheet":
        return openSheet(id).then(() => this.close());
      case "useRoll":
        this.fields.type("roll", id);
        return undefined;
      case "addSkill":
        return offerSkill(this.#person, () => {
          this.#person = personAt(this.draft.bluffer) ?? this.#person;
          return this.redraw("bluffer");
        });
    }
    return this.#modifiers.act(action, id) ?? super.act(action, button);
  }

  protected async send(fields: Fields, second: boolean): Promise<void> {
    const { game: rules, skill, typed } = this.#skill(fields);
    const entries = this.audience.read(fields, this.story());
    const { picks, custom } = this.#modifiers;
    const crew = this.#crew.read(fields, rules);
    const terms = {
      bluffer: this.draft.bluffer,
      room: fields.checked("room") ? this.#room?.id : undefined,
      observers: entries.map(({ newcomer }) => newcomer),
      crew: crew.length > 0 ? crew.map(({ recruit }) => recruit) : undefined,
      claim: fields.required("claim", checkText),
      identity: fields.required("identity", checkText),
      face: fields.text("face") || undefined,
      style: this.#style,
      roll: typed,
      modifier: fields.optional("modifier", parseModifier),
      dice: fields.optional("dice", parseDice),
      picks,
      custom: custom.length > 0 ? custom : undefined,
      ...variantsIn(OPENING_VARIANTS, (name, parse) => fields.required(name, parse)),
      threat: fields.checked("threat") || undefined,
      blind: fields.checked("blind"),
      massCommunication: fields.checked("mass") || undefined,
    };
    fields.throwIfInvalid();
    const ruse = await this.#request(terms, this.#purpose === "hand" && !second);
    // The request stands, so nothing from here on may leave the dialog open for a second roll.
    await this.close();
    const view = readingOf(bluffKind, ruse)?.view;
    // In rooms the card runs the scene, and the sheet would only cover the map.
    if (view && !view.proposal && !view.moved) await openSheet(ruse);
    await rememberSenses(entries);
    if (typed !== undefined) await keepTyped(this.#person, rules, skill.skill);
    for (const { person, recruit, skill } of crew)
      if (recruit.roll !== undefined) await keepTyped(person, rules, skill.skill);
  }

  #request(terms: Record<string, unknown>, hand: boolean): Promise<string> {
    const { proposal: ruse } = this;
    if (ruse !== undefined) return ask({ ruse, command: { ...terms, type: "agree" } });
    const type = this.#purpose === "propose" ? "propose" : "start";
    return ask({ kind: "bluff", command: { ...terms, type, hand: hand || undefined } });
  }
}

/** A skill that was typed for want of one on the sheet is typed once. One that was borrowed is not kept. */
async function keepTyped(
  { actor: uuid, sheet, sources }: Person,
  { d20 }: Game,
  skill: number,
): Promise<void> {
  const actor = actorAt(uuid);
  const borrowed = !d20 && (skill === sheet.persuasionRoll || skill === sheet.actingRoll);
  const hasOne = sources.deception === "sheet" || sources.bluffRoll === "sheet";
  if (actor && !hasOne && !borrowed)
    await remember(actor, d20 ? { deception: skill } : { bluffRoll: skill, deception: null });
}

/** A heist is for the whole party, so on a plan's site its other characters come along. */
function partyOf(speaker: Person): string[] {
  if (!speaker.player || !heists.port?.opening()) return [];
  const party = possibleCompanions(true, [speaker]).filter(({ person }) => person.player && !person.hidden);
  return party.slice(0, LIMITS.companions).map(({ id }) => id);
}

/** The other selected tokens are the crew, and the targets are the audience. */
export function openDialog(uuid: string, claim?: string): Promise<void> {
  const speaker = deceiverAt(uuid);
  const targets = targetUuids().filter((target) => target !== speaker.token);
  const selected = placedTokens().flatMap(({ controlled, actor, document }) =>
    controlled && actor ? document.uuid : [],
  );
  const chosen = selected.length > 1 && selected.includes(speaker.token ?? "");
  const companions = chosen ? selected : partyOf(speaker);
  return new BluffDialog({
    bluffer: uuid,
    claim,
    identity: coverOf(speaker.actor)?.identity,
    observers: targets.flatMap((target) =>
      game.user.isGM && personAt(target)?.unaware ? [] : { uuid: target },
    ),
    crew: companions
      .filter((each) => each !== speaker.token && !targets.includes(each))
      .map((each) => ({ uuid: each })),
  }).show();
}

export function openProposal(ruse: string): Promise<void> {
  return new BluffDialog(termsOf(currentView(bluffKind, ruse)) ?? refuse("rolledAlready"), ruse).show();
}
