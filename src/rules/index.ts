export { LIMITS } from "./limits.ts";
export { Refusal } from "./refusal.ts";
