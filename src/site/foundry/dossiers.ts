import * as v from "valibot";
import type { Memory } from "../../engine/briefing.ts";
import { isRecord } from "../../engine/patch.ts";
import { actorAt, actorUuidOf, flagOf } from "../../foundry/documents.ts";
import { notify, t } from "../../foundry/i18n.ts";
import { UNREADABLE, sealedFlag, valueOf, type Sealed } from "../../foundry/sealed.ts";
import { DossierSchema, MemorySchema, type Dossier } from "../model/dossier.ts";

/** Someone who has changed shape keeps his dossier on his own actor. */
export const holderOf = (actor: Actor): Actor => actorAt(actorUuidOf(actor)) ?? actor;

export const nameOf = (actor: Actor): string => actor.token?.name ?? actor.name;

/** A dossier is one text, so an unlinked token inherits its actor's whole until it has one of its own. */
export const storedDossier = (actor: Actor): Sealed<Dossier> =>
  sealedFlag(holderOf(actor), "dossier", DossierSchema);

export const emptyDossier = (): Dossier => v.parse(DossierSchema, {});

/** Someone with none gets the defaults. Undefined where it cannot be read. */
export function dossierOf(actor: Actor): Dossier | undefined {
  const stored = storedDossier(actor).read();
  return stored === UNREADABLE ? undefined : (stored ?? emptyDossier());
}

/** By ruse: a memory's text, "" once the GM has had it forgotten, or null once the ruse's end was undone. */
export function storedMemories(actor: Actor): Record<string, unknown> {
  const stored = flagOf(holderOf(actor), "memories");
  return isRecord(stored) ? stored : {};
}

/** Newest first. A pasted token or a duplicated actor has the flags of its original, and not his memories. */
export function memoriesOf(actor: Actor): Memory[] {
  const own = [undefined, actorUuidOf(actor), actor.token?.baseActor?.uuid];
  return Object.values(storedMemories(actor))
    .flatMap((text) => {
      const stored = valueOf(MemorySchema, text);
      if (!stored || stored === UNREADABLE) return [];
      const { who, ...memory } = stored;
      return own.includes(who) ? memory : [];
    })
    .reverse()
    .sort((a, b) => b.time - a.time);
}

/** The ruses of the memories that cannot be read here. */
export const unreadableMemories = (actor: Actor): string[] =>
  Object.entries(storedMemories(actor)).flatMap(([ruse, text]) =>
    valueOf(MemorySchema, text) === UNREADABLE ? ruse : [],
  );

const warned = new WeakSet<Actor>();

/** Play goes on without what cannot be read. The GM is told so once for each person. */
export function warnIfUnreadable(actor: Actor): void {
  if (warned.has(actor) || (dossierOf(actor) && unreadableMemories(actor).length === 0)) return;
  warned.add(actor);
  notify("warning", t("Dossier.playsWithout", { name: nameOf(actor) }));
}
