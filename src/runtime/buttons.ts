/** A press of a button on a card or a sheet. */
export interface Click {
  readonly ruse: string;
  /** The button's `data-id`, or "". */
  readonly id: string;
  /** The card or the sheet, for its fields. */
  readonly root: HTMLElement;
  /** Asks the referee, who refuses if the screen was outdated. */
  readonly send: (command: { readonly type: string } & Record<string, unknown>) => Promise<unknown>;
}

export type Actions = Readonly<Record<string, (click: Click) => Promise<unknown> | undefined>>;

export interface Button {
  readonly action: string;
  readonly label: string;
  readonly icon: string;
  readonly id?: string | undefined;
  readonly hint?: string | undefined;
  /** A few words under the label, such as what a move wins and risks. */
  readonly detail?: string | undefined;
  /** A variant of it, drawn as an icon at its side. */
  readonly beside?: Button | undefined;
  /** The one that is most likely wanted next. */
  readonly primary?: boolean | undefined;
}
