import { explain } from "../foundry/i18n.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { isElement, isTag } from "./dom.ts";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** For `parts/field`: a labelled text box, or with `choices` a drop-down list. */
export interface Field {
  readonly name: string;
  readonly label: string;
  readonly value?: string | number | undefined;
  readonly placeholder?: string | number | undefined;
  /** Labels by value, already translated. */
  readonly choices?: Readonly<Record<string, string>> | undefined;
  /** Where the value came from, which reads "typed" once it is typed over. */
  readonly source?: "sheet" | "derived" | "assumed" | "typed" | undefined;
  /** Takes the rest of its row. Otherwise it is as wide as a number needs. */
  readonly wide?: boolean | undefined;
  readonly autofocus?: boolean | undefined;
}

/** For `parts/tick`. */
export interface Tick {
  readonly name: string;
  readonly label: string;
  readonly checked?: boolean | undefined;
  readonly disabled?: boolean | undefined;
}

/** Reads the fields of a window or a card through the typed-value parsers. */
export class Fields {
  readonly #errors = new Map<Control, string>();

  constructor(private readonly root: ParentNode) {}

  control(name: string): Control | undefined {
    return this.root.querySelector<Control>(`[name="${CSS.escape(name)}"]`) ?? undefined;
  }

  /** "" for a field that is not there. */
  text(name: string): string {
    return this.control(name)?.value ?? "";
  }

  /** Fills a field as if the user had typed it. */
  type(name: string, value: string): void {
    const control = this.control(name);
    if (control) control.value = value;
    control?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  checked(name: string): boolean {
    const control = this.control(name);
    return isTag(control, "input") && control.checked;
  }

  /** Undefined for a field that is not there, or is wrong: `throwIfInvalid` then says why. */
  required<T>(name: string, parse: (text: string) => T): T | undefined {
    const control = this.control(name);
    try {
      return control && parse(control.value);
    } catch (error) {
      if (!(error instanceof Refusal) || !control) throw error;
      this.#errors.set(control, explain(error));
      return undefined;
    }
  }

  /** Undefined for an empty field too. */
  optional<T>(name: string, parse: (text: string) => T): T | undefined {
    return this.text(name).trim() === "" ? undefined : this.required(name, parse);
  }

  /** Whether the field no longer holds what it was drawn with. */
  isChanged(name: string): boolean {
    const control = this.control(name);
    return control !== undefined && isDirty(control);
  }

  /** Undefined too while the field holds what it was drawn with. */
  changed<T>(name: string, parse: (text: string) => T): T | undefined {
    return this.isChanged(name) ? this.optional(name, parse) : undefined;
  }

  /** Puts each message beside its field, and takes old ones away. */
  mark(): void {
    for (const old of this.root.querySelectorAll(".brazen-error")) old.remove();
    for (const old of this.root.querySelectorAll("[aria-invalid]")) {
      old.removeAttribute("aria-invalid");
      old.removeAttribute("aria-describedby");
    }
    for (const [control, message] of this.#errors) {
      const error = control.ownerDocument.createElement("p");
      Object.assign(error, {
        id: `brazen-${foundry.utils.randomID()}`,
        className: "brazen-error",
        role: "alert",
      });
      error.textContent = message;
      (control.closest(".brazen-row") ?? control.parentElement)?.append(error);
      control.setAttribute("aria-invalid", "true");
      control.setAttribute("aria-describedby", error.id);
    }
  }

  /** Marks what is wrong, puts the cursor there, and refuses. */
  throwIfInvalid(): void {
    this.mark();
    for (const [control, message] of this.#errors) {
      control.closest("details")?.setAttribute("open", "");
      control.focus();
      const field = control.ariaLabel ?? control.closest("label")?.firstElementChild?.textContent ?? "";
      refuse("badField", { field, cause: message });
    }
  }

  /**
   * Sends a change that was typed into these fields. The step's redraw comes before its answer, so they are
   * marked as taken first, and the redraw shows what is stored. A refusal leaves them as typed.
   */
  async submit(names: readonly string[], changes: object, send: () => Promise<unknown>): Promise<void> {
    if (Object.values(changes).every((value) => value === undefined)) refuse("nothingChanged");
    const controls = names.flatMap((name) => this.control(name) ?? []);
    for (const control of controls) control.dataset.settled = control.value;
    try {
      await send();
    } catch (error) {
      for (const control of controls) delete control.dataset.settled;
      throw error;
    }
  }
}

function isDirty(control: Control): boolean {
  if (isTag(control, "select")) {
    const drawn = [...control.options].find((option) => option.defaultSelected) ?? control.options[0];
    return control.value !== (drawn?.value ?? "");
  }
  if (isTag(control, "input") && ["checkbox", "radio"].includes(control.type)) {
    return control.checked !== control.defaultChecked;
  }
  return control.value !== control.defaultValue;
}

/** Shows "typed" beside a value that was typed over. */
export function markTyped(control: EventTarget | null): void {
  if (isTag(control, "input")) control.classList.toggle("typed", isDirty(control));
}

/** A redraw replaces the elements. What was typed and what was unfolded is carried over to the new ones. */
export function carryOver(prior: HTMLElement, next: HTMLElement): void {
  for (const old of prior.querySelectorAll<Control>("input[name], select[name], textarea[name]")) {
    if (!isDirty(old) || old.dataset.settled === old.value || "transient" in old.dataset) continue;
    const option = old.type === "radio" ? `[value="${CSS.escape(old.value)}"]` : "";
    const control = next.querySelector<Control>(`[name="${CSS.escape(old.name)}"]${option}`);
    if (!control) continue;
    // A choice that is no longer offered would leave the list blank.
    if (isTag(control, "select") && ![...control.options].some(({ value }) => value === old.value)) continue;
    if (isTag(control, "input") && isTag(old, "input")) control.checked = old.checked;
    control.value = old.value;
    markTyped(control);
  }
  for (const old of prior.querySelectorAll<HTMLDetailsElement>("details[data-fold]")) {
    next.querySelector(`details[data-fold="${old.dataset.fold ?? ""}"]`)?.toggleAttribute("open", old.open);
  }
}

/** Returns the function that gives the focus, and the caret, to the same control after a redraw. */
export function holdFocus(prior: HTMLElement): (next: HTMLElement) => void {
  const held = prior.ownerDocument.activeElement;
  if (!isElement(held) || !prior.contains(held)) return () => undefined;
  const owner = held.tagName === "SUMMARY" ? (held.parentElement ?? held) : held;
  const selector = ["name", "data-action", "data-id", "data-place", "data-fold"]
    .flatMap((key) =>
      owner.hasAttribute(key) ? `[${key}="${CSS.escape(owner.getAttribute(key) ?? "")}"]` : [],
    )
    .join("");
  return (next) => {
    const control =
      selector && next.querySelector<HTMLElement>(owner === held ? selector : `${selector} > summary`);
    // Where the control has gone, the keyboard stays in this panel.
    (control || next.querySelector<HTMLElement>("button"))?.focus({ preventScroll: true });
    if (isTag(control, "input") && isTag(held, "input") && held.selectionStart !== null) {
      control.setSelectionRange(held.selectionStart, held.selectionEnd);
    }
  };
}

/** Outside a form, Enter in a field presses the button in its row. */
export function pressOnEnter(root: HTMLElement): void {
  root.addEventListener("keydown", (event) => {
    const { target, key, isComposing, defaultPrevented } = event;
    if (key !== "Enter" || isComposing || defaultPrevented || !isTag(target, "input") || target.form) return;
    target.closest(".brazen-row")?.querySelector<HTMLElement>("button[data-action]")?.click();
  });
}
