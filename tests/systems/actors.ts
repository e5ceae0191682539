export const HERO = { system: "hero6efoundryvttv2" };
export const SWADE = { system: "swade" };

export function heroActor(items = [], type = "pc") {
  return { type, system: { characteristics: { pre: { value: 18 }, int: { value: -3 } } }, items };
}

export function heroSkill(name, roll, system = {}) {
  return { name, type: "skill", system: { XMLID: "CUSTOMSKILL", roll, ...system } };
}

export function swadeActor(items = [], system = {}) {
  const tracks = {
    wounds: { value: 0, ignored: 0 },
    fatigue: { value: 0, ignored: 0 },
    bennies: { value: 3 },
  };
  return { type: "character", isWildcard: true, system: { ...tracks, ...system }, items };
}

export function swadeSkill(name, swid, system = {}) {
  return {
    name,
    type: "skill",
    system: { swid, attribute: "spirit", die: { sides: 8, modifier: 0 }, ...system },
  };
}
