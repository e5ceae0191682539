// The buttons round a token, opened by a right click.
import { ApplicationV2 } from "../apps/application.js";
import { markup } from "../core/dom.js";
import { toScreen, view } from "./view.js";

class BasePlaceableHUD extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false, positioned: false },
  };
  object;

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.object?.actor;
  }

  bind(object) {
    this.object = object;
    return this.render({ force: true });
  }

  _replaceHTML(result, content) {
    content.innerHTML = result;
  }

  _insertElement(element) {
    document.querySelector("#hud").append(element);
  }

  setPosition() {
    if (!this.element) return;
    const { x, y } = toScreen(this.document._source);
    Object.assign(this.element.style, {
      left: `${x}px`,
      top: `${y}px`,
      width: `${this.object.w * view.scale}px`,
      height: `${this.object.h * view.scale}px`,
    });
  }
}

export class TokenHUD extends BasePlaceableHUD {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    actions: {
      visibility() {
        this.document.update({ hidden: !this.document.hidden });
      },
      target() {
        this.object.setTarget(!this.object.isTargeted, { releaseOthers: false });
        this.render();
      },
      sheet() {
        this.actor?.sheet.render({ force: true });
      },
    },
  };

  async _renderHTML() {
    const button = (action, label, icon, active) =>
      markup`<button type="button" class="control-icon${active && " active"}" data-action="${action}" aria-label="${label}" data-tooltip><i class="fa-solid ${icon}" aria-hidden="true" inert></i></button>`;
    return markup`<div class="col left">${button("sheet", "Open Sheet", "fa-address-card")}</div><div class="col middle"></div>
      <div class="col right">${game.user.isGM && button("visibility", "Toggle Visibility", "fa-eye-slash", this.document.hidden)}${button("target", "Toggle Target", "fa-bullseye", this.object.isTargeted)}</div>`;
  }
}

/** Hero's system subclasses the HUD, so its render hook has two names. */
export class HeroSystemTokenHUD extends TokenHUD {}
