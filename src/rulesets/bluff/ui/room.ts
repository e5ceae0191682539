import { counted, listed, number, t } from "../../../foundry/i18n.ts";
import { BRACKETS } from "../../../rules/bluff/brackets.ts";
import { heists } from "../../../runtime/heist.ts";
import type { BluffObserver, BluffView } from "../model/view.ts";
import { isPlayed } from "./buttons.ts";
import { bandOf, crewIn, labelOf, memberName, ownMembers } from "./words.ts";

const SHORT_NOTE = 100;
/** A card lists only the last who were met. The sheet has everyone. */
const MOST_LISTED = 12;

/** A long note shows its first sentence, and folds the rest away. */
function noteOf(observer: BluffObserver): object | [] {
  const note = observer.secrets?.note;
  if (!note) return [];
  const [first] = new Intl.Segmenter(game.i18n.lang, { granularity: "sentence" }).segment(note);
  const start = note.length > SHORT_NOTE && first ? first.segment : note;
  return { id: observer.id, name: labelOf(observer), start, rest: note.slice(start.length) };
}

/** For `bluff/room`: the site's part of a card, and for a GM the dossiers' notes on those who are here. */
export function roomOf(view: BluffView): { heist: object | undefined; notes: object[] } {
  const here = isPlayed(view) ? view.observers.filter(({ present }) => present) : [];
  return {
    heist: view.status === "ended" ? undefined : heists.port?.view(view.id)?.body,
    notes: here.flatMap(noteOf).slice(-MOST_LISTED),
  };
}

const heads = (people: readonly BluffObserver[]): string =>
  number(people.reduce((all, { count }) => all + count, 0));

/** For `bluff/card`: one line that counts them by bracket, the worst first, and under it who they are. */
export function leftBehindOf(view: BluffView, live: boolean): object | undefined {
  const behind = view.observers.filter(({ present }) => !present);
  if (behind.length === 0) return undefined;
  return {
    summary: t("Bluff.Room.behind", { people: heads(behind) }),
    counts: BRACKETS.flatMap((bracket) => {
      const people = behind.filter((observer) => observer.bracket === bracket);
      return people.length > 0
        ? { ...bandOf(bracket, view), count: people.length < behind.length && heads(people) }
        : [];
    }),
    people: behind.slice(-MOST_LISTED).map((observer) => ({
      ...observer,
      standing: observer.bracket && bandOf(observer.bracket, view).label,
      mayCome: live && view.gm && isPlayed(view) && !view.escaping,
    })),
  };
}

/** For `bluff/round`: who has yet to move, and the assets that are left. */
export function roundOf(view: BluffView): object | undefined {
  const { moved, gm } = view;
  if (!moved || !isPlayed(view) || view.failure?.move === "opening") return undefined;
  const waiting = crewIn(view).filter(({ id }) => !moved.includes(id));
  const own = gm ? [] : ownMembers(view);
  const done = own.length > 0 && own.every(({ id }) => moved.includes(id));
  const assets = view.assets.filter(({ spent }) => !spent);
  const unnamed = assets.filter(({ name }) => name === undefined).map(({ owner }) => memberName(view, owner));
  return {
    caption: t(
      waiting.length === 0 ? "Bluff.Room.allMoved" : done ? "Bluff.Room.youMoved" : "Bluff.Room.toMove",
    ),
    names: !gm && waiting.map(({ label }) => label).join(t("Bluff.Sum.comma")),
    buttons:
      gm && waiting.map((member) => ({ ...member, hint: t("Bluff.Room.moveFor", { name: member.label }) })),
    assets: [
      ...assets.flatMap(({ name, owner }) =>
        name === undefined ? [] : { label: name, hint: memberName(view, owner), icon: "fa-key" },
      ),
      ...(unnamed.length > 0
        ? [
            {
              label: counted("Bluff.Asset.flashbacks", unnamed.length),
              hint: listed(unnamed),
              icon: "fa-clock-rotate-left",
            },
          ]
        : []),
    ],
  };
}
