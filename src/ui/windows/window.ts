import type { DeepPartial } from "@league-of-foundry-developers/foundry-vtt-types/utils";
import { runInBackground } from "../../foundry/i18n.ts";
import { refuse } from "../../rules/refusal.ts";
import { press } from "../actions.ts";
import { highlightOnHover } from "../canvas/highlight.ts";
import { carryOver, holdFocus, markTyped, pressOnEnter } from "../fields.ts";
import { loadPartials } from "../templates.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

export type Configuration = DeepPartial<foundry.applications.api.ApplicationV2.Configuration>;
export type Parts = Record<
  string,
  foundry.applications.api.HandlebarsApplicationMixin.HandlebarsTemplatePart
>;
export type RenderOptions = DeepPartial<foundry.applications.api.HandlebarsApplicationMixin.RenderOptions>;
type PartState = foundry.applications.api.HandlebarsApplicationMixin.PartState;
type Context = foundry.applications.api.ApplicationV2.RenderContext;

const opening = new Map<string, Promise<unknown>>();

/** What all of Brazen's windows share: nothing typed is lost to a redraw, and a double click counts once. */
export abstract class BrazenWindow extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: Configuration = {
    classes: ["brazen", "brazen-window"],
    actions: {
      help(this: unknown) {
        if (this instanceof BrazenWindow) runInBackground(openHelp(this.helpPage));
      },
    },
    window: {
      resizable: true,
      controls: [{ icon: "fa-solid fa-circle-question", label: "BRAZEN.Help", action: "help" }],
    },
  };

  /** The page of the rules journal that Help opens. */
  protected abstract readonly helpPage: string;

  /** Names under `templates/` that the parts use as `{{> brazen/<name>}}`. */
  protected readonly partials: readonly string[] = [];

  /** From the first render until it closes. Foundry's own `rendered` is false during each render. */
  protected onScreen = false;

  readonly #focus = new Map<string, (next: HTMLElement) => void>();
  readonly #stops: (() => void)[] = [];

  /** What the templates get. */
  protected abstract context(): object | Promise<object>;

  /** A button with a `data-action` was pressed. A refusal that it throws is shown to the user. */
  protected abstract act(action: string, button: HTMLElement): Promise<unknown> | undefined;

  /** Called when the window opens. Returns the functions that stop whatever it began to listen to. */
  protected listen(): (() => void)[] {
    return [];
  }

  /** Opens this window, or brings forward the one with its id that is open already. */
  async show(): Promise<void> {
    const { id } = this;
    // Foundry lists a window only once its first render is under way.
    const shown = opening.get(id) ?? (foundry.applications.instances.get(id) ?? this).render({ force: true });
    opening.set(id, shown);
    await shown.finally(() => opening.delete(id));
  }

  protected override async _prepareContext(): Promise<Context> {
    await loadPartials(this.partials);
    return { tabs: {}, ...(await this.context()) };
  }

  protected override _onClickAction(event: PointerEvent, button: HTMLElement): void {
    const { action = "" } = button.dataset;
    press(event, button, () => this.act(action, button));
  }

  protected override async _onFirstRender(
    context: DeepPartial<Context>,
    options: RenderOptions,
  ): Promise<void> {
    await super._onFirstRender(context, options);
    this.onScreen = true;
    // In a form, a screen reader would announce the title bar as the banner of the whole page.
    this.element.querySelector(".window-header")?.setAttribute("role", "none");
    this.element.addEventListener("input", ({ target }) => markTyped(target));
    pressOnEnter(this.element);
    // A window as high as its content is placed once, and would unfold past the screen's edge.
    this.element.addEventListener("toggle", () => this.rendered && this.setPosition({}), true);
    this.#stops.push(highlightOnHover(this.element), ...this.listen());
    this.element.querySelector<HTMLElement>("[autofocus]")?.focus();
  }

  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    this.onScreen = false;
    for (const stop of this.#stops.splice(0)) stop();
  }

  protected override _preSyncPartState(
    part: string,
    next: HTMLElement,
    prior: HTMLElement,
    state: PartState,
  ): void {
    super._preSyncPartState(part, next, prior, state);
    carryOver(prior, next);
    this.#focus.set(part, holdFocus(prior));
  }

  protected override _syncPartState(
    part: string,
    next: HTMLElement,
    prior: HTMLElement,
    state: PartState,
  ): void {
    super._syncPartState(part, next, prior, state);
    this.#focus.get(part)?.(next);
  }
}

/** Listens to a hook until the returned function is called. */
export function onHook<Name extends Hooks.HookName>(name: Name, handler: Hooks.Function<Name>): () => void {
  const id = Hooks.on(name, handler);
  return () => Hooks.off(name, id);
}

const SIDEBAR = 364;

/** For a window that stays open while the user works with chat and the map. */
export function besideSidebar(width: number): { top: number; left: number; width: number } {
  const room = window.innerWidth - SIDEBAR;
  const fitted = Math.min(width, Math.max(room, 480));
  return { top: 16, left: Math.max(0, room - fitted), width: fitted };
}

/** Opens the manual in the module's compendium at one of the pages in `packs/manual/manual.yml`. */
async function openHelp(page: string): Promise<void> {
  const manual = await game.packs.get("brazen.manual")?.getDocument("brazenmanual0000");
  const sheet: unknown = manual instanceof JournalEntry ? manual.sheet : undefined;
  // The build gives each page its id by the same rule.
  const options = { force: true, pageId: `brazen${page}`.padEnd(16, "0") };
  if (sheet instanceof foundry.applications.api.ApplicationV2) await sheet.render(options);
  // Some systems and modules still put a sheet of the older kind on journals.
  else if (isOlderSheet(sheet)) sheet.render(true, options);
  else refuse("noManual");
}

function isOlderSheet(sheet: unknown): sheet is { render(force: boolean, options: object): unknown } {
  return typeof sheet === "object" && sheet !== null && "render" in sheet;
}
