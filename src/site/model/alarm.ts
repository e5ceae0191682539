import { numbered, type DisplayPerson } from "../../engine/people.ts";
import { runSite } from "../../rules/alarm/alarm.ts";
import type { Message, AlarmState, SiteEvent as AlarmEvent } from "../../rules/alarm/types.ts";
import type { LogEntry, Logged, Position, Site } from "./state.ts";

/** The entries that still stand, or those of one type. */
export function standing<Does extends LogEntry["does"]>(
  log: readonly LogEntry[],
  does: Does,
): Logged<Does>[] {
  return log.filter((entry): entry is Logged<Does> => entry.does === does && !entry.undone);
}

/** Each standing entry with its beat. Beats are counted and not stored, so an undone meeting takes its beat along. */
export function timeline(log: readonly LogEntry[]): { entry: LogEntry; beat: number }[] {
  let beat = 0;
  return log
    .filter(({ undone }) => !undone)
    .map((entry) => {
      if (entry.does === "beat" || (entry.does === "judged" && entry.beat)) beat++;
      return { entry, beat };
    });
}

function eventsOf(entry: LogEntry, beat: number): AlarmEvent[] {
  switch (entry.does) {
    case "judged": {
      const { does, ruse, step, stances, levels, alarmed } = entry;
      const change = alarmed ? { alarmed: levels } : { met: Object.keys(levels) };
      return [{ does, beat, ruse, step, stances, ...change }];
    }
    case "dossiers":
      return Object.entries(entry.positions).map(([id, position]) => ({
        does: "dossier",
        beat,
        person: { id, ...position },
      }));
    case "deliver":
    case "hold":
    case "release":
      return entry.messages.map((message) => ({ does: entry.does, beat, message }));
    case "silence":
      return entry.who.map((who) => ({ does: "silenced", beat, who }));
    case "setHeat":
    case "cool":
      return [{ ...entry, beat }];
    default:
      return [];
  }
}

/** The alarm as it stands, or as it will after some more beats. */
export function deriveAlarm(log: readonly LogEntry[], beatsAhead = 0): AlarmState {
  const entries = timeline(log);
  const events = entries.flatMap(({ entry, beat }) => eventsOf(entry, beat));
  return runSite({ people: [], events, beat: (entries.at(-1)?.beat ?? 0) + beatsAhead });
}

const derived = new WeakMap<readonly LogEntry[], AlarmState>();

/** A log never changes, so its alarm is derived once. */
export function alarmOf({ log }: Pick<Site, "log">): AlarmState {
  const alarm = derived.get(log) ?? deriveAlarm(log);
  derived.set(log, alarm);
  return alarm;
}

/** It has neither arrived nor been lost. */
export const isOpen = ({ ended }: Message): boolean => ended === null;

/** Everyone's position as the site last noted it. */
export function positionsOf({ log }: Site): Map<string, Position> {
  return new Map(standing(log, "dossiers").flatMap(({ positions }) => Object.entries(positions)));
}

/** By key, and numbered where several share a name. */
export function labelled(people: Site["people"]): Map<string, DisplayPerson> {
  const all = Object.entries(people).map(([id, { name, img, token, hidden }]) => ({
    id,
    name,
    label: name,
    img,
    token,
    hidden,
  }));
  return new Map(numbered(all).map((person) => [person.id, person]));
}
