import type { Outline, OutlinedRoll } from "../../../engine/outline.ts";
import { storedPersonOf } from "../../../engine/participants.ts";
import { disguiseStance } from "../../../rules/alarm/stance.ts";
import { CONVICTION_SIDES } from "../../../rules/disguise/traits.ts";
import { HALVES, outcomeFor, type Observer, type State } from "./state.ts";

function rollsOf({ look }: Observer): OutlinedRoll[] {
  return HALVES.flatMap((half) =>
    (look?.[half] ?? []).map(({ sides, trait, wildSides, wild, added, total }, index) => ({
      id: `${look?.check ?? ""} ${half} ${index}`,
      label: `Debrief.Notice.${half}`,
      dice: [
        { sides, faces: trait },
        ...(wild ? [{ sides: wildSides, faces: wild }] : []),
        ...(added ? [{ sides: CONVICTION_SIDES, faces: added }] : []),
      ],
      total,
    })),
  );
}

export function outline({ ended, deceiver, outfit, observers, did }: State): Omit<Outline, "id" | "kind"> {
  return {
    running: !ended,
    deceivers: [deceiver],
    identity: outfit.model?.name ?? outfit.part,
    claim: "",
    did,
    observers: observers.map((observer) => {
      const { margin, level, told } = observer;
      const outcome = outcomeFor(observer);
      return {
        ...storedPersonOf(observer, observer.id),
        stance: outcome && disguiseStance(outcome),
        outcome,
        margin: outcome && margin !== undefined ? Math.min(margin, told ? -1 : margin) : undefined,
        level,
        rolls: rollsOf(observer),
      };
    }),
  };
}
