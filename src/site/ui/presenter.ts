import { named, t } from "../../foundry/i18n.ts";
import { thisViewer } from "../../foundry/users.ts";
import type { Button } from "../../runtime/buttons.ts";
import type { Card, Panel, Presenter } from "../../runtime/presenter.ts";
import { switchedOn } from "../../runtime/registry.ts";
import { commonButton } from "../../ui/actions.ts";
import { detailedKind, type SiteDetails } from "../model/details.ts";
import { alarmOf, progressOf } from "../model/progress.ts";
import { isHeist } from "../model/route.ts";
import type { Site, SiteEvent } from "../model/state.ts";
import { actions } from "./actions.ts";
import { heistMenu, heistOf, nextButtons, siteButton, undoButtons } from "./heist.ts";
import { cardMessages, messageButtons, openMessages } from "./messages.ts";
import { brief, describe, levelBadge, personOn } from "./words.ts";

type Part = Pick<Panel, "body" | "buttons" | "menu">;

const isLed = ({ site, told }: SiteDetails): boolean =>
  site ? site.plan !== undefined && site.crew?.lead !== undefined : told?.led === true;

function endingCard(view: SiteDetails): Part {
  const { site } = view;
  const knowing = new Set(
    site && alarmOf(site).stances.flatMap(({ who, stance }) => (stance === "knows" ? who : [])),
  );
  const names = site ? Array.from(knowing, (who) => personOn(site, who).label) : [];
  return {
    body: { ...heistOf(view), news: names.length > 0 && [t("Site.whoKnows", { names: named(names) })] },
    buttons: !site
      ? []
      : [
          { ...commonButton("debrief"), primary: true },
          ...(site.closed ? [] : [...undoButtons(site), siteButton("end")]),
        ],
  };
}

/** Where the alarm is all that there is, its messages have the card's buttons. */
function alarmCard(view: SiteDetails, site: Site): Part {
  const open = openMessages(site);
  const cooling = site.coolable ? [siteButton("cool", true)] : [];
  const general = [siteButton("beat"), siteButton("announce"), ...heistMenu(site), ...undoButtons(site)];
  const window = siteButton("window");
  return {
    // With one message, the card's own buttons are that message's.
    body: { ...heistOf(view), ...cardMessages(view, () => open.length > 1), all: open.length > 1 },
    buttons: open.length > 0 ? [...messageButtons(site, open), ...cooling] : [...cooling, window],
    menu: open.length > 0 ? [...general, window] : general,
  };
}

function heistCard(view: SiteDetails, site: Site): Part {
  const next = nextButtons(site);
  const begun = next[0]?.action !== "start";
  const [noise, ...rest] = heistMenu(site);
  const shown = (button: Button | undefined): Button[] => (button && begun ? [button] : []);
  return {
    body: { ...heistOf(view), ...cardMessages(view) },
    buttons: [...next, ...shown(noise), ...undoButtons(site)],
    menu: [
      ...(site.crew?.ruses.length || !begun ? [] : [siteButton("start")]),
      ...rest,
      ...(site.coolable ? [siteButton("cool")] : []),
      ...(["beat", "announce", "window"] as const).map((action) => siteButton(action)),
    ],
  };
}

function liveCard(view: SiteDetails): Part {
  const { site, told } = view;
  if (site) return isHeist(site) ? heistCard(view, site) : alarmCard(view, site);
  const assets =
    told?.name !== undefined && !told.begun && switchedOn().some(({ leadsHeists }) => leadsHeists);
  const named = told?.assets?.some(({ actor }) => thisViewer().owns(actor));
  return {
    body: { ...heistOf(view), ...cardMessages(view) },
    buttons: assets && !view.gm ? [siteButton("nameAsset", !named)] : [],
  };
}

function card({ view, line, newest }: Card<SiteDetails, SiteEvent>): Panel {
  const title = view.name ?? view.told?.name ?? t("Site.Title.announced");
  const frame = { title, template: "site/heist" };
  if (view.ending) return { ...frame, ...endingCard(view) };
  if (newest && view.status === "running" && !isLed(view)) return { ...frame, ...liveCard(view) };
  // Any other card keeps to its own words, and to the level that they announced if it still stands.
  const { type, said } = line?.event ?? {};
  const level = (said ?? type === "announce") && (view.site ? progressOf(view.site).known : view.level);
  return { ...frame, body: { level: level && levelBadge(level) }, buttons: [] };
}

export const presenter: Presenter<SiteDetails, SiteEvent> = {
  kind: detailedKind,
  templates: ["site/heist", "site/messages"],
  actions,
  describe,
  brief: (event, view) => brief(event, view, isLed(view)),
  stepName: ({ type }) => t(`Site.Step.${type}`),
  bands: () => [],
  bandOf: () => undefined,
  card,
};
