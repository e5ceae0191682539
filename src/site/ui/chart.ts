import { labelled } from "../../engine/numbering.ts";
import type { DisplayPerson } from "../../engine/people.ts";
import { actorAt, actorUuidOf } from "../../foundry/documents.ts";
import { t } from "../../foundry/i18n.ts";
import { personAt } from "../../foundry/world.ts";
import { groupName } from "../../rules/alarm/alarm.ts";
import { DEFAULT_CONTACT } from "../../rules/alarm/chain.ts";
import { STANCES } from "../../rules/alarm/stance.ts";
import { dossierOf } from "../foundry/dossiers.ts";
import { lookUp, npcsOn } from "../foundry/people.ts";
import { keyOn, positionsOf, whoOf } from "../model/cast.ts";
import { alarmOf } from "../model/progress.ts";
import type { Position, Site } from "../model/state.ts";
import { castOf } from "../plan/foundry/binding.ts";
import { firstSpelling, listsBy } from "../plan/model/names.ts";
import type { BoundPlan } from "../plan/model/schema.ts";
import { CONTACT_ICONS, levelBadge, stanceBadge } from "./words.ts";

/** Someone in the chart. His `id` is his actor's UUID, or comes from his place in a plan. */
export interface Charted extends DisplayPerson, Position {
  readonly actor?: string | undefined;
  readonly note?: string | undefined;
  /** What is wrong with his entry. */
  readonly warning?: string | undefined;
  /** He has neither a dossier nor a place in a plan, so nothing can be changed. */
  readonly fixed?: boolean | undefined;
}

/** The people of a plan. `part` is the id that each has there. */
export function castCharted({
  plan,
  bindings,
}: BoundPlan): (Charted & { part: string; room?: string | undefined })[] {
  const people = (plan.people ?? []).map(
    ({ id, name, superior, group = "", contact = DEFAULT_CONTACT, ...rest }) => {
      const uuid = bindings.people[id];
      const { img, token, actor } = (uuid === undefined ? undefined : personAt(uuid)) ?? {};
      return {
        ...{ ...rest, id: whoOf(id), part: id, name, label: name, img, token, actor, group, contact },
        superior: superior === undefined ? undefined : whoOf(superior),
        warning: uuid !== undefined && !token && !actor ? t("Plan.tokenGone") : undefined,
      };
    },
  );
  return labelled(people);
}

/** Everyone whom the site has met, the other NPCs of its scenes, and their superiors elsewhere; but not its plan's people. */
export function npcsCharted(scenes: readonly string[], site?: Site): Charted[] {
  const noted = site && positionsOf(site);
  const cast = site?.plan ? castOf(site.plan.bindings) : new Map<string, string>();
  const planned = new Set(site?.plan?.plan.people?.map(({ id }) => whoOf(id)));
  const tokens = new Map(Object.entries(site?.people ?? {}).map(([who, { token }]) => [who, token]));
  for (const [actor, { uuid }] of npcsOn(scenes))
    tokens.set(actorUuidOf(actor), tokens.get(actorUuidOf(actor)) ?? uuid);
  const people: Charted[] = [];
  for (const [id, token] of tokens) {
    if (cast.has(id) || planned.has(id)) continue;
    const last = site?.people[id];
    const found =
      lookUp(id, token, site ?? { scenes, people: {} }) ??
      (last && { group: "", contact: DEFAULT_CONTACT, ...noted?.get(id), ...last });
    if (!found) continue;
    if (found.superior !== undefined && !tokens.has(found.superior)) tokens.set(found.superior, undefined);
    const actor = actorAt(id);
    const dossier = actor && dossierOf(actor);
    const problem =
      actor && !dossier
        ? "Site.unreadable"
        : dossier?.superior && !actorAt(dossier.superior) && "Site.superiorGone";
    people.push({
      ...found,
      id,
      label: found.name,
      note: dossier?.note,
      warning: problem ? t(problem) : undefined,
      fixed: !actor,
    });
  }
  return labelled(people);
}

/** Someone who was met before he joined the site's plan keeps the key that he had then. */
export const keyIn = (site: Site, { id, token, actor }: Charted): string =>
  (Object.hasOwn(site.people, id) ? undefined : keyOn(site, { token, actor })) ?? id;

/** Nests each item under its parent. Where parents form a loop, its first item is taken as the top. */
function nested<Node>(
  ids: readonly string[],
  parentOf: (id: string) => string | undefined,
  draw: (id: string, below: Node[]) => Node,
): Node[] {
  const all = new Set<string | undefined>(ids);
  const children = listsBy(ids, (id) => (all.has(parentOf(id)) ? parentOf(id) : undefined));
  function visit(id: string): Node[] {
    if (!all.delete(id)) return [];
    const below = (children.get(id) ?? []).flatMap(visit);
    return [draw(id, below)];
  }
  return [...(children.get(undefined) ?? []), ...ids].flatMap(visit);
}

/** For the template `site/chart`: groups under the group that they report to, and people after their superiors. */
export function chartOf(charted: readonly Charted[], site?: Site): object {
  const spell = firstSpelling();
  const people = new Map(
    charted.map((person) => [person.id, { ...person, group: spell(groupName(person.group)) }]),
  );
  const members = listsBy(people.keys(), (who) => people.get(who)?.group ?? "");
  // A dossier names its superior by his actor, also where he is in the plan.
  const known = new Map([...Array.from(people.values(), (each) => [each.actor, each] as const), ...people]);
  const superiorOf = (who: string): Charted | undefined => known.get(people.get(who)?.superior ?? "");
  const alarm = site && alarmOf(site);
  // Sorted, so that each person keeps his worst stance in any of the site's ruses.
  const ranked = alarm?.stances.toSorted((a, b) => STANCES.indexOf(a.stance) - STANCES.indexOf(b.stance));
  const stances = new Map(ranked?.map(({ who, stance }) => [who, stanceBadge(stance)]));
  const silenced = new Set(alarm?.silenced);

  function rows(id: string, below: object[][]): object[] {
    const person = people.get(id);
    const contact = person?.contact ?? DEFAULT_CONTACT;
    const who = site && person ? keyIn(site, person) : id;
    const above = superiorOf(id);
    const row = {
      ...person,
      drag: JSON.stringify([id]),
      contact: { icon: CONTACT_ICONS[contact], label: t(`Dossier.Contact.${contact}`) },
      route: above ? t("Site.reportsTo", { name: above.label }) : t(`Site.By.${contact}`),
      stance: stances.get(who),
      down: site?.people[who]?.down,
      silenced: silenced.has(who),
      silence: site && !site.closed && JSON.stringify([who]),
    };
    return [row, ...below.flat()];
  }

  function group(name: string, below: object[]): object {
    const warning = alarm?.warnings.findLast((each) => spell(groupName(each.group)) === name);
    const own = members.get(name) ?? [];
    return {
      id: name,
      name: name || t(members.size === 1 ? "Site.everyone" : "Site.noGroup"),
      // Dragging a group moves those of it who report to nobody in it.
      drag: JSON.stringify(own.filter((who) => superiorOf(who)?.group !== name)),
      warned: warning && levelBadge(warning.level),
      people: nested(own, (who) => superiorOf(who)?.id, rows).flat(),
      below,
    };
  }

  const groupAbove = (name: string): string | undefined =>
    (members.get(name) ?? [])
      .map((who) => superiorOf(who)?.group)
      .find((other) => other !== undefined && other !== name);
  const names = [...members.keys()].filter((name) => name !== "").sort((a, b) => a.localeCompare(b));
  return {
    groups: nested(names, groupAbove, group),
    rest: members.has("") && group("", []),
    empty: people.size === 0,
  };
}
