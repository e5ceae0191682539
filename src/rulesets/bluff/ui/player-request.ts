import * as v from "valibot";
import { Id, Text, Whole, parseOrRefuse, typed } from "../../../engine/schemas.ts";
import { postMessage, referenceOf } from "../../../foundry/chat.ts";
import { counted, notify, t } from "../../../foundry/i18n.ts";
import { currentView } from "../../../foundry/store.ts";
import { gmIds, gmOnline, ownerIds } from "../../../foundry/users.ts";
import { rowOf } from "../../../rules/bluff/modifiers.ts";
import { MOVE_DICE, workOnBar } from "../../../rules/bluff/moves.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Actions, Click } from "../../../runtime/buttons.ts";
import type { Note, Panel } from "../../../runtime/presenter.ts";
import { Fields } from "../../../ui/fields.ts";
import { parseDiceCount } from "../model/commands.ts";
import { bluffKind } from "../model/kind.ts";
import { REQUESTS } from "../model/state.ts";
import type { BluffView } from "../model/view.ts";
import { button, roundPicks } from "./buttons.ts";
import { crewIn, memberName, namesOf, observersAmong, ownMembers, pickLabel } from "./words.ts";

const particulars = {
  /** Who makes the move. Without it, the speaker. */
  by: v.optional(Id),
  observer: v.optional(Id),
  pick: v.optional(
    v.pipe(
      v.string(),
      v.check((id) => rowOf(id) !== undefined),
    ),
  ),
};
const Asked = v.object({
  text: v.optional(Text, ""),
  dice: v.optional(typed(parseDiceCount), MOVE_DICE.reinforce),
  ...particulars,
});
/** A request of format 1 names no move. */
const Stored = v.object({
  move: v.optional(v.picklist(REQUESTS), "reinforce"),
  text: v.pipe(v.string(), v.maxLength(1000)),
  dice: Whole,
  ...particulars,
});
type Request = v.InferOutput<typeof Stored>;

/** A player asks to make a move. The request is a message, so it outlasts a reload and an absent GM. */
export async function askGM(ruse: string, move: Request["move"], options: unknown): Promise<void> {
  const view = currentView(bluffKind, ruse);
  const asked = parseOrRefuse(Asked, options);
  const member = ownMembers(view).find(({ id }) => id === (asked.by ?? id)) ?? refuse("notYours");
  if (view.status !== "running") refuse(view.status);
  if (view.proposal) refuse("notRolled");
  if ((move === "reinforce" || move === "workOn") && view.moved?.includes(member.id))
    refuse("alreadyMoved", { name: member.label });
  if (move === "workOn") {
    const { bracket, workedOn } =
      view.observers.find(({ id }) => id === asked.observer) ?? refuse("unknownObserver");
    const reason = workOnBar({ bracket: bracket ?? "doubtful", workedOn });
    if (reason) refuse(reason);
  }
  const note = { ...asked, move, by: member.id };
  const crew = crewIn(view).flatMap(({ actor }) => ownerIds(actor ?? ""));
  await postMessage({
    alias: t("RuleSet.bluff.name"),
    lines: linesOf(note, view),
    whisper: [...new Set([...gmIds(), ...crew])],
    flags: { ruse, note },
  });
  if (!gmOnline()) notify("info", t("Bluff.Request.noGM"));
}

function linesOf({ move, by, observer, pick, text }: Request, view: BluffView): string[] {
  const asks = t(`Bluff.Request.Asks.${move === "standOff" && !pick ? "hold" : move}`, {
    name: memberName(view, by),
    names: namesOf(observersAmong(view, observer ? [observer] : [])),
    pick: pickLabel(pick ?? "", view),
  });
  return [asks, ...(text ? [t("Quote", { text })] : [])];
}

/** Undefined while it waits. */
function answerTo(id: string, { move }: Request, view: BluffView): string | undefined {
  const [dice, won] = [view.answered[id], view.rolledFor?.[id]];
  if (won === false) return t("Bluff.Request.slipped");
  if (dice === undefined) return view.status === "ended" ? t("Bluff.Request.lapsed") : undefined;
  if (dice === 0) return t("Bluff.Request.declined");
  if (move !== "reinforce") return t("Bluff.Request.agreed");
  return counted(won ? "Bluff.Request.won" : "Bluff.Request.approved", dice);
}

/** Whether the referee would still take it, since a request may wait for long. */
function isPossible({ move, observer, pick }: Request, by: string, view: BluffView): boolean {
  if (!crewIn(view).some(({ id }) => id === by)) return false;
  if (move === "getOut") return true;
  if (move === "standOff")
    return !pick || Object.values(roundPicks(view)).some((left) => left.some(({ id }) => id === pick));
  return !view.moved?.includes(by) && !view.observers.some(({ id, workedOn }) => id === observer && workedOn);
}

/** Undefined for a message that was not written by the player of whoever it says makes the move. */
export function requestPanel({ id, note, authorOwns, view }: Note<BluffView>): Panel | undefined {
  const { success, output: request } = v.safeParse(Stored, note);
  if (!success) return undefined;
  const member = [...crewIn(view), ...view.formerCrew].find((each) => each.id === (request.by ?? each.id));
  if (member?.actor === undefined || !authorOwns(member.actor)) return undefined;
  const answer = answerTo(id, request, view);
  const title = member.id === view.deceiver.id ? undefined : member.label;
  const panel = { title, template: "bluff/request", buttons: [] };
  const lines = linesOf(request, view);
  if (!view.gm || answer !== undefined)
    return { ...panel, body: { lines, status: answer ?? t("Bluff.Request.waiting") } };
  const reinforces = request.move === "reinforce";
  const grants = reinforces ? (["approve", "rollFor"] as const) : (["approve"] as const);
  const possible = isPossible(request, member.id, view);
  const answers = [...(possible ? grants : []), "decline"] as const;
  return {
    ...panel,
    body: {
      lines,
      field: reinforces && possible && { name: "dice", label: t("Bluff.Field.dice"), value: request.dice },
      buttons: answers.map((action) => ({ ...button(action, view), id, primary: action === "approve" })),
    },
  };
}

function storedRequest(id: string): Request {
  const message = game.messages.get(id);
  const reference = message && referenceOf(message);
  return parseOrRefuse(Stored, reference && "note" in reference ? reference.note : undefined);
}

/** The request whose button was pressed, with the dice that the GM offers. */
function requestOf({ id, root }: Click): Request & { request: string } {
  const request = storedRequest(id);
  const fields = new Fields(root);
  const dice = fields.required("dice", parseDiceCount) ?? request.dice;
  fields.throwIfInvalid();
  return { ...request, dice, request: id };
}

export const requestActions: Actions = {
  approve(click) {
    const { move, dice, ...request } = requestOf(click);
    return click.send(
      move === "reinforce" ? { ...request, type: "approve", dice } : { ...request, type: move },
    );
  },
  rollFor(click) {
    const { request, dice, text, by } = requestOf(click);
    return click.send({ type: "rollFor", request, dice, text, by });
  },
  decline({ id, send }) {
    const { move, text, by } = storedRequest(id);
    return send({ type: "decline", request: id, move, text, by });
  },
};
