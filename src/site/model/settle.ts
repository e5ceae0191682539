import { lastOf } from "../../engine/ledger.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import type { OutlinedObserver } from "../../engine/outline.ts";
import { isRecord } from "../../engine/patch.ts";
import type { Send } from "../../engine/referee.ts";
import { isAbove } from "../../rules/alarm/levels.ts";
import { Refusal } from "../../rules/refusal.ts";
import { keyOf } from "./cast.ts";
import { sitesIn } from "./details.ts";
import { arrivalsDue, leadersOf } from "./heist.ts";
import { observation, type LookUp } from "./noting.ts";
import { alarmOf, progressOf, standing } from "./progress.ts";
import { observersOn, playedIn, type Played } from "./sightings.ts";
import type { Site } from "./state.ts";

export interface SettlePorts {
  readonly ledgers: Ledgers;
  readonly send: Send;
  readonly lookUp: LookUp;
}

/** The commands that one ruse is due. */
type Stage = (site: Site, played: Played, ports: SettlePorts) => object[];

/**
 * Makes the open sites and their ruses agree, whatever has happened. Once through the stages is enough: each can
 * lead to those after it, and otherwise only to a message, which takes at least a beat.
 */
export async function settle(ports: SettlePorts): Promise<void> {
  const { ledgers, lookUp } = ports;
  const send: Send = (order) =>
    ports.send(order).catch((error: unknown) => {
      if (error instanceof Refusal) return false;
      throw error;
    });
  async function note(id: string): Promise<Site | undefined> {
    const site = sitesIn(ledgers)[id];
    const command = site && (await observation(site, ledgers, lookUp));
    return !command || (await send({ ruse: id, command })) ? sitesIn(ledgers)[id] : undefined;
  }

  for (const [id, { closed }] of Object.entries(sitesIn(ledgers))) {
    let site = closed ? undefined : await note(id);
    for (const stage of [retractions, moves, arrivals, warnings, tellings, ending]) {
      if (!site) break;
      let stepped = false;
      // Every ruse is served before the site looks again, so that a room that topples gives one card.
      for (const played of await playedIn(ledgers)) {
        for (const command of stage(site, played, ports)) {
          if (await send({ ruse: played.ruse.id, command })) stepped = true;
        }
      }
      if (stepped) site = await note(id);
    }
  }
}

/** Whether an open site has noted a step of this ruse, and takes it to stand. */
export function buildsOn(ledgers: Ledgers, ruse: string): boolean {
  return Object.values(sitesIn(ledgers)).some((site) => !site.closed && hasNoted(site, ruse));
}

const hasNoted = ({ log }: Site, ruse: string): boolean =>
  standing(log, "judged").some((sighting) => sighting.ruse === ruse);

/** Undoes a ruse's newest derived steps, back to the first whose cause is gone. The later stages derive the rest anew. */
const retractions: Stage = (site, { ledger, ruse }) => {
  const { retracted, over } = progressOf(site);
  const derived: { step: string; stands: boolean }[] = [];
  let { last } = lastOf(ledger.now, ruse.id);
  for (; last?.secret?.automatic === "derived"; last = lastOf(last.previous, ruse.id).last) {
    const [{ id }, { event }] = [last.step, last.secret];
    const ends = isRecord(event) && event.type === "ended";
    const stands = ends ? over || !hasNoted(site, ruse.id) : !retracted.includes(id);
    // An ending that stands is not taken back for the sake of a step before it.
    if (ends && stands) break;
    derived.push({ step: id, stands });
  }
  return derived
    .slice(0, derived.findLastIndex(({ stands }) => !stands) + 1)
    .map(({ step }) => ({ type: "undo", step }));
};

const moves: Stage = (site, { ruse }) =>
  progressOf(site).owesMove && site.crew?.lead === ruse.id ? [{ type: "escape" }] : [];

const arrivals: Stage = (site, { ruse }, { lookUp }) => {
  if (!leadersOf(site).includes(ruse.id)) return [];
  const observers = arrivalsDue(site, (uuid) => lookUp(uuid, undefined, site));
  return observers.length > 0 ? [{ type: "enter", observers }] : [];
};

/** Levels and tellings go apart, so that each step has one cause and can be taken back with it. */
function alarming(
  site: Site,
  { ruse }: Played,
  orderFor: (who: string, observer: OutlinedObserver) => object | undefined,
  retracts?: true,
): object[] {
  const orders = (ruse.running ? observersOn(site, ruse) : []).flatMap((observer) => {
    const order = orderFor(keyOf(site, ruse.id, observer), observer);
    return order ? [[observer.id, order] as const] : [];
  });
  return orders.length > 0 ? [{ type: "alarm", observers: Object.fromEntries(orders), retracts }] : [];
}

const warnings: Stage = (site, played) => {
  const due = new Map(
    alarmOf(site).levels.flatMap(({ ruse, who, level }) => (ruse === played.ruse.id ? [[who, level]] : [])),
  );
  const changes =
    (falls: boolean) =>
    (who: string, { level: has = "calm" }: OutlinedObserver) => {
      const level = due.get(who) ?? has;
      return level !== has && isAbove(has, level) === falls ? { level } : undefined;
    };
  return [...alarming(site, played, changes(true), true), ...alarming(site, played, changes(false))];
};

const tellings: Stage = (site, played) => {
  const told = new Set(
    alarmOf(site).stances.flatMap(({ ruse, who, told }) => (ruse === played.ruse.id && told ? who : [])),
  );
  return alarming(site, played, (who, { stance }) =>
    told.has(who) && stance !== "knows" ? { told: true } : undefined,
  );
};

const ending: Stage = (site, { ruse }) =>
  progressOf(site).over && site.crew?.ruses.includes(ruse.id) ? [{ type: "end" }] : [];
