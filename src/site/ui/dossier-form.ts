import { actorAt, actorUuidOf } from "../../foundry/documents.ts";
import { counted, named, t } from "../../foundry/i18n.ts";
import { secrets } from "../../foundry/sealed.ts";
import { ledgers } from "../../foundry/store.ts";
import { refuse } from "../../rules/refusal.ts";
import {
  changeDossiers,
  forget,
  groupsInUse,
  nearbyScenes,
  readableDossier,
  replaceUnreadable,
} from "../foundry/dossier-writing.ts";
import { dossierOf, nameOf, unreadableMemories } from "../foundry/dossiers.ts";
import { siteOn } from "../foundry/sites.ts";
import { sitesIn } from "../model/details.ts";
import type { Dossier } from "../model/dossier.ts";
import { castOf, personKey } from "../plan/foundry/binding.ts";
import { runningPlansWith } from "../plan/foundry/editable.ts";
import { plans } from "../plan/foundry/plans.ts";
import { EditForm, type Changes, type Page } from "../plan/ui/edit-form.ts";
import { openPerson } from "../plan/ui/part-forms.ts";
import { dossierEntries, memoryRows } from "../plan/ui/person-fields.ts";
import { npcsCharted } from "./chart.ts";

type Actors = readonly [Actor, ...Actor[]];

/** The fields in which they all agree. */
function sharedBy(actors: Actors): Partial<Dossier> {
  const [first = [], ...others] = actors.map((actor) => Object.entries(readableDossier(actor)));
  const texts = others.map((fields) => new Set(fields.map((field) => JSON.stringify(field))));
  return Object.fromEntries(first.filter((field) => texts.every((all) => all.has(JSON.stringify(field)))));
}

/** The actor that they are all unlinked tokens of. */
function baseOf(actors: Actors): Actor | undefined {
  const bases = new Set(actors.map(({ token }) => token?.baseActor ?? undefined));
  return bases.size === 1 ? [...bases][0] : undefined;
}

function hintFor([first, ...others]: Actors): string | undefined {
  if (others.length > 0) return counted("Dossier.several", others.length + 1);
  const stored = plans().find(({ bindings }) => castOf(bindings).has(personKey(first.uuid)));
  return stored && t("Dossier.planned", { name: stored.plan.name });
}

function pageOf(actors: Actors): Page {
  const [first, ...others] = actors;
  const scenes = nearbyScenes();
  const people = new Map(
    npcsCharted(scenes, sitesIn(ledgers)[siteOn(scenes[0])?.id ?? ""]).map((each) => [each.id, each]),
  );
  const labelOf = (actor: Actor): string => people.get(actorUuidOf(actor))?.label ?? nameOf(actor);
  const lost = actors.filter((actor) => !dossierOf(actor) || unreadableMemories(actor).length > 0);
  const heading = {
    img: others.length === 0 ? people.get(actorUuidOf(first))?.img : undefined,
    name: named(actors.map(labelOf)),
    hint: hintFor(actors),
    ...(lost.length > 0 && {
      warning: t("Dossier.unreadable", { name: named(lost.map(labelOf)) }),
      buttons: [{ action: "replace", icon: "fa-file-circle-plus", label: t("Dossier.replace") }],
    }),
  };
  if (!actors.every(dossierOf)) return { ...heading, rows: [] };

  const shared = sharedBy(actors);
  const superiors = [...new Set([...people.keys(), shared.superior ?? []].flat())].flatMap((who) => {
    const actor = actorAt(who);
    if (!actor) return who === shared.superior ? [[who, t("Site.superiorGone")] as const] : [];
    return actors.map(actorUuidOf).includes(who) ? [] : [[who, labelOf(actor)] as const];
  });
  const { group, superior, contact, picks, note } = dossierEntries(
    (field) => (shared[field] === null ? "" : shared[field]),
    groupsInUse(),
    superiors,
  );
  const base = baseOf(actors);
  return {
    ...heading,
    rows: [
      [group],
      [superior, contact],
      picks,
      [note],
      base
        ? [{ type: "tick", name: "base", label: t("Dossier.base", { name: base.name }), value: false }]
        : [],
    ],
    memories: memoryRows(others.length === 0 ? first : undefined),
  };
}

/** The tokens take what was changed. Their actor, if it is ticked, takes all that the form shows. */
function save(actors: Actors, { base: ticked, ...typed }: Changes): Promise<void> {
  const changes = { ...typed, ...(typed.superior === "" && { superior: null }) };
  const base = ticked ? baseOf(actors) : undefined;
  return base
    ? changeDossiers([...actors, base], { ...sharedBy(actors), ...changes })
    : changeDossiers(actors, changes);
}

/** Opens the dossier of one NPC, or a form for what is to change in those of several. */
export async function openDossier([first, ...others]: readonly Actor[]): Promise<void> {
  if (!first) return;
  await secrets.ready();
  if (secrets.locked()) refuse("locked");
  const [running] = others.length === 0 ? runningPlansWith([first]) : [];
  if (running) return openPerson(running.editable, running.ids[0]);
  const actors: Actors = [first, ...others];
  await new EditForm({
    key: actors
      .map(({ uuid }) => uuid)
      .sort()
      .join(),
    title: t("Dossier.title"),
    helpPage: "site",
    page: () => pageOf(actors),
    save: (changes) => save(actors, changes),
    act: (action, ruse) =>
      action === "forget" ? forget(first, ruse) : Promise.all(actors.map(replaceUnreadable)),
  }).show();
}
