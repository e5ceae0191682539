import type { Chronicle, Dispatch } from "../../engine/chronicle.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import type { Message } from "../../rules/alarm/types.ts";
import { alarmOf, standing, timeline } from "./alarm.ts";
import { siteLedger, sitesIn } from "./details.ts";
import type { LogEntry, Site } from "./state.ts";

const ANSWERS = { told: "told", reassured: "reassured", concern: "alone" } as const;

const rusesOf = ({ log }: Site): string[] => [...new Set(standing(log, "judged").map(({ ruse }) => ruse))];

/** `id` is a site's, or that of a ruse that was played on one. */
export function chronicleOf(ledgers: Ledgers, id: string): Chronicle | undefined {
  const found = Object.entries(sitesIn(ledgers)).findLast(
    ([own, site]) => own === id || rusesOf(site).includes(id),
  );
  if (!found) return undefined;
  const [own, site] = found;
  return {
    id: own,
    name: site.name,
    knownAs: "",
    happenings: [],
    retracted: [],
    ruses: rusesOf(site),
    dispatches: dispatchesOf(site, ledgers),
  };
}

function dispatchesOf(site: Site, ledgers: Ledgers): Dispatch[] {
  const { messages, questions } = alarmOf(site);
  const entries = timeline(site.log);
  const indexOf = (wanted: (entry: LogEntry, beat: number) => boolean): number =>
    entries.findIndex(({ entry, beat }) => wanted(entry, beat));
  const causeOf = (step: string): number =>
    indexOf((entry) => entry.does === "judged" && entry.step === step);

  function endOf({ id, from, status, ended }: Message): number {
    if (status === "lost") return indexOf((entry) => entry.does === "silence" && entry.who.includes(from));
    const delivered = indexOf((entry) => entry.does === "deliver" && entry.messages.includes(id));
    return entries[delivered]?.beat === ended ? delivered : indexOf((_entry, beat) => beat === ended);
  }

  /** A superior passes a report on in the step that brings it to him. */
  function startOf({ id, step, from, relays, sent }: Message): number {
    if (relays === null) return causeOf(step);
    const brought = messages.find((each) => each.to === from && each.ended === sent && each.id !== id);
    return brought ? endOf(brought) : indexOf((_entry, beat) => beat === sent);
  }

  // A step that a fold has dropped takes the time of the entry before it.
  let at = 0;
  const times = entries.map(({ entry }) => {
    const step = siteLedger(ledgers)?.entry(entry.id)?.step;
    at = entry.does === "judged" ? entry.at : step?.id === entry.id ? step.at : at;
    return { at, time: entry.time };
  });

  const people = new Map<string | null | undefined, Site["people"][string]>(Object.entries(site.people));
  const dispatches: (Dispatch & { index: number })[] = [];
  function add(index: number, who: string, dispatch: Omit<Dispatch, "from" | "at">): void {
    const [from, when] = [people.get(who), times[index]];
    if (from && when) dispatches.push({ ...dispatch, ...when, from, index });
  }
  for (const { ruse, step, who, answer, colleague } of questions) {
    add(causeOf(step), who, { type: ANSWERS[answer], ruse, to: people.get(colleague) });
  }
  for (const message of messages) {
    const { ruse, from, kind, status, relays } = message;
    const origin = people.get(messages.find(({ id }) => id === relays)?.from);
    const shared = { ruse, message: kind, to: people.get(message.to), origin };
    if (status === "arrived" || status === "lost") {
      add(endOf(message), from, { ...shared, type: status === "lost" ? "stopped" : status });
    }
    if (message.contact !== "none" || status === "arrived")
      add(startOf(message), from, { ...shared, type: "sent" });
  }
  // Within a step, what arrives comes before what is asked and sent.
  const rank = ({ type }: Dispatch): number => Number(type !== "arrived");
  return dispatches.sort((a, b) => a.index - b.index || rank(a) - rank(b));
}
