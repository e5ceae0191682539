import type { World } from "../../../engine/world.ts";
import { membersOf } from "./members.ts";
import { HIDE_UNSEEN } from "./options.ts";
import { hasPool, hasRooms, type Observer, type State } from "./state.ts";

const sceneOf = (token: string): string | undefined => token.split(".")[1];

/** Marks those whom none of the crew can see. The same state comes back if that changes nothing. */
export function lookAround(state: State, world: World, before: State | undefined): State {
  if (state.ended || !hasPool(state)) return state;
  const members = membersOf(state);
  const hides = members.some(({ player }) => player) && world.option(HIDE_UNSEEN);
  // A token that was teleported has a new UUID.
  const tokens = members.flatMap(({ token }) => (hides && token ? (world.person(token)?.token ?? []) : []));

  // Whoever the crew has watched see through it stays so, in sight or not.
  const shown =
    before?.secrecy === "open" ? before.observers.filter(({ hidden, unseen }) => !hidden && !unseen) : [];
  const lost = new Set(shown.flatMap(({ id, bracket }) => (bracket === "exposed" ? id : [])));

  function isUnseen({ id, token, hidden, unseen, bracket, behind }: Observer): true | undefined {
    // The GM may enter a plan's room before he drags the tokens there.
    if (state.room && hasRooms(state) && !behind) return undefined;
    if (!hides || hidden || token === undefined || (bracket === "exposed" && lost.has(id))) return undefined;
    // On another scene the crew may stand on tokens that the bluff does not know.
    const near = tokens.filter((own) => sceneOf(own) === sceneOf(token));
    const answers = near.map((own) => world.sees(own, token));
    if (answers.includes(true)) return undefined;
    return answers.includes(false) && !answers.includes(undefined) ? true : unseen;
  }

  const observers = state.observers.map((observer) => ({ ...observer, unseen: isUnseen(observer) }));
  const changed = observers.some(({ unseen }, index) => unseen !== state.observers[index]?.unseen);
  return changed ? { ...state, observers } : state;
}

/** `before`, seen from where the crew stands in `after`. A step is told without what merely came into sight. */
export function withSightOf(after: State, before: State): State {
  const unseen = new Map(after.observers.map((observer) => [observer.id, observer.unseen]));
  return { ...before, observers: before.observers.map((each) => ({ ...each, unseen: unseen.get(each.id) })) };
}
