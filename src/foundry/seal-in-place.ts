import { isClear } from "../engine/keys.ts";
import { isRecord } from "../engine/patch.ts";
import { isCounter } from "../systems/fields.ts";
import { flagOf } from "./documents.ts";
import { sealInPlace } from "./sealed-writing.ts";
import { entriesIn, sealedText } from "./sealed-text.ts";
import { readOption } from "./settings.ts";
import { isPlayerCharacter } from "./users.ts";
import { secretSettings } from "./keyring.ts";
import { vault } from "./vault.ts";

function entriesOf(actor: Actor, flag: string): [string, unknown][] {
  const stored = flagOf(actor, flag);
  return isRecord(stored) ? Object.entries(stored) : [];
}

/** A player needs their own character's values. A counter is counted down in place, beside its receipts. */
async function sealTypedValues(actor: Actor): Promise<void> {
  const clear = entriesOf(actor, "typed").filter(([field, value]) => value !== null && !isCounter(field));
  if (isPlayerCharacter(actor) || clear.length === 0) return;
  const brazen = {
    typed: Object.fromEntries(clear.map(([field]) => [field, null])),
    typedSealed: Object.fromEntries(
      clear.map(([field, value]) => [field, sealedText({ actor: actor.id, field, value })]),
    ),
  };
  await actor.update({ flags: { brazen } }, { render: false });
}

/**
 * Seals what was stored outside the ledgers while the world did not seal. Each write replaces a clear text with
 * its sealed one, so a tab that closes halfway loses nothing, and the next referee goes on from there.
 */
export async function sealWorld(): Promise<void> {
  await vault.ready();
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const own = tokens.filter((token) => !token.actorLink && flagOf(token._source.delta ?? {}) !== undefined);
  // The world's actors come first, so that what their unlinked tokens inherit is sealed by the time those are read.
  for (const document of [...game.actors, ...own.flatMap((token) => token.actor ?? [])]) {
    if (!vault.sealing()) return;
    const texts = [
      ...["dossier", "knows"].map((flag) => [flag, flagOf(document, flag)] as const),
      ...entriesOf(document, "memories").map(([ruse, text]) => [`memories.${ruse}`, text] as const),
    ];
    for (const [path, text] of texts) if (isClear(text)) await sealInPlace({ document, path });
    await sealTypedValues(document);
  }
  for (const option of secretSettings()) {
    const stored = readOption(option);
    // A setting is one value, or a record of them.
    const ids = stored.startsWith("{") ? Object.keys(entriesIn(stored)) : [undefined];
    for (const id of ids) await sealInPlace({ option, id });
  }
}
