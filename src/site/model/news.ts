import type { Announcement } from "../../engine/rulebook.ts";
import { diff } from "../../engine/patch.ts";
import type { Audience } from "../../engine/step.ts";
import type { Message, Question } from "../../rules/alarm/types.ts";
import { alarmOf, isOpen, progressOf, type Progress } from "./progress.ts";
import { audiencesOf, heistFacts, publicSite } from "./projection.ts";
import type { PublicSite, Site, SiteEvent } from "./state.ts";

type News = Omit<SiteEvent, "type">;

/** A step as the rulebook has decided it. `undoes`: it takes something back, or notes that a ruse has. */
export interface Change {
  readonly before: Site;
  readonly after: Site;
  readonly event: SiteEvent;
  readonly undoes: boolean;
}

const some = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
const questionKey = ({ step, who }: Question): string => `${step} ${who}`;

/** Those who are down and still have a message on its way. */
function downSenders(site: Site): string[] {
  const senders = alarmOf(site).messages.flatMap(({ beats, from }) => (beats === null ? [] : from));
  return [...new Set(senders)].filter((who) => site.people[who]?.down);
}

function alarmNews(before: Site, after: Site): News {
  const [was, now] = [alarmOf(before), alarmOf(after)];
  const old = new Map(was.messages.map(({ id, status }) => [id, status]));
  const kept = new Set(now.messages.map(({ id }) => id));
  const asked = new Set(was.questions.map(questionKey));
  const down = new Set(downSenders(before));
  const ids = (wanted: (message: Message) => boolean): string[] | undefined =>
    some(now.messages.filter(wanted).map(({ id }) => id));
  return {
    asked: some(
      now.questions
        .filter((question) => !asked.has(questionKey(question)))
        .flatMap(({ who, answer, colleague }) => (answer === "concern" ? [] : { who, answer, colleague })),
    ),
    sent: ids((message) => isOpen(message) && !old.has(message.id)),
    arrived: ids(({ id, status }) => status === "arrived" && old.get(id) !== status),
    lost: ids(({ id, status }) => status === "lost" && old.get(id) !== status),
    withdrawn: was.messages.filter(({ id }) => !kept.has(id)).length || undefined,
    down: some(downSenders(after).filter((who) => !down.has(who))),
    heat: after.heat === before.heat ? undefined : after.heat,
    level: after.level === before.level ? undefined : after.level,
    coolable: before.coolable ? undefined : after.coolable,
  };
}

/** Going back to how things stood is no event, so an undo has none of this but an ending. */
function heistNews(was: Partial<PublicSite>, now: Partial<PublicSite>, undoes: boolean): News {
  const ending = now.ending === was.ending ? undefined : now.ending;
  if (undoes) return { ending };
  const moved = now.room !== was.room;
  const had = new Map(was.obstacles?.map(({ id, done }) => [id, done]));
  const obstacles =
    moved || (now.room === undefined && (now.escape ?? now.ending)) ? [] : (now.obstacles ?? []);
  return {
    ending,
    room: moved ? now.roomName : undefined,
    found: some(obstacles.flatMap(({ id, name }) => (had.has(id) ? [] : name))),
    marked: some(
      obstacles.flatMap(({ id, name, done, steps }) =>
        (had.get(id) ?? done) === done ? [] : { name, done, steps },
      ),
    ),
    noise: Math.max(0, (now.noise ?? 0) - (was.noise ?? 0)) || undefined,
    escape: now.escape === was.escape ? undefined : now.escape,
  };
}

/** The announcements that the second site has and the first has not. */
function announcedSince(first: Site, second: Site): Progress["announcements"] {
  const old = new Set(progressOf(first).announcements.map(({ id, level }) => id + level));
  return progressOf(second).announcements.filter(({ id, level }) => !old.has(id + level));
}

/** What the plan has announced in this step. */
function saidIn({ before, after, event }: Change): News {
  const fresh = event.type === "announce" ? [] : announcedSince(before, after);
  return fresh.length > 0 ? { said: fresh.map(({ text }) => text), level: fresh.at(-1)?.level } : {};
}

/** The earlier steps whose cards tell what no longer stands. */
export function retractedBy({ before, after }: Change): string[] {
  const stands = new Set(after.log.flatMap(({ id, undone }) => (undone ? [] : id)));
  const undone = before.log.flatMap(({ id, undone: earlier }) => (earlier || stands.has(id) ? [] : id));
  const ending = before.endedIn !== undefined && before.endedIn !== after.endedIn ? [before.endedIn] : [];
  return [...new Set([...undone, ...announcedSince(after, before).map(({ id }) => id), ...ending])];
}

/** A crew's card shows the heist by itself, so only what is said to the table, and the ending, get a card beside it. */
function isLoud(event: SiteEvent, { crew, plan }: Site): boolean {
  const { type, said, ending, room, found, escape, asked, sent, arrived, down, coolable } = event;
  if (said ?? ending ?? (type === "announce" || (type === "open" && plan))) return true;
  if (crew?.lead !== undefined && plan) return false;
  const moves = crew?.lead === undefined && (room ?? found ?? escape) !== undefined;
  // The GM who delivers a message is looking at its card or its window, and sees it arrive there.
  return moves || Boolean(asked ?? sent ?? down ?? coolable ?? (type === "deliver" ? undefined : arrived));
}

/** The step as the GMs are told it. */
export function tellGMs(change: Change): Announcement<SiteEvent> {
  const { before, after, undoes } = change;
  const event = {
    ...change.event,
    ...alarmNews(before, after),
    ...heistNews(heistFacts(before, true), heistFacts(after, true), undoes),
    ...saidIn(change),
    ...(change.event.type === "announce" && { level: after.level }),
  };
  // With the crew's card ended, the site's own has to run the heist.
  const handedBack =
    after.plan &&
    before.crew?.lead !== undefined &&
    after.crew?.lead === undefined &&
    !progressOf(after).over;
  return { event, loud: isLoud(event, after) || (handedBack ? !undoes : false) };
}

/** What players are told of a step. Apart from what is said to them, it is made from what they may know. */
export function tellPlayers(change: Change): (Announcement<SiteEvent> & { to: Audience })[] {
  const { before, after, undoes, event: given } = change;
  return audiencesOf(after).flatMap((to) => {
    const [was, now] = [given.type === "open" ? undefined : publicSite(before, to), publicSite(after, to)];
    if (!now || diff(was, now).length === 0) return [];
    const { type, text, asset } = given;
    if (type === "announce") return { to, loud: true, event: { type, level: now.level, text } };
    if (type === "open" || type === "nameAsset") return { to, loud: type === "open", event: { type, asset } };
    const old = new Map(was?.shown.map(({ id, status }) => [id, status]));
    const newly = (wanted: string): string[] | undefined =>
      some(now.shown.flatMap(({ id, status }) => (status === wanted && old.get(id) !== status ? id : [])));
    const news = {
      ...heistNews(was ?? {}, now, undoes),
      ...saidIn(change),
      about: undoes ? undefined : newly("underWay"),
      arrived: newly("arrived"),
      lost: newly("lost"),
    };
    if (!undoes && Object.values(news).every((each) => each === undefined)) return [];
    const event: SiteEvent = { type: undoes ? "takeBack" : type === "show" ? type : "observe", ...news };
    const loud = (type === "show" && !now.lead) || isLoud({ ...event, arrived: undefined }, after);
    return { to, loud, event };
  });
}
