import { labelled } from "../../../engine/numbering.ts";
import { flagOf } from "../../../foundry/documents.ts";
import { counted, notify, runInBackground, t } from "../../../foundry/i18n.ts";
import { viewsOf } from "../../../foundry/store.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Button } from "../../../runtime/buttons.ts";
import { siteKind } from "../../model/kind.ts";
import { levelBadge } from "../../ui/words.ts";
import { planAt, plans } from "../foundry/plans.ts";
import { removePlan, takeIn, unreadablePlans } from "../foundry/store.ts";
import { idMaker } from "../model/edits.ts";
import { planText } from "../model/reading.ts";
import { PLAN_LIMITS } from "../model/schema.ts";
import { confirmed } from "./edit-form.ts";

/** The id of the ready-made heist's plan, while its scene is in the world. */
const manorPlan = (): unknown => game.scenes.map((scene) => flagOf(scene, "manor")).find(Boolean);

const loadManor = (): Promise<typeof import("../manor/index.ts")> => import("../manor/index.ts");

/** For the template `plan/library`: every plan, and every site, open or closed. */
export function libraryOf(): object {
  const [stored, manor] = [plans(), manorPlan()];
  const listed = labelled(stored.map(({ id, plan }) => ({ id, plan, name: plan.name, label: plan.name })));
  const sites = viewsOf(siteKind).filter(({ gm }) => gm);
  return {
    manor: manor !== undefined,
    plans: listed.map(({ id, label, plan: { rooms = [], people = [] } }) => ({
      id,
      label,
      size: `${counted("Plan.rooms", rooms.length)} · ${counted("Plan.people", people.length)}`,
    })),
    unreadable: unreadablePlans(),
    open: sites.flatMap(({ id, name, status, level = "calm" }) =>
      status === "running" ? { id, name, level: levelBadge(level) } : [],
    ),
    closed: sites.filter(({ status }) => status !== "running").reverse(),
  };
}

/** Resolves to the id of the plan. */
async function importFile(file: File): Promise<string> {
  // A file in UTF-16 takes twice the bytes of its text.
  if (file.size > 2 * PLAN_LIMITS.bytes) refuse("planTooLarge");
  const { id, outcome } = await takeIn(await foundry.utils.readTextFromFile(file));
  if (outcome === "known") notify("info", t("Plan.Import.known", { name: planAt(id).plan.name }));
  return id;
}

function exportFile(id: string): void {
  const { plan } = planAt(id);
  foundry.utils.saveDataToFile(planText(plan), "application/json", `${idMaker()(plan.name)}.json`);
}

async function deletePlan(id: string): Promise<void> {
  const question = unreadablePlans().includes(id)
    ? t("Plan.Ask.setAside")
    : t("Plan.Ask.delete", { name: planAt(id).plan.name });
  if (await confirmed(t("Plan.Button.deletePlan"), question)) await removePlan(id);
}

async function removeManor(): Promise<void> {
  if (await confirmed(t("Plan.Button.removeManor"), t("Plan.Ask.removeManor")))
    await (await loadManor()).removeManor();
}

/** By `data-action`. Each gets the button's `data-id`, and the function that shows a plan. */
export const libraryActions: Readonly<
  Record<string, (id: string, show: (plan: string) => Promise<void>) => Promise<void> | void>
> = {
  deletePlan,
  removeManor,
  exportPlan: exportFile,
  buildManor: async (_id, show) => show(await (await loadManor()).buildManor()),
  importPlan(_id, show) {
    // It is kept out of the window, since a redraw would replace it while the file is being chosen.
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept: ".json,application/json",
    });
    input.addEventListener("change", () =>
      runInBackground(input.files?.[0] && importFile(input.files[0]).then(show)),
    );
    input.click();
  },
};

/** The row under a stored plan. */
export function planButtons(id: string): { buttons: Button[]; menu: Button[] } {
  const button = (action: string, icon: string): Button => ({
    action,
    id,
    icon,
    label: t(`Plan.Button.${action}`),
  });
  return {
    buttons: [
      { ...button("run", "fa-play"), primary: true },
      button("editBrief", "fa-scroll"),
      button("exportPlan", "fa-file-export"),
    ],
    menu: [button(manorPlan() === id ? "removeManor" : "deletePlan", "fa-trash")],
  };
}
