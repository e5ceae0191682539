import { checkText } from "../../../engine/schemas.ts";
import { t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { currentView } from "../../../foundry/store.ts";
import { MOVE_DICE } from "../../../rules/bluff/moves.ts";
import { METHODS } from "../../../rules/bluff/pool.ts";
import type { Field, Fields } from "../../../ui/fields.ts";
import { Prompt } from "../../../ui/windows/prompt.ts";
import { parseDiceCount } from "../model/commands.ts";
import { bluffKind, type BluffView } from "../model/kind.ts";
import { worstLiarIn } from "../model/skill.ts";
import { suggestedMethod } from "../model/sums.ts";
import { choicesOf, crewIn } from "./words.ts";

const diceField = (value: number): Field => ({ name: "dice", label: t("Bluff.Field.dice"), value });

function diceIn(fields: Fields): number | undefined {
  const dice = fields.required("dice", parseDiceCount);
  fields.throwIfInvalid();
  return dice;
}

/** Which dice leave the pool, this once. */
export function methodField(view: BluffView): Field {
  const choices = { "": t("Bluff.usualMethod"), ...choicesOf(METHODS, "Method", view) };
  return { name: "method", label: t("Bluff.Field.method"), choices };
}

/** The pool loses dice: by someone's slip, or as the story wears thin, in the open or in secret. */
export function promptForTrouble(ruse: string): Promise<void> {
  const view = currentView(bluffKind, ruse);
  const troubles = [
    ...crewIn(view).map(({ id: by, label: name }) => ({
      label: t("Bluff.Trouble.slip", { name }),
      command: { type: "slip", by },
    })),
    { label: t("Bluff.Trouble.deplete"), command: { type: "deplete" } },
    { label: t("Bluff.Trouble.secret"), command: { type: "deplete", secret: true } },
  ];
  const choices = Object.fromEntries(troubles.map(({ label }, index) => [index, label]));
  const alerted = suggestedMethod(view) === "middle" && view.secrets?.method !== "middle";
  return new Prompt({
    id: `bluff-trouble-${ruse}`,
    title: t("Bluff.Button.trouble"),
    helpPage: "bluff",
    hint: [t("Bluff.Trouble.hint"), ...(alerted ? [t("Bluff.Sheet.alerted")] : [])].join(" "),
    fields: [
      { name: "trouble", label: t("Bluff.Trouble.what"), choices, wide: true },
      diceField(MOVE_DICE.slip),
      methodField(view),
    ],
    submit: { label: t("Bluff.Trouble.send"), icon: "fa-arrow-trend-down" },
    send(fields) {
      const loss = { dice: diceIn(fields), method: fields.text("method") || undefined };
      return ask({ ruse, command: { ...troubles[Number(fields.text("trouble"))]?.command, ...loss } });
    },
  }).show();
}

export function promptToReinforce(ruse: string): Promise<void> {
  const title = t("Bluff.Button.reinforce");
  return new Prompt({
    id: `bluff-reinforceBy-${ruse}`,
    title,
    helpPage: "bluff",
    fields: [diceField(MOVE_DICE.reinforce)],
    submit: { label: title, icon: "fa-plus" },
    send: (fields) => ask({ ruse, command: { type: "reinforce", dice: diceIn(fields) } }),
  }).show();
}

/** The drop-down list of who must answer, which starts at the worst liar. */
function answererField(view: BluffView): Field | undefined {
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

const READY_WORDED = ["sender", "papers", "name", "stranger", "visit", "business"];

/** The GM puts an observer's pointed question to one of the crew, in ready-made words or their own. */
export function promptToPose(ruse: string): Promise<void> {
  const view = currentView(bluffKind, ruse);
  const who = answererField(view);
  const asked = view.observers.filter(({ secrets }) => secrets?.asked).length;
  const questions = READY_WORDED.map((id) => t(`Bluff.Question.Ready.${id}`));
  return new Prompt({
    id: `bluff-pose-${ruse}`,
    title: t("Bluff.Button.pose"),
    helpPage: "crew",
    fields: [
      {
        name: "ready",
        label: t("Bluff.Question.ready"),
        value: questions[asked % questions.length],
        choices: Object.fromEntries(questions.map((question) => [question, question])),
        wide: true,
      },
      { name: "text", label: t("Bluff.Question.own"), value: view.question?.text, wide: true },
      ...(who ? [who] : []),
    ],
    submit: { label: t("Bluff.Question.put"), icon: "fa-comment" },
    send(fields) {
      const text = checkText(fields.text("text")) || fields.text("ready");
      return ask({ ruse, command: { type: "pose", text, by: fields.text("answerer") || view.deceiver.id } });
    },
  }).show();
}
