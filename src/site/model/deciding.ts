import type { Deed } from "../../engine/deeds.ts";
import { findDeceiver } from "../../engine/participants.ts";
import { diff } from "../../engine/patch.ts";
import type { Context } from "../../engine/rulebook.ts";
import type { Message } from "../../rules/alarm/types.ts";
import { LIMITS } from "../../rules/limits.ts";
import { refuse } from "../../rules/refusal.ts";
import { LIE } from "../../rules/skills.ts";
import { edited } from "../plan/model/edits.ts";
import { nameKey } from "../plan/model/names.ts";
import { PLAN_LIMITS } from "../plan/model/schema.ts";
import type { Of, SiteCommand } from "./commands.ts";
import { alarmOf, isOpen, progressOf, standing, type PlacedObstacle } from "./progress.ts";
import { asShown, shownOf } from "./projection.ts";
import { findRoom, isUnderWay } from "./route.ts";
import type { LogEntry, Sighting, Site } from "./state.ts";

type Stamp = Pick<LogEntry, "id" | "time">;

const logged = (site: Site, ...entries: LogEntry[]): Site =>
  entries.length > 0 ? { ...site, log: [...site.log, ...entries] } : site;

function undoing(site: Site, wanted: (entry: LogEntry) => boolean): Site {
  if (!site.log.some(wanted)) return site;
  return { ...site, log: site.log.map((entry) => (wanted(entry) ? { ...entry, undone: true } : entry)) };
}

/** Entries that the GM made, and can take back. The others follow the ruses and the dossiers. */
export const isOwn = ({ does, undone }: LogEntry): boolean =>
  !undone && does !== "judged" && does !== "dossiers";

function observe(
  site: Site,
  { undone, sightings, people, positions, crew }: Of<"observe">,
  stamp: Stamp,
): Site {
  const kept = undoing(site, (entry) => entry.does === "judged" && undone.includes(entry.step));
  const moved = Object.keys(positions).length > 0 ? [{ does: "dossiers", positions, ...stamp } as const] : [];
  // Two referees can each report one step while the role changes hands.
  const noted = standing(kept.log, "judged");
  const isNew = ({ step, stances, levels }: Sighting): boolean =>
    !noted.some(
      (old) => old.step === step && diff([old.stances, old.levels], [stances, levels]).length === 0,
    );
  const judged = sightings
    .filter(isNew)
    .map((sighting) => ({ does: "judged", ...sighting, ...stamp }) as const);
  return logged(
    { ...kept, crew, people: Object.keys(people).length > 0 ? { ...site.people, ...people } : site.people },
    ...moved,
    ...judged,
  );
}

/** Refuses unless one of these messages is still open. Another GM may have dealt with the rest. */
function openMessages(site: Site, ids: readonly string[]): Message[] {
  const wanted = new Set(ids);
  const named = alarmOf(site).messages.filter(({ id }) => wanted.has(id));
  if (named.length === 0) refuse("unknownMessage");
  return named.some(isOpen) ? named.filter(isOpen) : refuse("messageEnded");
}

function show(site: Site, ids: readonly string[], stamp: Stamp): Site {
  const shown = shownOf({ ...site, watched: undefined });
  const moving = openMessages(site, ids).filter(({ beats }) => beats !== null);
  if (moving.length === 0) refuse("messageUnsent");
  const senders = moving
    .filter(({ id }) => !shown.has(id))
    .map((message, index) => {
      const id = site.watched?.[message.id]?.id ?? `${stamp.id.slice(0, 16)}${index}`;
      return [message.id, asShown(site, message, id)] as const;
    });
  return senders.length > 0
    ? logged(site, { does: "show", senders: Object.fromEntries(senders), ...stamp })
    : site;
}

/** By its id or its name, and of two with one name the one in the crew's room. */
function findObstacle(site: Site, typed: string): PlacedObstacle {
  const [{ here, obstacles }, key] = [progressOf(site), nameKey(typed)];
  return (
    obstacles.find(({ id }) => id === typed) ??
    [...here, ...obstacles].find(({ id, name }) => nameKey(id) === key || nameKey(name) === key) ??
    refuse("noSuchObstacle", { name: typed })
  );
}

/** Each character has one, and may name it anew until the crew is in. */
function nameAsset(site: Site, { uuid, name, skill }: Of<"nameAsset">, context: Context): Site {
  const person = findDeceiver(uuid, context);
  if (!site.plan || progressOf(site).entered.size > 0) refuse("assetTooLate");
  const others = site.assets?.filter(({ actor }) => actor !== person.actor) ?? [];
  if (others.length >= LIMITS.assets) refuse("tooManyAssets", { max: LIMITS.assets });
  // An asset with no skill always holds, which only a GM can grant.
  const [best] = context.sender.gm ? [] : person.skills.toSorted((a, b) => b.value - a.value);
  const own =
    (person.skills.find(({ id }) => id === skill) ?? best)?.id ?? (context.sender.gm ? undefined : LIE);
  const asset = {
    actor: person.actor,
    owner: person.name,
    name: name || refuse("assetNeedsName"),
    skill: own,
  };
  return { ...site, assets: [...others, asset] };
}

const ACTS_ON = { deliver: undefined, hold: "underWay", release: "held" } as const;

/** The site after a command, with its summary not yet brought up to date. */
export function apply(site: Site, command: Exclude<SiteCommand, Of<"open">>, context: Context): Site {
  const stamp = { id: context.step, time: context.world.time() };
  const byHand = (deed: Deed): Site => logged(site, { does: "deed", deed, ...stamp });
  switch (command.type) {
    case "addScene":
      return site.scenes.includes(command.scene)
        ? site
        : { ...site, scenes: [...site.scenes, command.scene], since: context.step };
    case "removeScene": {
      const scenes = site.scenes.filter((scene) => scene !== command.scene);
      return scenes.length > 0 ? { ...site, scenes } : refuse("lastScene");
    }
    case "rename":
      return { ...site, name: command.name || refuse("siteNeedsName") };
    case "observe":
      return observe(site, command, stamp);
    case "tick":
      return site;
    case "beat": {
      const { round } = command;
      const counted = site.log.some((entry) => entry.does === "beat" && round && entry.round === round);
      return counted ? site : logged(site, { does: "beat", round, ...stamp });
    }
    case "deliver":
    case "hold":
    case "release": {
      const messages = openMessages(site, command.messages)
        .filter(({ status }) => status === (ACTS_ON[command.type] ?? status))
        .map(({ id }) => id);
      return messages.length > 0 ? logged(site, { does: command.type, messages, ...stamp }) : site;
    }
    case "show":
      return show(site, command.messages, stamp);
    case "silence": {
      const who = [...new Set(command.who)].filter((each) => !alarmOf(site).silenced.includes(each));
      // An entry for each, so that one of them can be taken back alone.
      return logged(site, ...who.map((each): LogEntry => ({ does: "silence", who: [each], ...stamp })));
    }
    case "unsilence":
      return undoing(
        site,
        (entry) => entry.does === "silence" && entry.who.some((who) => command.who.includes(who)),
      );
    case "setHeat":
      return command.heat === site.heat
        ? site
        : logged(site, { does: "setHeat", heat: command.heat, ...stamp });
    case "cool":
      return site.heat > 0 ? logged(site, { does: "cool", ...stamp }) : site;
    case "announce":
      return logged(site, { does: "announce", level: site.level, text: command.text, ...stamp });
    case "edit":
      return { ...site, plan: edited(site.plan ?? refuse("noRoomsPlanned"), command.edits) };
    case "nameAsset":
      return nameAsset(site, command, context);
    case "enter": {
      const { id: room } = findRoom(site, command.room);
      return room === site.room ? site : byHand({ does: "enter", room });
    }
    case "escape":
      return progressOf(site).escape === undefined ? byHand({ does: "escape" }) : site;
    case "noise":
      return byHand({ does: "noise", amount: command.amount });
    case "mark": {
      const { id, done, steps } = findObstacle(site, command.obstacle);
      const change = Math.min(steps - done, Math.max(-done, command.steps));
      return change === 0 ? site : byHand({ does: "tackle", obstacle: id, steps: change });
    }
    case "addObstacle": {
      const { name, steps, difficulty, prize, secret } = command;
      const max = PLAN_LIMITS.obstacles;
      if (standing(site.log, "addObstacle").length >= max) refuse("tooManyObstacles", { max });
      const obstacle = { name: name || refuse("obstacleNeedsName"), steps, difficulty, prize, secret };
      return logged(site, { does: "addObstacle", obstacle, ...stamp });
    }
    case "showObstacle": {
      const { id, secret } = findObstacle(site, command.obstacle);
      return secret ? logged(site, { does: "showObstacle", obstacle: id, ...stamp }) : site;
    }
    case "finish":
      return logged(site, { does: "finish", ...stamp });
    case "takeBack": {
      const wanted = (entry: LogEntry): boolean => entry.id === command.entry && isOwn(entry);
      return site.log.some(wanted) ? undoing(site, wanted) : refuse("nothingToUndo");
    }
    case "end":
      return { ...(isUnderWay(site) ? logged(site, { does: "finish", ...stamp }) : site), closed: true };
  }
}
