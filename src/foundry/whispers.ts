import * as v from "valibot";
import { inertHTML, postMessage } from "./chat.ts";
import { flagOf } from "./documents.ts";
import { t } from "./i18n.ts";
import type { KeyPair } from "./reader-cipher.ts";
import { readOption, writeOption } from "./settings.ts";
import { READER_KEYS } from "./keyring.ts";
import { vault } from "./vault.ts";

const PublicKey = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
/** `flags.brazen.readers` of a player's user: one key for each browser, the newest last. */
const ReadersSchema = v.array(PublicKey);
/** `flags.brazen.whisper` of a message. `gm` is the GMs' copy, and `to` lists the keys of the others. */
const WhisperSchema = v.object({
  from: PublicKey,
  copies: v.array(v.string()),
  gm: v.string(),
  to: v.optional(v.array(PublicKey), []),
});

const BROWSERS_KEPT = 5;

const cipher = (): Promise<typeof import("./reader-cipher.ts")> => import("./reader-cipher.ts");
const ownPair = (): KeyPair | undefined => readOption(READER_KEYS)[game.user.id];

function publicKeysOf(user: User): string[] {
  const keys = flagOf(user, "readers");
  return v.is(ReadersSchema, keys) ? keys.slice(-BROWSERS_KEPT) : [];
}

/** For a player in a world that seals. The secret key stays in this browser, and the public one goes on the user. */
export async function publishReaderKey(): Promise<void> {
  if (!ownPair()) {
    const { makeKeyPair } = await cipher();
    await writeOption(
      READER_KEYS,
      JSON.stringify({ [game.user.id]: makeKeyPair(), ...readOption(READER_KEYS) }),
    );
  }
  const [own, keys] = [ownPair()?.publicKey, publicKeysOf(game.user)];
  if (own !== undefined && !keys.includes(own))
    await game.user.setFlag("brazen", "readers", [...keys, own].slice(-BROWSERS_KEPT));
}

const readerKeysOf = (ids: readonly (string | null)[]): string[] =>
  game.users.filter(({ id, isGM }) => !isGM && ids.includes(id)).flatMap(publicKeysOf);

const envelopeFor = async (text: string, to: string[]): Promise<object> => ({
  ...(await cipher()).sealFor(text, to),
  to,
});

/** For a reader who has joined for the first time, or from another browser. */
export async function sealForNewReaders(): Promise<void> {
  await vault.ready();
  for (const message of game.messages.contents) {
    const { success, output } = v.safeParse(WhisperSchema, flagOf(message, "whisper"));
    // A player can copy the GMs' sealed text of anything into a message of their own.
    if (!success || !message.author?.isGM) continue;
    const keys = readerKeysOf(message.whisper);
    const text = keys.some((key) => !output.to.includes(key)) ? vault.unseal(output.gm) : undefined;
    if (text !== undefined)
      await message.update({ flags: { brazen: { whisper: await envelopeFor(text, keys) } } });
  }
}

/** A GM's whisper. While secrets are sealed, only its readers' browsers and the GMs can open it. */
export async function whisperSealed(message: {
  alias: string;
  lines: readonly string[];
  whisper: string[];
}): Promise<void> {
  const { alias, lines, whisper } = message;
  await vault.ready();
  const text = JSON.stringify(lines);
  const gm = vault.seal(text);
  if (gm === undefined) return postMessage(message);
  await ChatMessage.create({
    speaker: { alias },
    content: inertHTML([t("Sealing.whisper")]),
    whisper,
    flags: { brazen: { whisper: { ...(await envelopeFor(text, readerKeysOf(whisper))), gm } } },
  });
}

/** Puts a sealed whisper's words in place of its notice, if this browser can open it. */
export async function drawWhisper(message: ChatMessage, content: Element): Promise<void> {
  const sealed = flagOf(message, "whisper");
  if (!v.is(WhisperSchema, sealed) || message.author?.isGM === false) return;
  await vault.ready();
  const pair = ownPair();
  const text = game.user.isGM ? vault.unseal(sealed.gm) : pair && (await cipher()).openWith(sealed, pair);
  if (text === undefined) return;
  const paragraph = (line: string): HTMLElement =>
    Object.assign(content.ownerDocument.createElement("p"), { textContent: line });
  content.replaceChildren(...v.parse(v.array(v.string()), JSON.parse(text)).map(paragraph));
}
