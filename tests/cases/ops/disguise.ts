import * as disguise from "../../../src/rules/disguise/index.ts";

export default {
  "disguise.trait": (given) => disguise.traitRoll(given, given),
  "disguise.modifiers": (given) => disguise.modifiers(given),
  "disguise.observe": (given) => disguise.observe(given),
  "disguise.odds": (given) => disguise.odds(given),
};
