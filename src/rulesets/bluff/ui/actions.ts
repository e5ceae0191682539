import { targetUuids } from "../../../foundry/documents.ts";
import { notify, t } from "../../../foundry/i18n.ts";
import { currentView, readingOf } from "../../../foundry/store.ts";
import { personAt } from "../../../foundry/world.ts";
import { Refusal } from "../../../rules/refusal.ts";
import type { Actions, Click } from "../../../runtime/buttons.ts";
import { plainActions } from "../../../ui/actions.ts";
import { observerFor } from "../../../ui/picking.ts";
import { bluffKind, type BluffObserver } from "../model/kind.ts";

/** The windows are fetched when the first is opened, so that a card costs less to draw. */
const windows = (): Promise<typeof import("./step-windows.ts")> => import("./step-windows.ts");

async function openMeeting(ruse: string, uuids: readonly string[], join = false): Promise<void> {
  await new (await windows()).MeetDialog(ruse, uuids, join).show();
}

/** One click, unless nobody is targeted or someone's numbers have to be typed first. */
export async function meet({ ruse, send }: Click, uuids: readonly string[]): Promise<void> {
  if (uuids.length === 0) return openMeeting(ruse, []);
  const seen = (): string | undefined => readingOf(bluffKind, ruse)?.seen;
  const before = seen();
  try {
    await send({ type: "meet", observers: uuids.map((uuid) => ({ uuid })) });
  } catch (error) {
    if (error instanceof Refusal && ["noInt", "noScore"].includes(error.reason))
      await openMeeting(ruse, uuids);
    throw error;
  }
  if (seen() === before) notify("info", t("Bluff.metBefore"));
}

/** Targets outlast a room. So those met before count only where all of them were left behind: the crew goes back. */
function nextRoomTargets(ruse: string): string[] {
  const { observers } = currentView(bluffKind, ruse);
  const met = (uuid: string): BluffObserver | undefined => {
    const person = personAt(uuid);
    const observer = person && observerFor(observers, person);
    return observer?.hidden ? undefined : observer;
  };
  const targets = targetUuids();
  const newcomers = targets.filter((uuid) => !met(uuid));
  return newcomers.length > 0 || targets.some((uuid) => met(uuid)?.present) ? newcomers : targets;
}

const request =
  (move: string) =>
  async ({ ruse }: Click): Promise<void> =>
    (await windows()).promptForRequest(ruse, move);

const answer =
  (given: "good" | "bad" | "roll") =>
  ({ ruse, send }: Click): Promise<unknown> =>
    send({
      type: "answer",
      answer: given,
      stands: currentView(bluffKind, ruse).failures.map(({ id }) => id),
    });

/** The id of a button that spends an asset. */
function spending({ id }: Click): { failure: string; asset: string } {
  const [failure = "", asset = ""] = id.split(" ");
  return { failure, asset };
}

export const actions: Actions = {
  ...plainActions("roll", "stay", "limpOn", "linger", "part", "dismiss"),
  meet: (click) => meet(click, targetUuids()),
  nextRoom: (click) => meet(click, nextRoomTargets(click.ruse)),
  meetOthers: ({ ruse }) => openMeeting(ruse, targetUuids()),
  joinRoom: ({ ruse }) => openMeeting(ruse, targetUuids(), true),
  bring: ({ id, send }) => send({ type: "meet", observers: [{ id }], join: true }),
  move: async ({ ruse, id }) => new (await windows()).MoveWindow(ruse, { move: id }).show(),
  moveFor: async ({ ruse, id }) => new (await windows()).MoveWindow(ruse, { by: id }).show(),
  spend: (click) => click.send({ ...spending(click), type: "spend" }),
  flashback: async (click) => new (await windows()).FlashbackWindow(click.ruse, spending(click)).show(),
  letStand: ({ id, send }) => send({ type: "letStand", failure: id }),
  giveAsset: async ({ ruse }) => (await windows()).promptToGiveAsset(ruse),
  trouble: async ({ ruse }) => (await windows()).promptForTrouble(ruse),
  depleteInSecret: ({ send }) => send({ type: "deplete", secret: true }),
  reinforce: (click) => (game.user.isGM ? click.send({ type: "reinforce" }) : request("reinforce")(click)),
  reinforceBy: async ({ ruse }) => (await windows()).promptToReinforce(ruse),
  askReinforce: request("reinforce"),
  workOn: (click) =>
    game.user.isGM ? click.send({ type: "workOn", observer: click.id }) : request("workOn")(click),
  getOut: request("getOut"),
  escalate: request("escalate"),
  falter: request("falter"),
  hold: (click) => (game.user.isGM ? click.send({ type: "standOff" }) : request("hold")(click)),
  round: ({ id, send }) => send({ type: "standOff", pick: id }),
  good: answer("good"),
  bad: answer("bad"),
  rollAnswer: answer("roll"),
  pose: async ({ ruse }) => (await windows()).promptToPose(ruse),
  review: async ({ ruse }) => (await windows()).openProposal(ruse),
  modify: async ({ ruse }) => new (await windows()).ModifyDialog(ruse).show(),
  join: async ({ ruse }) => new (await windows()).JoinDialog(ruse).show(),
  leave: ({ id, send }) => send({ type: "leave", by: id }),
  impressions: async ({ ruse, id }) => (await windows()).promptForImpressions(ruse, id || undefined),
  charge: ({ send }) => send({ type: "jump", charge: true }),
  waive: ({ send }) => send({ type: "jump", charge: false }),
};
