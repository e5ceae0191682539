import { t } from "../../../foundry/i18n.ts";
import { standOffPicks } from "../../../rules/bluff/moves.ts";
import type { Button } from "../../../runtime/buttons.ts";
import { heists } from "../../../runtime/heist.ts";
import { commonButton } from "../../../ui/actions.ts";
import { movesOpen } from "../model/open-moves.ts";
import type { BluffView } from "../model/view.ts";
import { moveIcon, stakesOf } from "./move-words.ts";
import { stillToMove, term, type Wording } from "./words.ts";

const ICONS = {
  meet: "fa-people-arrows",
  nextRoom: "fa-door-open",
  meetOthers: "fa-user-plus",
  joinRoom: "fa-user-plus",
  stay: "fa-hourglass-half",
  trouble: "fa-shoe-prints",
  depleteInSecret: "fa-eye-slash",
  reinforce: "fa-plus",
  reinforceBy: "fa-pen",
  askReinforce: "fa-paper-plane",
  workOn: "fa-user-check",
  getOut: "fa-person-running",
  escalate: "fa-angles-up",
  hold: "fa-hand",
  falter: "fa-angles-down",
  modify: "fa-sliders",
  join: "fa-users",
  giveAsset: "fa-gift",
  flashback: "fa-clock-rotate-left",
  letStand: "fa-check",
  impressions: "fa-comment-dots",
  limpOn: "fa-person-walking-with-cane",
  linger: "fa-hourglass-half",
  part: "fa-door-open",
  dismiss: "fa-face-surprise",
  charge: "fa-clock",
  waive: "fa-xmark",
  pose: "fa-comment",
  good: "fa-thumbs-up",
  bad: "fa-thumbs-down",
  rollAnswer: "fa-dice",
  approve: "fa-check",
  rollFor: "fa-dice",
  decline: "fa-xmark",
  review: "fa-pen",
  roll: "fa-dice",
  withdraw: "fa-xmark",
};

type Action = keyof typeof ICONS;
type Buttons = Record<"buttons" | "menu", readonly Button[]>;

export function button(action: Action, wording: Wording): Button {
  const label = term(`Button.${action}`, wording);
  return { action, icon: ICONS[action], label, hint: term(`Hint.${action}`, wording) };
}

const when = <T>(shown: unknown, ...items: T[]): T[] => (shown ? items : []);

/** The picks that are left for the rounds of a stand-off. */
export function roundPicks(view: BluffView): ReturnType<typeof standOffPicks> {
  return standOffPicks([...view.picks, ...(view.used ?? [])]);
}

/** A player's blind bluff that has failed is played out, or its player would learn of the failure. */
export const isPlayed = ({ status, proposal, secrecy, secrets }: BluffView): boolean =>
  status === "running" ? !proposal : status === "failed" && secrecy === "blind" && secrets?.player === true;

/** Only the moves that can be made here and now. */
function moveButtons(view: BluffView): Button[] {
  return movesOpen(view, heists.port?.view(view.id)).map(({ move }) => ({
    action: "move",
    id: move,
    label: t(`Bluff.Move.${move}.name`),
    icon: moveIcon(move),
    detail: stakesOf(move),
  }));
}

/** In rooms a player rolls her own move. Anything else she asks of the GM. */
function playerButtons(view: BluffView): Buttons {
  if (!isPlayed(view) || !view.mine || game.user.isGM) return { buttons: [], menu: [] };
  const of = (action: Action): Button => button(action, view);
  if (view.moved) {
    const free = stillToMove(view).length > 0;
    const menu = [...when(free, of("askReinforce")), ...when(!view.escaping, of("getOut"))];
    return { buttons: free ? moveButtons(view) : [], menu };
  }
  const { escalate, falter } = roundPicks(view);
  const workable = view.observers.some(({ workedOn, bracket }) => !workedOn && bracket !== "exposed");
  const asks = [of("reinforce"), ...when(workable, of("workOn")), of("getOut")];
  if (view.style !== "standOff") return { buttons: asks, menu: [] };
  return {
    buttons: [...when(escalate.length, of("escalate")), of("hold"), ...when(falter.length, of("falter"))],
    menu: asks,
  };
}

/** In sight: the way on, Stay, Trouble and Undo. */
function gmButtons(view: BluffView): Buttons {
  const { status, secrets, pool, observers, proposal } = view;
  const site = heists.port?.view(view.id);
  const played = isPlayed(view);
  const running = played && status === "running";
  const rooms = played && view.moved !== undefined;
  const heard = status !== "ended" && !proposal && observers.some(({ secrets }) => secrets?.player);
  const surprised = pool?.apart !== undefined || observers.some((observer) => observer.secrets?.unexpected);
  const of = (action: Action): Button => button(action, view);
  const ways = site?.next.length ? site.next : [of(rooms ? "nextRoom" : "meet")];
  // What waits for an answer comes first.
  const onward = (view.question ?? view.failure) ? ways.map((way) => ({ ...way, primary: false })) : ways;
  return {
    buttons: [
      ...when(heard, of("impressions")),
      ...when(played && view.style !== "standOff", ...onward),
      ...when(rooms && site?.escape === undefined, of("stay")),
      ...when(played, { ...of("trouble"), beside: of("depleteInSecret") }),
      ...when(status === "failed" && !view.failure, of("limpOn")),
      ...when(!proposal && (view.secrecy !== "open" || secrets?.face?.masked), commonButton("reveal")),
      site?.undo ?? commonButton("undo"),
    ],
    menu: [
      ...when(played && view.style === "standOff", ...onward),
      ...when(running, ...when(rooms, of("joinRoom")), of("meetOthers")),
      ...when(played, { ...of("reinforce"), beside: of("reinforceBy") }),
      ...when(running, of("modify"), of("join")),
      ...when(rooms && site, of("giveAsset")),
      ...when(running && secrets?.lingering !== "off", of("linger")),
      ...when(running && secrets?.company, of("part")),
      ...when(running && surprised, of("dismiss")),
      ...(played ? (site?.menu ?? []) : []),
    ],
  };
}

/** Only what this viewer may press. */
export function cardButtons(view: BluffView): Buttons {
  const { buttons, menu } = view.gm ? gmButtons(view) : playerButtons(view);
  const debrief = when(view.gm && view.status === "ended" && view.pool, commonButton("debrief"));
  const end = when(view.gm && isPlayed(view), commonButton("end"));
  const sheet = commonButton("sheet");
  return menu.length > 0
    ? { buttons: [...debrief, ...buttons], menu: [...menu, ...end, sheet] }
    : { buttons: [...debrief, ...buttons, sheet], menu };
}

export function sheetButtons(view: BluffView): Buttons {
  if (!view.gm) return playerButtons(view);
  const { buttons, menu } = gmButtons(view);
  return { buttons: [...buttons, ...when(isPlayed(view), commonButton("end"))], menu };
}
