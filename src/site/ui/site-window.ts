import { labelled } from "../../engine/numbering.ts";
import { runInBackground, t } from "../../foundry/i18n.ts";
import { secrets } from "../../foundry/sealed.ts";
import { ledgers, readingOf } from "../../foundry/store.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Button } from "../../runtime/buttons.ts";
import { historyOf } from "../../runtime/wording.ts";
import { perform } from "../../ui/actions.ts";
import { isTag } from "../../ui/dom.ts";
import { Fields } from "../../ui/fields.ts";
import { templatePath } from "../../ui/templates.ts";
import {
  BrazenWindow,
  besideSidebar,
  onHook,
  type Configuration,
  type Parts,
} from "../../ui/windows/window.ts";
import { npcAt } from "../foundry/dossier-writing.ts";
import { openSite } from "../foundry/opening.ts";
import { openSites, sceneOnScreen, siteOn } from "../foundry/sites.ts";
import { onPeopleChange } from "../foundry/watch.ts";
import { detailedKind, siteLedger, sitesIn } from "../model/details.ts";
import { scenesOf } from "../plan/foundry/binding.ts";
import { runningPlan, storedPlan, type Editable } from "../plan/foundry/editable.ts";
import { PLANS, plans } from "../plan/foundry/plans.ts";
import { createPlan } from "../plan/foundry/store.ts";
import { addRoom, editorActions, partsByKey, rename, selectedNpcs } from "../plan/ui/editor-actions.ts";
import { editorOf } from "../plan/ui/editor.ts";
import { libraryActions, libraryOf, planButtons } from "../plan/ui/library.ts";
import { openPerson } from "../plan/ui/part-forms.ts";
import { playsBluff } from "../plan/ui/person-fields.ts";
import { RehearsalChart } from "../plan/ui/rehearsal.ts";
import { actions, siteButtons } from "./actions.ts";
import { assign } from "./assigning.ts";
import { chartOf, keyIn, npcsCharted } from "./chart.ts";
import { openDossier } from "./dossier-form.ts";
import { listenForDrops, whenReleased } from "./dragging.ts";
import { heatOf } from "./heat.ts";
import { heistOf } from "./heist.ts";
import { messageRows, openMessages } from "./messages.ts";
import { presenter } from "./presenter.ts";

const ID = "brazen-site";
const [WIDTH, SITE_WIDTH] = [700, 540];

/** Besides `onPeopleChange`, these can change what a plan is bound to, or what the map offers it. */
const MAP_HOOKS = [
  ...(["createRegion", "updateRegion", "deleteRegion", "deleteWall", "createScene", "deleteScene"] as const),
  ...(["deleteMacro", "deletePlaylist", "controlToken"] as const),
];

/** With neither, the window lists all plans and sites. */
interface Shown {
  readonly site?: string | undefined;
  readonly plan?: string | undefined;
}

/** The site of the scene on screen, or else a plan that is bound to that scene. */
function shownFirst(): Shown {
  const scene = sceneOnScreen()?.id ?? "";
  const site = siteOn(scene);
  if (site?.gm) return { site: site.id };
  // With a site open elsewhere, the list offers to add this scene to it.
  return openSites().length > 0
    ? {}
    : { plan: plans().findLast(({ bindings }) => scenesOf(bindings).includes(scene))?.id };
}

/** The GM's one window on plans and sites: the list of them, a plan's editor, or a site as it runs. */
export class SiteWindow extends BrazenWindow {
  static override DEFAULT_OPTIONS: Configuration = {
    id: ID,
    classes: ["brazen-site"],
    window: { title: "BRAZEN.Site.tool", icon: "fa-solid fa-building-shield" },
  };
  static override PARTS: Parts = {
    site: { template: templatePath("site/window"), scrollable: [".brazen-scroll"] },
  };

  static async open(shown?: Shown): Promise<void> {
    if (!game.user.isGM) refuse("gmOnly");
    await secrets.ready();
    const known = foundry.applications.instances.get(ID);
    const window = known instanceof SiteWindow ? known : new SiteWindow({ position: besideSidebar(WIDTH) });
    await window.#turnTo(shown ?? shownFirst());
  }

  protected get helpPage(): string {
    return this.#shown.site === undefined ? "plans" : "site";
  }

  protected override readonly partials = [
    ...["site/heat", "site/heist", "site/messages", "site/chart"],
    ...["plan/library", "plan/rooms", "plan/people", "plan/alarm", "plan/rehearsal"],
  ];

  /** A site stays shown once it is closed, so that its debrief and Undo are at hand. */
  #shown: Shown = {};
  #redraw = (): void => undefined;
  readonly #rehearsal = new RehearsalChart(() => this.#redraw());

  async #turnTo(shown: Shown): Promise<void> {
    const resized = (shown.site === undefined) !== (this.#shown.site === undefined);
    this.#shown = shown;
    this.#rehearsal.reset();
    await this.show();
    // A running site leaves more of the map in sight.
    if (resized) this.setPosition(besideSidebar(shown.site === undefined ? WIDTH : SITE_WIDTH));
    this.element.querySelector(".brazen-scroll")?.scrollTo(0, 0);
  }

  get #editable(): Editable | undefined {
    const { site, plan } = this.#shown;
    if (plan !== undefined) return storedPlan(plan);
    return site !== undefined && sitesIn(ledgers)[site]?.plan ? runningPlan(site) : undefined;
  }

  protected async context(): Promise<object> {
    const { site, plan } = this.#shown;
    const shown =
      site !== undefined ? await siteContext(site) : plan !== undefined && this.#planContext(plan);
    if (shown) return shown;
    this.#shown = {};
    return libraryContext();
  }

  #planContext(id: string): object | undefined {
    const stored = plans().find((each) => each.id === id);
    const editor = stored && editorOf(stored, id);
    return (
      editor && {
        planName: { key: id, value: stored.plan.name },
        editor,
        chart: chartOf(editor.cast),
        rehearsal: playsBluff() && this.#rehearsal.contextFor(stored),
        ...planButtons(id),
      }
    );
  }

  protected async act(action: string, button: HTMLElement): Promise<unknown> {
    const { id = "" } = button.dataset;
    const editable = this.#editable;
    switch (action) {
      case "showAll":
        return this.#turnTo({});
      case "showSite":
        return this.#turnTo({ site: id });
      case "showPlan":
        return this.#turnTo({ plan: id });
      case "run":
        await openSite({ plan: id });
        // The heist is run from its card and the map.
        return this.close();
      case "openSite":
        return this.#turnTo({
          site: await openSite({ name: openSites().find((site) => site.id === id)?.name }),
        });
      case "newPlan":
        await this.#turnTo({ plan: await createPlan(t("Plan.newPlan")) });
        this.#offerToName("[data-rename]:not([data-room])");
        return undefined;
      case "addRoom": {
        const room = editable && (await addRoom(editable));
        await this.render();
        this.#offerToName(`[data-room="${CSS.escape(room ?? "")}"]`);
        return undefined;
      }
      case "newGroup":
        return assign(selectedNpcs(), { drop: action }, editable);
      case "person": {
        const part = editable && partsByKey(editable.read()).get(id);
        return part === undefined || !editable ? openDossier([npcAt(id)]) : openPerson(editable, part);
      }
      default:
        if (editable && action in editorActions) return editorActions[action]?.(editable, id);
        if (action in libraryActions) return libraryActions[action]?.(id, (plan) => this.#turnTo({ plan }));
        return perform(actions, button);
    }
  }

  /** What is typed next replaces the name that a new plan or room was given. */
  #offerToName(selector: string): void {
    const input = this.element.querySelector<HTMLInputElement>(selector);
    input?.focus();
    input?.select();
  }

  /** A field that was redrawn in mid-typing fires no `change`, so a name is saved on Enter and on leaving it. */
  async #rename(input: EventTarget | null): Promise<void> {
    const editable = this.#editable;
    if (!editable || !isTag(input, "input") || !("rename" in input.dataset)) return;
    // A field also loses the focus as a redraw replaces it. The typing then goes on in the new one.
    await Promise.resolve();
    const { name, value, defaultValue, dataset, isConnected } = input;
    if (!isConnected || value === (dataset.settled ?? defaultValue)) return;
    if (value.trim() === "") refuse("partNeedsName");
    await new Fields(this.element).submit([name], { value }, () => rename(editable, dataset.room, value));
  }

  protected override listen(): (() => void)[] {
    const soon = whenReleased(this.element, () => this.onScreen && runInBackground(this.render()));
    this.#redraw = soon;
    this.element.addEventListener("focusout", ({ target }) => runInBackground(this.#rename(target)));
    this.element.addEventListener("keydown", ({ key, isComposing, target }) => {
      if (key === "Enter" && !isComposing) runInBackground(this.#rename(target));
    });
    return [
      ledgers.listen(({ kind }) => kind.name === detailedKind.name && soon()),
      onPeopleChange(() => {
        this.#rehearsal.outdate();
        soon();
      }),
      ...MAP_HOOKS.map((hook) => onHook(hook, soon)),
      ...(["createSetting", "updateSetting"] as const).map((hook) =>
        onHook(hook, ({ key }: Setting) => key.endsWith(PLANS.key) && soon()),
      ),
      onHook("canvasReady", () => {
        if (this.#shown.site === undefined) soon();
        else runInBackground(this.#turnTo(shownFirst()));
      }),
      listenForDrops(this.element, (keys, { dataset }) =>
        runInBackground(assign(keys, dataset, this.#editable)),
      ),
      () => this.#rehearsal.reset(),
    ];
  }
}

function libraryContext(): object {
  const scene = sceneOnScreen();
  const locked = secrets.locked();
  const hidden = locked || siteLedger(ledgers)?.locked;
  const free = scene && !locked && !siteOn(scene.id);
  const buttons: Button[] = [
    { action: "openSite", icon: "fa-building-shield", label: t("Site.Button.open"), hint: t("Site.notOpen") },
    ...openSites().flatMap(({ id, name }) =>
      name === undefined
        ? []
        : { action: "openSite", id, icon: "fa-plus", label: t("Site.Button.addScene", { name }) },
    ),
  ];
  return {
    warning: hidden && t("Site.cannotRead"),
    library: libraryOf(),
    scene: free && { name: scene.name, chart: chartOf(npcsCharted([scene.id ?? ""])), buttons },
  };
}

async function siteContext(id: string): Promise<object | undefined> {
  const reading = readingOf(detailedKind, id);
  const site = reading?.view.site;
  if (!site) return undefined;
  const editor = site.plan && editorOf(site.plan, id);
  const people = labelled([...(editor?.cast ?? []), ...npcsCharted(site.scenes, site)]);
  return {
    ruse: id,
    title: site.name,
    subtitle: site.closed && t("Site.Event.end"),
    scenes:
      site.scenes.length > 1 &&
      site.scenes.map((each) => ({ id: each, name: game.scenes.get(each)?.name ?? t("Site.sceneGone") })),
    heat: await heatOf(site),
    // The meter shows the level.
    heist: heistOf({ ...reading.view, level: undefined }),
    open: !site.closed,
    messages: messageRows(
      site,
      openMessages(site),
      new Map(people.map((person) => [keyIn(site, person), person])),
    ),
    chart: chartOf(people, site),
    editor: !site.closed && editor,
    history: historyOf(presenter, reading).map(({ at, lines }) => ({
      lines,
      time: new Date(at).toLocaleTimeString(game.i18n.lang, { hour: "2-digit", minute: "2-digit" }),
    })),
    ...siteButtons(site),
  };
}
