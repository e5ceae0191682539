import { TABLE } from "../../engine/step.ts";
import { undoTarget } from "../../engine/undo.ts";
import { counted, t } from "../../foundry/i18n.ts";
import { ledgers, onKnownChange, readingOf, viewsOf } from "../../foundry/store.ts";
import { thisViewer } from "../../foundry/users.ts";
import { PLAN_DEFAULTS } from "../../rules/heist/plan.ts";
import type { Button } from "../../runtime/buttons.ts";
import { heists, type HeistPort, type HeistView } from "../../runtime/heist.ts";
import { loadPartials } from "../../ui/templates.ts";
import { scenery } from "../foundry/heist.ts";
import { watchRooms } from "../foundry/offers.ts";
import { currentSite } from "../foundry/sites.ts";
import { plannedAs } from "../model/cast.ts";
import { detailedKind, siteLedger, sitesIn, type SiteDetails } from "../model/details.ts";
import { entrantsOf } from "../model/heist.ts";
import { siteKind } from "../model/kind.ts";
import { publicSite } from "../model/projection.ts";
import { isFinished, nextRooms, roomAt } from "../model/route.ts";
import type { Site } from "../model/state.ts";
import { portActions, siteFor } from "./actions.ts";
import { heistMenu, heistOf, nextButtons, ownUndo, ported, siteButton } from "./heist.ts";
import { cardMessages } from "./messages.ts";
import { alarmLines, beats } from "./words.ts";

const MOST_NEWS = 3;

/** Only where the GM has done something on the site since the ruse's last step. */
function undoFor(ruse: string, site: Site): Button | undefined {
  const undo = ownUndo(site);
  const at = siteLedger(ledgers)?.entry(undo?.id ?? "")?.step.at ?? 0;
  return undo && at > (undoTarget(ledgers.ofRuse(ruse)?.now, ruse)?.step.at ?? 0) ? ported(undo) : undefined;
}

/** What the alarm has done since the ruse's newest card was posted, or since the last undo. The card shows the heat, and what was sent. */
function newsFor(ruse: string, view: SiteDetails): string[] {
  const viewer = thisViewer();
  const card = ledgers
    .ofRuse(ruse)
    ?.newest(ruse, (to) => viewer.gm || to === TABLE || viewer.owns(to), "loud");
  const history = readingOf(detailedKind, view.id)?.history ?? [];
  const end = history.findIndex(({ at, event }) => at < (card?.step.at ?? 0) || event.type === "takeBack");
  const fresh = end < 0 ? history : history.slice(0, end);
  return fresh
    .toReversed()
    .flatMap(({ event, view: then = view }) =>
      alarmLines({ ...event, heat: undefined, sent: undefined, about: undefined }, then),
    )
    .slice(-MOST_NEWS);
}

/** A GM's card has the messages behind one line. */
function summaryOf({ underWay }: Site): string | undefined {
  if (underWay.length === 0) return undefined;
  const next = beats(Math.min(...underWay.map((message) => message.beats)));
  return counted("Site.wordOnWay", underWay.length, { beats: next });
}

const endedBy = (ruse: string): SiteDetails | undefined =>
  viewsOf(detailedKind).find(
    ({ site, told, ending }) => ending && (site?.crew?.former ?? told?.ledBy) === ruse,
  );

function view(ruse: string): HeistView | undefined {
  const ended = endedBy(ruse);
  const details = ended ?? siteFor(ruse);
  if (!details) return undefined;
  const { site } = details;
  // A GM's card offers the moves that the crew's own does.
  const told = site ? publicSite(site, site.crew?.audiences?.[0] ?? TABLE) : details.told;
  const { room, roomName = "", obstacles = [], shown = [], watch, escape, lead } = told ?? {};
  const stranger = t("Stranger");
  // Without a plan, the site's own cards tell the GM of the messages.
  const messages = site && !site.plan ? {} : cardMessages(details);
  const news = lead ? newsFor(ruse, details) : [];
  const shownView = {
    level: details.level,
    room: room === undefined ? undefined : { id: room, name: roomName },
    obstacles: obstacles
      .filter((obstacle) => escape === undefined && !details.ending && !isFinished(obstacle))
      .map((obstacle) => ({ ...obstacle, prize: obstacle.prize ?? false, secret: false })),
    messages: shown.flatMap(({ id: own, name = stranger, status, tried = false }) =>
      status === "underWay" ? { id: own, from: name, tried } : [],
    ),
    covered: watch === "covers",
    over: ended !== undefined,
    escape,
    body: { ...heistOf(details), ...messages, news, folded: site?.plan && summaryOf(site) },
    next: site ? nextButtons(site).map(ported) : [],
    undo: site && !site.closed ? undoFor(ruse, site) : undefined,
    menu: site ? [...heistMenu(site), siteButton("window")].map(ported) : [],
  };
  return { ...shownView, version: JSON.stringify(shownView) };
}

/** A card asks many times as it is drawn. */
const views = new Map<string, HeistView | undefined>();

const port: HeistPort = {
  view(ruse) {
    if (views.size === 0) queueMicrotask(() => views.clear());
    if (!views.has(ruse)) views.set(ruse, view(ruse));
    return views.get(ruse);
  },
  opening() {
    const site = sitesIn(ledgers)[currentSite()?.id ?? ""];
    const room = site && (roomAt(site, site.room) ?? nextRooms(site)[0]);
    if (!site || !room) return undefined;
    const observers = entrantsOf(site, room, scenery).map((entrant) => {
      const part = plannedAs(site, { ...entrant, token: entrant.uuid });
      return { ...entrant, sharpness: part && (part.sharpness ?? PLAN_DEFAULTS.sharpness) };
    });
    return { id: room.id, name: room.name, observers };
  },
  actions: portActions,
};

function changed(): void {
  views.clear();
  for (const listener of [...heists.listeners]) listener();
}

/** Called once on any client, when it first knows of an open site. */
export async function openPort(): Promise<void> {
  await loadPartials(["site/heist", "site/messages"]);
  heists.port = port;
  onKnownChange(({ kind }) => (kind === siteKind ? changed() : views.clear()));
  if (game.user.isGM) watchRooms(changed);
  changed();
}
