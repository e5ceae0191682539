import { signed, t } from "../../../foundry/i18n.ts";
import { readingOf } from "../../../foundry/store.ts";
import { BRACKETS } from "../../../rules/bluff/brackets.ts";
import { refuse } from "../../../rules/refusal.ts";
import { parseRoll } from "../../../rules/typed/dice.ts";
import { parseWhole } from "../../../rules/typed/numbers.ts";
import type { Actions, Button } from "../../../runtime/buttons.ts";
import { HERO_SYSTEM } from "../../../systems/hero.ts";
import { Fields, type Field } from "../../../ui/fields.ts";
import { bluffKind, type BluffObserver, type BluffView } from "../model/kind.ts";
import { gameIn } from "../model/skill.ts";
import { thresholdParts, totalParts } from "../model/sums.ts";
import { ownChoices, withPick } from "./chips.ts";
import { explained } from "./sums.ts";
import { bandOf, fieldLabel, labelOf, pickLabel, term } from "./words.ts";

const NUMBERS = ["int", "perception", "score", "threshold"] as const;

/** For `bluff/observer`: one observer's numbers, each open to the GM's change. */
export function observerPanel(observer: BluffObserver | undefined, view: BluffView): object | undefined {
  if (!observer?.secrets || view.status !== "running") return undefined;
  const { id, bracket, secrets } = observer;
  // Named by observer, so that what was typed for one never shows under another.
  const field = (key: string, rest: Partial<Field>): Field => ({
    name: `${key}-${id}`,
    label: fieldLabel(key),
    ...rest,
  });
  const others = view.observers.filter((other) => other.bracket !== bracket);
  const senses = view.d20 ? (["score"] as const) : (["int", "perception"] as const);
  const { sources } = secrets;
  return {
    id,
    label: labelOf(observer),
    standing: t("Bluff.Observer.standing", {
      total: explained(totalParts(observer, view), "Bluff.TotalPart"),
      threshold: explained(thresholdParts(secrets, gameIn(view)), "Bluff.ThresholdPart"),
      margin: signed(secrets.margin),
    }),
    fields: [
      ...senses.map((key) =>
        field(key, { value: secrets[key], source: sources[key === "score" ? "int" : key] }),
      ),
      field("threshold", { value: secrets.threshold, source: sources.threshold }),
      field("bracket", {
        value: bracket,
        choices: Object.fromEntries(BRACKETS.map((each) => [each, bandOf(each, view).label])),
      }),
      field("own", { choices: ownChoices(view.secrets?.threat ?? false, view), wide: true }),
    ],
    picks: [
      ...secrets.picks.map((pick) => ({
        action: "dropOwn",
        id: `${id} ${pick}`,
        label: pickLabel(pick, view),
      })),
      ...(secrets.memory
        ? [{ action: "forget", id, label: t("Bluff.Memory.dice", { dice: signed(secrets.memory) }) }]
        : []),
    ],
    buttons: buttonsFor(observer, view),
    talk: others.length > 0 && {
      hint: term("Observer.resists", view, { name: observer.label, int: secrets.resistance }),
      speaker: field("speaker", {
        choices: Object.fromEntries(others.map((other) => [other.id, labelOf(other)])),
        wide: true,
      }),
    },
  };
}

function buttonsFor(
  { id, bracket, hidden, present, workedOn, secrets }: BluffObserver,
  view: BluffView,
): Button[] {
  const firm = bracket === "convinced" || bracket === "certain";
  const npc = secrets?.actor !== undefined && !secrets.player;
  const hero = game.system.id === HERO_SYSTEM && !view.d20;
  const guarded = hero && npc && !hidden && view.secrecy === "open" && !secrets.unguarded;
  const offered: [action: string, icon: string, key: string, shown: boolean][] = [
    ["refresh", "fa-rotate", "refresh", secrets?.actor !== undefined],
    ["workOn", "fa-user-check", "workOn", !workedOn && present && bracket !== "exposed"],
    ["bring", "fa-person-walking-arrow-right", "bring", !present],
    ["clear", "fa-eraser", "clear", bracket === "exposed"],
    ["unguard", "fa-shield-halved", `unguard.${bracket ?? ""}`, firm && guarded],
    ["impressions", "fa-comment-dots", "impression", secrets?.player ?? false],
  ];
  return offered.flatMap(([action, icon, key, shown]) =>
    shown ? [{ action, id, icon, label: t(`Bluff.Button.${key}`) }] : [],
  );
}

function observerOf(ruse: string, id: string): BluffObserver {
  return (
    readingOf(bluffKind, ruse)?.view.observers.find((each) => each.id === id) ?? refuse("unknownObserver")
  );
}

export const observerActions: Actions = {
  async applyObserver({ ruse, id, root, send }) {
    const fields = new Fields(root);
    const pick = fields.text(`own-${id}`);
    const changes = {
      int: fields.changed(`int-${id}`, parseWhole),
      perception: fields.changed(`perception-${id}`, parseRoll),
      score: fields.changed(`score-${id}`, parseWhole),
      threshold: fields.changed(`threshold-${id}`, parseWhole),
      bracket: fields.changed(`bracket-${id}`, String),
      picks: pick ? withPick(observerOf(ruse, id).secrets?.picks ?? [], pick) : undefined,
    };
    fields.throwIfInvalid();
    await fields.submit(
      [...NUMBERS, "bracket", "own"].map((key) => `${key}-${id}`),
      changes,
      () => send({ type: "setObserver", observer: id, ...changes }),
    );
  },
  dropOwn({ ruse, id, send }) {
    const [observer = "", pick] = id.split(" ");
    return send({
      type: "setObserver",
      observer,
      picks: observerOf(ruse, observer).secrets?.picks.filter((own) => own !== pick),
    });
  },
  refresh: ({ id, send }) => send({ type: "refresh", observer: id }),
  clear: ({ id, send }) => send({ type: "clear", observer: id }),
  unguard: ({ id, send }) => send({ type: "unguard", observer: id }),
  talk: ({ id, root, send }) =>
    send({ type: "talk", observer: id, speaker: new Fields(root).text(`speaker-${id}`) }),
  forget: ({ id, send }) => send({ type: "setObserver", observer: id, memory: false }),
};
