import type { Loss } from "../engine/ledgers.ts";
import { isRecord } from "../engine/patch.ts";
import { flagOf, tokenAt } from "./documents.ts";
import { runInBackground } from "./i18n.ts";
import { homeOf } from "./shared-entry.ts";
import { homeAt, ledgers, readHome, tellGM } from "./store.ts";
import { noteTeleport, recallTeleport } from "./teleports.ts";

/** `by` is the user whose write lost them. `replaced`: their document was replaced whole, as by an import. */
export type LossListener = (losses: readonly Loss[], cause: { by: string; replaced: boolean }) => void;

const allTokens = (): TokenDocument[] => game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/** The documents that hold ledgers. The journal comes first, so that a copy on an actor is known for one of an archived ruse. */
export function storedHomes(): (Actor | JournalEntry)[] {
  return [...game.journal, ...game.actors, ...allTokens().flatMap(ownActor)].filter(
    (home) => flagOf(home, "ledgers") !== undefined || !isRecord(flagOf(home) ?? {}),
  );
}

/** Reads the whole world anew. */
export function readWorld(): void {
  for (const token of allTokens()) recallTeleport(token.uuid, flagOf(token, "teleported"));
  for (const home of storedHomes()) readHome(home);
}

/** A GM has chosen to play on with an altered ledger. */
export function readAltered(): void {
  for (const { home, reason } of ledgers.problems) {
    const document = reason === "altered" ? homeAt(home) : undefined;
    if (document) readHome(document);
  }
}

/** Keeps the ledgers in step with the documents. Called once, when those are there. */
export function watchWorld(onLoss: LossListener): void {
  const report = (losses: readonly Loss[], by: string, replaced = false): void => {
    if (losses.length > 0) onLoss(losses, { by, replaced });
  };
  const updated = (
    home: Actor | JournalEntry,
    changes: object,
    options: { recursive?: unknown },
    by: string,
  ): void => {
    const replaced = options.recursive === false;
    report(readUpdate(home, replaced ? undefined : changes, by), by, replaced);
  };
  readWorld();
  Hooks.on("updateActor", updated);
  Hooks.on("updateJournalEntry", updated);
  Hooks.on("updateToken", (token, changes, options, by) => {
    if ("actorLink" in changes || "actorId" in changes) {
      report(forgetDeleted(), by);
      ownActor(token).forEach((actor) => readHome(actor));
    } else if (isRecord(changes.delta) && token.actor?.isToken) {
      updated(token.actor, changes.delta, options, by);
    }
  });
  // Creating a document under an id that is taken replaces the old one.
  Hooks.on("createActor", (actor, _options, by) => report(readHome(actor), by, true));
  Hooks.on("createJournalEntry", (entry, _options, by) => report(readHome(entry), by));
  Hooks.on("createScene", (scene) =>
    scene.tokens.contents.flatMap(ownActor).forEach((actor) => readHome(actor)),
  );
  Hooks.on("createToken", (token) => {
    newest = [token, ...newest.slice(0, 50)];
    ownActor(token).forEach((actor) => readHome(actor));
  });
  Hooks.on("deleteToken", (token, options, by) => {
    report(followTeleport(token, options, by), by, true);
    report(forgetDeleted(), by);
  });
  for (const hook of ["deleteActor", "deleteScene", "deleteJournalEntry"] as const) {
    Hooks.on(hook, (document: { readonly flags?: unknown }, _options: unknown, by: string) => {
      const losses = forgetDeleted();
      // The self-check deletes its own ruses.
      if (flagOf(document, "throwaway") === undefined) report(losses, by);
    });
  }
}

/** The tokens that were made last, among which a teleported one's successor is. */
let newest: TokenDocument[] = [];

/** The successor lacks steps where it was made from an old snapshot, as when dnd5e reverts a change of shape. */
function followTeleport(token: TokenDocument, options: unknown, by: string): Loss[] {
  if (ledgers.homes.length === 0) return [];
  const named =
    isRecord(options) && isRecord(options.replacements) ? options.replacements[token.id ?? ""] : undefined;
  const next = newest.find(
    (each) => each !== token && tokenAt(each.uuid) === each && (each.uuid === named || each.id === token.id),
  );
  if (!next) return [];
  const teleported = noteTeleport(token.uuid, next.uuid);
  if (by === game.user.id) runInBackground(next.setFlag("brazen", "teleported", teleported));
  return next.actor?.isToken ? readHome(next.actor) : [];
}

/** Asking an unlinked token for its actor builds one, so its stored data is looked at first. */
function ownActor(token: TokenDocument): Actor[] {
  const delta: unknown = token._source.delta;
  return !token.actorLink && isRecord(delta) && flagOf(delta) !== undefined && token.actor
    ? [token.actor]
    : [];
}

/** `changes` is undefined where the document was replaced whole. */
function readUpdate(
  document: Actor | JournalEntry,
  changes: { readonly flags?: unknown } | undefined,
  by: string,
): Loss[] {
  const home = !changes || isRecord(changes.flags) ? homeOf(document) : undefined;
  if (home === undefined) return [];
  const sent = flagOf(changes ?? document);
  const wiped = flagOf(document, "ledgers") === undefined && ledgers.homes.includes(home);
  const touched = isRecord(sent)
    ? Object.keys(sent).some((key) => key.endsWith("ledgers"))
    : sent !== undefined;
  if (!touched && !wiped) return [];
  const writer = game.users.get(by);
  if (writer && !writer.isGM && (changes ?? touched))
    tellGM("Trouble.playerWrote", { player: writer.name, name: document.name });
  return readHome(document, changes && isRecord(sent) && "ledgers" in sent ? sent : undefined);
}

function forgetDeleted(): Loss[] {
  return ledgers.homes.filter((home) => !homeAt(home)).flatMap((home) => ledgers.read(home, undefined));
}
