import { signed, t } from "../../foundry/i18n.ts";
import { groupName } from "../../rules/alarm/alarm.ts";
import { LEAST_HEAT, LEVELS, type Level } from "../../rules/alarm/levels.ts";
import { switchedOn } from "../../runtime/registry.ts";
import { alarmOf } from "../model/progress.ts";
import type { Site } from "../model/state.ts";
import { levelBadge, personOn } from "./words.ts";

/** For the template `site/heat`: the four levels, and the sum that has brought the site to one of them. */
export async function heatOf(site: Site): Promise<object> {
  const presenters = await Promise.all(switchedOn().map((ruleSet) => ruleSet.presenter()));
  const effectsOf = (level: Level): string =>
    presenters.flatMap((each) => each.atLevel?.(level) ?? []).join(" · ");
  const { parts, messages } = alarmOf(site);
  const senderOf = (id: string | undefined): string =>
    personOn(site, messages.find((message) => message.id === id)?.from ?? "").label;
  return {
    levels: LEVELS.map((level, index) => {
      const [least, next] = [LEAST_HEAT[level], LEVELS[index + 1]];
      const most = next && LEAST_HEAT[next] - 1;
      return {
        ...levelBadge(level),
        current: level === site.level,
        range: most === undefined ? `${least}+` : [...new Set([least, most])].join("–"),
        effects: effectsOf(level),
      };
    }),
    total: t("Site.heat", { heat: site.heat }),
    parts: parts.map(({ id, value, group = "", message }) =>
      t(`Site.Part.${id}`, { group: groupName(group) || senderOf(message), value: signed(value) }),
    ),
    effects: effectsOf(site.level),
  };
}
