export { parseDice, parseDie, parseRoll, type Die } from "./dice.ts";
export { parseHeadcount, parseLength, parseWhole, parseYesNo } from "./numbers.ts";
