import { samePerson } from "../../../engine/people.ts";
import { counted, t } from "../../../foundry/i18n.ts";
import { meetingCost } from "../../../rules/bluff/pace.ts";
import { candidatesInSight, candidatesOf, observerFor } from "../../../ui/picking.ts";
import type { BluffView } from "../model/kind.ts";
import { sensesOf } from "../model/senses.ts";
import { gameIn } from "../model/skill.ts";
import { headcountOf } from "../model/state.ts";
import { crewIn } from "./words.ts";

/**
 * For `bluff/sheet`: those in sight of any of the crew who have not been met, and what they would cost. The
 * crew's own side is left out, and so is whatever has no wits to fool.
 */
export function offerOf(view: BluffView, ignored: ReadonlySet<string>): object | undefined {
  const { secrets, observers, pool } = view;
  if (!secrets || !pool) return undefined;
  const members = crewIn(view);
  const inSight = members.flatMap((member) => candidatesInSight(member, secrets.player)).map(({ id }) => id);
  const people = candidatesOf(inSight).flatMap(({ person, ...shown }) => {
    if (members.some((member) => samePerson(member, person))) return [];
    const met = observerFor(observers, person);
    const threshold = met?.secrets?.threshold ?? sensesOf({}, person, gameIn(view))?.threshold;
    const isNew = !ignored.has(shown.id) && (!met || (met.hidden === true && !person.hidden));
    return isNew && threshold !== undefined ? [{ ...shown, threshold, count: 1 }] : [];
  });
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
