import type { Briefing } from "../../engine/briefing.ts";
import type { Entrant, Heist, Party } from "../../engine/heist.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import type { Outline } from "../../engine/outline.ts";
import type { Identity } from "../../engine/people.ts";
import { isAbove } from "../../rules/alarm/levels.ts";
import { PLAN_DEFAULTS, type PlannedPerson, type Room } from "../../rules/heist/plan.ts";
import { refuse } from "../../rules/refusal.ts";
import { ACTING_LEVELS } from "../plan/model/schema.ts";
import { keyOf, keyOn, plannedAs, uuidOf, whoOf } from "./cast.ts";
import { sitesIn } from "./details.ts";
import { progressOf, standing } from "./progress.ts";
import { shownOf } from "./projection.ts";
import { findRoom, roomAt } from "./route.ts";
import { isOn, outlineOf, standsOn } from "./sightings.ts";
import type { Site } from "./state.ts";

/** Undefined for a token or an actor that has been deleted. */
type Find = (uuid: string) => { readonly unaware?: boolean | undefined } | undefined;

/** What a room's people depend on outside the ledgers. */
export interface Scenery {
  readonly find: Find;
  /** The tokens of the NPCs who stand in a Region. */
  readonly standingIn: (region: string) => readonly string[];
}

/** The ruses that go from room to room: the one whose card runs the heist, or else all of the crew's. */
export const leadersOf = ({ crew }: Site): readonly string[] =>
  crew?.lead ? [crew.lead] : (crew?.ruses ?? []);

/** Someone whose token is gone goes on as a name. */
function entrantOf(site: Site, person: PlannedPerson, find: Find): Entrant | [] {
  const uuid = uuidOf(site, person);
  const found = uuid === undefined ? undefined : find(uuid);
  if (found) return found.unaware ? [] : { uuid };
  return { name: person.name, planned: whoOf(person.id), hidden: person.hidden };
}

/** The ids of those whom a level brings, for the levels that `wanted` picks. */
function arriving(site: Site, wanted: (level: (typeof ACTING_LEVELS)[number]) => boolean): Set<string> {
  return new Set(
    ACTING_LEVELS.filter(wanted).flatMap((level) => site.plan?.plan.alarm?.[level]?.arrive ?? []),
  );
}

/** Those whom the alarm has called, and who have not yet joined the crew. */
export function arrivalsDue(site: Site, find: Find): Entrant[] {
  const { reached, summoned, over } = progressOf(site);
  const due = arriving(site, (level) => !over && isAbove(level, summoned) && !isAbove(level, reached));
  const people = due.size > 0 ? (site.plan?.plan.people ?? []) : [];
  return people.flatMap((person) =>
    due.has(person.id) ? entrantOf(site, { ...person, hidden: false }, find) : [],
  );
}

/** The plan's people of a room unless they stand in another, and whoever else stands in its Region. */
export function entrantsOf(site: Site, room: Room, { find, standingIn }: Scenery): Entrant[] {
  const rooms = new Map<string | undefined, string>();
  for (const [id, region] of Object.entries(site.plan?.bindings.rooms ?? {})) {
    for (const token of standingIn(region)) if (id === room.id || !rooms.has(token)) rooms.set(token, id);
  }
  const { reached } = progressOf(site);
  const uncalled = arriving(site, (level) => isAbove(level, reached));
  const planned = (site.plan?.plan.people ?? []).filter((person) => {
    // Someone who waits for the alarm has no room, wherever his token has been put.
    const waits = uncalled.has(person.id) && person.room === undefined;
    return !waits && (rooms.get(uuidOf(site, person)) ?? person.room) === room.id;
  });
  const others = [...rooms].flatMap(([token, id]) =>
    token !== undefined && id === room.id && !plannedAs(site, { token }) && !find(token)?.unaware
      ? { uuid: token }
      : [],
  );
  return [...planned.flatMap((person) => entrantOf(site, person, find)), ...others];
}

/** The open site that these people are on. One whose scene they stand on goes first, and then the newest. */
export function siteOf(ledgers: Ledgers, party: Pick<Party, "deceivers" | "observers">): Site | undefined {
  const open = Object.values(sitesIn(ledgers)).filter(
    (site) => !site.closed && !site.ending && isOn(site, party),
  );
  const everyone = [...party.deceivers, ...party.observers];
  return open.find((site) => everyone.some((person) => standsOn(site, person))) ?? open.at(-1);
}

/** The other ruses of this kind that the site has seen, and that one of these deceivers was in. */
async function earlierRuses(
  site: Site,
  ledgers: Ledgers,
  { ruse, kind, deceivers }: Party,
): Promise<Outline[]> {
  const ids = new Set(
    standing(site.log, "judged").flatMap((sighting) => (sighting.ruse === ruse ? [] : sighting.ruse)),
  );
  const actors = new Set(deceivers.flatMap(({ actor }) => actor ?? []));
  const earlier = [];
  for (const id of ids) {
    const outline = await outlineOf(ledgers, id);
    if (outline?.kind === kind && outline.deceivers.some(({ actor = "" }) => actors.has(actor)))
      earlier.push(outline);
  }
  return earlier;
}

/** For `World.heist`. */
export async function heistOf(ledgers: Ledgers, party: Party, scenery: Scenery): Promise<Heist | undefined> {
  const site = siteOf(ledgers, party);
  if (!site) return undefined;
  const progress = progressOf(site);
  const earlier = await earlierRuses(site, ledgers, party);
  const met = new Map(
    earlier.flatMap(({ id, observers }) =>
      observers.flatMap((each) => (each.hidden ? [] : [[keyOf(site, id, each), each.count ?? 1]])),
    ),
  );
  for (const observer of party.observers) met.delete(keyOn(site, observer) ?? "");
  const spent = earlier.flatMap(({ assets = [], deceivers }) =>
    assets.flatMap(({ owner, name, spent: gone }) => {
      const actor = gone ? deceivers.find(({ id }) => id === owner)?.actor : undefined;
      return actor === undefined ? [] : { actor, name, spent: true };
    }),
  );
  const named = (site.assets ?? []).filter(({ actor }) => !spent.some((each) => each.actor === actor));
  const [room, shown] = [roomAt(site, progress.room), shownOf(site)];
  return {
    level: site.level,
    room: room && { id: room.id, name: room.name },
    obstacles: progress.here,
    messages: progress.alarm.messages.flatMap(({ id, kind, tried, from, beats }) => {
      const member = beats === null ? undefined : site.people[from];
      const planned = member?.token === undefined && plannedAs(site, { planned: from }) ? from : undefined;
      const group = progress.groupOf(from);
      return member
        ? { id, kind, tried, shownAs: shown.get(id)?.id, sender: { ...member, planned }, group }
        : [];
    }),
    covered: progress.covered,
    escape: progress.escape,
    earlier: {
      openings: earlier.length,
      headcount: [...met.values()].reduce((sum, count) => sum + count, 0),
    },
    assets: [...named.map(({ actor, name, skill }) => ({ actor, name, skill, spent: false })), ...spent],
    roomOf(typed) {
      const found = findRoom(site, typed);
      return { id: found.id, name: found.name, observers: entrantsOf(site, found, scenery) };
    },
    groupOf: (observer) => progress.groupOf(keyOf(site, party.ruse, observer)),
  };
}

/** `own` is what he brings from his actor. The plan takes the place of its dossier, and his site gives the level. */
export function briefed(ledgers: Ledgers, person: Identity, own: Briefing): Briefing {
  const site = siteOf(ledgers, { deceivers: [], observers: [person] });
  if (!site) return own;
  const part = plannedAs(site, person);
  const { picks = [], note, question, sharpness = PLAN_DEFAULTS.sharpness } = part ?? {};
  return {
    ...own,
    level: site.nextLevel,
    levelNow: site.level,
    ...(part && { picks, note, question, sharpness }),
  };
}

interface Order {
  readonly ruse: string;
  readonly command: object;
}

function checkPlayable({ closed, ending }: Site): void {
  if (closed) refuse("siteClosed");
  if (ending) refuse("heistOver");
}

/** Entering is a step of the ruse that meets the room's people, so that its one Undo takes all of it back. */
export function enterOrders(id: string, site: Site, typed: string, scenery: Scenery): Order[] {
  checkPlayable(site);
  const [room, ruses] = [findRoom(site, typed), leadersOf(site)];
  if (ruses.length === 0) return [{ ruse: id, command: { type: "enter", room: room.id } }];
  const command = { type: "enter", room: room.id, observers: entrantsOf(site, room, scenery) };
  // A second click, or a second GM's, finds the ruse there already.
  const isThere = (ruse: string): boolean =>
    standing(site.log, "judged")
      .flatMap((sighting) => (sighting.ruse === ruse ? (sighting.deeds ?? []) : []))
      .flatMap((deed) => (deed.does === "enter" ? (deed.room ?? []) : []))
      .at(-1) === room.id;
  return ruses.flatMap((ruse) => (room.id === site.room && isThere(ruse) ? [] : { ruse, command }));
}

/** Undefined while the crew is getting out already. */
export function escapeOrder(id: string, site: Site): Order | undefined {
  checkPlayable(site);
  return progressOf(site).escape === undefined
    ? { ruse: site.crew?.lead ?? id, command: { type: "escape" } }
    : undefined;
}
