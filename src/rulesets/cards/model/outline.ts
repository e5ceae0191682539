import type { Outline } from "../../../engine/outline.ts";
import { storedPersonOf } from "../../../engine/participants.ts";
import { cardsStance } from "../../../rules/alarm/stance.ts";
import { SPOT_DEGREES } from "../../../rules/cards/hiding.ts";
import { takesObservers, testIn, type Seat, type State, type Test } from "./state.ts";

/** A spotter who wins by this much has located the sneak. */
const LOCATED_BY = 4;

/** Only a test that goes on against observers deceives anyone. */
export function outline({ tests }: State, id: string): Omit<Outline, "id" | "kind"> | undefined {
  const test = testIn(tests, id);
  if (!test || !takesObservers(test)) return undefined;
  const [lead, ...others] = test.seats;
  return {
    running: test.status === "running",
    deceivers: [lead],
    identity: test.use === "disguise" ? test.text : "",
    claim: "",
    did: test.did,
    observers: others.map((seat) => {
      const outcome = ([...SPOT_DEGREES, "holds", "pierced"] as const).find((each) => each === seat.outcome);
      const stance = outcome && cardsStance(outcome);
      const margin = stance && marginOf(test, seat, stance === "knows");
      return { ...storedPersonOf(seat, seat.id), stance, outcome, margin, level: seat.level };
    }),
  };
}

/** How many more points an observer could have had without knowing. A joker decides without any. */
function marginOf(test: Test, { against, play, total }: Seat, knows: boolean): number | undefined {
  const [lead] = test.seats;
  if (!against || !play || total === undefined || against.joker || play.joker) return undefined;
  // A kept result never changes its card, and a sneak's has no modifier but the Dealer's.
  const result = test.test === "kept" ? (lead.total ?? against.total) : against.total + test.modifier;
  const margin = result - total + (test.test === "kept" ? 0 : LOCATED_BY) - 1;
  // A house rule for ties, a deed or a colleague's word can decide otherwise than the numbers.
  return knows ? Math.min(margin, -1) : Math.max(margin, 0);
}
