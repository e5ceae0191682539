// What a dnd5e or a pf2e sheet stores for a person. The seats derive the totals, as those systems do.
// `lies` and `reads` mean trained in Deception, and in Insight or Perception. `dnd5e` and `pf2e` list further
// training, as a proficiency's multiplier or a rank.

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
const abilities = ({ str = 0, dex = 1, con = 1, int = 0, wis, cha }) => ({ str, dex, con, int, wis, cha });

function dnd5e(person, isCharacter) {
  const { level, lies = false, reads = false, dnd5e: { tools = {}, ...skills } = {} } = person;
  const trained = (value) => ({ value });
  return {
    abilities: mapValues(abilities(person), (mod) => ({ value: 10 + 2 * mod, check: { roll: { mode: 0 } } })),
    skills: mapValues({ dec: Number(lies), ins: Number(reads), prc: 1, ...skills }, trained),
    tools: mapValues(tools, trained),
    details: isCharacter ? { level } : { cr: level / 4 },
    attributes: {
      prof: level < 5 ? 2 : 3,
      spellcasting: "",
      exhaustion: 0,
      senses: { ranges: { truesight: null } },
      ...(isCharacter && { inspiration: true }),
    },
  };
}

function pf2e(person, isCharacter) {
  const { level, cha, wis, lies = false, reads = false, pf2e: { perception, ...ranks } = {} } = person;
  const shared = {
    abilities: mapValues(abilities(person), (mod) => ({ mod })),
    details: { level: { value: level } },
    attributes: { spellDC: null },
  };
  if (isCharacter)
    return {
      ...shared,
      skills: mapValues({ deception: Number(lies), ...ranks }, (rank) => ({ rank })),
      perception: { rank: reads ? 2 : 1, senses: [] },
      resources: { heroPoints: { value: 1, max: 3 } },
    };
  return {
    ...shared,
    skills: lies ? { deception: { base: level + cha + 2 } } : {},
    perception: { mod: perception ?? level + wis + 4, senses: [] },
    resources: {},
  };
}

export const SHEETS = { dnd5e, pf2e };
