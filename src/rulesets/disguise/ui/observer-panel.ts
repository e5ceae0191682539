import { signed, t } from "../../../foundry/i18n.ts";
import { readOption } from "../../../foundry/settings.ts";
import { allViewsOf, currentView } from "../../../foundry/store.ts";
import { personAt } from "../../../foundry/world.ts";
import { FAMILIARITIES, isAttentive } from "../../../rules/disguise/observers.ts";
import type { Actions, Button, Click } from "../../../runtime/buttons.ts";
import { Fields } from "../../../ui/fields.ts";
import { percent } from "../../../ui/odds.ts";
import { dieText, parseTrait } from "../model/commands.ts";
import {
  disguiseKind,
  type DisguiseObserver,
  type DisguiseSecrets,
  type DisguiseView,
} from "../model/kind.ts";
import { benniesOf, lostRoll, relationOf } from "../model/numbers.ts";
import { DISGUISE_OPTIONS } from "../model/options.ts";
import { isUnrevealed, type Observer } from "../model/state.ts";
import { button } from "./actions.ts";
import type { Forecast } from "./forecast.ts";
import { lookRolls } from "./rolls.ts";
import { bandFor, bandOf } from "./words.ts";

export type GMView = DisguiseView & { readonly secrets: DisguiseSecrets };

/** For `disguise/row`: one observer on the GM's sheet, with all that can be done to them once selected. */
export function rowOf(
  figure: DisguiseObserver,
  view: GMView,
  ahead: Forecast | undefined,
  selected: boolean,
): object {
  const observer = figure.secrets;
  if (!observer) return { figure };
  const relation = relationOf(observer, view.secrets.outfit);
  const band = bandOf(figure);
  const ties = [
    ...(observer.knowsModel === "no" ? [] : [t(`Disguise.Familiarity.${observer.knowsModel}`)]),
    ...(observer.knowsDeceiver ? [t("Disguise.Sheet.knowsDeceiver", { name: view.deceiver.label })] : []),
    ...(observer.level ? [t(`Disguise.Level.${observer.level}`)] : []),
    ...(observer.told ? [t("Disguise.Field.told")] : []),
  ];
  const progress = observer.look?.persuasion ? "rolled" : observer.look?.reaction ? "passed" : "due";
  const odds = ahead?.oddsFor(observer);
  return {
    figure,
    selected,
    odds,
    band: band && bandFor(band),
    present: observer.present,
    fooled:
      odds &&
      t("Odds.share", {
        outcome: bandFor("fooled").label,
        chance: odds.shares.find(({ tone }) => tone === "best")?.percent ?? percent(0),
      }),
    note: [dieText(observer.notice), ...ties].join(" · "),
    attentive: isAttentive(relation),
    locked: !ahead || isAttentive(relationOf({ ...observer, attentive: false }, view.secrets.outfit)),
    progress: t(`Disguise.Progress.${observer.present ? progress : "absent"}`),
    details: selected ? detailsOf(figure, observer, view) : undefined,
  };
}

function detailsOf(figure: DisguiseObserver, observer: Observer, view: GMView): object {
  const { id, notice, source, effects } = observer;
  const toggle = (action: string, label: string, pressed: boolean, value = ""): object => ({
    action,
    label,
    pressed,
    id: `${id} ${value}`,
  });
  const running = view.status === "running";
  return {
    look: lookRolls(figure, view.check?.edition ?? readOption(DISGUISE_OPTIONS.edition)),
    buttons: buttonsFor(observer, view),
    settings: running && {
      id,
      model: view.model && t("Disguise.Sheet.knowsModel", { name: view.model }),
      familiarities: FAMILIARITIES.map((each) =>
        toggle("knowsModel", t(`Disguise.Familiarity.${each}`), each === observer.knowsModel, each),
      ),
      toggles: [
        toggle(
          "knowsDeceiver",
          t("Disguise.Sheet.knowsDeceiver", { name: view.deceiver.label }),
          observer.knowsDeceiver,
        ),
        toggle("wildCard", t("Disguise.Field.wildCard"), observer.wildCard),
        ...notice.conditional.map(({ label, value }) =>
          toggle("effect", `${label} ${signed(value)}`, effects.includes(label), label),
        ),
      ],
      notice: { name: `notice-${id}`, label: t("Disguise.Trait.notice"), value: dieText(notice), source },
    },
  };
}

function buttonsFor(observer: Observer, { status, check, blind, secrets }: GMView): Button[] {
  const { id, look } = observer;
  const revealing = !blind && isUnrevealed(observer) ? [button("revealOne", { id })] : [];
  if (status !== "running" || check?.question) return revealing;
  const person = observer.actor === undefined ? undefined : personAt(observer.actor);
  const count = benniesOf(
    allViewsOf(disguiseKind).flatMap((each) => each.secrets?.spent ?? []),
    person,
  );
  const own = button("observerBenny", { id, label: t("Disguise.Button.observerBenny", { count }) });
  const rerolls = [...(count > 0 ? [own] : []), button("gmBenny", { id })];
  return [
    ...(look && lostRoll(look) && secrets.recent.includes(look.check) ? rerolls : []),
    button(observer.present ? "scrutinise" : "bringBack", { id }),
    ...revealing,
    ...(person ? [button("refresh", { id })] : []),
    ...((look ?? observer.learned) ? [button("clear", { id })] : []),
    button("dismiss", { id }),
  ];
}

/** A button whose `data-id` is an observer's id, and after a space any value. */
function setting(change: (observer: Observer, value: string) => object): Actions[string] {
  return ({ ruse, id, send }: Click) => {
    const [who, ...value] = id.split(" ");
    const observer = currentView(disguiseKind, ruse).observers.find((each) => each.id === who)?.secrets;
    return observer && send({ type: "setObserver", observer: who, ...change(observer, value.join(" ")) });
  };
}

export const observerActions: Actions = {
  attentive: setting(({ attentive }) => ({ attentive: !attentive })),
  knowsModel: setting((_, knowsModel) => ({ knowsModel })),
  knowsDeceiver: setting(({ knowsDeceiver }) => ({ knowsDeceiver: !knowsDeceiver })),
  wildCard: setting(({ wildCard }) => ({ wildCard: !wildCard })),
  effect: setting(({ effects }, label) => ({
    effects: effects.includes(label) ? effects.filter((each) => each !== label) : [...effects, label],
  })),
  async setNotice({ id, root, send }) {
    const fields = new Fields(root);
    const name = `notice-${id}`;
    const notice = fields.changed(name, parseTrait);
    fields.throwIfInvalid();
    await fields.submit([name], { notice }, () => send({ type: "setObserver", observer: id, notice }));
  },
  observerBenny: ({ id, send }) => send({ type: "observerBenny", observer: id }),
  gmBenny: ({ id, send }) => send({ type: "observerBenny", observer: id, fromGM: true }),
  scrutinise: ({ id, send }) => send({ type: "check", scrutiny: true, observers: [{ id }] }),
  bringBack: ({ id, send }) => send({ type: "meet", observers: [{ id }] }),
  revealOne: ({ id, send }) => send({ type: "reveal", observer: id }),
  refresh: ({ id, send }) => send({ type: "refresh", observer: id }),
  clear: ({ id, send }) => send({ type: "clear", observer: id }),
  dismiss: ({ id, send }) => send({ type: "dismiss", observer: id }),
};
