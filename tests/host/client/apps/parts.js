import { parse } from "../core/dom.js";
import { notOffered } from "../core/strict.js";
import { loadTemplates, renderTemplate } from "./templates.js";

const within = (root, selector) => (selector === "" ? root : root.querySelector(selector));

export function HandlebarsApplicationMixin(Base) {
  return class HandlebarsApplication extends Base {
    static PARTS = {};
    #descriptors;
    #parts = {};

    get parts() {
      return this.#parts;
    }

    _configureRenderParts() {
      return foundry.utils.deepClone(this.constructor.PARTS);
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    async _preRender(context, options) {
      await super._preRender(context, options);
      await loadTemplates(
        Object.values(this.#descriptors).flatMap(({ template, templates = [] }) => [template, ...templates]),
      );
    }

    async _preparePartContext(partId, context) {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const partId of options.parts) {
        const part = this.#descriptors[partId];
        if (!part)
          throw new Error(`Part "${partId}" is not a supported template part for ${this.constructor.name}`);
        if (part.root || part.forms) notOffered("a part's root or forms");
        const { children } = parse(
          await renderTemplate(part.template, await this._preparePartContext(partId, context, options)),
        );
        if (children.length !== 1)
          throw new Error(`Template part "${partId}" must render a single HTML element.`);
        const [root] = children;
        root.dataset.applicationPart = partId;
        if (part.id) root.id = `${this.id}-${part.id}`;
        if (part.classes) root.classList.add(...part.classes);
        rendered[partId] = root;
      }
      return rendered;
    }

    _replaceHTML(rendered, content, options) {
      for (const [partId, root] of Object.entries(rendered)) {
        const prior = content.querySelector(`[data-application-part="${partId}"]`);
        if (prior) {
          const state = {};
          this._preSyncPartState(partId, root, prior, state);
          prior.replaceWith(root);
          this._syncPartState(partId, root, prior, state);
        } else content.append(root);
        this._attachPartListeners(partId, root, options);
        this.#parts[partId] = root;
      }
    }

    /** Keeps the focus of a field with an id or a name, and scroll positions; not typing, nor the caret. */
    _preSyncPartState(partId, root, prior, state) {
      const focused = prior.querySelector(":focus");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (focused?.name) state.focus = `${focused.tagName}[name="${focused.name}"]`;
      state.scrollPositions = (this.#descriptors[partId].scrollable ?? []).flatMap((selector) => {
        const [before, after] = [within(prior, selector), within(root, selector)];
        return before && after ? [[after, before.scrollTop, before.scrollLeft]] : [];
      });
    }

    _syncPartState(partId, root, prior, state) {
      if (state.focus) root.querySelector(state.focus)?.focus();
      for (const [scroller, scrollTop, scrollLeft] of state.scrollPositions)
        Object.assign(scroller, { scrollTop, scrollLeft });
    }

    _attachPartListeners() {}
  };
}
