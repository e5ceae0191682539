import { samePerson, type DisplayPerson } from "../../../engine/people.ts";
import { counted, t } from "../../../foundry/i18n.ts";
import { meetingCost } from "../../../rules/bluff/pace.ts";
import { candidatesInSight, candidatesOf, observerFor } from "../../../ui/picking.ts";
import type { BluffView } from "../model/kind.ts";
import { sensesOf } from "../model/senses.ts";
import { gameIn } from "../model/skill.ts";
import { headcountOf } from "../model/state.ts";
import { crewIn } from "./words.ts";

/** In sight of any of the crew, and not yet met. Its own side is left out, and so is whatever has no wits to fool. */
export function unmetInSight(view: BluffView): (DisplayPerson & { threshold: number; count: number })[] {
  const members = crewIn(view);
  const player = view.secrets?.player ?? false;
  const inSight = members.flatMap((member) => candidatesInSight(member, player)).map(({ id }) => id);
  return candidatesOf(inSight).flatMap(({ person, ...shown }) => {
    if (members.some((member) => samePerson(member, person))) return [];
    const met = observerFor(view.observers, person);
    const threshold = met?.secrets?.threshold ?? sensesOf({}, person, gameIn(view))?.threshold;
    const isNew = !met || (met.hidden === true && !person.hidden);
    return isNew && threshold !== undefined ? [{ ...shown, threshold, count: 1 }] : [];
  });
}

/** For `bluff/sheet`: those people, and what meeting them would cost. */
export function offerOf(view: BluffView, ignored: ReadonlySet<string>): object | undefined {
  const { secrets, observers, pool } = view;
  if (!secrets || !pool) return undefined;
  const people = unmetInSight(view).filter(({ id }) => !ignored.has(id));
  if (people.length === 0) return undefined;
  const thresholds = people.filter(({ hidden }) => !hidden);
  const dice = Math.min(
    pool.held,
    meetingCost({ pace: secrets.pace, before: headcountOf(observers), thresholds }),
  );
  const id = people.map((person) => person.id).join(" ");
  const label = dice === 0 ? t("Bluff.Offer.free") : counted("Bluff.Offer.meet", dice);
  return {
    people,
    buttons: [
      { action: "meetOffered", id, label, icon: "fa-people-arrows", primary: true },
      { action: "ignore", id, label: t("Bluff.Offer.ignore"), icon: "fa-xmark" },
    ],
  };
}
