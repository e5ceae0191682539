import { targetUuids } from "../../../foundry/documents.ts";
import { notify, t } from "../../../foundry/i18n.ts";
import { currentView, readingOf } from "../../../foundry/store.ts";
import { Refusal, refuse } from "../../../rules/refusal.ts";
import type { Actions, Click } from "../../../runtime/buttons.ts";
import { plainActions } from "../../../ui/actions.ts";
import { Fields } from "../../../ui/fields.ts";
import { sendRolled } from "../foundry/rolls.ts";
import { parseDiceCount } from "../model/commands.ts";
import { bluffKind } from "../model/kind.ts";

type Command = Parameters<Click["send"]>[0];

/** The windows are fetched when the first is opened, so that a card costs less to draw. */
const windows = (): Promise<typeof import("./step-windows.ts")> => import("./step-windows.ts");

/** The sheet's Dice and Method count for one press, and then go back. A card has neither, and gets the defaults. */
function sendWithAmount({ root, send }: Click, command: Command, names = ["dice", "method"]): Promise<void> {
  const fields = new Fields(root);
  const dice = names.includes("dice") ? fields.required("dice", parseDiceCount) : undefined;
  const method = names.includes("method") ? fields.text("method") || undefined : undefined;
  fields.throwIfInvalid();
  return fields.submit(["dice", "method"], command, () => send({ ...command, dice, method }));
}

async function openMeeting({ ruse, root }: Click, uuids: readonly string[]): Promise<void> {
  const fields = new Fields(root);
  const method = fields.text("method") || undefined;
  fields.type("method", "");
  await new (await windows()).MeetDialog(ruse, uuids, method).show();
}

/** One click, unless someone's numbers have to be typed first. */
export async function meet(click: Click, uuids: readonly string[]): Promise<void> {
  if (uuids.length === 0) refuse("noTargets");
  const seen = (): string | undefined => readingOf(bluffKind, click.ruse)?.seen;
  const before = seen();
  try {
    await sendWithAmount(click, { type: "meet", observers: uuids.map((uuid) => ({ uuid })) }, ["method"]);
  } catch (error) {
    if (error instanceof Refusal && ["noInt", "noScore"].includes(error.reason))
      await openMeeting(click, uuids);
    throw error;
  }
  if (seen() === before) notify("info", t("Bluff.metBefore"));
}

/** Sends a command that may need a skill roll from the game system. */
function sendWithRoll({ ruse, send }: Click, command: Command): Promise<unknown> {
  return sendRolled(currentView(bluffKind, ruse), command, send);
}

function answer(click: Click, answer: "good" | "bad" | "roll"): Promise<unknown> {
  const by = new Fields(click.root).text("answerer") || undefined;
  return sendWithRoll(click, { type: "answer", answer, by });
}

const promptForMove = async ({ ruse }: Click, move: string): Promise<void> =>
  (await windows()).promptForMove(ruse, move);

export const actions: Actions = {
  meet: (click) => meet(click, targetUuids()),
  meetOthers: (click) => openMeeting(click, []),
  deplete: (click) => sendWithAmount(click, { type: "deplete" }),
  depleteInSecret: (click) => sendWithAmount(click, { type: "deplete", secret: true }),
  slip: (click) => sendWithAmount(click, { type: "slip", by: click.id || undefined }),
  reinforce: (click) =>
    game.user.isGM
      ? sendWithAmount(click, { type: "reinforce" }, ["dice"])
      : promptForMove(click, "reinforce"),
  workOn: (click) =>
    game.user.isGM ? click.send({ type: "workOn", observer: click.id }) : promptForMove(click, "workOn"),
  getOut: (click) => promptForMove(click, "getOut"),
  escalate: (click) => promptForMove(click, "escalate"),
  falter: (click) => promptForMove(click, "falter"),
  hold: (click) => (game.user.isGM ? click.send({ type: "standOff" }) : promptForMove(click, "hold")),
  round: ({ id, send }) => send({ type: "standOff", pick: id }),
  good: (click) => answer(click, "good"),
  bad: (click) => answer(click, "bad"),
  rollAnswer: (click) => answer(click, "roll"),
  pose: async ({ ruse, root }) => (await windows()).promptToPose(ruse, new Fields(root).text("answerer")),
  roll: (click) => sendWithRoll(click, { type: "roll" }),
  review: async ({ ruse }) => (await windows()).openProposal(ruse),
  modify: async ({ ruse }) => new (await windows()).ModifyDialog(ruse).show(),
  join: async ({ ruse }) => new (await windows()).JoinDialog(ruse).show(),
  leave: ({ id, send }) => send({ type: "leave", by: id }),
  impressions: async ({ ruse, id }) => (await windows()).promptForImpressions(ruse, id || undefined),
  ...plainActions("limpOn", "linger", "part", "dismiss"),
  charge: ({ send }) => send({ type: "jump", charge: true }),
  waive: ({ send }) => send({ type: "jump", charge: false }),
};
