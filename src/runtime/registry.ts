import { toggle, type Option } from "../engine/option.ts";
import { readOption, registerOption } from "../foundry/settings.ts";
import { provideKinds } from "../foundry/store.ts";
import type { Cover, RuleSet, RuleSetReading } from "./rule-set.ts";

const registered: RuleSet[] = [];
/** Empty until the kinds are fetched. */
const readings: RuleSetReading[] = [];
let ready = false;

/** With the internal ones. */
export const ALL_RULE_SETS: readonly RuleSet[] = registered;

/** Those that a ruse can be started in. */
export const offeredRuleSets = (): RuleSet[] => registered.filter(({ internal }) => !internal);

/** In `init`. */
export function registerRuleSets(ruleSets: readonly RuleSet[]): void {
  registered.push(...ruleSets);
  provideKinds(async () => {
    readings.push(...(await Promise.all(ruleSets.map((ruleSet) => ruleSet.reading()))));
    if (ready) watchRuleSets();
    return readings.map(({ kind }) => kind);
  });
  for (const ruleSet of offeredRuleSets()) registerOption(switchOf(ruleSet));
  for (const { options = [], houseRules = [], stores = [] } of ruleSets) {
    for (const option of options) registerOption(option);
    for (const option of [...houseRules, ...stores]) registerOption(option, { listed: false });
  }
}

/** At `ready`. */
export function watchRuleSets(): void {
  ready = true;
  for (const reading of readings) reading.watch?.();
}

/** Of the offered rule sets, or else of the internal ones. None until the kinds are fetched. */
export const readingsOf = ({ internal = false } = {}): RuleSetReading[] =>
  readings.filter(({ kind }) => (ruleSetOf(kind.name).internal ?? false) === internal);

export function ruleSetOf(kind: string): RuleSet {
  const ruleSet = ALL_RULE_SETS.find((each) => each.name === kind);
  if (!ruleSet) throw new Error(`No rule set for ${kind}`);
  return ruleSet;
}

/** The setting that offers a rule set on tokens. The API and running ruses work without it. */
export function switchOf({ name, system, adaptedTo }: RuleSet): Option<boolean> {
  const { id } = game.system;
  const on = system === id || !registered.some((each) => each.system === id);
  const adapted = registered.some((each) => each.adaptedTo?.includes(id));
  return toggle(`${name}On`, adapted ? adaptedTo?.includes(id) === true : on);
}

/** Whom this actor is passing for, by whichever rule set. */
export function coverOf(actorUuid: string | undefined): Cover | undefined {
  return readings
    .map((each) => (actorUuid === undefined ? undefined : each.cover?.(actorUuid)))
    .find(Boolean);
}

export function switchedOn(): RuleSet[] {
  return offeredRuleSets().filter((ruleSet) => readOption(switchOf(ruleSet)));
}
