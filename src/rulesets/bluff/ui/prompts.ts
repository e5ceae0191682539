import { counted, listed, named, signed, t } from "../../../foundry/i18n.ts";
import { thisViewer } from "../../../foundry/users.ts";
import { standOffPicks } from "../../../rules/bluff/moves.ts";
import type { Button } from "../../../runtime/buttons.ts";
import type { Field } from "../../../ui/fields.ts";
import { candidatesOf } from "../../../ui/picking.ts";
import type { BluffView } from "../model/kind.ts";
import { termsOf } from "../model/proposal.ts";
import { worstLiarIn } from "../model/skill.ts";
import { button } from "./buttons.ts";
import type { ChipRow } from "./chips.ts";
import { askersLine, companionText, modifierLabels } from "./describe.ts";
import { memberName, pickLabel } from "./words.ts";

/** For `bluff/prompt`: something that waits for an answer. */
interface Pending {
  readonly name: string;
  readonly lines?: readonly string[];
  readonly field?: Field | undefined;
  /** A small button beside the field. */
  readonly link?: Button;
  readonly rows?: readonly ChipRow[];
  readonly buttons?: readonly Button[];
}

type Place = "sheet" | "card" | "oldCard";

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
    lines: [lines.join(" ")],
    buttons: live && (view.gm || speaks) ? buttons : [],
  };
}

/** The drop-down list of who must answer, which starts at the worst liar. */
export function answererField(view: BluffView): Field | undefined {
  if (view.crew.length === 0) return undefined;
  const worst = worstLiarIn(view);
  const choices = [view.deceiver, ...view.crew].map(({ id, label: name }): [string, string] => [
    id,
    t(id === worst ? "Bluff.Question.worstLiar" : "Bluff.Question.answerer", { name }),
  ]);
  return {
    name: "answerer",
    label: t("Bluff.Field.answerer"),
    value: view.question?.by ?? worst,
    choices: Object.fromEntries(choices),
    wide: true,
  };
}

function questionOf(view: BluffView, place: Place): Pending | undefined {
  const { question } = view;
  if (!question || view.status !== "running") return undefined;
  const line = [
    ...askersLine(view, question.askers),
    ...(question.text ? [t("Quote", { text: question.text })] : []),
    ...(question.by ? [t("Bluff.Question.mustAnswer", { name: memberName(view, question.by) })] : []),
  ];
  if (place === "oldCard" || !view.gm) return { name: "question", lines: [line.join(" ")] };
  const buttons = (["good", "bad", "rollAnswer"] as const).map((action) => button(action, view));
  const field = question.by ? undefined : answererField(view);
  // A card has no room for the list, and names whom Roll for it would roll for.
  if (field && place === "card")
    line.push(t("Bluff.Question.suggested", { name: memberName(view, worstLiarIn(view)) }));
  const link = button("pose", view);
  return {
    name: "question",
    lines: [line.join(" ")],
    field: place === "sheet" ? field : undefined,
    link,
    buttons,
  };
}

/** The picks that are left for the rounds of a stand-off. */
export function roundPicks(view: BluffView): ReturnType<typeof standOffPicks> {
  return standOffPicks([...view.picks, ...(view.used ?? [])]);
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

/** What waits for an answer, the most pressing only. On an old card it is a record, and has no controls. */
export function promptOf(view: BluffView, place: Place): Pending | undefined {
  const live = place !== "oldCard";
  return (
    proposalOf(view, live) ?? questionOf(view, place) ?? (live ? (jumpOf(view) ?? roundOf(view)) : undefined)
  );
}
