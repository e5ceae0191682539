import { runInBackground, t } from "../../../foundry/i18n.ts";
import type { Button } from "../../../runtime/buttons.ts";
import type { Fields } from "../../../ui/fields.ts";
import { templatePath } from "../../../ui/templates.ts";
import { BrazenForm } from "../../../ui/windows/form.ts";
import type { Configuration, Parts } from "../../../ui/windows/window.ts";

type Value = string | boolean | readonly string[];
export type Changes = Readonly<Partial<Record<string, Value>>>;
export type Choices = readonly (readonly [id: string, label: string])[];

export interface Entry {
  /** A `list` takes any number of its choices. */
  readonly type: "text" | "lines" | "choice" | "tick" | "list";
  readonly name: string;
  readonly label: string;
  /** Undefined where several people differ. */
  readonly value: Value | undefined;
  readonly choices?: Choices;
  readonly suggestions?: readonly string[];
  readonly placeholder?: string;
  /** A list holds one choice at most from each row. */
  readonly rowOf?: (id: string) => unknown;
}

/** What the form shows. Each list of entries is one row, and the `rare` rows are folded away. */
export interface Page {
  readonly name?: string | undefined;
  readonly img?: string | undefined;
  readonly hint?: string | undefined;
  readonly warning?: string | undefined;
  readonly rows: readonly (readonly Entry[])[];
  readonly rare?: readonly (readonly Entry[])[];
  readonly memories?: readonly object[];
  readonly buttons?: readonly Button[];
}

export interface Subject {
  /** A second form for the same subject brings the first one forward. */
  readonly key: string;
  readonly title: string;
  readonly helpPage: string;
  /** Called for each drawing. */
  page(): Page;
  /** Gets only what was changed in the form, so it undoes nothing that was changed elsewhere meanwhile. */
  save(changes: Changes): Promise<unknown>;
  /** A button was pressed. The form is then drawn again, or closes if the button was `remove`. */
  act?(action: string, id: string): Promise<unknown> | undefined;
}

/** Asks before something is removed, since a plan has no Undo. */
export async function confirmed(title: string, question: string): Promise<boolean> {
  const content = `<p>${foundry.utils.escapeHTML(question)}</p>`;
  return (await foundry.applications.api.DialogV2.confirm({ window: { title }, content })) === true;
}

/** The form of a dossier, and of each part of a plan. */
export class EditForm extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    classes: ["brazen-edit-form"],
    window: { icon: "fa-solid fa-folder-open" },
    position: { width: 440 },
  };
  static override PARTS: Parts = {
    form: { template: templatePath("plan/form"), scrollable: [".brazen-scroll"] },
  };

  protected readonly helpPage: string;
  protected override readonly partials = ["parts/submit"];

  #entries: readonly Entry[] = [];
  /** By name: the lists that the GM has changed. */
  readonly #lists = new Map<string, readonly string[]>();

  constructor(private readonly subject: Subject) {
    super({ id: `brazen-edit-${subject.key.replace(/[^a-z\d]/gi, (mark) => `_${mark.charCodeAt(0)}_`)}` });
    this.helpPage = subject.helpPage;
  }

  override get title(): string {
    return this.subject.title;
  }

  #listOf({ name, value }: Entry): readonly string[] | undefined {
    return this.#lists.get(name) ?? (typeof value === "object" ? value : undefined);
  }

  #drawn(entry: Entry): object {
    const { type, name, value, choices = [], placeholder } = entry;
    const picked = this.#listOf(entry);
    const differs = value === undefined && !picked && t("Dossier.differs");
    const labels = new Map(choices);
    const options = choices.flatMap(([id, label]) =>
      picked?.includes(id) ? [] : { id, label, selected: id === value },
    );
    const lead = differs || (type === "list" && (placeholder ?? t("Plan.add")));
    return {
      ...entry,
      [type]: true,
      placeholder: differs || placeholder,
      autofocus: entry === this.#entries[0],
      listId: `${this.id}-${name}`,
      // Its value is that of no choice, so choosing any is a change.
      options:
        type === "list" || type === "choice"
          ? [...(lead ? [{ id: " ", label: lead }] : []), ...options]
          : undefined,
      picked: picked?.map((id) => ({ id, label: labels.get(id) ?? id })),
    };
  }

  protected context(): object {
    const { rows, rare = [], ...page } = this.subject.page();
    this.#entries = [...rows, ...rare].flat();
    const drawn = (all: Page["rows"]): object[][] =>
      all.filter((row) => row.length > 0).map((row) => row.map((entry) => this.#drawn(entry)));
    const submit = this.#entries.length > 0 && { label: t("Button.save"), icon: "fa-floppy-disk" };
    return { ...page, rows: drawn(rows), rare: drawn(rare), submit };
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("change", ({ target }) => {
      const entry = this.#entries.find(
        ({ type, name }) => type === "list" && this.fields.control(name) === target,
      );
      if (!entry) return;
      const { name, rowOf = (id) => id } = entry;
      const added = this.fields.text(name);
      this.#lists.set(name, [
        ...(this.#listOf(entry) ?? []).filter((id) => rowOf(id) !== rowOf(added)),
        added,
      ]);
      runInBackground(this.render());
    });
    return [];
  }

  protected override async act(action: string, { dataset: { id = "", list } }: HTMLElement): Promise<void> {
    if (action === "remove" && !(await confirmed(this.title, t("Plan.Ask.remove")))) return;
    const entry = this.#entries.find(({ name }) => name === list);
    if (entry) this.#lists.set(entry.name, this.#listOf(entry)?.filter((each) => each !== id) ?? []);
    else await this.subject.act?.(action, id);
    await (action === "remove" ? this.close() : this.render());
  }

  protected async send(fields: Fields): Promise<void> {
    const changes = new Map<string, Value>(this.#lists);
    for (const { type, name } of this.#entries) {
      if (type !== "list" && fields.isChanged(name))
        changes.set(name, type === "tick" ? fields.checked(name) : fields.text(name));
    }
    await this.subject.save(Object.fromEntries(changes));
  }
}
