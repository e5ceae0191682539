import type { Ledgers } from "../../engine/ledgers.ts";
import { diff } from "../../engine/patch.ts";
import { viewAt, viewerFor } from "../../engine/reading.ts";
import { TABLE } from "../../engine/step.ts";
import { DEFAULT_CONTACT } from "../../rules/alarm/chain.ts";
import { firstSpelling } from "../plan/model/names.ts";
import { keyOf, keyOn, plannedAs, positionsOf, uuidOf, whoOf } from "./cast.ts";
import type { Observation } from "./commands.ts";
import { siteLedger } from "./details.ts";
import { alarmOf, progressOf, standing } from "./progress.ts";
import { isOn, newSightings, observersOn, playedIn, type Played } from "./sightings.ts";
import type { Member, Position, Sighting, Site } from "./state.ts";

/**
 * Someone as he is now, by a UUID and the token that he was last seen with. Undefined once he is deleted.
 * Where his dossier is `unread`, the site keeps the position that it has noted.
 */
export type LookUp = (
  uuid: string,
  token: string | undefined,
  site: { readonly scenes: readonly string[]; readonly people?: Site["people"] },
) => (Member & Position & { readonly unread?: boolean }) | undefined;

const NO_POSITION: Position = { group: "", contact: DEFAULT_CONTACT };

/** What the site has yet to note. Undefined when it is up to date. */
export async function observation(
  site: Site,
  ledgers: Ledgers,
  lookUp: LookUp,
): Promise<Observation | undefined> {
  const undone: string[] = [];
  const noted = new Map<string, Sighting[]>();
  for (const sighting of standing(site.log, "judged")) {
    // Only an undo takes a cause back. A ruse that is archived or lost leaves the site's past as it was.
    const ledger = ledgers.ofRuse(sighting.ruse) ?? ledgers.former(sighting.ruse);
    const entry = ledger?.entry(sighting.step);
    if (entry && ledger?.isUndone(entry)) undone.push(sighting.step);
    else (noted.get(sighting.ruse) ?? noted.set(sighting.ruse, []).get(sighting.ruse))?.push(sighting);
  }

  // A ruse that begins after the heist has ended is no part of it.
  const ended = site.ending !== undefined && progressOf(site).over;
  const played = (await playedIn(ledgers)).filter(({ ruse }) => !ended || noted.has(ruse.id));
  const own = siteLedger(ledgers);
  const since = (own?.entry(site.since) ?? own?.entries[0])?.step.at ?? 0;
  const sightings: Sighting[] = [];
  const met: Site["people"] = {};
  for (const each of played) {
    const fresh = await newSightings(site, each, noted.get(each.ruse.id) ?? [], since);
    sightings.push(...fresh);
    for (const observer of fresh.length > 0 ? observersOn(site, each.ruse) : []) {
      const { name, named, img, token, actor, hidden, player } = observer;
      met[keyOf(site, each.ruse.id, observer)] = { name, named, img, token, actor, hidden, player };
    }
  }
  sightings.sort((a, b) => a.at - b.at);

  const changed = changedPeople(site, met, lookUp);
  const crew = crewOf(site, played);
  const changes = [undone, sightings, ...Object.values(changed).map(Object.keys), diff(site.crew, crew)];
  return changes.some(({ length }) => length > 0)
    ? { type: "observe", undone, sightings, ...changed, crew }
    : undefined;
}

/** An NPC who deceives the players is on the site too, but does not go from room to room with them. */
function crewOf(site: Site, played: readonly Played[]): Site["crew"] {
  // Each tab has read the ledgers in an order of its own, and all must come to the same list.
  const started = ({ ledger }: Played): number => ledger.entries[0]?.step.at ?? 0;
  const running = played
    .filter(({ ruse }) => ruse.running && isOn(site, ruse))
    .sort((a, b) => started(a) - started(b) || (a.ruse.id < b.ruse.id ? -1 : 1));
  const ours = running.filter(({ ruse }) => ruse.deceivers.some(({ player }) => player));
  const crew = ours.length > 0 ? ours : running;
  const [ruses, lead] = [crew.map(({ ruse }) => ruse.id), crew.findLast(({ ruse }) => ruse.leads)];
  if (!lead)
    return site.crew || ruses.length > 0
      ? { ruses, former: site.crew?.lead ?? site.crew?.former, audiences: site.crew?.audiences }
      : undefined;
  const { kind, now } = lead.ledger;
  const knows = (to: string): boolean => viewAt(kind, now, lead.ruse.id, viewerFor(to)) !== undefined;
  return {
    ruses,
    lead: lead.ruse.id,
    audiences: knows(TABLE) ? undefined : Object.keys(now?.audienceStates ?? {}).filter(knows),
  };
}

/** Someone who is in the plan goes by the plan, and anyone else by his dossier. */
function personNow(
  site: Site,
  who: string,
  last: Member | undefined,
  lookUp: LookUp,
): { member: Member | undefined; position: Partial<Position> } {
  const part = plannedAs(site, { ...last, planned: who });
  const found = lookUp((part && uuidOf(site, part)) ?? last?.actor ?? last?.token ?? who, last?.token, site);
  const { group, superior, contact, unaware, unread, ...looks } = found ?? {};
  // Someone who is only a name cannot be deleted.
  const gone = !found && (last?.actor ?? last?.token) !== undefined;
  const named = part && { name: part.name, named: true, hidden: part.hidden ?? false, player: false };
  const member = "name" in looks ? looks : gone ? last && { ...last, down: true as const } : (last ?? named);
  const state = { unaware: unaware ?? (gone || undefined) };
  if (!part) {
    const above = superior === undefined ? undefined : keyOn(site, { actor: superior });
    return { member, position: found && !unread ? { ...state, group, superior: above, contact } : state };
  }
  const above = part.superior && plannedAs(site, { planned: whoOf(part.superior) });
  const uuid = above ? uuidOf(site, above) : undefined;
  return {
    member,
    position: {
      ...state,
      group: part.group ?? "",
      superior: above ? (keyOn(site, { token: uuid, actor: uuid }) ?? whoOf(above.id)) : undefined,
      contact: part.contact ?? DEFAULT_CONTACT,
    },
  };
}

/** The looks and positions that differ from those noted, of everyone met or silenced and of all above them. */
function changedPeople(
  site: Site,
  met: Site["people"],
  lookUp: LookUp,
): Pick<Observation, "people" | "positions"> {
  const people: Observation["people"] = {};
  const positions: Observation["positions"] = {};
  const noted = positionsOf(site);
  const spell = firstSpelling(new Set(Array.from(noted.values(), ({ group }) => group)));
  const everyone = new Set([...Object.keys({ ...site.people, ...met }), ...alarmOf(site).silenced]);
  for (const who of everyone) {
    const [known, was] = [site.people[who], noted.get(who) ?? NO_POSITION];
    const { member, position } = personNow(site, who, met[who] ?? known, lookUp);
    const now = { ...was, ...position, group: spell(position.group ?? was.group) };
    if (member && diff(known, member).length > 0) people[who] = member;
    if (diff(was, now).length > 0) positions[who] = now;
    if (now.superior !== undefined) everyone.add(now.superior);
  }
  return { people, positions };
}
