export * from "./degree.ts";
export * from "./moves.ts";
export * from "./plan.ts";
export * from "./rehearsal.ts";
