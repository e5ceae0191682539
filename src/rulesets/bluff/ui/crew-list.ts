import { samePerson, type Identity } from "../../../engine/people.ts";
import type { Person } from "../../../engine/world.ts";
import { placedTokens } from "../../../foundry/documents.ts";
import { t } from "../../../foundry/i18n.ts";
import type { UnrolledCompanion } from "../../../rules/bluff/crew.ts";
import { isTag } from "../../../ui/dom.ts";
import type { Fields } from "../../../ui/fields.ts";
import { candidatesOf, type Candidate } from "../../../ui/picking.ts";
import type { Recruit } from "../model/commands.ts";
import { marginsOfSkill, skillOf, type Game, type Skill } from "../model/skill.ts";
import { skillText } from "./words.ts";

/** A companion plays along by default only if that is more likely to help than to hurt. */
const EVEN = 0.5;

const STAND_INS = ["persuasionRoll", "actingRoll"] as const;

/** The skills that a GM may let someone without Bluff use in its place. */
export function standIns({ sheet }: Person, { d20 }: Game): { key: string; roll: number }[] {
  if (d20 || !game.user.isGM || sheet.bluffRoll !== null) return [];
  return STAND_INS.flatMap((key) => (sheet[key] === null ? [] : { key, roll: sheet[key] }));
}

/** Who could join a crew: those on the scene, the speaker's own side first. A player is offered no NPC. */
export function possibleCompanions(player: boolean, taken: readonly Identity[]): Candidate[] {
  return candidatesOf(placedTokens().flatMap(({ actor, document }) => (actor ? document.uuid : [])))
    .filter(
      ({ person }) => (game.user.isGM || person.player) && !taken.some((each) => samePerson(each, person)),
    )
    .sort((a, b) => Number(b.person.player === player) - Number(a.person.player === player));
}

interface Companion {
  readonly person: Person;
  readonly recruit: Recruit;
  readonly skill: Skill;
}

/** The companions in a dialog. Each has one list: keeping quiet, playing along with this or that skill, or out. */
export class CrewList {
  /** By UUID. `part` is what was chosen in that list. */
  readonly #rows = new Map<string, Recruit & { part?: string }>();

  constructor(recruits: readonly Recruit[]) {
    for (const recruit of recruits) this.#rows.set(recruit.uuid, recruit);
  }

  get people(): Person[] {
    return candidatesOf(this.#rows.keys()).map(({ person }) => person);
  }

  #partOf({ id, person }: Candidate, rules: Game): string {
    const { part, quiet, roll } = this.#rows.get(id) ?? {};
    const parts = ["quiet", "along", "typed", ...standIns(person, rules).map(({ key }) => key)];
    if (part !== undefined && parts.includes(part)) return part;
    if (roll !== undefined && !quiet) return "typed";
    return (quiet ?? marginsOfSkill(skillOf(person, rules), rules).failed > EVEN) ? "quiet" : "along";
  }

  /** A typed skill that is wrong is noted in `fields`. */
  read(fields: Fields, rules: Game, posing = false): Companion[] {
    return candidatesOf(this.#rows.keys()).map((candidate) => {
      const { id: uuid, person } = candidate;
      const part = this.#partOf(candidate, rules);
      const roll =
        part === "typed"
          ? fields.required(`skill-${uuid}`, (text) => skillText(skillOf(person, rules, text).skill, rules))
          : standIns(person, rules).find(({ key }) => key === part)?.roll;
      return {
        person,
        recruit: { uuid, quiet: part === "quiet", roll },
        skill: skillOf(person, rules, roll, posing),
      };
    });
  }

  unrolled(fields: Fields, rules: Game, posing: boolean): UnrolledCompanion[] {
    return this.read(fields, rules, posing).map(({ recruit, skill }) =>
      recruit.quiet ? { quiet: true } : { margins: marginsOfSkill(skill, rules) },
    );
  }

  /** Takes in a choice from one of its lists. False for any other field. */
  choose(field: EventTarget | null): boolean {
    if (!isTag(field, "select") || !field.value) return false;
    const { name, value, dataset } = field;
    if (name === "companion") this.#rows.set(value, { uuid: value });
    else if (dataset.companion === undefined) return false;
    else if (value === "out") this.#rows.delete(dataset.companion);
    else this.#rows.set(dataset.companion, { uuid: dataset.companion, part: value });
    return true;
  }

  /** For `bluff/crew`. Those who are `taken` are not offered. */
  context(rules: Game, player: boolean, taken: readonly Identity[]): object {
    const members = candidatesOf(this.#rows.keys()).map((candidate) => {
      const { id, person } = candidate;
      const own = skillText(skillOf(person, rules).skill, rules);
      const part = this.#partOf(candidate, rules);
      const parts = {
        quiet: t("Bluff.Crew.quiet"),
        along: t("Bluff.Crew.alongOn", { roll: own }),
        ...Object.fromEntries(
          standIns(person, rules).map(({ key, roll }) => [
            key,
            t(`Bluff.Crew.${key}`, { roll: skillText(roll, rules) }),
          ]),
        ),
        ...(game.user.isGM && { typed: t("Bluff.Crew.typed") }),
        out: t("Bluff.Crew.out"),
      };
      return { ...candidate, part, parts, skill: part === "typed" && (this.#rows.get(id)?.roll ?? own) };
    });
    return { members, offered: possibleCompanions(player, [...taken, ...this.people]) };
  }
}
