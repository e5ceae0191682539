import { cardsOf } from "../chat.ts";
import { flagOf } from "../documents.ts";
import { t } from "../i18n.ts";
import { ledgers } from "../store.ts";
import { needed, skipUnless } from "./check.ts";

interface Marked {
  readonly flags: { brazen: { throwaway: string } };
}

interface Unseen extends Marked {
  readonly name: string;
  readonly ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS };
}

/** Marks a document as this user's to sweep away, even after a run that a reload has cut short. */
function marked(): Marked {
  return { flags: { brazen: { throwaway: game.user.id } } };
}

/** For a document that no player may see. */
export function unseen(): Unseen {
  skipUnless(game.user.isGM);
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
  return { name: t("SelfCheck.throwaway"), ownership, ...marked() };
}

export async function throwawayActor(wanted = "npc"): Promise<Actor.Stored> {
  const types = game.documentTypes.Actor;
  const type = types.find((each) => each === wanted) ?? types.at(-1) ?? "base";
  return needed(await Actor.create({ ...unseen(), type }), "actor");
}

/** An unlinked token on a scene of its own. Where no scene is active, Foundry would show that one to everyone. */
export async function throwawayToken(): Promise<{
  token: TokenDocument;
  base: Actor.Stored;
  scene: Scene.Stored;
}> {
  skipUnless(game.scenes.active);
  const base = await throwawayActor();
  const scene = needed(await Scene.create({ ...unseen(), active: false, navigation: false }), "scene");
  return { base, scene, token: await addToken(scene, { actorId: base.id, x: 200 }) };
}

export async function addToken(scene: Scene, data: { x: number; actorId?: string }): Promise<TokenDocument> {
  const token = { name: scene.name, actorLink: false, y: 300, ...data };
  return needed(await TokenDocument.create(token, { parent: scene }), "token");
}

/** A whisper from this user to themselves. */
export async function throwawayMessage(content: string): Promise<ChatMessage.Stored> {
  const data = { content, speaker: { alias: t("SelfCheck.throwaway") }, whisper: [game.user.id] };
  return needed(await ChatMessage.create({ ...data, ...marked() }), "message");
}

/** Deletes every throwaway document of this user, and the cards of the ruses on them. */
export async function sweep(): Promise<void> {
  const mine = (document: { readonly flags?: unknown }): boolean =>
    flagOf(document, "throwaway") === game.user.id;
  const actors = game.actors.filter(mine);
  const cards = ledgers.all
    .filter(({ home }) => actors.some(({ uuid }) => uuid === home))
    .flatMap((ledger) => ledger.ruses.flatMap((ruse) => [...cardsOf(ruse).keys()]));
  const failures: unknown[] = [];
  // Cards go before their actor, which is the only way to find them again.
  const rest = [...game.messages.filter(mine), ...game.scenes.filter(mine), ...game.journal.filter(mine)];
  for (const document of [...cards, ...rest, ...actors]) {
    await document.delete().catch((error: unknown) => failures.push(error));
  }
  if (failures.length > 0) throw new Error(`A throwaway document was not deleted: ${String(failures[0])}`);
}
