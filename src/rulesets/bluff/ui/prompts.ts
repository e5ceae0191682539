import { counted, listed, named, signed, t } from "../../../foundry/i18n.ts";
import { playerOnline, thisViewer } from "../../../foundry/users.ts";
import type { Button } from "../../../runtime/buttons.ts";
import { candidatesOf } from "../../../ui/picking.ts";
import type { BluffView } from "../model/kind.ts";
import { termsOf } from "../model/proposal.ts";
import { worstLiarIn } from "../model/skill.ts";
import { button, roundPicks } from "./buttons.ts";
import type { ChipRow } from "./chips.ts";
import { askersLine } from "./describe.ts";
import { companionText, modifierLabels } from "./sums.ts";
import { memberName, ownMembers, pickLabel } from "./words.ts";

/** Something that waits for an answer. */
interface Pending {
  readonly name: string;
  readonly lines?: readonly string[];
  /** A small button after the others. */
  readonly link?: Button;
  readonly rows?: readonly ChipRow[];
  readonly buttons?: readonly Button[];
  readonly menu?: readonly Button[];
}

function proposalOf(view: BluffView, live: boolean): Pending | undefined {
  if (!view.proposal || view.status !== "running") return undefined;
  const { agreed } = view.proposal;
  const modifiers = modifierLabels(view);
  const uuids = termsOf(view)?.observers.flatMap(({ uuid }) => uuid ?? []) ?? [];
  const audience = candidatesOf(uuids).map(({ label }) => label);
  const lines = [
    ...(audience.length > 0 ? [t("Bluff.Proposal.audience", { names: named(audience) })] : []),
    ...view.crew.map(companionText),
    ...(modifiers.length > 0 ? [t("Bluff.modifiers", { picks: listed(modifiers) })] : []),
    ...(live && !agreed && !view.gm ? [t("Bluff.Request.waiting")] : []),
  ];
  const speaks = !game.user.isGM && thisViewer().owns(view.actor ?? "");
  const roll = agreed ? [{ ...button("roll", view), primary: !view.gm }] : [];
  const buttons = view.gm
    ? [
        { ...button("review", view), primary: !agreed },
        ...roll,
        { ...button("decline", view), action: "end" },
      ]
    : [...roll, { ...button("withdraw", view), action: "end" }];
  return {
    name: "proposal",
    lines: lines.length > 0 ? [lines.join(" ")] : [],
    buttons: live && (view.gm || speaks) ? buttons : [],
  };
}

function questionOf(view: BluffView, live: boolean): Pending | undefined {
  const { question, gm } = view;
  if (!question || view.status !== "running") return undefined;
  const { askers, text, by } = question;
  const worst = live && !by && view.crew.length > 0 ? worstLiarIn(view) : undefined;
  const line = [
    ...askersLine(view, askers),
    ...(text ? [t("Quote", { text })] : []),
    ...(by ? [t("Bluff.Question.mustAnswer", { name: memberName(view, by) })] : []),
    ...(worst ? [t("Bluff.Question.suggested", { name: memberName(view, worst) })] : []),
  ];
  const pending = { name: "question", lines: [line.join(" ")] };
  if (!live) return pending;
  if (gm) {
    const buttons = (["good", "bad", "rollAnswer"] as const).map((action) => ({
      ...button(action, view),
      primary: action === "rollAnswer",
    }));
    return { ...pending, buttons, link: button("pose", view) };
  }
  const answers = view.moved && ownMembers(view).some(({ id }) => id === by);
  const roll = { ...button("rollAnswer", view), label: t("Bluff.Question.answer"), primary: true };
  return { ...pending, buttons: answers ? [roll] : [] };
}

function spendButton(failure: string, asset: BluffView["assets"][number], view: BluffView): Button {
  const { id, name, skill = "" } = asset;
  const details = { name: memberName(view, asset.owner), asset: name ?? "", skill };
  if (name === undefined) {
    const whose = ownMembers(view).length > 1 && { label: t("Bluff.Asset.flashbackOf", details) };
    return { ...button("flashback", view), ...whose, id: `${failure} ${id}` };
  }
  const hint = t(skill ? "Bluff.Asset.rolls" : "Bluff.Asset.holds", details);
  return {
    action: "spend",
    id: `${failure} ${id}`,
    icon: "fa-key",
    label: t("Bluff.Asset.spend", details),
    hint,
  };
}

/** A failure that waits. A player is offered her own assets. A GM has them all, in sight if their player is away. */
function failureOf({ id, move, by }: BluffView["failures"][number], view: BluffView): Pending {
  const own = ownMembers(view);
  const offered = (inSight: boolean): Button[] =>
    own
      .filter(({ actor = "" }) => inSight !== (view.gm && playerOnline(actor)))
      .flatMap((member) => view.assets.filter(({ owner, spent }) => !spent && owner === member.id))
      .map((asset) => spendButton(id, asset, view));
  const assets = offered(true);
  const decides = assets.length > 0 || own.some((member) => member.id === by);
  return {
    name: "failure",
    lines: [t("Bluff.Failure.waits", { name: memberName(view, by), move: t(`Bluff.Move.${move}.name`) })],
    buttons: decides ? [...assets, { ...button("letStand", view), id }] : [],
    menu: offered(false),
  };
}

function roundOf(view: BluffView): Pending | undefined {
  if (view.style !== "standOff" || !view.gm || !view.pool || view.status !== "running") return undefined;
  const rows = Object.entries(roundPicks(view)).map(([move, picks]) => ({
    label: t(`Bluff.Button.${move}`),
    chips: picks.map(({ id, dice }) => ({
      action: "round",
      id,
      dice: signed(dice),
      name: pickLabel(id, view),
    })),
  }));
  return {
    name: "round",
    rows: rows.filter(({ chips }) => chips.length > 0),
    buttons: [button("hold", view)],
  };
}

function jumpOf(view: BluffView): Pending | undefined {
  if (!view.secrets?.jump) return undefined;
  const { points, turns } = view.secrets.jump;
  const costs = [
    ...(points > 0 ? [counted("Bluff.Jump.points", points)] : []),
    ...(turns > 0 ? [counted(view.d20 ? "Bluff.Jump.rounds" : "Bluff.Jump.turns", turns)] : []),
  ];
  return {
    name: "jump",
    lines: [t("Bluff.Jump.question", { cost: listed(costs) || t("Bluff.none") })],
    buttons: [button("charge", view), button("waive", view)],
  };
}

/** For `bluff/prompt`: all that waits for an answer. On a card that is not `live` it is a record, with no controls. */
export function promptsOf(view: BluffView, live: boolean): Pending[] {
  const failures = live ? view.failures.map((failure) => failureOf(failure, view)) : [];
  const other =
    proposalOf(view, live) ?? questionOf(view, live) ?? (live ? (jumpOf(view) ?? roundOf(view)) : undefined);
  const isEmpty = !other?.lines?.length && !other?.buttons?.length;
  return other && !isEmpty ? [...failures, other] : failures;
}
