import type { DeepPartial } from "@league-of-foundry-developers/foundry-vtt-types/utils";
import { explain, notify, warn } from "../../foundry/i18n.ts";
import { Refusal } from "../../rules/refusal.ts";
import { isTag } from "../dom.ts";
import { Fields } from "../fields.ts";
import { BrazenWindow, type Configuration, type RenderOptions } from "./window.ts";

/**
 * A window that asks for something and then closes. If it is refused it stays open, with what was typed,
 * and says why in the `.brazen-refusal` of `parts/submit`.
 */
export abstract class BrazenForm extends BrazenWindow {
  static override DEFAULT_OPTIONS: Configuration = {
    tag: "form",
    form: {
      closeOnSubmit: false,
      async handler(this: unknown, event: Event) {
        const button = "submitter" in event ? event.submitter : undefined;
        if (this instanceof BrazenForm) await this.#submit(isTag(button, "button") ? button : undefined);
      },
    },
  };

  #sending = false;

  protected get fields(): Fields {
    return new Fields(this.element);
  }

  /** Refuses by throwing. `second`: the second button of `parts/submit` was pressed. */
  protected abstract send(fields: Fields, second: boolean): Promise<void>;

  protected override act(action: string, button: HTMLElement): Promise<unknown> | undefined;
  protected override act(): undefined {
    return undefined;
  }

  protected override async _onFirstRender(
    context: DeepPartial<foundry.applications.api.ApplicationV2.RenderContext>,
    options: RenderOptions,
  ): Promise<void> {
    await super._onFirstRender(context, options);
    this.element.addEventListener("input", () => this.say(""));
  }

  /** Shows a refusal above the submit button. */
  protected say(message: string): void {
    this.element.querySelector(".brazen-refusal")?.replaceChildren(message);
  }

  async #submit(button: HTMLButtonElement | undefined): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    button?.setAttribute("aria-busy", "true");
    try {
      await this.send(this.fields, button?.value === "second");
      await this.close();
    } catch (error) {
      // The die is thrown, and will count once a GM answers. An open window would invite a second roll.
      if (error instanceof Refusal && error.reason === "rollKept") {
        notify("info", explain(error));
        await this.close();
      } else if (this.onScreen) this.say(explain(error));
      else warn(error);
    } finally {
      this.#sending = false;
      button?.removeAttribute("aria-busy");
    }
  }
}
