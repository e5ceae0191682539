import type { DisplayPerson } from "../../../engine/people.ts";
import { listed, named, number, signed, t } from "../../../foundry/i18n.ts";
import { thisViewer } from "../../../foundry/users.ts";
import type { Bracket } from "../../../rules/bluff/brackets.ts";
import { PICKS } from "../../../rules/bluff/modifiers.ts";
import type { Style } from "../../../rules/bluff/styles.ts";
import type { Details } from "../../../rules/refusal.ts";
import type { Band } from "../../../runtime/presenter.ts";
import { PF2E_SYSTEM } from "../../../systems/d20.ts";
import type { BluffObserver, BluffView } from "../model/kind.ts";

/** What a bluff's words depend on. A view will do. */
export interface Wording {
  readonly d20?: boolean | undefined;
  readonly style?: Style | undefined;
}

const hasD20Words = (key: string): boolean => game.i18n.has(`BRAZEN.Bluff.D20.${key}`);

/** The sentence under `Bluff`. In a d20 game, one under `Bluff.D20` takes its place. */
export function term(key: string, { d20 }: Wording, details?: Details): string {
  return t(d20 && hasD20Words(key) ? `Bluff.D20.${key}` : `Bluff.${key}`, details);
}

/** A skill as it is typed: "13-", or "+5". */
export const skillText = (skill: number, { d20 }: Wording): string => (d20 ? signed(skill) : `${skill}-`);

/** What an observer's `score` is called depends on the game system. */
export function fieldLabel(key: string): string {
  return t(`Bluff.Field.${key === "score" && game.system.id === PF2E_SYSTEM ? "dc" : key}`);
}

const LOOKS = {
  exposed: { icon: "fa-triangle-exclamation", tone: "alarm" },
  doubtful: { icon: "fa-circle-question", tone: "wary" },
  accepting: { icon: "fa-face-meh", tone: "calm" },
  convinced: { icon: "fa-thumbs-up", tone: "good" },
  certain: { icon: "fa-star", tone: "best" },
} as const;

/** A stand-off has its own words for the brackets. */
export function bracketKey(key: string, { style }: Wording): string {
  return style === "standOff" ? `StandOff.${key}` : key;
}

export function bandOf(id: Bracket, wording: Wording): Band {
  const word = (key: string): string => term(bracketKey(`${key}.${id}`, wording), wording);
  return { id, label: word("Bracket"), meaning: word("Meaning"), ...LOOKS[id] };
}

/** Labels by id, for a drop-down list. */
export function choicesOf(ids: readonly string[], key: string, wording: Wording): Record<string, string> {
  return Object.fromEntries(ids.map((id) => [id, term(`${key}.${id}`, wording)]));
}

/** An id from another release is shown as it is. */
export function pickName(id: string, wording: Wording, pattern = "Bluff.pickName"): string {
  const pick = PICKS.find((each) => each.id === id);
  if (!pick) return id;
  // A disguise or a bribe is no name for what backs up a threat.
  if (wording.d20 && wording.style !== "standOff" && hasD20Words(`Named.${id}`))
    return t(`Bluff.D20.Named.${id}`);
  const row = term(`Row.${pick.row}`, wording);
  return pick.id === pick.row ? row : t(pattern, { row, pick: term(`Pick.${id}`, wording) });
}

/** A modifier's name and its dice. */
export function pickLabel(id: string, wording: Wording): string {
  const pick = PICKS.find((each) => each.id === id);
  return pick ? `${pickName(id, wording)} ${signed(pick.dice)}` : id;
}

export function labelOf({ label, count }: BluffObserver): string {
  return count > 1 ? t("Bluff.crowd", { name: label, count: number(count) }) : label;
}

const NAMES_ON_A_CARD = 2;

/** With `few`, it names three people at most. */
export function namesOf(observers: readonly BluffObserver[], few = false): string {
  const names = observers.map(labelOf);
  const rest = names.length - NAMES_ON_A_CARD;
  return few && rest > 1
    ? listed([...names.slice(0, NAMES_ON_A_CARD), t("More", { count: rest })])
    : named(names);
}

export function observersAmong({ observers }: BluffView, ids: readonly string[] = []): BluffObserver[] {
  return ids.flatMap((id) => observers.find((observer) => observer.id === id) ?? []);
}

/** The companion with this id, present or past, or else the speaker. */
export function memberName({ deceiver, crew, formerCrew }: BluffView, id: string | undefined): string {
  return ([...crew, ...formerCrew].find((member) => member.id === id) ?? deceiver).label;
}

export type Member = DisplayPerson & { readonly actor?: string | undefined };

/** The speaker, and then the companions who have not left. */
export const crewIn = (view: BluffView): Member[] => [{ ...view.deceiver, actor: view.actor }, ...view.crew];

/** The members whom this viewer plays. A GM plays them all. */
export function ownMembers(view: BluffView): Member[] {
  const viewer = thisViewer();
  return crewIn(view).filter(
    ({ actor }) => view.gm || (view.mine && actor !== undefined && viewer.owns(actor)),
  );
}

/** Those of them who have a move left in this round. */
export function stillToMove(view: BluffView): Member[] {
  return ownMembers(view).filter(({ id }) => view.moved?.includes(id) === false);
}
