import { diff } from "../../engine/patch.ts";
import { actorAt, actorUuidOf } from "../../foundry/documents.ts";
import { UNREADABLE, sealedFlag, sealedText, secrets, valueOf } from "../../foundry/sealed.ts";
import { isPlayerCharacter } from "../../foundry/users.ts";
import { refuse } from "../../rules/refusal.ts";
import { checkSuperior, parseChanges } from "../model/dossier-changes.ts";
import { MemorySchema, type Dossier } from "../model/dossier.ts";
import type { MemoryDue } from "../model/memories.ts";
import {
  dossierOf,
  emptyDossier,
  holderOf,
  nameOf,
  storedDossier,
  storedMemories,
  unreadableMemories,
} from "./dossiers.ts";
import { passOnToPlans } from "../plan/foundry/editable.ts";
import { npcsOn, superiorOn } from "./people.ts";
import { currentSite, sceneOnScreen } from "./sites.ts";

/** Refuses anyone but an NPC with an actor. */
export function npcAt(uuid: string): Actor {
  const actor = actorAt(uuid) ?? refuse("unknownPerson");
  return isPlayerCharacter(actor) ? refuse("notAnNpc", { name: nameOf(actor) }) : actor;
}

/** Refuses one that cannot be read here, so that it is never written over. */
export function readableDossier(actor: Actor): Dossier {
  return (
    dossierOf(actor) ?? refuse(secrets.locked() ? "locked" : "dossierUnreadable", { name: nameOf(actor) })
  );
}

/** The scene on screen, and the others of its site. */
export function nearbyScenes(): string[] {
  const scene = sceneOnScreen()?.id ?? "";
  const scenes = currentSite()?.scenes ?? [];
  return scenes.includes(scene) ? scenes : [scene];
}

export function groupsInUse(except: readonly Actor[] = []): string[] {
  const others = [...npcsOn(nearbyScenes()).keys()].filter((actor) => !except.includes(actor));
  return [...new Set(others.flatMap((actor) => dossierOf(actor)?.group || []))];
}

/** Changes the fields that are given, for all of these people or, if one is refused, for none. */
export async function changeDossiers(actors: readonly Actor[], given: unknown): Promise<void> {
  if (!game.user.isGM) refuse("gmOnly");
  await secrets.ready();
  const changes = parseChanges(given, groupsInUse(actors));
  if (typeof changes.superior === "string") {
    const scenes = nearbyScenes();
    const superior = superiorOn(scenes, changes.superior);
    if (!superior) refuse("superiorUnknown", { superior: changes.superior });
    changes.superior = actorUuidOf(npcAt(changes.superior));
    const subordinates = actors.map(actorUuidOf).flatMap((who) => [who, superiorOn(scenes, who) ?? who]);
    checkSuperior(subordinates, superior, (who) => {
      const actor = actorAt(who);
      return actor && { name: nameOf(actor), superior: superiorOn(scenes, dossierOf(actor)?.superior) };
    });
  }
  actors.forEach(readableDossier);
  await Promise.all(
    actors.map((actor) =>
      storedDossier(actor).change((old) => {
        const before = old ?? emptyDossier();
        const after = { ...before, ...changes };
        return diff(before, after).length > 0 ? after : old;
      }),
    ),
  );
  await passOnToPlans(actors, changes);
}

/** The way out where a key is lost. The store keeps aside what cannot be read, and the rest is left as it is. */
export async function replaceUnreadable(actor: Actor): Promise<void> {
  if (!dossierOf(actor)) await storedDossier(actor).replace(emptyDossier());
  for (const ruse of unreadableMemories(actor))
    await sealedFlag(holderOf(actor), `memories.${ruse}`, MemorySchema).replace(undefined);
}

/** One write for the world's actors, and one for each scene's unlinked tokens, however many people there are. */
async function storeMemories(writes: ReadonlyMap<Actor, Record<string, string | null>>): Promise<void> {
  const actors: Actor.UpdateData[] = [];
  const scenes = new Map<Scene, TokenDocument.UpdateData[]>();
  for (const [actor, memories] of writes) {
    const { id, token } = holderOf(actor);
    const flags = { brazen: { memories } };
    if (!token?.parent) actors.push({ _id: id, flags });
    else scenes.set(token.parent, [...(scenes.get(token.parent) ?? []), { _id: token.id, delta: { flags } }]);
  }
  // No character sheet shows these flags, so an open one need not be drawn again.
  const options = { render: false };
  await Promise.all([
    actors.length > 0 && Actor.updateDocuments(actors, options),
    ...Array.from(scenes, ([scene, tokens]) => scene.updateEmbeddedDocuments("Token", tokens, options)),
  ]);
}

/** Writes the memories that differ from what is stored. One that the GM had forgotten stays so. */
export async function syncMemories(due: readonly MemoryDue[]): Promise<void> {
  const writes = new Map<Actor, Record<string, string | null>>();
  for (const { who, ruse, memory } of due) {
    const actor = actorAt(who);
    if (!actor) continue;
    const text = storedMemories(actor)[ruse] ?? null;
    const old = valueOf(MemorySchema, text);
    if (old === UNREADABLE) continue;
    const wanted = memory && { ...memory, who: actorUuidOf(actor), time: old?.time ?? game.time.worldTime };
    const settled = wanted ? text === "" || diff(old, wanted).length === 0 : text === null;
    if (!settled) writes.set(actor, { ...writes.get(actor), [ruse]: wanted ? sealedText(wanted) : null });
  }
  await storeMemories(writes);
}

export const forget = (actor: Actor, ruse: string): Promise<void> =>
  storeMemories(new Map([[actor, { [ruse]: "" }]]));
