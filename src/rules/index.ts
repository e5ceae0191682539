export * as bluff from "./bluff/index.ts";
export * as cards from "./cards/index.ts";
export * as dice from "./dice/index.ts";
export * as disguise from "./disguise/index.ts";
export * as typed from "./typed/index.ts";
export { LIMITS } from "./limits.ts";
export { Refusal } from "./refusal.ts";
export type { Part, Reputation, Sheet, Trait } from "./sheet.ts";
