import { diff } from "../../engine/patch.ts";
import { defineRulebook, type Context, type Outcome } from "../../engine/rulebook.ts";
import { offersCooling } from "../../rules/alarm/levels.ts";
import { refuse } from "../../rules/refusal.ts";
import { alarmOf, deriveAlarm, labelled } from "./alarm.ts";
import { CommandSchema, type Of, type SiteCommand } from "./commands.ts";
import { apply } from "./deciding.ts";
import { isLoud, newsOf } from "./news.ts";
import { project, tellTable } from "./projection.ts";
import { StateSchema, type AudienceState, type Site, type SiteEvent, type State } from "./state.ts";

/** The closed sites that a fold of the ledger keeps, for their debriefs. */
const CLOSED_KEPT = 10;

type Sites = Readonly<Record<string, Site>>;

const siteOn = (sites: Sites, scene: string): Site | undefined =>
  Object.values(sites).find(({ closed, scenes }) => !closed && scenes.includes(scene));

function summarised(site: Site, time: number): Site {
  const { heat, level, messages } = alarmOf(site);
  const people = labelled(site.people);
  const changed = heat === site.heat ? site.changed : time;
  const underWay = messages.flatMap(({ id, from, kind, beats, status }) => {
    const { label, token } = people.get(from) ?? {};
    return beats === null ? [] : { id, from: label, token, who: from, kind, beats, held: status === "held" };
  });
  const nextLevel = underWay.some(({ beats }) => beats === 1) ? deriveAlarm(site.log, 1).level : level;
  const coolable = offersCooling(heat, time - changed) || undefined;
  return { ...site, heat, level, nextLevel, underWay, changed, coolable };
}

function open(
  sites: Sites,
  { scene, name }: Of<"open">,
  context: Context,
): Outcome<State, SiteEvent> | undefined {
  if (siteOn(sites, scene)) return undefined;
  const site: Site = {
    name: name || refuse("siteNeedsName"),
    scenes: [scene],
    since: context.step,
    heat: 0,
    level: "calm",
    nextLevel: "calm",
    underWay: [],
    people: {},
    log: [],
    changed: context.world.time(),
  };
  return { state: { sites: { ...sites, [context.ruse]: site } }, event: { type: "open" } };
}

function aboutOf(command: SiteCommand): string[] | undefined {
  if ("messages" in command) return command.messages;
  return "who" in command ? command.who : undefined;
}

function decide(sites: Sites, command: SiteCommand, context: Context): Outcome<State, SiteEvent> | undefined {
  if (command.type === "open") return open(sites, command, context);
  const { type } = command;
  const before = sites[context.ruse] ?? refuse("unknownRuse");
  const automatic = type === "observe" || type === "tick";
  if (before.closed) return automatic ? undefined : refuse("siteClosed");
  const other = type === "addScene" ? siteOn(sites, command.scene) : undefined;
  if (other && other !== before) refuse("sceneTaken", { name: other.name });

  const after = summarised(apply(before, command, context), context.world.time());
  if (diff(before, after).length === 0) return undefined;
  const text = type === "announce" ? command.text : undefined;
  const event = { type, about: aboutOf(command), text, ...newsOf(before, after) };
  return {
    state: { sites: { ...sites, [context.ruse]: after } },
    event: type === "announce" ? { ...event, level: after.level } : event,
    loud: isLoud(event),
    automatic,
    announcements: tellTable(before, after, event),
  };
}

export const rulebook = defineRulebook<State, AudienceState, SiteEvent, SiteCommand>({
  state: StateSchema,
  command: CommandSchema,
  openers: ["open"],
  forPlayers: [],
  // Each names what it acts on, and the site's own bookkeeping would otherwise outdate every screen.
  neverStale: CommandSchema.options.map(({ entries }) => entries.type.literal),
  rollsDice: false,
  project,
  outline: () => undefined,
  decide: (state, command, context) => Promise.resolve(decide(state?.sites ?? {}, command, context)),
  checkUndo({ sites = {} }) {
    const open = Object.values(sites).filter(({ closed }) => !closed);
    const twice = open.find((site) => site.scenes.some((scene) => siteOn(sites, scene) !== site));
    return twice ? refuse("sceneTaken", { name: twice.name }) : Promise.resolve();
  },
  snapshot({ sites = {} }) {
    const all = Object.entries(sites);
    const dropped = all.filter(([, { closed }]) => closed).slice(0, -CLOSED_KEPT);
    const kept = all.filter((site) => !dropped.includes(site));
    return { state: { sites: Object.fromEntries(kept) }, ruses: kept.map(([id]) => id) };
  },
});
