import { diff } from "../../engine/patch.ts";
import { defineRulebook, type Context, type Outcome } from "../../engine/rulebook.ts";
import { offersCooling } from "../../rules/alarm/levels.ts";
import { refuse } from "../../rules/refusal.ts";
import { labelsOf } from "./cast.ts";
import { CommandSchema, type Of, type SiteCommand } from "./commands.ts";
import { apply, isOwn } from "./deciding.ts";
import { retractedBy, tellGMs, tellPlayers, type Change } from "./news.ts";
import { progressOf } from "./progress.ts";
import { asShown, audiencesOf, project, publicSite, shownOf } from "./projection.ts";
import { endingAt, obstaclesInView } from "./route.ts";
import { StateSchema, type AudienceState, type Site, type SiteEvent, type State } from "./state.ts";

type Sites = Readonly<Record<string, Site>>;

/** Two sites with no scene would both take in every ruse. */
const clash = (a: Pick<Site, "scenes">, b: Site): boolean =>
  !b.closed &&
  (a.scenes.length + b.scenes.length === 0 || a.scenes.some((scene) => b.scenes.includes(scene)));

function refuseClash(other: Site): never {
  return refuse(other.scenes.length > 0 ? "sceneTaken" : "heistRunning", { name: other.name });
}

/** While the crew keeps watch, each message that it sees. Someone whom it has not met has no name. */
function watchedOn(site: Site, step: string): Site["watched"] {
  const { watcher, alarm } = progressOf(site);
  if (!watcher) return undefined;
  const [shown, met] = [shownOf(site), new Set(alarm.levels.map(({ who }) => who))];
  const fresh = alarm.messages
    .filter(({ id, beats }) => beats !== null && !shown.has(id))
    .map(
      (message, index) =>
        [
          message.id,
          asShown(site, message, `${step.slice(0, 16)}w${index}`, !met.has(message.from)),
        ] as const,
    );
  return { ...site.watched, ...Object.fromEntries(fresh) };
}

/** The site with all that is stored of what follows from its log. */
function summarised(site: Site, { world, step }: Context): Site {
  const { alarm, nextLevel, room, over } = progressOf(site);
  const { heat, level, messages } = alarm;
  const [people, time] = [labelsOf(site.people), world.time()];
  const changed = heat === site.heat ? site.changed : time;
  const underWay = messages.flatMap(({ id, from, kind, beats, status }) => {
    const { label, token } = people.get(from) ?? {};
    return beats === null || over
      ? []
      : { id, from: label, token, who: from, kind, beats, held: status === "held" };
  });
  const obstacles = obstaclesInView(site).map(({ id, name, steps, done }) => ({ id, name, steps, done }));
  const ending = endingAt(site);
  const next = {
    ...site,
    ...{ heat, level, nextLevel, underWay, changed, room },
    obstacles: obstacles.length > 0 ? obstacles : undefined,
    ending,
    endedIn: ending && (ending === site.ending ? site.endedIn : step),
    coolable: offersCooling(heat, time - changed) || undefined,
    watched: watchedOn(site, step),
  };
  const told = audiencesOf(next).filter((to) => publicSite(next, to));
  return { ...next, told: told.length > 0 ? told : undefined };
}

function outcomeOf(sites: Sites, change: Change, { ruse }: Context): Outcome<State, SiteEvent> {
  return {
    state: { sites: { ...sites, [ruse]: change.after } },
    ...tellGMs(change),
    announcements: tellPlayers(change),
    retracts: retractedBy(change),
  };
}

function open(sites: Sites, command: Of<"open">, context: Context): Outcome<State, SiteEvent> | undefined {
  const { scene, scenes = scene === undefined ? [] : [scene], name, knownAs, plan, planId } = command;
  if (!plan && scenes.length === 0) refuse("noScene");
  const closing: Record<string, Site> = {};
  for (const [id, other] of Object.entries(sites).filter(([, each]) => clash({ scenes }, each))) {
    if (!other.ending && (!plan || other.planId === planId)) return undefined;
    // A heist that has ended makes way, and so does a site on which nothing has happened.
    const played = other.log.some((entry) => isOwn(entry) || (entry.does === "judged" && !entry.undone));
    if (!other.ending && played) refuseClash(other);
    closing[id] = { ...other, closed: true };
  }
  const before: Site = {
    name: name || refuse("siteNeedsName"),
    ...{ scenes, knownAs, plan, planId },
    since: context.step,
    heat: 0,
    level: "calm",
    nextLevel: "calm",
    underWay: [],
    people: {},
    log: [],
    changed: context.world.time(),
  };
  const after = summarised(before, context);
  return outcomeOf(
    { ...sites, ...closing },
    { before, after, event: { type: "open" }, undoes: false },
    context,
  );
}

/** What a command itself adds to the words of its step. */
function eventOf(command: SiteCommand, after: Site): SiteEvent {
  const { type } = command;
  if (type === "observe" && command.undone.length > 0) return { type: "takeBack" };
  if (type === "announce") return { type, text: command.text };
  if (type === "nameAsset") return { type, asset: after.assets?.at(-1) };
  if ("messages" in command) return { type, about: command.messages };
  return "who" in command ? { type, about: command.who } : { type };
}

const AFTER_THE_END: readonly SiteCommand["type"][] = [
  "observe",
  "tick",
  "takeBack",
  "announce",
  "rename",
  "end",
];

function decide(sites: Sites, command: SiteCommand, context: Context): Outcome<State, SiteEvent> | undefined {
  if (command.type === "open") return open(sites, command, context);
  const { type } = command;
  const before = sites[context.ruse] ?? refuse("unknownRuse");
  const automatic = type === "observe" || type === "tick";
  if (before.closed) return automatic ? undefined : refuse("siteClosed");
  if (before.ending && !AFTER_THE_END.includes(type)) refuse("heistOver");
  const other =
    type === "addScene" &&
    Object.values(sites).find((each) => each !== before && clash({ scenes: [command.scene] }, each));
  if (other) refuseClash(other);

  const after = summarised(apply(before, command, context), context);
  if (diff(before, after).length === 0) return undefined;
  const event = eventOf(command, after);
  const undoes = event.type === "takeBack" || type === "unsilence";
  return { ...outcomeOf(sites, { before, after, event, undoes }, context), automatic };
}

export const rulebook = defineRulebook<State, AudienceState, SiteEvent, SiteCommand>({
  state: StateSchema,
  command: CommandSchema,
  openers: ["open"],
  forPlayers: ["nameAsset"],
  // Each names what it acts on, and the site's own bookkeeping would otherwise outdate every screen.
  neverStale: CommandSchema.options.map(({ entries }) => entries.type.literal),
  rollsDice: false,
  project,
  outline: () => undefined,
  decide: (state, command, context) => Promise.resolve(decide(state?.sites ?? {}, command, context)),
  checkUndo({ sites = {} }) {
    const open = Object.values(sites).filter(({ closed }) => !closed);
    const other = open.findLast((site) => open.some((each) => each !== site && clash(site, each)));
    return other ? refuseClash(other) : Promise.resolve();
  },
  // A closed site stays, for its debrief.
  snapshot: (state) => ({ state, ruses: Object.keys(state.sites ?? {}) }),
});
