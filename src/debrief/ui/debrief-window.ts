import { runInBackground, t } from "../../foundry/i18n.ts";
import { templatePath } from "../../ui/templates.ts";
import {
  BrazenWindow,
  besideSidebar,
  type Configuration,
  type Parts,
  type RenderOptions,
} from "../../ui/windows/window.ts";
import { endShowing, moveTo, readPlace, readShowing, type Place, type Showing } from "../foundry/showing.ts";
import { Chart } from "./chart.ts";
import { chartText, highlightsOf, stepOf } from "./words.ts";

/** While it plays, a step stays for this long, and longer for each letter that there is to read. */
const PAUSE_MS = 1500;
const LETTER_MS = 30;
const LONGEST_PAUSE_MS = 8000;

const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

/** The debrief on everyone's screen. It is drawn from the story alone, so a GM sees what the players see. */
export class DebriefWindow extends BrazenWindow {
  static override DEFAULT_OPTIONS: Configuration = {
    classes: ["brazen-debrief"],
    window: { icon: "fa-solid fa-chart-line" },
  };
  static override PARTS: Parts = {
    story: { template: templatePath("debrief/story") },
    controls: { template: templatePath("debrief/controls") },
  };

  protected readonly helpPage = "debrief";
  protected override readonly partials = ["debrief/chart", "debrief/highlights", "debrief/step"];

  readonly #chart: Chart;
  #place: Place;
  /** While this tab writes its steps, their echoes must not set the window back. */
  #sending = false;
  #timer: number | undefined;

  constructor(readonly showing: Showing) {
    const position = {
      ...besideSidebar(800),
      // Best moments need room, and so do the GM's controls.
      height: Math.min(
        640 + (showing.story.steps.at(-1)?.moments ? 50 : 0) + (game.user.isGM ? 40 : 0),
        window.innerHeight - 32,
      ),
    };
    super({ id: `brazen-debrief-${showing.id}`, position });
    this.#chart = new Chart(showing.story);
    this.#place = readPlace(showing);
  }

  override get title(): string {
    return t("Debrief.heading", { title: this.showing.story.title });
  }

  /** Takes up the GM's step. A window that its user has closed opens again only when the GM calls for that. */
  async follow(): Promise<void> {
    const [before, place] = [this.#place, readPlace(this.showing)];
    if (this.#sending) return;
    this.#place = place;
    if (place.call !== before.call && !this.onScreen) await this.show();
    else if (place.step !== before.step) await this.#redraw();
  }

  protected context(): object {
    const { story } = this.showing;
    const { step } = this.#place;
    return {
      gm: game.user.isGM,
      chart: { ...this.#chart.drawnAt(step), text: chartText(story, step) },
      highlights: highlightsOf(this.#chart),
      step: stepOf(story, step),
      index: step,
      last: story.steps.length - 1,
    };
  }

  protected act(action: string, { dataset }: HTMLElement): Promise<unknown> | undefined {
    if (action === "play") return this.#timer === undefined ? this.#play() : this.#steer(this.#place.step);
    if (action === "finish") return endShowing();
    if (action === "jump") return this.#steer(Number(dataset.step));
    if (action !== "recall") return undefined;
    this.#place = { ...this.#place, call: this.#place.call + 1 };
    return this.#send();
  }

  protected override listen(): (() => void)[] {
    const { element } = this;
    // A click on the chart then leaves the arrow keys with this window.
    element.tabIndex = -1;
    // These are no actions, since a quick second click is meant as a second step.
    for (const button of element.querySelectorAll<HTMLElement>("[data-by]")) {
      const by = Number(button.dataset.by);
      button.addEventListener("click", () => runInBackground(this.#steer(this.#place.step + by)));
    }
    element.addEventListener("click", (event) => {
      const chart = element.querySelector<SVGSVGElement>(".brazen-chart");
      const toChart = chart && event.composedPath().includes(chart) && chart.getScreenCTM()?.inverse();
      if (toChart) runInBackground(this.#steer(this.#chart.stepNear(toChart.a * event.clientX + toChart.e)));
    });
    element.addEventListener("input", () => runInBackground(this.#steer(this.#slider?.valueAsNumber ?? 0)));
    element.addEventListener("keydown", (event) => {
      const by = KEY_STEPS[event.key];
      if (by === undefined || !game.user.isGM || event.altKey || event.ctrlKey || event.metaKey) return;
      // Foundry would move the selected token as well.
      event.preventDefault();
      event.stopPropagation();
      runInBackground(this.#steer(this.#place.step + by));
    });
    return [() => this.#pause()];
  }

  protected override _onClose(options: RenderOptions): void {
    super._onClose(options);
    const { id, by } = this.showing;
    if (by === game.user.id && readShowing()?.id === id) runInBackground(endShowing());
  }

  get #slider(): HTMLInputElement | null {
    return this.element.querySelector<HTMLInputElement>("input[type=range]");
  }

  /** The controls are changed in place: a redraw would drop a slider that is being dragged. */
  async #redraw(): Promise<void> {
    if (!this.onScreen) return;
    const { step } = this.#place;
    const { spoken } = stepOf(this.showing.story, step);
    if (this.#slider) this.#slider.value = String(step);
    this.element.querySelector("[role=status]")?.replaceChildren(spoken);
    await this.render({ parts: ["story"] });
  }

  async #go(wanted: number): Promise<void> {
    const step = Math.max(0, Math.min(wanted, this.showing.story.steps.length - 1));
    if (step === this.#place.step) return;
    this.#place = { ...this.#place, step };
    await Promise.all([this.#send(), this.#redraw()]);
  }

  /** One write at a time, and then the newest place: two first writes of a setting would both create it. */
  async #send(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    try {
      for (let sent: Place | undefined; sent !== this.#place;) await moveTo((sent = this.#place));
    } finally {
      this.#sending = false;
      await this.follow();
    }
  }

  #steer(step: number): Promise<void> | undefined {
    if (!game.user.isGM) return undefined;
    this.#pause();
    return this.#go(step);
  }

  /** At the end, it begins again. */
  async #play(): Promise<void> {
    const { steps } = this.showing.story;
    const advance = (step: number): Promise<void> => {
      const letters = steps[step]?.sentences.join("").length ?? 0;
      const pause = Math.min(PAUSE_MS + letters * LETTER_MS, LONGEST_PAUSE_MS);
      if (step >= steps.length - 1) this.#pause();
      else this.#timer = window.setTimeout(() => runInBackground(advance(this.#place.step + 1)), pause);
      return this.#go(step);
    };
    this.#showPlaying(true);
    await advance((this.#place.step + 1) % steps.length);
  }

  #pause(): void {
    window.clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.onScreen) this.#showPlaying(false);
  }

  #showPlaying(playing: boolean): void {
    const button = this.element.querySelector("[data-action=play]");
    button?.querySelector("i")?.setAttribute("class", `fa-solid ${playing ? "fa-pause" : "fa-play"}`);
    button?.querySelector("span")?.replaceChildren(t(playing ? "Debrief.pause" : "Debrief.play"));
  }
}
