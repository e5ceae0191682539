import type { Deed } from "../../engine/deeds.ts";
import type { Ledger, StateAtStep } from "../../engine/ledger.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import type { Outline, OutlinedObserver } from "../../engine/outline.ts";
import { outlinesOf } from "../../engine/outlines.ts";
import type { Identity } from "../../engine/people.ts";
import { isAbove, type Level } from "../../rules/alarm/levels.ts";
import { STANCES } from "../../rules/alarm/stance.ts";
import { ACTING_LEVELS } from "../plan/model/schema.ts";
import { keyOf, plannedAs, uuidOf } from "./cast.ts";
import { siteLedger } from "./details.ts";
import { progressOf } from "./progress.ts";
import type { Sighting, Site } from "./state.ts";

type Ruse = Omit<Outline, "kind">;
type Changes = Pick<Sighting, "stances" | "levels">;

export interface Played {
  readonly ledger: Ledger;
  readonly ruse: Outline;
}

export const sceneOf = ({ token, actor }: Identity): string | undefined =>
  /^Scene\.(\w+)\./.exec(token ?? actor ?? "")?.[1];

const outlines = new WeakMap<StateAtStep, Outline[]>();

/** The ruses of a ledger as they stand. Each state is read once. */
export async function rusesIn(ledger: Ledger): Promise<Outline[]> {
  const { now } = ledger;
  if (!now) return [];
  const ruses = outlines.get(now) ?? (await outlinesOf(ledger));
  outlines.set(now, ruses);
  return ruses;
}

/** Also of a ruse that was archived. */
export async function outlineOf(ledgers: Ledgers, ruse: string): Promise<Outline | undefined> {
  const ledger = ledgers.ofRuse(ruse) ?? ledgers.former(ruse);
  return ledger && (await rusesIn(ledger)).find(({ id }) => id === ruse);
}

export async function playedIn(ledgers: Ledgers): Promise<Played[]> {
  const played: Played[] = [];
  for (const ledger of ledgers.all.filter((each) => each !== siteLedger(ledgers))) {
    played.push(...(await rusesIn(ledger)).map((ruse) => ({ ledger, ruse })));
  }
  return played;
}

/** A plan whose rooms are not all on a map is played wherever the crew's tokens happen to stand. */
function isMapless(site: Site): boolean {
  const { people = [] } = site.plan?.plan ?? {};
  return (
    site.scenes.length === 0 ||
    people.some((person) => person.room !== undefined && !sceneOf({ token: uuidOf(site, person) }))
  );
}

export const standsOn = ({ scenes }: Site, person: Identity): boolean =>
  scenes.includes(sceneOf(person) ?? "");

interface Cast {
  readonly deceivers: readonly Identity[];
  readonly observers: readonly Identity[];
}

export function isOn(site: Site, { deceivers, observers }: Cast): boolean {
  const everyone = [...deceivers, ...observers];
  if (everyone.some((person) => standsOn(site, person) || plannedAs(site, person))) return true;
  return site.plan !== undefined && (!everyone.some(sceneOf) || isMapless(site));
}

/** The NPCs of a ruse who are on the site. Those with no token are where the deceiver or the others are. */
export function observersOn(site: Site, ruse: Ruse): OutlinedObserver[] {
  if (!isOn(site, ruse)) return [];
  const anywhere = isMapless(site);
  return ruse.observers.filter(
    (each) => !each.player && (anywhere || standsOn(site, each) || !sceneOf(each)),
  );
}

/** How a ruse differs from what is known of it. */
function changesOf(site: Site, ruse: Ruse, known: Changes): Changes {
  const now: Changes = { stances: {}, levels: {} };
  for (const observer of observersOn(site, ruse)) {
    const who = keyOf(site, ruse.id, observer);
    // Two tokens of one linked actor are one person here, who stands where the warier of them does.
    const stance = STANCES.findLast((each) => each === observer.stance || each === now.stances[who]);
    if (stance) now.stances[who] = stance;
    now.levels[who] = observer.level ?? "calm";
  }
  const stances = Object.entries(now.stances).filter(([who, stance]) => known.stances[who] !== stance);
  const levels = Object.entries(now.levels).filter(([who, level]) => known.levels[who] !== level);
  return { stances: Object.fromEntries(stances), levels: Object.fromEntries(levels) };
}

const isEmpty = ({ stances, levels }: Changes): boolean =>
  Object.keys(stances).length + Object.keys(levels).length === 0;

function learn(known: Changes, { stances, levels }: Changes): void {
  Object.assign(known.stances, stances);
  Object.assign(known.levels, levels);
}

/** The level that these people have come for. After an undo of the site's ledger it is no longer the one reached. */
function summonsOf(site: Site, met: readonly Identity[]): Level {
  const { reached, summoned } = progressOf(site);
  const arrivals = (level: (typeof ACTING_LEVELS)[number]): readonly string[] =>
    (isAbove(level, summoned) && site.plan?.plan.alarm?.[level]?.arrive) || [];
  const needed = [
    ACTING_LEVELS.find((level) => arrivals(level).length > 0),
    ...met.map((person) =>
      ACTING_LEVELS.find((level) => arrivals(level).includes(plannedAs(site, person)?.id ?? "")),
    ),
  ];
  return ACTING_LEVELS.findLast((level) => level === reached || needed.includes(level)) ?? "calm";
}

/**
 * The steps of a ruse that have changed something since the `noted` ones, oldest first. All that it did
 * before the clock time `since` counts as one step, and only if it was then still running.
 */
export async function newSightings(
  site: Site,
  { ledger, ruse }: Played,
  noted: readonly Sighting[],
  since: number,
): Promise<Sighting[]> {
  const known: Changes = { stances: {}, levels: {} };
  for (const sighting of noted) learn(known, sighting);
  const steps = new Set(noted.map(({ step }) => step));
  const endsWatch = ({ running }: Ruse): boolean => !running && progressOf(site).watcher === ruse.id;
  function isNews(outline: Ruse): boolean {
    const { step } = ledger.entry(outline.did?.step ?? "") ?? {};
    const deeds = step && !step.snapshot && step.at >= since && !steps.has(step.id);
    return (
      (deeds === true && isOn(site, outline)) ||
      endsWatch(outline) ||
      !isEmpty(changesOf(site, outline, known))
    );
  }
  if (!isNews(ruse)) return [];

  const rulebook = await ledger.kind.rulebook();
  const unseen: { point: StateAtStep; outline: Ruse; old: boolean }[] = [];
  for (let point = ledger.now; point; point = point.previous) {
    if (point.step.ruse !== ruse.id && !point.step.snapshot) continue;
    const found = rulebook.outline(point.state, ruse.id);
    const outline = found && { ...found, id: ruse.id };
    if (!outline || !isNews(outline)) break;
    const old = point.step.at < since || point.step.snapshot !== undefined;
    if (old && !outline.running) return [];
    unseen.unshift({ point, outline, old });
    if (old || point.step.id === noted.at(-1)?.step) break;
  }

  return unseen.flatMap(({ point, outline, old }): Sighting | [] => {
    const { id: step, at } = point.step;
    const changes = changesOf(site, outline, known);
    const fresh = !old && !steps.has(step);
    const here = observersOn(site, outline);
    const met = here.filter((each) => !(keyOf(site, ruse.id, each) in known.levels));
    // Someone hidden passes no beat, or a countdown that players are shown would give him away.
    const meets = fresh && met.some(({ hidden }) => !hidden);
    // A meeting with player characters, or with people on another scene, is no room of this site's.
    const elsewhere = !meets && here.at(-1) !== outline.observers.at(-1);
    const own = fresh && outline.did?.step === step ? outline.did.deeds : undefined;
    const did = own?.filter((deed) => !(elsewhere && deed.does === "enter" && deed.room === undefined));
    if (!did?.length && isEmpty(changes) && !endsWatch(outline)) return [];
    learn(known, changes);
    const deeds: Deed[] = did ?? (meets ? [{ does: "enter" }] : []);
    const derived = fresh && point.secret?.automatic === "derived";
    return {
      ruse: ruse.id,
      step,
      at,
      ...changes,
      deeds,
      alarmed: (derived && !did && met.length === 0 && outline.running) || undefined,
      owed: (derived && deeds.some(({ does }) => does === "escape")) || undefined,
      ended: !outline.running || undefined,
      summoned: derived && deeds.some(({ does }) => does === "join") ? summonsOf(site, met) : undefined,
    };
  });
}
