import { publicPersonOf } from "../../engine/people.ts";
import { TABLE, type Audience } from "../../engine/step.ts";
import type { Message } from "../../rules/alarm/types.ts";
import { progressOf, standing } from "./progress.ts";
import { obstaclesInView, roomAt } from "./route.ts";
import type { AudienceState, PublicSite, Shown, Site, State } from "./state.ts";

/** By message: its sender as players know him, since the GM has shown it or the crew keeps watch. */
export const shownOf = ({ log, watched = {} }: Site): Map<string, Shown> =>
  new Map([watched, ...standing(log, "show").map(({ senders }) => senders)].flatMap(Object.entries<Shown>));

/** It gets an id of its own for players, since a message's id names its step and its sender's actor. */
export function asShown({ people }: Site, { from, contact }: Message, id: string, nameless = false): Shown {
  const sender = people[from];
  return { ...(sender && !sender.hidden && !nameless ? publicPersonOf({ ...sender, id }) : { id }), contact };
}

function messagesOf(site: Site, senders: ReadonlyMap<string, Shown>): Pick<PublicSite, "shown" | "underWay"> {
  const shown = progressOf(site).alarm.messages.flatMap(
    ({ id, status, beats, tried }): PublicSite["shown"][number] | [] => {
      const sender = senders.get(id);
      // That the GM holds a message is not shown: it just gets no nearer.
      const fate = status === "arrived" || status === "lost" ? status : "underWay";
      return sender ? { ...sender, status: fate, beats: beats ?? undefined, tried: tried || undefined } : [];
    },
  );
  const underWay = shown.flatMap(({ id, name, token, beats }) =>
    beats === undefined || site.closed || site.ending ? [] : { id, from: name, token, beats },
  );
  return { shown, underWay };
}

/** Where the crew is, and how it is getting on. `secrets` are for a GM. */
export function heistFacts(site: Site, secrets = false): Omit<PublicSite, "shown" | "underWay"> {
  const { room, noise, escape, watcher, covered } = progressOf(site);
  const obstacles = obstaclesInView(site)
    .filter(({ secret, reached }) => secrets || (reached && !secret))
    .map(({ id, name, text, steps, done, skills, prize, secret }) => ({
      ...{ id, name, text, steps, done, skills: [...skills] },
      prize: prize || undefined,
      secret: secret || undefined,
    }));
  return {
    room,
    roomName: roomAt(site, room)?.name,
    obstacles: obstacles.length > 0 ? obstacles : undefined,
    noise: noise || undefined,
    watch: watcher ? (covered ? "covers" : "sees") : undefined,
    escape,
    ending: site.ending,
    ledBy: site.ending && site.crew?.former,
  };
}

/**
 * What an audience knows of a site. Undefined until it has been told anything, so that it cannot tell that there
 * is one. Where the crew's ruse is blind, only those who know of that ruse follow the heist.
 */
export function publicSite(site: Site, to: Audience): PublicSite | undefined {
  const { known, announcements } = progressOf(site);
  const crew = site.crew?.audiences?.includes(to) ?? true;
  const heist = crew ? heistFacts(site) : {};
  const level = crew ? known : announcements.at(-1)?.level;
  const messages = messagesOf(site, shownOf(crew ? site : { ...site, watched: undefined }));
  const facts = [site.plan, level, ...Object.values(heist), ...messages.shown];
  if (!site.told?.includes(to) && facts.every((fact) => fact === undefined)) return undefined;
  const { name, brief } = site.plan?.plan ?? {};
  const begun = progressOf(site).entered.size > 0 || progressOf(site).over;
  return {
    ...heist,
    ...messages,
    name,
    brief,
    level,
    announced: announcements.length || undefined,
    assets: site.assets,
    begun: (crew && begun) || undefined,
    lead: crew && site.plan ? site.crew?.lead : undefined,
    closed: site.closed,
  };
}

export const audiencesOf = ({ crew, told = [] }: Site): Audience[] => [
  ...new Set([TABLE, ...told, ...(crew?.audiences ?? [])]),
];

export function project({ sites = {} }: State): Record<Audience, AudienceState> {
  const states: Record<Audience, AudienceState> = {};
  for (const [id, site] of Object.entries(sites)) {
    for (const to of audiencesOf(site)) {
      const told = publicSite(site, to);
      if (told) (states[to] ??= { sites: {} }).sites[id] = told;
    }
  }
  return states;
}
