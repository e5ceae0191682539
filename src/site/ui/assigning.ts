import { actorAt, actorUuidOf, tokenAt } from "../../foundry/documents.ts";
import { t } from "../../foundry/i18n.ts";
import { refuse } from "../../rules/refusal.ts";
import { Prompt } from "../../ui/windows/prompt.ts";
import { changeDossiers, npcAt } from "../foundry/dossier-writing.ts";
import type { Editable } from "../plan/foundry/editable.ts";
import { dropOnPlan } from "../plan/ui/editor-actions.ts";

/** Where something was dropped: the kind in its `data-drop`, and its `data-key`. */
interface Target {
  readonly drop?: string | undefined;
  readonly key?: string | undefined;
}

async function askForGroup(keys: readonly string[], plan: Editable | undefined): Promise<void> {
  if (keys.length === 0) refuse("groupNeedsPeople");
  await foundry.applications.instances.get("brazen-prompt-site-group")?.close();
  await new Prompt({
    id: "site-group",
    title: t("Site.newGroup"),
    helpPage: "site",
    fields: [
      { name: "group", label: t("Dossier.group"), placeholder: t("Dossier.groupExample"), wide: true },
    ],
    submit: { label: t("Button.save"), icon: "fa-check" },
    send: (fields) =>
      assign(keys, { drop: "group", key: fields.text("group").trim() || refuse("groupNeedsName") }, plan),
  }).show();
}

/** Dropped on a person, people report to him. Dropped on a group, they join it. With no plan, their dossiers change. */
export async function assign(
  keys: readonly string[],
  { drop, key = "" }: Target,
  plan: Editable | undefined,
): Promise<void> {
  if (drop === "newGroup") return askForGroup(keys, plan);
  if (plan) return dropOnPlan(plan, keys, drop, key);
  const people = keys.filter((uuid) => actorAt(uuid) ?? tokenAt(uuid)).map(npcAt);
  const actors = [...new Set(people)].filter((actor) => actorUuidOf(actor) !== key);
  if (actors.length > 0) await changeDossiers(actors, drop === "person" ? { superior: key } : { group: key });
}
