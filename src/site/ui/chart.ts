import { actorAt, actorUuidOf } from "../../foundry/documents.ts";
import { t } from "../../foundry/i18n.ts";
import { DEFAULT_CONTACT } from "../../rules/alarm/chain.ts";
import { STANCES } from "../../rules/alarm/stance.ts";
import { dossierOf } from "../foundry/dossiers.ts";
import { lookUp, npcsOn } from "../foundry/people.ts";
import { alarmOf, labelled, positionsOf } from "../model/alarm.ts";
import type { Member, Position, Site } from "../model/state.ts";
import { CONTACT_ICONS, levelBadge, stanceBadge } from "./words.ts";

export type Roster = ReadonlyMap<string, Member & Position>;

/** Everyone whom the site has met, the other NPCs of its scenes, and their superiors elsewhere. */
export function rosterOf(scenes: readonly string[], site?: Site): Roster {
  const roster = new Map<string, Member & Position>();
  const noted = site && positionsOf(site);
  const tokens = new Map<string, string | undefined>(
    Object.entries(site?.people ?? {}).map(([who, { token }]) => [who, token]),
  );
  for (const [actor, { uuid }] of npcsOn(scenes))
    tokens.set(actorUuidOf(actor), tokens.get(actorUuidOf(actor)) ?? uuid);
  for (const [who, token] of tokens) {
    const last = site?.people[who];
    const found =
      lookUp(who, token, { scenes }) ??
      (last && { group: "", contact: DEFAULT_CONTACT, ...noted?.get(who), ...last });
    if (found) roster.set(who, found);
    if (found?.superior !== undefined && !tokens.has(found.superior)) tokens.set(found.superior, undefined);
  }
  return roster;
}

/** Nests each item under its parent. Where parents form a loop, its first item is taken as the top. */
function nested<Node>(
  ids: readonly string[],
  parentOf: (id: string) => string | undefined,
  draw: (id: string, below: Node[], top: boolean) => Node,
): Node[] {
  const all = new Set<string | undefined>(ids);
  const children = new Map<string | undefined, string[]>();
  for (const id of ids) {
    const parent = all.has(parentOf(id)) ? parentOf(id) : undefined;
    children.set(parent, [...(children.get(parent) ?? []), id]);
  }
  function visit(id: string, top: boolean): Node[] {
    if (!all.delete(id)) return [];
    const below = (children.get(id) ?? []).flatMap((child) => visit(child, false));
    return [draw(id, below, top)];
  }
  return [...(children.get(undefined) ?? []), ...ids].flatMap((id) => visit(id, true));
}

/** For the template `site/chart`: groups under the group that they report to, and people under their superiors. */
export function chartOf(roster: Roster, site: Site | undefined): object {
  const people = labelled(Object.fromEntries(roster));
  const alarm = site && alarmOf(site);
  // Sorted, so that each person keeps his worst stance in any of the site's ruses.
  const ranked = alarm?.stances.toSorted((a, b) => STANCES.indexOf(a.stance) - STANCES.indexOf(b.stance));
  const stances = new Map(ranked?.map(({ who, stance }) => [who, stance]));
  const silenced = new Set(alarm?.silenced);
  const members = new Map<string, string[]>();
  for (const [who, { group }] of roster) members.set(group, [...(members.get(group) ?? []), who]);

  function person(who: string, below: object[], top: boolean): object {
    const { superior, contact = DEFAULT_CONTACT, down } = roster.get(who) ?? {};
    const [actor, stance] = [actorAt(who), stances.get(who)];
    const dossier = actor && dossierOf(actor);
    const above = top && superior !== undefined ? people.get(superior)?.label : undefined;
    return {
      ...people.get(who),
      below,
      editable: actor !== undefined,
      contact: { icon: CONTACT_ICONS[contact], label: t(`Dossier.Contact.${contact}`) },
      route: above ? t("Site.reportsTo", { name: above }) : t(`Site.By.${contact}`),
      missing: dossier?.superior && !actorAt(dossier.superior),
      note: dossier?.note,
      stance: stance && stanceBadge(stance),
      down,
      silenced: silenced.has(who),
      silence: site && !site.closed && JSON.stringify([who]),
    };
  }

  function group(name: string, below: object[]): object {
    const warning = alarm?.warnings.findLast((each) => each.group === name);
    return {
      id: name,
      name: name || t(members.size === 1 ? "Site.everyone" : "Site.noGroup"),
      warned: warning && levelBadge(warning.level),
      people: nested(members.get(name) ?? [], (who) => roster.get(who)?.superior, person),
      below,
    };
  }

  const groupAbove = (name: string): string | undefined =>
    (members.get(name) ?? [])
      .map((who) => roster.get(roster.get(who)?.superior ?? "")?.group)
      .find((other) => other !== undefined && other !== name);
  const names = [...members.keys()].filter((name) => name !== "").sort((a, b) => a.localeCompare(b));
  return { groups: nested(names, groupAbove, group), rest: group("", []) };
}
