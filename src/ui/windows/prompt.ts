import type { Field, Fields } from "../fields.ts";
import { templatePath } from "../templates.ts";
import { BrazenForm } from "./form.ts";
import type { Configuration, Parts } from "./window.ts";

export interface Question {
  /** A second question with this id brings the first one forward. */
  readonly id: string;
  readonly title: string;
  readonly helpPage: string;
  readonly hint?: string;
  readonly fields: readonly (Field & { readonly password?: boolean })[];
  readonly submit: { readonly label: string; readonly icon: string };
  /** Refuses by throwing, and the window stays open. */
  send(fields: Fields): Promise<unknown>;
}

/** A few fields, with the cursor in the first and Enter to send. */
export class Prompt extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = { position: { width: 420 }, window: { resizable: false } };
  static override PARTS: Parts = { form: { template: templatePath("prompt") } };

  protected readonly helpPage: string;
  protected override readonly partials = ["parts/submit"];

  constructor(private readonly question: Question) {
    super({ id: `brazen-prompt-${question.id}` });
    this.helpPage = question.helpPage;
  }

  override get title(): string {
    return this.question.title;
  }

  protected context(): object {
    const { hint, fields, submit } = this.question;
    return { hint, submit, fields: fields.map((field, index) => ({ ...field, autofocus: index === 0 })) };
  }

  protected async send(fields: Fields): Promise<void> {
    await this.question.send(fields);
  }
}
