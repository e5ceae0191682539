import type { Kind, View } from "../engine/kind.ts";
import type { HistoryLine, Reading } from "../engine/reading.ts";
import type { Level } from "../rules/alarm/levels.ts";
import type { Actions, Button } from "./buttons.ts";

/** Where an observer can stand toward a ruse. Always a word and an icon as well as a colour. */
export interface Band {
  readonly id: string;
  readonly label: string;
  /** What it means at the table. */
  readonly meaning: string;
  readonly icon: string;
  /** From worst for the deceiver to best. */
  readonly tone: "alarm" | "wary" | "calm" | "good" | "best";
}

/** A kind's own part of a card or a sheet. The frame around it is the same for all. */
export interface Panel {
  /** In place of the deceiver, for a test among equals. */
  readonly title?: string | undefined;
  /** On a card whose `header` takes the place of the heading. */
  readonly headless?: boolean | undefined;
  /** Under the deceiver's name. */
  readonly subtitle?: string | undefined;
  readonly tags?: readonly { readonly label: string; readonly icon: string }[];
  /** A name under `templates/`, and what that template gets. */
  readonly template: string;
  readonly body: object;
  /** On a card: a template for `body` that goes above the steps. */
  readonly header?: string | undefined;
  /** On a sheet: a template for `body` that stays in sight above the buttons. */
  readonly footer?: string | undefined;
  readonly buttons: readonly Button[];
  /** Further buttons, folded away behind the last one. */
  readonly menu?: readonly Button[] | undefined;
}

export interface Card<V extends View, Event> extends Reading<V, Event> {
  /** The step that the card was posted for, if this viewer was told of it and it stands. */
  readonly line: HistoryLine<Event> | undefined;
  /** The newest card shows how things stand, and has the buttons. Others show how they stood. */
  readonly newest: boolean;
}

/** A request that waits in chat. Its author wrote `note`, so it is parsed before use. */
export interface Note<V extends View> {
  readonly id: string;
  readonly note: unknown;
  readonly authorOwns: (actorUuid: string) => boolean;
  readonly view: V;
}

/** How a kind of ruse puts its views into words, cards and badges. */
export interface Presenter<V extends View = View, Event = unknown> {
  readonly kind: Kind<V, Event>;
  /** Every template that its cards use, by name under `templates/`. */
  readonly templates: readonly string[];
  /** For the buttons of its cards and its sheet. `undo`, `reveal`, `end` and `sheet` are there already. */
  readonly actions: Actions;
  /** Plain sentences, the headline first: for cards, the history, screen readers and the stored summary. None for bookkeeping. */
  describe(event: Event, view: V): string[];
  /** For a card, where `describe` would say too much. */
  brief?(event: Event, view: V): string[];
  /** For a card, where a step also settles earlier ones: its parts in order, each with the step that it `completes`. */
  partsOf?(event: Event): { readonly event: Event; readonly completes?: string }[];
  /** The sums behind `brief`, which a card folds away. */
  sums?(event: Event, view: V): string[];
  /** How a step went, for the mark beside its words on a card. */
  markOf?(event: Event): Pick<Band, "icon" | "tone"> | undefined;
  /** What an alarm level does to this kind of ruse. */
  atLevel?(level: Level): string[];
  /** A word or two for a step, as in "Undo: Slip". It holds no number or name. */
  stepName(event: Event): string;
  bands(view: V): readonly Band[];
  /** The id of an observer's band. Undefined where the viewer may not know it, or there is none yet. */
  bandOf(observer: V["observers"][number], view: V): string | undefined;
  card(card: Card<V, Event>): Panel;
  note?(note: Note<V>): Panel | undefined;
  /** For a request that belongs to no ruse. Its buttons run `actions` with the ruse "". */
  looseNote?(note: Omit<Note<V>, "view"> & { readonly message: ChatMessage }): Panel | undefined;
}
