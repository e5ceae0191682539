import { lineOf, newestSeen, viewAt } from "../../../engine/reading.ts";
import type { Person } from "../../../engine/world.ts";
import { runInBackground, signed, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { onKnownChange, viewsOf } from "../../../foundry/store.ts";
import { thisViewer } from "../../../foundry/users.ts";
import { personAt } from "../../../foundry/world.ts";
import { SUITS } from "../../../rules/cards/card.ts";
import type { Skill } from "../../../rules/cards/skill.ts";
import { SKILLS, useOf } from "../../../rules/cards/skills.ts";
import type { Button } from "../../../runtime/buttons.ts";
import { openSheet, perform } from "../../../ui/actions.ts";
import { templatePath } from "../../../ui/templates.ts";
import {
  BrazenWindow,
  besideSidebar,
  onHook,
  type Configuration,
  type Parts,
} from "../../../ui/windows/window.ts";
import { cardLedger, characterViewOf, houseRules } from "../foundry/characters.ts";
import type { CharacterView } from "../model/character.ts";
import { cardsKind, type CardsView } from "../model/kind.ts";
import { lastStepOf } from "../model/last-step.ts";
import { isRuse } from "../model/state.ts";
import { PIPS, handOf } from "./faces.ts";
import { presenter } from "./presenter.ts";
import { SkillEditor } from "./skill-editor.ts";
import { callOf, healthOf } from "./table.ts";
import { TestDialog } from "./test-dialog.ts";
import { everyone, specializationName, useName } from "./words.ts";

const holdsHand = ({ player }: Person): boolean => player || !houseRules().npcPlaysTopCard;

export const needsDeal = (person: Person, { hand }: CharacterView): boolean =>
  holdsHand(person) && hand.length === 0;

export const deal = (who: string): Promise<string> => ask({ kind: "cards", command: { type: "deal", who } });

function headingOf({ use, text }: CardsView): string {
  return text ? t("Cards.term", { name: useName(use), value: text }) : useName(use);
}

function skillOn({ ratings, specializations }: CharacterView, { id, uses }: Skill): object {
  return {
    name: t(`Cards.Skill.${id}`),
    rating: signed(ratings[id] ?? 0),
    specializations: specializations[id]?.map(specializationName).join(", "),
    uses: uses.map((use) => ({
      id: use.id,
      label: useName(use.id),
      hint: `${t(`Cards.Kind.${use.kind}`)} · ${t(`Cards.Action.${use.action}`)}`,
    })),
  };
}

/** Names this character's last step, and what this screen has seen of it, so that two GMs' undos count once. */
function undoButton(actor: string): Button | undefined {
  const [ledger, viewer] = [cardLedger(), thisViewer()];
  const point = lastStepOf(ledger?.now, actor);
  const event = point && lineOf(cardsKind, point, viewer)?.event;
  if (!ledger || !point || !event) return undefined;
  const { ruse } = point.step;
  const use = viewAt(cardsKind, point, ruse, viewer)?.use;
  const step = presenter.stepName(event);
  return {
    action: "undoLast",
    id: [ruse, newestSeen(ledger, ruse, viewer)?.step.id].join(" "),
    icon: "fa-rotate-left",
    label:
      use === undefined
        ? t("Cards.Button.undo", { step })
        : t("Cards.Button.undoIn", { step, use: useName(use) }),
  };
}

function suitsOf(character: CharacterView, skills: readonly Skill[]): object[] {
  return SUITS.flatMap((suit) => {
    const own = skills.filter((skill) => skill.suit === suit).map((skill) => skillOn(character, skill));
    return own.length > 0 ? { suit, pip: PIPS[suit], name: t(`Cards.Suit.${suit}`), skills: own } : [];
  });
}

/** One character's hand, mental health and skills. Each use of a skill starts a test. */
export class SkillSheet extends BrazenWindow {
  static override DEFAULT_OPTIONS: Configuration = { classes: ["brazen-skills"] };
  static override PARTS: Parts = {
    sheet: { template: templatePath("cards/skills"), scrollable: [".brazen-scroll"] },
  };

  protected readonly helpPage = "cards";
  protected override readonly partials = presenter.templates;

  /** The card that the next test starts with. */
  #chosen: string | undefined;

  constructor(private readonly uuid: string) {
    super({ id: `brazen-skills-${uuid.replaceAll(".", "-")}`, position: besideSidebar(640) });
  }

  override get title(): string {
    return t("RuleSet.cards.name");
  }

  protected context(): object {
    const [person, character] = [personAt(this.uuid), characterViewOf(this.uuid)];
    if (!person || !character) return {};
    const { hand, pile, discards, health, fullHealth, wary, actor } = character;
    if (!hand.some((card) => card === this.#chosen)) this.#chosen = undefined;
    const running = viewsOf(cardsKind).filter(({ status }) => status === "running");
    const calls = running.flatMap((view) =>
      everyone(view)
        .filter((seat) => seat.waiting && seat.actor === actor)
        .map((seat) => ({ ruse: view.id, use: headingOf(view), ...callOf(seat, view) })),
    );
    const { ratings, specializations } = character;
    const rated = SKILLS.filter(({ id }) => ratings[id] || specializations[id]?.length);
    const edit = { action: "edit", icon: "fa-pen", label: t("Cards.Button.edit") };
    return {
      person,
      calls,
      buttons: game.user.isGM ? [edit, undoButton(actor)].filter(Boolean) : [],
      track: healthOf(health, fullHealth),
      holds: holdsHand(person),
      deal: needsDeal(person, character),
      hand: handOf(hand).map((face) => ({ face, chosen: face.card === this.#chosen })),
      piles: t("Cards.Sheet.piles", { pile, discards: discards.length }),
      wary: wary.map(({ use, name }) => t("Cards.Sheet.wary", { use: useName(use), name })),
      ruses: running
        .filter((view) => isRuse(view) && view.deceiver.actor === actor)
        .map((view) => ({ id: view.id, label: headingOf(view) })),
      rated: suitsOf(character, rated),
      others: suitsOf(
        character,
        SKILLS.filter((skill) => !rated.includes(skill)),
      ),
    };
  }

  protected act(action: string, button: HTMLElement): Promise<unknown> | undefined {
    const { id = "" } = button.dataset;
    switch (action) {
      case "choose":
        this.#chosen = this.#chosen === id ? undefined : id;
        return this.render();
      case "use":
        return new TestDialog(this.uuid, useOf(id), this.#chosen).show();
      case "edit":
        return new SkillEditor(this.uuid).show();
      case "deal":
        return deal(this.uuid);
      case "open":
        return openSheet(id);
      case "undoLast": {
        const [ruse, seen] = id.split(" ");
        return ask({ ruse, seen, command: { type: "undo" } });
      }
      default:
        return perform(presenter.actions, button);
    }
  }

  protected override listen(): (() => void)[] {
    const closeIfGone = (): void => runInBackground(personAt(this.uuid) ? undefined : this.close());
    return [
      onKnownChange(({ kind }) => runInBackground(kind.name === cardsKind.name ? this.render() : undefined)),
      onHook("deleteActor", closeIfGone),
      onHook("deleteToken", closeIfGone),
    ];
  }
}
