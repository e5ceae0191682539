import { announce, some } from "../../../engine/announcements.ts";
import type { Announcement, Outcome } from "../../../engine/rulebook.ts";
import type { Audience } from "../../../engine/step.ts";
import { audiencesOf, show } from "./projection.ts";
import { showDealer } from "./shown.ts";
import type { CardsEvent, Shown, ShownSeat, State, Test } from "./state.ts";

type Type = CardsEvent["type"];

/** What is done in plain view, whether or not it changes anything that players can see. */
const IN_VIEW: readonly Type[] = ["moves", "attacks"];

const isUp = (seat: ShownSeat | undefined): boolean =>
  !seat?.down && (seat?.card ?? seat?.total) !== undefined;

function changesIn(before: Shown | undefined, after: Shown): CardsEvent["changes"] {
  const termsOf = (shown?: Shown): NonNullable<Shown["inputs"]> => ({
    ...shown?.inputs,
    modifier: shown?.modifier ?? 0,
  });
  const old = termsOf(before);
  const changes = some(Object.entries(termsOf(after)).filter(([id, value]) => value !== old[id]));
  return changes && Object.fromEntries(changes);
}

/** Made from what its readers are shown, so that it cannot hold more than that. */
function newsOf(type: Type, before: Shown | undefined, after: Shown): Announcement<CardsEvent> {
  const old = new Map(before?.seats.map((seat) => [seat.id, seat]));
  const laid = (seat: ShownSeat): boolean => seat.played !== old.get(seat.id)?.played;
  const turned = after.seats.filter((seat) => isUp(seat) && (laid(seat) || !isUp(old.get(seat.id))));
  const judged = after.seats.filter((seat) => {
    const { outcome, fed, place } = seat;
    if (outcome === "running" || (outcome ?? place) === undefined) return false;
    const was = old.get(seat.id);
    return turned.includes(seat) || outcome !== was?.outcome || fed !== was?.fed || place !== was?.place;
  });
  const { contest } = after;
  const struck =
    contest?.blow && contest.blow.round !== before?.contest?.blow?.round ? contest.blow : undefined;
  const event: CardsEvent = {
    type,
    changes: type === "amended" ? changesIn(before, after) : undefined,
    joined: some(after.seats.slice(1).flatMap(({ id }) => (old.has(id) ? [] : [id]))),
    down: some(after.seats.flatMap((seat) => (seat.down && laid(seat) ? [seat.id] : []))),
    turned: some(turned.map(({ id, card, total }) => ({ id, card, total }))),
    judged: some(judged.map(({ id, outcome, fed, place }) => ({ id, outcome, fed, place }))),
    won: (contest?.won && !before?.contest?.won) || undefined,
    blow: contest && struck && { ...struck, health: contest.health },
  };
  const calls = (type === "met" || type === "retested") && after.seats.some(({ waiting }) => waiting);
  return { event, loud: !before || type === "revealed" || judged.length > 0 || calls };
}

/** Words a step for the Dealer, and for each audience that has something to learn from it. */
export function tell(
  type: Type,
  before: Test | undefined,
  after: Test,
): Omit<Outcome<State, CardsEvent>, "state"> {
  const shown = (test: Test): Record<Audience, Shown> =>
    Object.fromEntries(audiencesOf(test).map((to) => [to, show(test, to)]));
  // Players know nothing of the alarm, and see only that an outcome has changed.
  const announcements = announce(
    before && shown(before),
    shown(after),
    (known, now) => newsOf(type === "alarmed" ? "played" : type, known, now),
    { always: IN_VIEW.includes(type) },
  );
  return { ...newsOf(type, before && showDealer(before), showDealer(after)), announcements };
}
