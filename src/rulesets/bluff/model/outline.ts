import type { Outline } from "../../../engine/outline.ts";
import { storedPersonOf } from "../../../engine/participants.ts";
import { bluffStance } from "../../../rules/alarm/stance.ts";
import { judge } from "../../../rules/bluff/brackets.ts";
import { membersOf } from "./members.ts";
import { hasPool, hasRooms, ownPoints, statusOf, type Observer, type State } from "./state.ts";

/** It can be below 0 for someone who only doubts: he waits for an answer, or was left behind. */
function marginOf(observer: Observer, poolTotal: number): number | undefined {
  return (
    observer.bracket && judge({ poolTotal, own: ownPoints(observer), threshold: observer.threshold }).margin
  );
}

/** The secret dice that were rolled for this observer alone. */
function rollsOf({ own, unexpected, gained = [] }: Observer): Outline["observers"][number]["rolls"] {
  const dice = [
    ...own.map((face, index) => ({ id: `${index} ${face}`, faces: [face] })),
    ...(unexpected ? [{ id: "unexpected", faces: [unexpected.face] }] : []),
    ...gained,
  ];
  return dice.map(({ id, faces }) => ({
    id,
    label: "Debrief.ownDice",
    dice: [{ sides: 6, faces: faces.map(Math.abs) }],
  }));
}

export function outline(state: State): Omit<Outline, "id" | "kind"> {
  const { identity, claim, pool, did, lastMove, assets, failures } = state;
  // Nobody is taken in by an opening that has failed for good.
  const fallen = state.check?.success === false && !hasPool(state) && !failures ? "exposed" : undefined;
  return {
    running: statusOf(state) === "running" && !state.proposal,
    deceivers: membersOf(state).map((member) => storedPersonOf(member, member.id)),
    identity,
    claim,
    observers: state.observers.map((observer) => {
      const bracket = observer.bracket ?? fallen;
      return {
        ...storedPersonOf(observer, observer.id),
        stance: bracket && bluffStance(bracket),
        outcome: bracket,
        margin: marginOf(observer, pool.total),
        level: observer.level,
        count: observer.count,
        rolls: rollsOf(observer),
      };
    }),
    did,
    leads: hasRooms(state),
    moves: lastMove && [lastMove],
    assets,
  };
}
