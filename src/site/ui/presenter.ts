import { named, t } from "../../foundry/i18n.ts";
import { thisViewer } from "../../foundry/users.ts";

import type { Card, Panel, Presenter } from "../../runtime/presenter.ts";
import { switchedOn } from "../../runtime/registry.ts";
import { commonButton } from "../../ui/actions.ts";
import { detailedKind, type SiteDetails } from "../model/details.ts";
import { alarmOf } from "../model/progress.ts";
import { isHeist } from "../model/route.ts";
import type { Site, SiteEvent } from "../model/state.ts";
import { actions } from "./actions.ts";
import { heistMenu, heistOf, nextButtons, siteButton, undoButtons } from "./heist.ts";
import { cardMessages, messageButtons, openMessages } from "./messages.ts";
import { brief, describe, personOn } from "./words.ts";

type Part = Pick<Panel, "body" | "buttons" | "menu">;

const isLed = ({ site, told }: SiteDetails): boolean =>
  site ? site.plan !== undefined && site.crew?.lead !== undefined : told?.lead !== undefined;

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
  return {
    body: { ...heistOf(view), ...cardMessages(view) },
    buttons: [...next, ...undoButtons(site)],
    menu: [
      ...(site.crew?.ruses.length || next[0]?.action === "start" ? [] : [siteButton("start")]),
      ...heistMenu(site),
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
  const frame = { title, template: "site/card" };
  if (view.ending && line?.event.ending) return { ...frame, ...endingCard(view) };
  if (newest && view.status === "running" && !view.ending && !isLed(view))
    return { ...frame, ...liveCard(view) };
  // Any other card keeps to its own words.
  const { type, said, level } = line?.event ?? {};
  const announced =
    level && (said ?? type === "announce") && t("Site.Title.level", { level: t(`Site.Level.${level}`) });
  return { ...frame, title: announced || title, body: {}, buttons: [] };
}

export const presenter: Presenter<SiteDetails, SiteEvent> = {
  kind: detailedKind,
  templates: ["site/card", "site/heist", "site/messages"],
  actions,
  describe,
  brief: (event, view) => brief(event, view, isLed(view)),
  stepName: ({ type }) => t(`Site.Step.${type}`),
  bands: () => [],
  bandOf: () => undefined,
  card,
};
