export * from "./check.ts";
export {
  isExtremeSituation,
  listModifiers,
  MAJOR_SITUATION,
  MASTER_SIDES,
  masterShortfalls,
  MODIFIER_IDS,
  modifiers,
  sumOf,
} from "./modifiers.ts";
export type { Circumstances, Condition, Modifier, ModifierId, Sums } from "./modifiers.ts";
export * from "./observers.ts";
export * from "./odds.ts";
export * from "./traits.ts";
