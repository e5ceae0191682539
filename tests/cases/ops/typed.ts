import { typed } from "../../../src/rules/index.ts";

export default {
  "typed.roll": ({ text }) => ({ value: typed.parseRoll(text) }),
  "typed.dice": ({ text }) => ({ value: typed.parseDice(text) }),
  "typed.headcount": ({ text }) => ({ value: typed.parseHeadcount(text) }),
  "typed.die": ({ text }) => typed.parseDie(text),
};
