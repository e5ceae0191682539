import { share, shareParts, split, type OpeningAudience, type Share } from "../../../rules/bluff/audience.ts";
import { modifierParts } from "../../../rules/bluff/modifiers.ts";
import { MOVE_DICE } from "../../../rules/bluff/moves.ts";
import { addends, totalOf } from "../../../rules/sum.ts";
import { diceOfCrew } from "./crew.ts";
import { isTargetPick } from "./observers.ts";
import { headcountOf, type Part, type State } from "./state.ts";

type Listeners = Omit<OpeningAudience, "dice">;

/** The crowd counts everyone whom the crew's earlier openings on this site have met. */
export function listenersOf({ observers, earlier, pace, split: halves }: State): Listeners {
  const headcount = Math.max(1, headcountOf(observers) + (earlier?.headcount ?? 0));
  return { headcount, pace, opening: halves ? "split" : "whole", massCommunication: true };
}

/** The dice of each modifier that counts for the whole audience. */
export function modifierSum({ picks, threat, custom }: Pick<State, "picks" | "threat" | "custom">): Part[] {
  return [
    ...modifierParts({ picks, threat }).map(({ id, value }) => ({ id: "pick", label: id, value })),
    ...custom.map(({ label, dice }) => ({ id: "custom", label, value: dice })),
  ];
}

/** What the crew's earlier openings on this site cost. */
export function earlierSum(earlier: State["earlier"]): Part[] {
  return addends(["earlier", MOVE_DICE.earlierOpening * (earlier?.openings ?? 0)]);
}

/** The opening's dice with their sum, as the GMs and as players read it. Only a `second` observer gets an odd die. */
export function openingSums(
  state: State,
  margin: number,
  audience: Listeners,
  second: boolean,
): Share & { parts: Part[]; known: Part[] } {
  const { threat, crew = [] } = state;
  const rolled = { id: "margin", value: margin };
  const earlier = earlierSum(state.earlier);
  const all = [rolled, ...modifierSum(state), ...diceOfCrew(crew).parts, ...earlier];
  const open = [
    rolled,
    ...modifierSum({ picks: state.picks.filter((pick) => !isTargetPick(pick)), threat, custom: [] }),
    ...diceOfCrew(crew.filter(({ hidden }) => !hidden)).parts,
    ...earlier,
  ];
  const dice = share({ ...audience, dice: totalOf(all) });
  const fits = (other: number): boolean => {
    const { shared, extra } = split({ ...audience, dice: totalOf(open) + other });
    return shared === dice.shared && (!second || extra === dice.extra);
  };
  // Players get the least that explains the dice which they see, so the sum tells them nothing more.
  const secret = totalOf(all) - totalOf(open);
  let other = 0;
  while (!fits(other)) other += Math.sign(secret);
  const shareOut = (parts: Part[]): Part[] => [
    ...parts,
    ...shareParts({ ...audience, dice: totalOf(parts) }),
  ];
  return {
    ...dice,
    extra: second ? dice.extra : 0,
    parts: shareOut(all),
    known: shareOut([...open, ...addends(["other", other])]),
  };
}
