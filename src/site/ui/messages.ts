import type { DisplayPerson } from "../../engine/people.ts";
import { t } from "../../foundry/i18n.ts";
import { DELAYS, type Contact } from "../../rules/alarm/chain.ts";
import type { Message } from "../../rules/alarm/types.ts";
import type { Button } from "../../runtime/buttons.ts";
import type { SiteDetails } from "../model/details.ts";
import { alarmOf, isOpen } from "../model/progress.ts";
import { shownOf } from "../model/projection.ts";
import type { Site } from "../model/state.ts";
import { ported } from "./heist.ts";
import { CONTACT_ICONS, beats, personOn } from "./words.ts";

/** For the template `site/messages`. */
export interface MessageRow {
  readonly from: Pick<DisplayPerson, "label" | "img" | "token">;
  readonly to?: DisplayPerson | undefined;
  readonly tone: string;
  readonly icon: string;
  /** One for each beat of the way, true once it has passed. */
  readonly pips: readonly boolean[];
  readonly status: string;
  readonly notes: readonly string[];
  readonly buttons: readonly Button[];
}

export const openMessages = (site: Site): Message[] =>
  site.closed || site.ending ? [] : alarmOf(site).messages.filter(isOpen);

function wayOf(contact: Contact, left: number): Pick<MessageRow, "icon" | "pips"> {
  // A report that was headed off has further to go.
  const length = Math.max(DELAYS[contact] ?? 0, left);
  return { icon: CONTACT_ICONS[contact], pips: Array.from({ length }, (_, beat) => beat < length - left) };
}

/** What the GM can do about these messages, all at once. Each button's id is a list in JSON. */
export function messageButtons(site: Site, messages: readonly Message[]): Button[] {
  const shown = shownOf(site);
  const moving = messages.filter(({ beats: left }) => left !== null);
  const running = moving.filter(({ status }) => status === "underWay");
  const down = messages.filter(({ from }) => site.people[from]?.down);
  const button = (action: string, icon: string, ids: string[], primary = false): Button[] =>
    ids.length === 0
      ? []
      : [
          {
            action,
            icon,
            primary,
            id: JSON.stringify(ids),
            label: t(`Site.Button.${action}`),
            hint: t(`Site.Hint.${action}`),
          },
        ];
  const idsOf = (all: readonly Message[]): string[] => all.map(({ id }) => id);
  return [
    ...button("deliver", "fa-forward", idsOf(messages)),
    ...(running.length > 0
      ? button("hold", "fa-pause", idsOf(running))
      : button("release", "fa-play", idsOf(moving))),
    // Where some of the senders are down, it is they who are offered.
    ...button(
      "silence",
      "fa-comment-slash",
      (down.length > 0 ? down : messages).map(({ from }) => from),
      down.length > 0,
    ),
    ...button(
      "show",
      "fa-users-viewfinder",
      idsOf(moving).filter((id) => !shown.has(id)),
    ),
  ];
}

/** `people` are labels to use in place of the site's own, which count only those whom it has met. */
export function messageRows(
  site: Site,
  messages: readonly Message[],
  people?: ReadonlyMap<string, DisplayPerson>,
): MessageRow[] {
  const person = (who: string): DisplayPerson => people?.get(who) ?? personOn(site, who);
  const shown = shownOf(site);
  return messages.map((message) => {
    const { id, from, to, kind, contact, status, relays, beats: left } = message;
    const notes = [
      relays === null ? kind : "relay",
      status === "held" && status,
      shown.has(id) && "shown",
      site.people[from]?.down && "down",
    ];
    return {
      from: person(from),
      to: to === null ? undefined : person(to),
      tone: kind === "report" ? "alarm" : "wary",
      ...wayOf(contact, left ?? 0),
      status: left === null ? t("Site.Status.unsent") : beats(left),
      notes: notes.flatMap((note) => (note ? t(`Site.Note.${note}`) : [])),
      buttons: messageButtons(site, [message]),
    };
  });
}

/** The site's window lists them all. */
const MOST_ROWS = 3;

/**
 * The messages on their way, for a card. A GM's rows have the buttons that `pick` leaves them, and by default
 * those that the crew may be waiting for.
 */
export function cardMessages(
  { site, told }: SiteDetails,
  pick = ({ action, primary }: Button): boolean => action === "show" || primary === true,
): { messages: MessageRow[]; more: string | false } {
  const reportsFirst = (a: Message, b: Message): number =>
    Number(b.kind === "report") - Number(a.kind === "report");
  const open = site ? openMessages(site).sort(reportsFirst) : [];
  const shown = told?.shown.filter(({ status }) => status === "underWay") ?? [];
  const rows = site
    ? messageRows(site, open.slice(0, MOST_ROWS)).map((row) => ({
        ...row,
        buttons: row.buttons.filter(pick).map(ported),
      }))
    : shown.slice(0, MOST_ROWS).map(({ name = t("Stranger"), img, token, contact, beats: left = 0 }) => ({
        from: { label: name, img, token },
        tone: "alarm",
        ...wayOf(contact, left),
        status: beats(left),
        notes: [],
        buttons: [],
      }));
  const count = open.length + shown.length - MOST_ROWS;
  return { messages: rows, more: count > 0 && t("More", { count }) };
}
