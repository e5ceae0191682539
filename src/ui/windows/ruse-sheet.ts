import type { View } from "../../engine/kind.ts";
import type { Viewer } from "../../engine/people.ts";
import { read, type Reading } from "../../engine/reading.ts";
import { flagOf } from "../../foundry/documents.ts";
import { runInBackground, t } from "../../foundry/i18n.ts";
import { ledgers, onKnownChange, viewOf } from "../../foundry/store.ts";
import { playerViewer, thisViewer } from "../../foundry/users.ts";
import type { Actions } from "../../runtime/buttons.ts";
import { heists } from "../../runtime/heist.ts";
import type { Panel, Presenter } from "../../runtime/presenter.ts";
import { ruleSetOf } from "../../runtime/registry.ts";
import { historyOf, withUndoNamed } from "../../runtime/wording.ts";
import { canDebrief, commonButton, perform } from "../actions.ts";
import { heldStep, onDiceLanded } from "../rolling.ts";
import { templatePath } from "../templates.ts";
import { BrazenWindow, besideSidebar, onHook, type Configuration, type Parts } from "./window.ts";

/** What this window remembers for itself. */
export interface SheetState {
  /** The id of what was last pressed with the action `select`, such as an observer. */
  readonly selected: string | undefined;
  /** The ids of what was pressed with the action `ignore`, split at spaces. */
  readonly ignored: ReadonlySet<string>;
}

/** A kind's own part of its sheet. */
export interface SheetPresenter<V extends View = View, Event = unknown> {
  readonly presenter: Presenter<V, Event>;
  /** Besides the presenter's. */
  readonly templates: readonly string[];
  readonly actions: Actions;
  panel(reading: Reading<V, Event>, state: SheetState): Panel;
  /** The deceiver's actor, whose player the GM's preview stands in for. */
  actorOf(view: V): string | undefined;
}

const CLOSING = ["reveal", "undo", "end"];

/** One ruse: who deceives, the kind's own panel, the buttons, and the history. */
export class RuseSheet extends BrazenWindow {
  static override DEFAULT_OPTIONS: Configuration = { classes: ["brazen-sheet"] };
  static override PARTS: Parts = {
    sheet: { template: templatePath("sheet"), scrollable: [".brazen-scroll"] },
  };

  protected readonly helpPage: string;
  protected override readonly partials: readonly string[];

  #preview = false;
  #selected: string | undefined;
  readonly #ignored = new Set<string>();

  constructor(
    private readonly sheet: SheetPresenter,
    private readonly ruse: string,
  ) {
    super({
      id: `brazen-sheet-${ruse}`,
      window: { icon: `fa-solid ${ruleSetOf(sheet.presenter.kind.name).icon}` },
      position: besideSidebar(600),
    });
    this.helpPage = sheet.presenter.kind.name;
    this.partials = ["parts/track", "parts/odds", ...sheet.presenter.templates, ...sheet.templates];
  }

  override get title(): string {
    return t(`RuleSet.${this.sheet.presenter.kind.name}.name`);
  }

  protected context(): object {
    const { sheet, ruse } = this;
    const { presenter } = sheet;
    const [ledger, held] = [ledgers.ofRuse(ruse), heldStep(ruse)];
    const point = held ? held.before : ledger?.now;
    const readAs = (viewer: Viewer): Reading | undefined =>
      ledger && point && read(presenter.kind, ledger, ruse, viewer, { point });
    const own = readAs(thisViewer());
    const viewer = this.#preview && own ? playerViewer(sheet.actorOf(own.view)) : thisViewer();
    const reading = this.#preview ? readAs(viewer) : own;
    const frame = { ruse, seen: own?.seen, gm: own?.view.gm, preview: this.#preview };
    if (!ledger || !reading) return { ...frame, notice: t(held ? "Card.rolling" : "Sheet.unknown") };
    const { view } = reading;
    const drawn = sheet.panel(reading, { selected: this.#selected, ignored: this.#ignored });
    const panel = withUndoNamed(drawn, presenter, ledger, view, viewer);
    return {
      ...frame,
      view,
      locked: viewer.gm && !view.gm,
      ...panel,
      buttons: panel.buttons.filter(({ action }) => !CLOSING.includes(action)),
      closing: {
        buttons: [
          ...(canDebrief(presenter, view) ? [commonButton("debrief")] : []),
          ...panel.buttons.filter(({ action }) => CLOSING.includes(action)),
        ],
      },
      history: historyOf(presenter, reading).map(({ at, lines }) => ({
        lines,
        time: new Date(at).toLocaleTimeString(game.i18n.lang, { hour: "2-digit", minute: "2-digit" }),
      })),
    };
  }

  protected act(action: string, button: HTMLElement): Promise<unknown> | undefined {
    const { id = "" } = button.dataset;
    if (action === "preview") this.#preview = !this.#preview;
    else if (action === "select") this.#selected = this.#selected === id ? undefined : id;
    else if (action === "ignore") for (const each of id.split(" ")) this.#ignored.add(each);
    else return perform({ ...this.sheet.presenter.actions, ...this.sheet.actions }, button);
    return this.render();
  }

  protected override listen(): (() => void)[] {
    const soon = foundry.utils.debounce(() => runInBackground(this.render()), 50);
    // Only a GM's sheet depends on the map and on character sheets, and a player's must not redraw for what they cannot see.
    const map = game.user.isGM
      ? [
          onHook("targetToken", soon),
          onHook("updateToken", soon),
          onHook("canvasReady", soon),
          onHook("updateActor", (_actor, changes) => {
            if (flagOf(changes, "ledgers") === undefined) soon();
          }),
        ]
      : [];
    const stop = onKnownChange((ledger) => {
      if (!ledger.hasRuse(this.ruse)) return;
      runInBackground(viewOf(this.ruse) ? this.#redraw() : this.close());
    });
    const landed = onDiceLanded((ruse) => runInBackground(ruse === this.ruse ? this.#redraw() : undefined));
    let site = heists.port?.view(this.ruse)?.version;
    const onSite = (): void => {
      const { version } = heists.port?.view(this.ruse) ?? {};
      if (version !== site) soon();
      site = version;
    };
    heists.listeners.add(onSite);
    return [stop, landed, () => heists.listeners.delete(onSite), ...map];
  }

  async #redraw(): Promise<void> {
    const glide = slide(this.element);
    await this.render();
    glide();
  }
}

/** Notes where the portraits on a track stand. The returned function slides each from there to its new place. */
function slide(root: HTMLElement): () => void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => undefined;
  const places = (): [HTMLElement, DOMRect][] =>
    [...root.querySelectorAll<HTMLElement>("[data-slides]")].map((each) => [
      each,
      each.getBoundingClientRect(),
    ]);
  const before = new Map(places().map(([{ dataset }, place]) => [dataset.slides, place]));
  return () => {
    for (const [portrait, now] of places()) {
      const was = before.get(portrait.dataset.slides);
      if (!was || Math.abs(was.x - now.x) < 1) continue;
      const from = `translate(${was.x - now.x}px, ${was.y - now.y}px)`;
      portrait.animate({ transform: [from, "none"] }, { duration: 500, easing: "ease-in-out" });
    }
  };
}
