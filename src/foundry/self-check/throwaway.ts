import { cardsOf } from "../chat.ts";
import { flagOf } from "../documents.ts";
import { t } from "../i18n.ts";
import { ledgers } from "../store.ts";
import { needed } from "./check.ts";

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
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
  return { name: t("SelfCheck.throwaway"), ownership, ...marked() };
}

export async function throwawayActor(): Promise<Actor.Stored> {
  const types: readonly string[] = game.documentTypes.Actor;
  const preferred = types.includes("npc") ? "npc" : types.find((each) => each !== "base");
  const type = game.documentTypes.Actor.find((each) => each === preferred) ?? "base";
  return needed(await Actor.create({ ...unseen(), type }), "actor");
}

/** Foundry shows a new scene to everyone where none is active, so this is for worlds that have one. */
export const mayMakeScenes = (): boolean => game.user.isGM && Boolean(game.scenes.active);

/** An unlinked token of this actor, on a scene of its own. */
export async function throwawayToken(actor: Actor.Stored): Promise<TokenDocument> {
  const scene = needed(await Scene.create({ ...unseen(), active: false, navigation: false }), "scene");
  const data = { name: actor.name, actorId: actor.id, actorLink: false, x: 200, y: 300 };
  await scene.createEmbeddedDocuments("Token", [data]);
  return needed(scene.tokens.contents[0], "token");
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
