import { mergeObject } from "../../common/objects.js";
import { Collection } from "../core/collection.js";
import { element, markup, raw } from "../core/dom.js";
import { anchor } from "./tooltip.js";

let active = null;

export class Tour {
  static STATUS = { UNSTARTED: "unstarted", IN_PROGRESS: "in-progress", COMPLETED: "completed" };
  #index = -1;
  #box;
  targetElement;

  constructor(config, { id = config.id, namespace = config.namespace } = {}) {
    Object.assign(this, { config, id, namespace });
    if (config.localization) mergeObject(game.i18n.translations, config.localization);
  }

  static async fromJSON(path) {
    return new this(await (await fetch(foundry.utils.getRoute(path))).json());
  }

  static get activeTour() {
    return active;
  }

  static get tourInProgress() {
    return active !== null;
  }

  get title() {
    return game.i18n.localize(this.config.title);
  }

  get steps() {
    return this.config.steps.filter(({ restricted }) => !restricted || game.user.isGM);
  }

  get stepIndex() {
    return this.#index;
  }

  get currentStep() {
    return this.steps[this.#index] ?? null;
  }

  get hasNext() {
    return this.#index < this.steps.length - 1;
  }

  get hasPrevious() {
    return this.#index > 0;
  }

  get canStart() {
    return true;
  }

  get status() {
    if (this.#index < 0) return Tour.STATUS.UNSTARTED;
    return this.currentStep ? Tour.STATUS.IN_PROGRESS : Tour.STATUS.COMPLETED;
  }

  start() {
    return this.progress(this.config.canBeResumed && this.currentStep ? this.#index : 0);
  }

  next() {
    return this.progress(this.#index + 1);
  }

  previous() {
    return this.progress(Math.max(0, this.#index - 1));
  }

  complete() {
    return this.progress(this.steps.length);
  }

  reset() {
    return this.progress(-1);
  }

  exit() {
    if (this.currentStep) this._postStep();
    active = null;
  }

  async progress(index) {
    if (active && active !== this) throw new Error(`The tour "${active.title}" is already in progress.`);
    if (active) await this._postStep();
    this.#index = index;
    active = this.currentStep ? this : null;
    if (!active) return;
    try {
      await this._preStep();
      const { selector, id } = this.currentStep;
      this.targetElement = selector ? this._getTargetElement(selector) : null;
      if (selector && !this.targetElement)
        throw new Error(`The target "${selector}" of the tour step "${id}" was not found.`);
      await this._renderStep();
    } catch (error) {
      this.exit();
      throw error;
    }
  }

  _getTargetElement(selector) {
    return document.querySelector(selector);
  }

  async _preStep() {}

  async _postStep() {
    this.#box?.remove();
    this.targetElement?.classList.remove("tour-target");
  }

  async _renderStep() {
    const { title, content } = this.currentStep;
    const button = (action, label, icon) =>
      markup`<button type="button" class="step-button icon fa-solid ${icon}" data-action="${action}" aria-label="${label}"></button>`;
    this.#box = element`<aside class="tour themed theme-dark" aria-label="${this.title}">
      <header><h2 class="step-title">${game.i18n.localize(title)}</h2>${button("exit", "Exit the tour", "fa-xmark")}</header>
      ${game.i18n
        .localize(content)
        .split("\n")
        .map((line) => markup`<p class="content">${raw(line)}</p>`)}
      <footer><span class="progress">Step ${this.#index + 1} of ${this.steps.length}</span>
      ${this.hasPrevious && button("previous", "Previous step", "fa-arrow-left")}${button("next", "Next step", this.hasNext ? "fa-arrow-right" : "fa-check")}</footer></aside>`;
    for (const control of this.#box.querySelectorAll(".step-button"))
      control.addEventListener("click", () => this[control.dataset.action]());
    document.body.append(this.#box);
    this.targetElement?.scrollIntoView({ block: "nearest" });
    this.targetElement?.classList.add("tour-target");
    if (this.targetElement) anchor(this.#box, this.targetElement);
    else this.#box.classList.add("tour-center-step");
  }
}

export const tours = Object.assign(new Collection(), {
  register(namespace, id, tour) {
    if (!(tour instanceof Tour)) throw new Error("You must pass in a Tour instance");
    if (tours.has(`${namespace}.${id}`))
      throw new Error(`Tour "${namespace}.${id}" has already been registered`);
    tours.set(`${namespace}.${id}`, Object.assign(tour, { namespace, id }));
  },
});
