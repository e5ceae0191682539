import { targetUuids } from "../../../foundry/documents.ts";
import { t } from "../../../foundry/i18n.ts";
import { currentView } from "../../../foundry/store.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Field } from "../../../ui/fields.ts";
import { Prompt } from "../../../ui/windows/prompt.ts";
import { bluffKind } from "../model/kind.ts";
import { REQUESTS } from "../model/state.ts";
import type { BluffView } from "../model/view.ts";
import { roundPicks } from "./buttons.ts";
import { askGM } from "./player-request.ts";
import { labelOf, ownMembers, pickLabel } from "./words.ts";

function choice(name: string, choices: [string, string][], value?: string): Field {
  return { name, label: t(`Bluff.Field.${name}`), choices: Object.fromEntries(choices), value, wide: true };
}

/** What a move needs besides its words: whom to work on, or how far to go. */
function fieldsFor(action: string, view: BluffView): Field[] {
  if (action === "workOn") {
    const open = view.observers.filter(
      ({ present, workedOn, bracket }) => present && !workedOn && bracket !== "exposed",
    );
    if (open.length === 0) refuse("nobodyToWorkOn");
    const targeted = open.find(({ token }) => token !== undefined && targetUuids().includes(token));
    const likely = targeted ?? open.find(({ bracket }) => bracket === "doubtful");
    return [
      choice(
        "observer",
        open.map((observer) => [observer.id, labelOf(observer)]),
        likely?.id,
      ),
    ];
  }
  if (action !== "escalate" && action !== "falter") return [];
  const picks = roundPicks(view)[action];
  if (picks.length === 0) refuse("noDegreeLeft");
  return [
    choice(
      "pick",
      picks.map(({ id }) => [id, pickLabel(id, view)]),
    ),
  ];
}

/** Asks a player what their character does, and passes that on to the GM. `action` is the button's. */
export function promptForRequest(ruse: string, action: string): Promise<void> {
  const view = currentView(bluffKind, ruse);
  const members = ownMembers(view);
  return new Prompt({
    id: `bluff-${action}-${ruse}`,
    title: t(`Bluff.Button.${action}`),
    helpPage: "crew",
    hint: t(`Bluff.Hint.${action}`),
    fields: [
      {
        name: "text",
        label: t("Bluff.Request.question"),
        placeholder: t(`Bluff.Request.Example.${action}`),
        wide: true,
      },
      ...fieldsFor(action, view),
      ...(members.length > 1
        ? [
            choice(
              "by",
              members.map(({ id, label }) => [id, label]),
            ),
          ]
        : []),
    ],
    submit: { label: t("Bluff.Request.send"), icon: "fa-paper-plane" },
    send(fields) {
      const typed = ["text", "observer", "pick", "by"].map(
        (name) => [name, fields.text(name) || undefined] as const,
      );
      return askGM(ruse, REQUESTS.find((move) => move === action) ?? "standOff", Object.fromEntries(typed));
    },
  }).show();
}
