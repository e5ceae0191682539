import { checkText } from "../../../engine/schemas.ts";
import { rememberSkill } from "../../../foundry/actor-sheet.ts";
import { t } from "../../../foundry/i18n.ts";
import { personAt } from "../../../foundry/world.ts";
import { MOVES, type Move } from "../../../rules/heist/moves.ts";
import { refuse } from "../../../rules/refusal.ts";
import { listsSkills } from "../../../rules/skills.ts";
import { parseBonus, parseRoll } from "../../../rules/typed/dice.ts";
import type { Field, Fields } from "../../../ui/fields.ts";
import type { BluffView } from "../model/kind.ts";
import { skillsFor } from "../model/open-moves.ts";
import { skillText, type Member } from "./words.ts";

/** In the list, in place of a skill's id. */
const TYPED = "+";

/** A character's skills for one roll, the suggested one first. A skill that no sheet lists is typed, and remembered. */
export class SkillChoice {
  readonly #skills: ReturnType<typeof skillsFor>;
  readonly #fromSheet: boolean;

  constructor(
    private readonly member: Member,
    private readonly view: BluffView,
    private readonly purpose: Move | "asset",
    obstacle?: Parameters<typeof skillsFor>[2],
  ) {
    const { skills = [] } = personAt(member.token ?? "") ?? personAt(member.actor ?? "") ?? {};
    this.#skills = skillsFor(skills, purpose, obstacle);
    this.#fromSheet = listsSkills(skills);
  }

  /** Lets the list go back to the suggested skill when it is next drawn. */
  static forget(fields: Fields): void {
    fields.control("skill")?.remove();
  }

  #chosen(fields: Fields | undefined): string {
    const [best] = this.#skills;
    return fields?.control("skill")?.value ?? (best && (best.fits || this.#fromSheet) ? best.id : TYPED);
  }

  isStretch(fields: Fields | undefined): boolean {
    return this.#skills.some(({ id, usual }) => !usual && id === this.#chosen(fields));
  }

  fields(fields: Fields | undefined): Field[] {
    const choices = Object.fromEntries(
      this.#skills.map(({ id, label, value, dice, usual }) => [
        id,
        t(usual ? "Bluff.Move.skill" : "Bluff.Move.stretch", {
          label,
          value: skillText(value, { d20: dice === "d20" }),
        }),
      ]),
    );
    if (this.view.gm || !this.#fromSheet) choices[TYPED] = t("Bluff.Move.otherSkill");
    const value = this.#chosen(fields);
    const list = { name: "skill", label: t("Bluff.Field.skill"), choices, value, wide: true };
    if (value !== TYPED) return [list];
    return [
      list,
      ...(this.#fromSheet ? [] : [{ name: "skillName", label: t("Bluff.Field.skillName"), wide: true }]),
      { name: "skillRoll", label: t("Bluff.Field.roll"), placeholder: this.view.d20 ? "+5" : "12-" },
    ];
  }

  /** What a command takes as its `skill`. */
  async read(fields: Fields): Promise<string | undefined> {
    const chosen = this.#chosen(fields);
    if (chosen !== TYPED) return chosen;
    const parse = this.view.d20 ? parseBonus : parseRoll;
    const roll = fields.required("skillRoll", (text) => skillText(parse(text), this.view));
    const label = fields.required("skillName", (text) => checkText(text) || refuse("noName"));
    fields.throwIfInvalid();
    const { actor } = this.member;
    const uses = this.purpose === "asset" ? [] : MOVES[this.purpose].uses;
    return label && roll && actor ? rememberSkill(actor, { label, roll, uses }) : roll;
  }
}
