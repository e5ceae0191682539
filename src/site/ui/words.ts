import type { DisplayPerson } from "../../engine/people.ts";
import { counted, named, t } from "../../foundry/i18n.ts";
import { DELAYS, type Contact } from "../../rules/alarm/chain.ts";
import type { Level } from "../../rules/alarm/levels.ts";
import type { Stance } from "../../rules/alarm/stance.ts";
import type { Message } from "../../rules/alarm/types.ts";
import type { Band } from "../../runtime/presenter.ts";
import { labelsOf } from "../model/cast.ts";
import type { SiteDetails } from "../model/details.ts";
import { alarmOf } from "../model/progress.ts";
import { isFinished } from "../model/route.ts";
import type { PublicSite, Site, SiteEvent } from "../model/state.ts";

type Look = Pick<Band, "icon" | "tone">;
export type Badge = Look & { readonly id: string; readonly label: string };

const LEVEL_LOOKS: Readonly<Record<Level, Look>> = {
  calm: { icon: "fa-mug-hot", tone: "good" },
  uneasy: { icon: "fa-eye", tone: "calm" },
  alert: { icon: "fa-bell", tone: "wary" },
  lockdown: { icon: "fa-lock", tone: "alarm" },
};

const STANCE_LOOKS: Readonly<Record<Stance, Look>> = {
  fooled: { icon: "fa-thumbs-up", tone: "good" },
  doubts: { icon: "fa-circle-question", tone: "wary" },
  knows: { icon: "fa-triangle-exclamation", tone: "alarm" },
};

export const CONTACT_ICONS: Readonly<Record<Contact, string>> = {
  radio: "fa-tower-broadcast",
  runner: "fa-person-running",
  none: "fa-link-slash",
};

export const levelBadge = (id: Level): Badge => ({ id, label: t(`Site.Level.${id}`), ...LEVEL_LOOKS[id] });
export const stanceBadge = (id: Stance): Badge => ({
  id,
  label: t(`Site.Stance.${id}`),
  ...STANCE_LOOKS[id],
});
export const beats = (count: number): string => counted("Site.beats", count);

export function personOn(site: Site, who: string): DisplayPerson {
  return labelsOf(site.people).get(who) ?? { id: who, name: t("Stranger"), label: t("Stranger") };
}

/** One sentence for all the items that have the same key. */
function sentences<T>(
  items: readonly T[],
  keyOf: (item: T) => unknown[],
  word: (first: T, all: T[]) => string,
): string[] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return Array.from(groups.values(), (all) => word(all[0], all));
}

const messagesOf = (site: Site, ids: readonly string[] = []): Message[] => {
  const wanted = new Set(ids);
  return wanted.size > 0 ? alarmOf(site).messages.filter(({ id }) => wanted.has(id)) : [];
};

const senders = (all: readonly Message[]): string[] => all.map(({ from }) => from);

function sayOf(site: Site, key: string, people: readonly string[], details = {}): string {
  const names = [...new Set(people)].map((who) => personOn(site, who).label);
  return counted(key, names.length, { ...details, names: named(names) });
}

/** The commands that are told by what came of them. */
const UNSPOKEN = [
  "observe",
  "tick",
  "deliver",
  "enter",
  "escape",
  "noise",
  "mark",
  "addObstacle",
  "showObstacle",
  "finish",
  "nameAsset",
];

function gmHeadline({ type, about = [], text, level = "calm" }: SiteEvent, site: Site): string[] {
  if (type === "announce")
    return [
      t("Site.announced", { level: t(`Site.Level.${level}`) }),
      ...(text ? [t("Quote", { text })] : []),
    ];
  if (type === "silence" || type === "unsilence") return [sayOf(site, `Site.About.${type}`, about)];
  if (type === "hold" || type === "release" || type === "show") {
    const all = senders(messagesOf(site, about));
    return all.length > 0 ? [sayOf(site, `Site.About.${type}`, all)] : [];
  }
  return UNSPOKEN.includes(type) ? [] : [t(`Site.Event.${type}`)];
}

function gmAlarmLines(event: SiteEvent, site: Site): string[] {
  const { asked = [], withdrawn, down, heat, level } = event;
  const name = (who: string | null): string => (who === null ? "" : personOn(site, who).label);
  const say = (key: string, people: readonly string[], details = {}): string =>
    sayOf(site, key, people, details);
  const stands = { heat: heat ?? 0, level: t(`Site.Level.${level ?? "calm"}`) };
  return [
    ...sentences(
      messagesOf(site, event.arrived),
      ({ kind, to }) => [kind, to],
      ({ kind, to }, all) =>
        say(`Site.Arrives.${kind}.${to === null ? "anyone" : "superior"}`, senders(all), { to: name(to) }),
    ),
    ...(heat === undefined ? [] : [t(level ? "Site.levelChanged" : "Site.heatChanged", stands)]),
    ...sentences(
      asked,
      ({ answer, colleague }) => [answer, colleague],
      ({ answer, colleague }, all) =>
        say(
          `Site.Asks.${answer}`,
          all.map(({ who }) => who),
          { colleague: name(colleague) },
        ),
    ),
    ...sentences(
      messagesOf(site, event.sent),
      ({ contact, to }) => [contact, to],
      ({ contact, to }, all) =>
        say(`Site.Sends.${contact}.${to === null ? "anyone" : "superior"}`, senders(all), {
          to: name(to),
          beats: beats(DELAYS[contact] ?? 0),
        }),
    ),
    ...(event.lost ? [counted("Site.lost", event.lost.length)] : []),
    ...(withdrawn ? [counted("Site.withdrawn", withdrawn)] : []),
    ...(down ? [say("Site.down", down)] : []),
    ...(event.coolable ? [t("Site.coolable")] : []),
  ];
}

function shownLines({ about, arrived, lost }: SiteEvent, shown: PublicSite["shown"] = []): string[] {
  const each = (ids: readonly string[] = [], keyOf: (contact: Contact) => string): string[] =>
    shown
      .filter(({ id }) => ids.includes(id))
      .map(({ name = t("Stranger"), contact }) => t(keyOf(contact), { name }));
  // Someone can have a concern and a report under way, which players cannot tell apart.
  const lines = [
    ...each(about, (contact) => `Site.Shown.${contact}`),
    ...each(arrived, () => "Site.Shown.arrived"),
    ...each(lost, () => "Site.Shown.lost"),
  ];
  return [...new Set(lines)];
}

/** Who asked, sent and was stopped, and what that did to the heat. */
export const alarmLines = (event: SiteEvent, { site, told }: SiteDetails): string[] =>
  site ? gmAlarmLines(event, site) : shownLines(event, told?.shown);

const paragraphs = (text: string): string[] => text.split(/\s*\n\s*/);

function headline(event: SiteEvent, { site, told }: SiteDetails): string[] {
  const { type, text, level } = event;
  const plan = site?.plan?.plan ?? told;
  if (type === "open" && plan)
    return plan.brief === undefined ? [t("Site.Event.begins")] : paragraphs(plan.brief);
  if (site) return gmHeadline(event, site);
  if (type === "announce" && level) return [text || t(`Site.Announcement.${level}`)];
  return type === "takeBack" ? [t("Site.Event.takeBack")] : [];
}

function heistLines({ room, found = [], marked = [], noise, escape }: SiteEvent): string[] {
  return [
    ...(noise ? [t("Site.Heist.noise")] : []),
    ...(room === undefined ? [] : [t("Site.Heist.room", { name: room })]),
    ...found.map((name) => t("Site.Heist.found", { name })),
    ...marked.map(({ name, done, steps }) =>
      done < steps ? counted("Site.Heist.marked", steps, { name, done }) : t("Site.Heist.finished", { name }),
    ),
    ...(escape === undefined ? [] : [t("Site.gettingOut", { beats: beats(escape) })]),
  ];
}

/** What is said to the table, in the GM's or a player's own words. */
const saidLines = ({ said = [], asset }: SiteEvent): string[] => [
  ...said.flatMap(paragraphs),
  ...(asset ? [t("Site.Heist.asset", { owner: asset.owner, name: asset.name })] : []),
];

export function describe(event: SiteEvent, view: SiteDetails): string[] {
  const ending = event.ending ? [t(`Site.Ending.${event.ending}.text`)] : [];
  return [
    ...headline(event, view),
    ...heistLines(event),
    ...alarmLines(event, view),
    ...saidLines(event),
    ...ending,
  ];
}

/** For a card. Where the crew's card has `led` the heist, it has told all but what is said to the table. */
export function brief(event: SiteEvent, view: SiteDetails, led: boolean): string[] {
  if (event.ending) return saidLines(event);
  if (event.type === "open") return headline(event, view);
  // The card shows the steps that are marked.
  const shorter = { ...event, marked: event.marked?.filter(isFinished) };
  const spoken = event.type === "announce";
  const lines = led
    ? spoken
      ? headline(event, view)
      : []
    : [...headline(event, view), ...heistLines(shorter), ...alarmLines(event, view)];
  return [lines.join(" "), ...saidLines(event)].filter(Boolean);
}
