import { undoTarget } from "../../engine/undo.ts";
import { counted, t } from "../../foundry/i18n.ts";
import { ledgers } from "../../foundry/store.ts";
import type { Ending, Room } from "../../rules/heist/plan.ts";
import type { Button } from "../../runtime/buttons.ts";
import { offeredRoom } from "../foundry/offers.ts";
import { isOwn } from "../model/deciding.ts";
import type { SiteDetails } from "../model/details.ts";
import { progressOf } from "../model/progress.ts";
import { heistFacts } from "../model/projection.ts";
import { isFinished, isHeist, nextRooms, prizesOf, roomAt, roomsOf } from "../model/route.ts";
import type { LogEntry, Site } from "../model/state.ts";
import { beats, levelBadge } from "./words.ts";

const ICONS = {
  beat: "fa-forward-step",
  announce: "fa-bullhorn",
  cool: "fa-snowflake",
  setHeat: "fa-temperature-half",
  rename: "fa-pen",
  window: "fa-building-shield",
  end: "fa-xmark",
  start: "fa-masks-theater",
  goTo: "fa-map",
  getOut: "fa-person-running",
  onward: "fa-person-running",
  noise: "fa-volume-high",
  addObstacle: "fa-lock",
  finish: "fa-flag-checkered",
  nameAsset: "fa-briefcase",
};

export function siteButton(action: keyof typeof ICONS, primary = false): Button {
  return {
    action,
    primary,
    icon: ICONS[action],
    label: t(`Site.Button.${action}`),
    hint: t(`Site.Hint.${action}`),
  };
}

/** The name that an action has on any card, a ruse's too. */
export const portName = (action: string): string => `site-${action}`;

export const ported = (button: Button): Button => ({ ...button, action: portName(button.action) });

const ENDING_LOOKS: Readonly<Record<Ending, { icon: string; tone: string }>> = {
  clean: { icon: "fa-gem", tone: "good" },
  hot: { icon: "fa-fire", tone: "wary" },
  empty: { icon: "fa-hand", tone: "calm" },
  cornered: { icon: "fa-handcuffs", tone: "alarm" },
};

const deedsOf = (entry: LogEntry): readonly { does: string; room?: string | undefined }[] =>
  entry.undone
    ? []
    : entry.does === "judged"
      ? (entry.deeds ?? [])
      : entry.does === "deed"
        ? [entry.deed]
        : [];

/** A room's text is unfolded until anyone has done something there. */
function hasJustEntered({ log }: Site): boolean {
  const last = log.findLast((entry) => deedsOf(entry).length > 0);
  if (last?.does !== "judged") return !last || deedsOf(last).some(({ room }) => room !== undefined);
  const newest = undoTarget(ledgers.ofRuse(last.ruse)?.now, last.ruse);
  return newest?.step.id === last.step && deedsOf(last).some(({ room }) => room !== undefined);
}

/** For the template `site/heist`, without its messages. */
export function heistOf({ site, told, level, heat, status }: SiteDetails): object {
  const facts = site ? heistFacts(site, true) : told;
  const { roomName, room, obstacles = [], noise, watch, escape, ending } = facts ?? {};
  const inside = escape === undefined && !ending;
  // Before the crew is in, the GM reads the first room aloud.
  const first = site && progressOf(site).entered.size === 0 ? nextRooms(site)[0] : undefined;
  const button = (action: string, icon: string, id: string, name: string): object => ({
    action: portName(action),
    label: t(`Site.Obstacle.${action}`, { name }),
    icon,
    id,
  });
  return {
    ending: ending && {
      id: ending,
      label: t(`Site.Ending.${ending}.name`),
      text: t(`Site.Ending.${ending}.text`),
      ...ENDING_LOOKS[ending],
    },
    place: escape === undefined ? (roomName ?? first?.name) : t("Site.gettingOut", { beats: beats(escape) }),
    text: site && (roomAt(site, room) ?? first)?.text,
    // The first room was read from the brief.
    unfolded: site && progressOf(site).entered.size !== 1 && hasJustEntered(site),
    level: level && !ending && levelBadge(level),
    stale: !site && !watch,
    heat: heat ? t("Site.heat", { heat }) : undefined,
    tags: [
      ...(ending && heat ? [{ icon: ICONS.setHeat, label: t("Site.heat", { heat }) }] : []),
      ...(watch ? [{ icon: "fa-eye", label: t(`Site.Watch.${watch}`) }] : []),
      ...(noise ? [{ icon: ICONS.noise, label: t("Site.noiseSoFar", { noise }) }] : []),
    ],
    obstacles: obstacles.map(({ id, name, text, steps, done, prize, secret }) => ({
      ...{ id, name, prize, secret },
      text: inside && done < steps && text,
      finished: done >= steps,
      show: secret && inside && status === "running" && button("showObstacle", "fa-eye", id, name),
      pips: Array.from({ length: steps }, (_, step) => step < done),
      progress: counted("Site.Obstacle.progress", steps, { done }),
      buttons: site &&
        inside &&
        status === "running" && [
          ...(done > 0 ? [button("unmark", "fa-minus", id, name)] : []),
          ...(done < steps ? [button("mark", "fa-plus", id, name)] : []),
        ],
    })),
  };
}

const roomButton = ({ id, name }: Room, key: string, icon = "fa-door-open"): Button => ({
  action: "enter",
  id,
  icon,
  label: t(`Site.Button.${key}`, { name }),
  primary: key !== "orRoom",
});

/** The way on, for a GM. */
export function nextButtons(site: Site): Button[] {
  const { over, escape, entered } = progressOf(site);
  if (over || site.closed || !isHeist(site)) return [];
  if (site.level === "lockdown") return [siteButton("finish", true)];
  if (escape !== undefined) return [siteButton("onward", true)];
  if (site.plan && entered.size === 0 && !site.crew?.ruses.length) return [siteButton("start", true)];
  const offered = roomAt(site, offeredRoom(site));
  if (offered) return [roomButton(offered, "enterRoom", "fa-location-dot")];
  const rooms = nextRooms(site).map((room, index) => roomButton(room, index === 0 ? "nextRoom" : "orRoom"));
  const done = roomsOf(site).length > 0 || (prizesOf(site).length > 0 && prizesOf(site).every(isFinished));
  return rooms.length === 0 && done ? [siteButton("getOut", true)] : rooms;
}

/** What a GM can do in a heist besides the way on. */
export function heistMenu(site: Site): Button[] {
  const { over, escape } = progressOf(site);
  if (over || site.closed) return [];
  const shown = nextButtons(site).map(({ action }) => action);
  const actions: (keyof typeof ICONS | false)[] = [
    "noise",
    escape === undefined && "addObstacle",
    roomsOf(site).length > 1 && "goTo",
    isHeist(site) && escape === undefined && "getOut",
  ];
  return actions.flatMap((action) => (action && !shown.includes(action) ? siteButton(action) : []));
}

/** The newest steps of the ruses that have moved the crew on, where each can still be undone. */
export function lastMove({ log }: Site): { ruse: string; does: string }[] {
  const moves = [];
  for (const entry of log.toReversed()) {
    if (isOwn(entry)) break;
    const deed = deedsOf(entry).find(
      ({ does, room }) => does === "stay" || does === "escape" || room !== undefined,
    );
    if (entry.does !== "judged" || !deed) continue;
    const { ruse, step } = entry;
    const { now } = ledgers.ofRuse(ruse) ?? {};
    if (undoTarget(now, ruse)?.step.id === step) moves.push({ ruse, does: deed.does });
    // A step that the site has asked for is passed over, as Undo does.
    else if (!ledgers.ofRuse(ruse)?.entry(step)?.secret?.automatic) break;
  }
  return moves;
}

const DEED_STEPS: Readonly<Record<string, string>> = { tackle: "mark", stay: "beat" };

function undoButton(action: string, does: string, id?: string): Button {
  const label = t("Site.Button.takeBack", { step: t(`Site.Step.${DEED_STEPS[does] ?? does}`) });
  return { action, id, label, icon: "fa-rotate-left" };
}

/** Takes back the last thing that the GM did here, whatever the ruses have done since. */
export function ownUndo({ log }: Site): Button | undefined {
  const last = log.findLast(isOwn);
  return last && undoButton("takeBack", last.does === "deed" ? last.deed.does : last.does, last.id);
}

/** On the site's own card, the move from room to room counts as the site's too. */
export function undoButtons(site: Site): Button[] {
  const [move] = lastMove(site);
  return [move ? undoButton("undoMove", move.does) : ownUndo(site)].filter((button) => button !== undefined);
}
