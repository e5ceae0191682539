import { t } from "../i18n.ts";
import { eventually, needed, type Checks } from "./check.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
type PartState = foundry.applications.api.HandlebarsApplicationMixin.PartState;

const TEMPLATE = "modules/brazen/templates/parts/submit.hbs";

/** Overrides what Brazen's windows override, and notes when Foundry calls it. */
class Probe extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS = {
    id: "brazen-self-check",
    tag: "form",
    classes: ["brazen"],
    window: { title: "BRAZEN.SelfCheck.title" },
    form: {
      closeOnSubmit: false,
      handler(this: unknown) {
        if (this instanceof Probe) this.calls.push("submit");
      },
    },
  };
  static override PARTS = { probe: { template: TEMPLATE } };

  readonly calls: string[] = [];

  protected override _onClickAction(_event: PointerEvent, button: HTMLElement): void {
    this.calls.push(`click ${button.dataset.action ?? ""}`);
  }

  protected override _preSyncPartState(
    ...args: [part: string, next: HTMLElement, prior: HTMLElement, state: PartState]
  ): void {
    super._preSyncPartState(...args);
    this.calls.push(args[2].isConnected && !args[1].isConnected ? "before swap" : "?");
  }

  protected override _syncPartState(
    ...args: [part: string, next: HTMLElement, prior: HTMLElement, state: PartState]
  ): void {
    super._syncPartState(...args);
    this.calls.push(args[1].isConnected && !args[2].isConnected ? "after swap" : "?");
  }
}

/** Foundry may not register a template as a partial once it has loaded it as a part. */
async function registerPartial(): Promise<void> {
  Handlebars.registerPartial(
    "brazen/parts/submit",
    await foundry.applications.handlebars.getTemplate(TEMPLATE),
  );
}

async function withProbe(work: (probe: Probe) => Promise<void>): Promise<void> {
  await registerPartial();
  const probe = new Probe();
  try {
    await work(await probe.render({ force: true }));
  } finally {
    await probe.close({ animate: false });
  }
}

/** Foundry's own variables that Brazen's style sheets read with no fallback. */
async function borrowedVariables(): Promise<string[]> {
  const read = async (style: string | { src: string }): Promise<string> => {
    const path = typeof style === "string" ? style : style.src;
    return (await fetch(path.startsWith("modules/") ? path : `modules/brazen/${path}`)).text();
  };
  const css = (await Promise.all([...game.modules.get("brazen").styles].map(read))).join("");
  const names = [...css.matchAll(/var\((--(?!brazen)[\w-]+)\)/g)].flatMap(([, name]) => name ?? []);
  return [...new Set(names)].filter((name) => !css.includes(`${name}:`));
}

export const WINDOW_CHECKS: Checks = {
  window: (assert) =>
    withProbe(async (probe) => {
      assert.isOk(foundry.applications.instances.get(probe.id) === probe, "it is not listed");
      await probe.render();
      const button = needed(probe.element.querySelector<HTMLElement>("button[type=submit]"), "button");
      button.dataset.action = "probe";
      button.click();
      await eventually("submission", () => probe.calls.includes("submit"));
      assert.deepEqual(probe.calls, ["before swap", "after swap", "click probe", "submit"]);
    }),
  minimise: (assert) =>
    withProbe(async (probe) => {
      const { element } = probe;
      element.classList.add("brazen-window");
      const header = needed(element.querySelector<HTMLElement>(".window-header"), "title bar");
      await probe.minimize();
      await eventually("small window", () => element.offsetHeight < 1.5 * header.offsetHeight);
      assert.isOk(element.matches(".minimized"), element.className);
    }),
  async templates(assert) {
    await registerPartial();
    const render = (source: string): string =>
      Handlebars.compile(source)({ name: "submit", submit: { label: "<b>" } });
    assert.isOk(render(`{{> (concat "brazen/parts/" name)}}`).includes("&lt;b&gt;"), "partial");
    assert.strictEqual(
      render(`{{localize (concat "BRAZEN." "SelfCheck.title")}}`),
      Handlebars.escapeExpression(t("SelfCheck.title")),
    );
    assert.strictEqual(render("{{eq 1 1}} {{gt 1 2}} {{not 0}} {{checked 1}}"), "true false true checked");
  },
  styles: (assert) =>
    withProbe(async ({ element }) => {
      const icon = needed(element.querySelector("button[type=submit] i"), "icon");
      icon.classList.add("fa-masks-theater");
      assert.isOk(/^".+"/.test(getComputedStyle(icon, "::before").content), "the icon has no glyph");
      const style = getComputedStyle(icon);
      const names = await borrowedVariables();
      assert.isOk(names.length > 0, "the style sheets could not be read");
      assert.deepEqual(
        names.filter((name) => style.getPropertyValue(name) === ""),
        [],
      );
    }),
  async notification(assert) {
    const typed = `<b>${foundry.utils.randomID()}</b>`;
    const notice = ui.notifications.info(foundry.utils.escapeHTML(typed), { console: false });
    try {
      const shown = (): string => document.querySelector("#notifications")?.textContent ?? "";
      await eventually("notification", () => shown().includes(typed.slice(3, -4)));
      assert.isOk(shown().includes(typed), shown());
    } finally {
      notice.remove();
    }
  },
};
