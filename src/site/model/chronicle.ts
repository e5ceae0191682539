import type { Chronicle, Dispatch, Happening } from "../../engine/chronicle.ts";
import type { Ledgers } from "../../engine/ledgers.ts";
import { isAbove, type Level } from "../../rules/alarm/levels.ts";
import { siteLedger, sitesIn } from "./details.ts";
import { progressOf, standing } from "./progress.ts";
import { roomAt } from "./route.ts";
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
  const { name, plan, knownAs = "", ending } = site;
  return {
    ...{ id: own, name, ending },
    knownAs: plan?.plan.name ?? knownAs,
    ruses: rusesOf(site),
    retracted: retractedOn(site),
    ...storyOf(site, ledgers),
  };
}

/** The steps whose cause is gone, and those that have lowered people's levels again. */
function retractedOn(site: Site): string[] {
  const had = new Map<string, Level>();
  const lowering = standing(site.log, "judged").filter(({ ruse, levels, alarmed }) => {
    const now = Object.entries(levels);
    const lowers = now.some(([who, level]) => isAbove(had.get(`${ruse} ${who}`) ?? "calm", level));
    for (const [who, level] of now) had.set(`${ruse} ${who}`, level);
    return alarmed && lowers;
  });
  return [...new Set([...progressOf(site).retracted, ...lowering.map(({ step }) => step)])];
}

function storyOf(site: Site, ledgers: Ledgers): Pick<Chronicle, "dispatches" | "happenings"> {
  // A step that a snapshot has replaced takes the time of the entry before it.
  const times = new Map<LogEntry, number>();
  let at = 0;
  for (const entry of site.log) {
    const step = siteLedger(ledgers)?.entry(entry.id)?.step;
    times.set(entry, (at = entry.does === "judged" ? entry.at : step?.id === entry.id ? step.at : at));
  }

  const { moments, alarm } = progressOf(site);
  const people = new Map<string | null | undefined, Site["people"][string]>(Object.entries(site.people));
  const messages = new Map(alarm.messages.map((message) => [message.id, message]));
  const [dispatches, happenings]: [Dispatch[], Happening[]] = [[], []];
  for (const moment of moments) {
    const { entry, heat } = moment;
    const { step, ruse } = entry.does === "judged" ? entry : {};
    const when = { at: times.get(entry) ?? 0, time: entry.time, step };
    if (moment.type === "asked") {
      const { who, answer, colleague, ruse: about } = moment.question;
      const from = people.get(who);
      if (from)
        dispatches.push({ ...when, type: ANSWERS[answer], ruse: about, from, to: people.get(colleague) });
    } else if ("message" in moment) {
      const { from: who, to, kind, contact, relays, id, ruse: about } = moment.message;
      const [from, type] = [people.get(who), moment.type === "lost" ? "stopped" : moment.type] as const;
      const origin = people.get(messages.get(relays ?? "")?.from);
      // With no contact, nothing was sent unless the GM has delivered it.
      const unsent = contact === "none" && type === "sent" && messages.get(id)?.status !== "arrived";
      if (from && !unsent)
        dispatches.push({ ...when, type, message: kind, ruse: about, from, to: people.get(to), origin });
    } else if (moment.type === "heat") {
      const cause = messages.get(moment.part.message ?? "");
      if (moment.part.id !== "noise")
        happenings.push({ ...when, heat, type: "heat", ruse: cause?.ruse, from: people.get(cause?.from) });
    } else if (moment.type === "noise") {
      happenings.push({ ...when, heat, ruse, type: "noise", amount: moment.amount, covered: moment.covered });
    } else if (moment.type === "room") {
      happenings.push({
        ...when,
        heat,
        ruse,
        type: "room",
        name: roomAt(site, moment.room)?.name ?? moment.room,
      });
    } else {
      const { id, name, prize } = moment.obstacle;
      const secret = progressOf(site).obstacles.some((each) => each.id === id && each.secret);
      happenings.push({ ...when, heat, ruse, type: "obstacle", name, prize, secret });
    }
  }
  return { dispatches, happenings };
}
