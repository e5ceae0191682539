export * from "./alarm.ts";
export * from "./chain.ts";
export * from "./levels.ts";
export * from "./memory.ts";
export * from "./stance.ts";
export type * from "./types.ts";
