import type { Person } from "../../../engine/world.ts";
import { threshold as heroThreshold } from "../../../rules/bluff/brackets.ts";
import { threshold as d20Threshold } from "../../../rules/d20/index.ts";
import { MOVES, SKILL_USES, type Move } from "../../../rules/heist/moves.ts";
import type { Plan } from "../../../rules/heist/plan.ts";
import type { RehearsalOptions, RehearsedMember, RehearsedSkill } from "../../../rules/heist/rehearsal.ts";
import { refuse } from "../../../rules/refusal.ts";
import { LIE, byWorth, findSkill, listsSkills, type Skill } from "../../../rules/skills.ts";

type Character = Pick<Person, "name" | "sheet" | "skills">;

/** The lie of someone who has no skill at it. */
const UNTRAINED = { d20: 0, "3d6": 6 };

function memberOf({ name, skills }: Character, { rooms = [] }: Plan): RehearsedMember {
  const ranked = skills.toSorted(byWorth);
  const best = ranked[0] ?? refuse("noSkillsToRehearse", { name });
  const rolled = ({ value, mode, luck }: Skill, stretch = false): RehearsedSkill => ({
    value,
    mode,
    luck,
    stretch,
  });

  /** The best skill with one of these uses or names. With none, the best of all is a stretch. */
  function bestAt(words: readonly string[]): RehearsedSkill {
    const uses = SKILL_USES.filter((use) => words.includes(use));
    const named = words.map((word) => findSkill(skills, word));
    const usual = ranked.find(
      (skill) => named.includes(skill) || uses.some((use) => skill.uses.includes(use)),
    );
    return usual ? rolled(usual) : rolled(best, listsSkills(skills));
  }

  const forMove = (move: Move): RehearsedSkill => bestAt(MOVES[move].uses);
  const lie = skills.find(({ id }) => id === LIE);
  const obstacles = rooms.flatMap((room) => room.obstacles ?? []);
  return {
    lie: lie ? rolled(lie) : UNTRAINED[best.dice],
    asset: rolled(best),
    reinforce: forMove("reinforce"),
    workOn: forMove("workOn"),
    tackle: forMove("tackle"),
    keepWatch: forMove("keepWatch"),
    headOff: forMove("headOff"),
    obstacles: Object.fromEntries(
      obstacles.flatMap(({ id, skills: own = [] }) => (own.length > 0 ? [[id, bestAt(own)]] : [])),
    ),
  };
}

/** What a rehearsal plays, read from the sheets. `people` holds the plan's bound people by id, and `game` is the system's id. */
export function termsOf(
  plan: Plan,
  crew: readonly Character[],
  people: ReadonlyMap<string, Pick<Person, "sheet">>,
  game: string,
): RehearsalOptions {
  if (crew.length === 0) refuse("noCrewToRehearse");
  const members = crew.map((character) => memberOf(character, plan));
  const d20 = crew.some(({ skills }) => skills.some(({ dice }) => dice === "d20"));
  const system = !d20 ? "hero" : game === "pf2e" ? game : "dnd5e";
  const lie = ({ skills }: Character): number => findSkill(skills, LIE)?.value ?? -Infinity;
  const { level } = crew.reduce((best, other) => (lie(other) > lie(best) ? other : best)).sheet;
  const thresholds = Array.from(people).flatMap(
    ([
      id,
      {
        sheet: { score, int, perception },
      },
    ]): [string, number][] => {
      if (d20) return score === null ? [] : [[id, d20Threshold({ system, level, score }).threshold]];
      return int === null ? [] : [[id, heroThreshold({ int, perception })]];
    },
  );
  return { plan, system, level, crew: members, thresholds: Object.fromEntries(thresholds) };
}
