import { viewAt } from "../../engine/reading.ts";
import { SHELF_HOME } from "../../engine/step.ts";
import { chosenUuid, flagOf, uuidOf } from "../../foundry/documents.ts";
import { counted, listed, runInBackground, t } from "../../foundry/i18n.ts";
import { JOURNAL_HOMES, createdAt } from "../../foundry/shared-entry.ts";
import { homeAt, ledgers, onKnownChange, readApart, viewOf, viewsOf } from "../../foundry/store.ts";
import { isPlayerCharacter, thisViewer } from "../../foundry/users.ts";
import { refuse } from "../../rules/refusal.ts";
import { ALL_RULE_SETS, readingsOf, ruleSetOf, switchedOn } from "../../runtime/registry.ts";
import { archiveRescued, rescuedRuses, restore, settleSpoilt, spoiltLedgers } from "../../runtime/rescue.ts";
import { startOf, subtitleOf } from "../../runtime/wording.ts";
import { canDebrief, openDebrief, openSheet } from "../actions.ts";
import { templatePath } from "../templates.ts";
import { Prompt } from "./prompt.ts";
import { BrazenWindow, onHook, type Configuration, type Parts } from "./window.ts";

const PAGE = 10;

/** One row for each journal entry that holds ruses whose document is gone. */
function rescuedRows(): object[] {
  const rescued = rescuedRuses();
  return [...new Set(rescued.map(({ entry }) => entry))].map((entry) => {
    const own = rescued.filter((each) => each.entry === entry);
    const titles = own.slice(0, 3).map(({ id, stored }) => {
      const ledger = readApart(id, stored);
      const name = ledger && viewAt(ledger.kind, ledger.now, id, thisViewer())?.deceiver.name;
      const kind = t(`RuleSet.${String(stored.kind)}.name`);
      return name === undefined ? kind : t("Rescue.row", { kind, name });
    });
    return {
      id: entry.id,
      title: listed(own.length > 3 ? [...titles, t("More", { count: own.length - 3 })] : titles),
    };
  });
}

function spoiltRows(): object[] {
  return spoiltLedgers().map(({ home, ledger, reason }) => ({
    id: ledger,
    hint: t(`Rescue.${reason}.hint`, { name: homeAt(home)?.name ?? "" }),
    label: t(`Rescue.${reason}.button`),
  }));
}

/** The archives that this user may open, newest first. */
function archiveRows(): { id: string; name: string }[] {
  return game.journal
    .filter((entry) => flagOf(entry, "archived") !== undefined && entry.visible)
    .sort((a, b) => createdAt(b) - createdAt(a))
    .map(({ id, name }) => ({ id, name }));
}

/** The closed sites, newest first. */
function siteRows(): object[] {
  return readingsOf({ internal: true }).flatMap(({ kind }) =>
    viewsOf(kind)
      .filter(({ gm, status }) => gm && status !== "running")
      .reverse()
      .map(({ id, deceiver }) => ({ id, icon: ruleSetOf(kind.name).icon, name: deceiver.name })),
  );
}

/** Starts a ruse, and lists those that this user may know of. It needs no canvas. */
export class RuseList extends BrazenWindow {
  static override DEFAULT_OPTIONS: Configuration = {
    id: "brazen-ruses",
    window: { title: "BRAZEN.List.title", icon: "fa-solid fa-masks-theater" },
    position: { width: 440 },
  };
  static override PARTS: Parts = { list: { template: templatePath("ruse-list"), scrollable: [""] } };

  protected readonly helpPage = "start";
  readonly #tools = ALL_RULE_SETS.flatMap(({ tools = [] }) => tools);

  /** `subject` is the token or actor that it was opened from, if any. */
  constructor(private readonly subject?: string) {
    super();
  }

  /** How many finished ruses are listed. Older ones are read only when the user asks for more. */
  #shown = PAGE;

  protected async context(): Promise<object> {
    // Counted by what this user may know of, so that the button for more tells nothing of the rest.
    let known = ledgers.all.filter(({ id, home }) => home === SHELF_HOME && viewOf(id)).length;
    for (const { id } of ledgers.unread.reverse()) {
      if (known > this.#shown) break;
      if (viewOf(id)) known++;
    }
    const ruses = readingsOf()
      .flatMap((reading) =>
        viewsOf(reading.kind).map((view) => ({
          reading,
          ruleSet: ruleSetOf(view.kind),
          view,
          ledger: ledgers.ofRuse(view.id),
        })),
      )
      .reverse()
      .sort(
        (a, b) => (b.ledger?.entry(b.view.id)?.step.at ?? 0) - (a.ledger?.entry(a.view.id)?.step.at ?? 0),
      );
    const rowOf = async ({ reading, ruleSet, view, ledger }: (typeof ruses)[number]): Promise<object> => ({
      ...view,
      icon: ruleSet.icon,
      title: reading.titleOf?.(view.id) ?? t(`RuleSet.${view.kind}.name`),
      about: subtitleOf(await ruleSet.presenter(), view),
      date: ledger && startOf(ledger, view.id),
      audience: counted("List.observers", view.observers.length),
      debriefable: canDebrief(await ruleSet.presenter(), view),
      archivable: view.gm && view.status !== "running" && !reading.kind.shared,
    });
    const over = ruses.filter(({ view }) => view.status !== "running");
    const tools = game.user.isGM
      ? this.#tools.map(({ label, icon }, id) => ({ action: "tool", id: String(id), icon, label: t(label) }))
      : [];
    const [sites, archives] = [siteRows(), archiveRows()];
    return {
      tools: { buttons: tools },
      rescued: game.user.isGM ? rescuedRows() : [],
      spoilt: game.user.isGM ? spoiltRows() : [],
      buttons: switchedOn().map(({ name, icon }) => ({
        action: "start",
        id: name,
        icon,
        label: t(`RuleSet.${name}.name`),
        hint: t(`RuleSet.${name}.hint`),
      })),
      // A blind ruse and the card ledger have no view while they are locked.
      locked: ledgers.all
        .filter(({ locked }) => locked)
        .map(({ id, kind, home }) => ({
          id,
          title: t(`RuleSet.${kind.name}.name`),
          name: JOURNAL_HOMES.includes(home) ? "" : homeAt(home)?.name,
        })),
      running: await Promise.all(ruses.filter(({ view }) => view.status === "running").map(rowOf)),
      over: await Promise.all(over.slice(0, this.#shown).map(rowOf)),
      sites: sites.slice(0, this.#shown),
      archives: archives.slice(0, this.#shown),
      finished: over.length + sites.length + archives.length > 0,
      older: [over, sites, archives].some(({ length }) => length > this.#shown),
    };
  }

  protected async act(action: string, { dataset: { id = "" } }: HTMLElement): Promise<void> {
    const entry = game.journal.get(id);
    if (action === "restore" && entry) await restore(entry);
    if (action === "archiveRescued" && entry) await archiveRescued(entry);
    if (action === "settle") await settleSpoilt(id).then(() => this.render());
    if (action === "journal" && entry?.sheet instanceof foundry.applications.api.ApplicationV2)
      await entry.sheet.render({ force: true });
    if (action === "tool") await this.#tools[Number(id)]?.open();
    if (action === "older") {
      this.#shown += PAGE;
      await this.render();
    }
    if (action === "debrief") await openDebrief(id);
    if (action === "open") await openSheet(id);
    if (action === "archive") await (await import("../../runtime/archive.ts")).archive(id);
    if (action === "start") {
      await startFor(id, this.subject ?? chosenUuid());
      if (this.subject !== undefined) await this.close();
    }
  }

  protected override listen(): (() => void)[] {
    const redraw = (): void => runInBackground(this.render());
    const onEntry = (entry: JournalEntry): void => (entry.visible ? redraw() : undefined);
    return [
      onKnownChange(redraw),
      onHook("createJournalEntry", onEntry),
      onHook("deleteJournalEntry", onEntry),
    ];
  }
}

/** Opens a rule set's dialog. With nobody chosen, it first asks whom it is for. */
export async function startFor(kind: string, uuid: string | undefined, text?: string): Promise<void> {
  const windows = await ruleSetOf(kind).windows();
  if (uuid !== undefined) return windows.start(uuid, text);
  const actors = game.actors
    .filter((actor) => actor.isOwner)
    .sort(
      (a, b) => Number(isPlayerCharacter(b)) - Number(isPlayerCharacter(a)) || a.name.localeCompare(b.name),
    );
  if (actors.length === 0) refuse("nobodyChosen");
  const choices = Object.fromEntries(actors.map((actor) => [uuidOf(actor) ?? actor.uuid, actor.name]));
  await new Prompt({
    id: `who-${kind}`,
    title: t(`RuleSet.${kind}.name`),
    helpPage: kind,
    fields: [{ name: "actor", label: t("List.who"), choices, wide: true }],
    submit: { label: t("Button.next"), icon: "fa-arrow-right" },
    send: (fields) => windows.start(fields.text("actor"), text),
  }).show();
}
