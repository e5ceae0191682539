import { labelled } from "../engine/numbering.ts";
import { displayPersonOf, samePerson, type DisplayPerson, type Identity } from "../engine/people.ts";
import type { Person } from "../engine/world.ts";
import { tokenAt, tokenOnScreen } from "../foundry/documents.ts";
import { knownTo, peopleMet } from "../foundry/people.ts";
import { inSightOf } from "../foundry/sight.ts";
import { thisViewer } from "../foundry/users.ts";
import { personAt } from "../foundry/world.ts";
import { onHook } from "./windows/window.ts";

/** A token or an actor that a window offers, as this user may see it. Its `id` is the UUID. */
export interface Candidate extends DisplayPerson {
  readonly person: Person;
}

/** Labelled as on the running ruse's card. What was deleted, or this user may not know of, is left out. */
export function candidatesOf(uuids: Iterable<string>): Candidate[] {
  const [viewer, known] = [thisViewer(), knownTo(game.user)];
  const people = [...new Set(uuids)].filter(known).flatMap((id) => {
    const person = personAt(id);
    if (!person) return [];
    const { name, named, img, token, hidden } = person;
    const shown = { id, name: viewer.gm || named ? name : undefined, named, img, token, hidden };
    return { ...displayPersonOf(shown, viewer), person };
  });
  const met = people.length > 0 ? peopleMet(viewer, { running: true }) : undefined;
  const numbers = people.map(({ id, name, token }) => {
    const same = met?.get(tokenAt(token));
    return [id, (same?.name === name && Number(same.label.slice(name.length))) || undefined] as const;
  });
  return labelled(people, new Map(numbers));
}

/** Who can see the deceiver, and notice anything. A player character's companions are left out. */
export function candidatesInSight(deceiver: Identity, player: boolean): Candidate[] {
  const uuids = inSightOf(tokenOnScreen(deceiver.token, deceiver.actor));
  return candidatesOf(uuids).filter(({ person }) => !person.unaware && !(player && person.player));
}

/** An observer in a GM's view, which has the actor under `secrets`. */
export function observerFor<T extends Identity & { readonly secrets?: object }>(
  observers: readonly T[],
  person: Identity,
): T | undefined {
  return observers.find((observer) => samePerson({ ...observer.secrets, ...observer }, person));
}

/** Calls back when this user targets a token or lets one go. Returns the function that stops it. */
export function onOwnTarget(listener: (uuid: string, targeted: boolean) => void): () => void {
  return onHook("targetToken", (user, token, targeted) => {
    if (user.isSelf) listener(token.document.uuid, targeted);
  });
}
