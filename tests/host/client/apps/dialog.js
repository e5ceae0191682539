import { cleanHTML, element, markup, raw } from "../core/dom.js";
import { ApplicationV2 } from "./application.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
    window: { minimizable: false },
  };

  /** A string of `content` is HTML. */
  async _renderHTML() {
    const { content = "", buttons } = this.options;
    if (!buttons?.length) throw new Error("You must define at least one entry in options.buttons");
    const first = buttons.find((button) => button.default) ?? buttons[0];
    const button = (entry) =>
      markup`<button type="${entry.type ?? "submit"}" data-action="${entry.action}" class="${entry.class}" ${entry === first && "autofocus"}>${entry.icon && markup`<i class="${entry.icon}" aria-hidden="true" inert></i>`}<span>${game.i18n.localize(entry.label)}</span></button>`;
    const form = element`<form class="dialog-form standard-form" autocomplete="off">
      <div class="dialog-content standard-form">${raw(typeof content === "string" ? cleanHTML(content) : content.innerHTML)}</div>
      <footer class="form-footer">${buttons.map(button)}</footer></form>`;
    form.addEventListener("submit", (event) => this._onSubmit(event.submitter, event));
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  async _onFirstRender() {
    if (this.options.modal) this.element.showModal();
    else this.element.show();
    this.setPosition({ left: undefined, top: undefined, ...this.options.position });
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      this.close();
    });
  }

  _onClickAction(event, target) {
    if (target.type === "button" && target.closest(".form-footer")) this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons.find(({ action }) => action === target.dataset.action);
    const result = (await button.callback?.(event, target, this)) ?? button.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  static wait({ rejectClose = false, close, render, submit, ...options } = {}) {
    return new Promise((resolve, reject) => {
      const dialog = new this({
        ...options,
        async submit(result) {
          await submit?.(result, dialog);
          resolve(result);
        },
      });
      dialog.addEventListener("render", (event) => render?.(event, dialog));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true }).catch(reject);
    });
  }

  static confirm({ yes, no, buttons = [], ...options } = {}) {
    const pair = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({
      ...options,
      position: { width: 400, ...options.position },
      buttons: [...pair, ...buttons],
    });
  }

  static prompt({ ok, buttons = [], ...options } = {}) {
    const button = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({
      ...options,
      position: { width: 400, ...options.position },
      buttons: [button, ...buttons],
    });
  }
}
