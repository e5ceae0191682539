import type { Memory } from "../../engine/briefing.ts";
import type { Ledger } from "../../engine/ledger.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import type { Outline } from "../../engine/outline.ts";
import { sitesIn } from "./details.ts";
import { keyOf } from "./cast.ts";
import { standing } from "./progress.ts";
import { outlineOf } from "./sightings.ts";
import type { Site } from "./state.ts";

/** What one person should remember of one ruse. Undefined is nothing. */
export interface MemoryDue {
  /** The UUID of his actor. */
  readonly who: string;
  readonly ruse: string;
  readonly memory: Omit<Memory, "time"> | undefined;
}

function memoriesOf(site: Site, outline: Outline): Map<string, MemoryDue["memory"]> {
  const { id, kind, running, deceivers, identity, claim, observers } = outline;
  const actors = deceivers.flatMap(({ actor }) => actor ?? []);
  const shared = { ruse: id, kind, deceivers: actors, name: deceivers[0]?.name ?? "", identity, claim };
  return new Map(
    observers.map((observer) => {
      const { stance, outcome } = observer;
      return [keyOf(site, id, observer), stance && !running ? { ...shared, stance, outcome } : undefined];
    }),
  );
}

/**
 * For everyone whom the ruses of these ledgers have met on a site, open or closed, what he should remember now.
 * A ruse that can no longer be read leaves its memories as they are.
 */
export async function memoriesDue(
  ledgers: Ledgers,
  among: readonly Ledger[] = ledgers.all,
): Promise<MemoryDue[]> {
  const wanted = new Set(among.flatMap(({ ruses }) => ruses));
  const due: MemoryDue[] = [];
  for (const site of Object.values(sitesIn(ledgers))) {
    const met = new Map<string, { people: Set<string>; stands: boolean }>();
    for (const entry of site.log) {
      if (entry.does !== "judged" || !wanted.has(entry.ruse)) continue;
      const { people = new Set<string>(), stands = false } = met.get(entry.ruse) ?? {};
      for (const who of Object.keys(entry.levels)) people.add(who);
      met.set(entry.ruse, { people, stands: stands || !entry.undone });
    }
    for (const [ruse, { people, stands }] of met) {
      const outline = await outlineOf(ledgers, ruse);
      if (!outline && stands) continue;
      const memories = outline && memoriesOf(site, outline);
      for (const key of people) {
        const who = site.people[key]?.actor;
        if (who !== undefined) due.push({ who, ruse, memory: memories?.get(key) });
      }
    }
  }
  return due;
}

/** Someone of a plan who has no actor to keep memories on has those of the open site's ruses. Newest first. */
export async function memoriesOfName(ledgers: Ledgers, planned: string): Promise<Memory[]> {
  const memories: Memory[] = [];
  for (const site of Object.values(sitesIn(ledgers)).filter(({ closed }) => !closed)) {
    const met = standing(site.log, "judged").filter(({ levels }) => Object.hasOwn(levels, planned));
    for (const [ruse, time] of new Map(met.map((entry) => [entry.ruse, entry.time]))) {
      const outline = await outlineOf(ledgers, ruse);
      const memory = outline && memoriesOf(site, outline).get(planned);
      if (memory) memories.unshift({ ...memory, time });
    }
  }
  return memories;
}
