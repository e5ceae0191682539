import { lastOf, type Ledger } from "../../engine/ledger.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import type { Outline, OutlinedObserver } from "../../engine/outline.ts";
import { diff } from "../../engine/patch.ts";
import type { Send } from "../../engine/referee.ts";
import { DEFAULT_CONTACT } from "../../rules/alarm/chain.ts";
import { Refusal } from "../../rules/refusal.ts";
import { alarmOf, positionsOf, standing } from "./alarm.ts";
import type { Observation } from "./commands.ts";
import { siteLedger, sitesIn } from "./details.ts";
import { keyOf, newSightings, observersOn, rusesIn } from "./sightings.ts";
import type { Member, Position, Sighting, Site } from "./state.ts";

export interface SettlePorts {
  readonly ledgers: Ledgers;
  readonly send: Send;
  /** Someone as he is now, by his key and the token that he was last seen with. Undefined once he is deleted. */
  readonly lookUp: (who: string, token: string | undefined, site: Site) => (Member & Position) | undefined;
}

interface Played {
  readonly ledger: Ledger;
  readonly ruse: Outline;
}

const NO_POSITION: Position = { group: "", contact: DEFAULT_CONTACT };

/**
 * Makes the open sites and their ruses agree, whatever has happened. Once through these is enough: a level can
 * lead to a telling, but what either sets off is a message, which takes at least a beat.
 */
export async function settle(ports: SettlePorts): Promise<void> {
  const { ledgers } = ports;
  const send: Send = (order) =>
    ports.send(order).catch((error: unknown) => {
      if (error instanceof Refusal) return false;
      throw error;
    });
  async function note(id: string): Promise<Site | undefined> {
    const site = sitesIn(ledgers)[id];
    const command = site && (await observation(site, await playedIn(ledgers), ports));
    return !command || (await send({ ruse: id, command })) ? sitesIn(ledgers)[id] : undefined;
  }

  for (const [id, { closed }] of Object.entries(sitesIn(ledgers))) {
    let site = closed ? undefined : await note(id);
    for (const commandsFor of [retractions, warnings, tellings]) {
      if (!site) break;
      let stepped = false;
      // Every ruse is served before the site looks again, so that a room that topples gives one card.
      for (const played of await playedIn(ledgers)) {
        for (const command of commandsFor(site, played)) {
          if (await send({ ruse: played.ruse.id, command })) stepped = true;
        }
      }
      if (stepped) site = await note(id);
    }
  }
}

/** Whether an open site has noted a step of this ruse, and takes it to stand. */
export function buildsOn(ledgers: Ledgers, ruse: string): boolean {
  return Object.values(sitesIn(ledgers)).some(
    ({ closed, log }) => !closed && standing(log, "judged").some((sighting) => sighting.ruse === ruse),
  );
}

async function playedIn(ledgers: Ledgers): Promise<Played[]> {
  const played: Played[] = [];
  for (const ledger of ledgers.all.filter((each) => each !== siteLedger(ledgers))) {
    played.push(...(await rusesIn(ledger)).map((ruse) => ({ ledger, ruse })));
  }
  return played;
}

/** What the site has yet to note. Undefined when it is up to date. */
async function observation(
  site: Site,
  played: readonly Played[],
  ports: SettlePorts,
): Promise<Observation | undefined> {
  const { ledgers } = ports;
  const undone: string[] = [];
  const noted = new Map<string, Sighting[]>();
  for (const sighting of standing(site.log, "judged")) {
    // Only an undo takes a cause back. A ruse that is archived or lost leaves the site's past as it was.
    const ledger = ledgers.ofRuse(sighting.ruse) ?? ledgers.former(sighting.ruse);
    const entry = ledger?.entry(sighting.step);
    if (entry && ledger?.isUndone(entry)) undone.push(sighting.step);
    else noted.set(sighting.ruse, [...(noted.get(sighting.ruse) ?? []), sighting]);
  }

  const own = siteLedger(ledgers);
  const since = (own?.entry(site.since) ?? own?.entries[0])?.step.at ?? 0;
  const sightings: Sighting[] = [];
  const met: Site["people"] = {};
  for (const each of played) {
    const fresh = await newSightings(site, each, noted.get(each.ruse.id) ?? [], since);
    sightings.push(...fresh);
    for (const observer of fresh.length > 0 ? observersOn(site, each.ruse) : []) {
      const { name, named, img, token, actor, hidden, player } = observer;
      met[keyOf(each.ruse.id, observer)] = { name, named, img, token, actor, hidden, player };
    }
  }
  sightings.sort((a, b) => a.at - b.at);

  const changed = changedPeople(site, met, ports);
  const changes = [undone, sightings, ...Object.values(changed).map(Object.keys)];
  return changes.some(({ length }) => length > 0)
    ? { type: "observe", undone, sightings, ...changed }
    : undefined;
}

/** The looks and positions that differ from those noted, of everyone met or silenced and of all above them. */
function changedPeople(
  site: Site,
  met: Site["people"],
  { lookUp }: SettlePorts,
): Pick<Observation, "people" | "positions"> {
  const people: Observation["people"] = {};
  const positions: Observation["positions"] = {};
  const noted = positionsOf(site);
  const everyone = new Set([...Object.keys({ ...site.people, ...met }), ...alarmOf(site).silenced]);
  for (const who of everyone) {
    const last = site.people[who] ?? met[who];
    const found = lookUp(who, last?.token, site);
    if (!found) {
      // Someone who is only a name cannot be deleted.
      const member: Member | undefined = last && (last.actor ?? last.token) ? { ...last, down: true } : last;
      if (member && diff(site.people[who], member).length > 0) people[who] = member;
      continue;
    }
    const { group, superior, contact, ...member } = found;
    const position = { group, superior, contact };
    if (diff(site.people[who], member).length > 0) people[who] = member;
    if (diff(noted.get(who) ?? NO_POSITION, position).length > 0) positions[who] = position;
    if (superior !== undefined) everyone.add(superior);
  }
  return { people, positions };
}

/** Undoes the newest steps of a ruse, as far as the alarm gave them for a cause that is gone. */
function retractions(site: Site, { ledger, ruse }: Played): object[] {
  const retracted = new Set(alarmOf(site).retracted.map(({ step }) => step));
  const commands = [];
  let { last } = lastOf(ledger.now, ruse.id);
  for (; last && retracted.has(last.step.id); last = lastOf(last.previous, ruse.id).last) {
    commands.push({ type: "undo", step: last.step.id });
  }
  return commands;
}

/** Levels and tellings go apart, so that each step has one cause and can be taken back with it. */
function alarming(
  site: Site,
  ruse: Outline,
  orderFor: (who: string, observer: OutlinedObserver) => object | false,
): object[] {
  const orders = (ruse.running ? observersOn(site, ruse) : []).flatMap((observer) => {
    const order = orderFor(keyOf(ruse.id, observer), observer);
    return order ? [[observer.id, order] as const] : [];
  });
  return orders.length > 0 ? [{ type: "alarm", observers: Object.fromEntries(orders) }] : [];
}

function warnings(site: Site, { ruse }: Played): object[] {
  const own = alarmOf(site).levels.filter((each) => each.ruse === ruse.id);
  const due = new Map(own.map(({ who, level }) => [who, level]));
  return alarming(
    site,
    ruse,
    (who, { level = "calm" }) => (due.get(who) ?? level) !== level && { level: due.get(who) },
  );
}

function tellings(site: Site, { ruse }: Played): object[] {
  const told = new Set(
    alarmOf(site).stances.flatMap((each) => (each.ruse === ruse.id && each.told ? each.who : [])),
  );
  return alarming(site, ruse, (who, { stance }) => told.has(who) && stance !== "knows" && { told: true });
}
