import type { Briefing } from "../../engine/briefing.ts";
import type { Identity } from "../../engine/people.ts";
import { actorAt } from "../../foundry/documents.ts";
import { notify, t } from "../../foundry/i18n.ts";
import { dossierOf, memoriesOf } from "./dossiers.ts";

const warned = new WeakSet<Actor>();

/** What someone brings from his own actor. Play goes on without a dossier that cannot be read, and the GM is told. */
export function dossierBriefing({ token, actor: uuid }: Identity): Briefing {
  const actor = actorAt(uuid ?? token);
  const dossier = actor && dossierOf(actor);
  if (actor && !dossier && !warned.has(actor)) {
    warned.add(actor);
    notify("error", t("Site.dossierUnread", { name: actor.token?.name ?? actor.name }));
  }
  const { picks = [], note } = dossier ?? {};
  return { level: "calm", picks, note: note || undefined, memories: actor ? memoriesOf(actor) : [] };
}
