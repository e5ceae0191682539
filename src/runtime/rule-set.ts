import type { Kind, View } from "../engine/kind.ts";
import type { Ledger } from "../engine/ledger.ts";
import type { Option } from "../engine/option.ts";
import type { Fate } from "../engine/reconciler.ts";
import type { Send } from "../engine/referee.ts";
import type { Person } from "../engine/world.ts";
import type { Checks } from "../foundry/self-check/check.ts";
import type { Presenter } from "./presenter.ts";

/** Whom a character is passing for, and who has seen through it. */
export interface Cover {
  readonly identity: string;
  /** The UUID of the impersonated person's actor. */
  readonly model?: string | undefined;
  unmaskedBy(observer: Pick<Person, "token" | "actor">): boolean;
}

/** A rule set's windows. */
export interface Windows {
  /** Opens the window that starts a ruse, for this token or actor. `text` followed a chat command. */
  start(uuid: string, text?: string): Promise<void>;
  sheet(ruse: string): Promise<void>;
}

/** A ruse as the GMs know it, for what it does outside its ledger. */
export interface RuseRecord<V extends View = View> {
  readonly id: string;
  readonly ledger: Ledger;
  /** `lost`: the document that held it is gone, until the GM restores it. */
  readonly fate: Fate;
  /** Undefined once its opening was undone. */
  readonly view: V | undefined;
  /** Before its newest step. */
  readonly before: V | undefined;
  /** Just after each step that was undone. */
  readonly undone: readonly V[];
}

export interface SideEffects<V extends View = View> {
  /**
   * Makes the world agree with the record: effects, Bennies, faces. It runs on the referee after each step,
   * again after a failed or late write, and when a tab becomes the referee, so it must be safe to repeat.
   */
  sync(record: RuseRecord<V>): Promise<void>;
}

/** A button for GMs in the list of ruses. */
export interface Tool {
  /** The language key of its label. */
  readonly label: string;
  readonly icon: string;
  open(): Promise<unknown>;
}

/** The part of a rule set that every client needs once the world has a ledger. */
export interface RuleSetReading {
  readonly kind: Kind;
  /** Called once, from `ready` on, for a rule set that follows the clock or the combat tracker. */
  watch?(): void;
  /** What the list calls one of its ruses, where the rule set's name is too little. */
  titleOf?(ruse: string): string | undefined;
  /** As far as this user may know. */
  cover?(actorUuid: string): Cover | undefined;
}

/** All that the module knows of a rule set before it is used. Its texts are under `BRAZEN.RuleSet.<name>`. */
export interface RuleSet {
  /** The name of its kind. */
  readonly name: string;
  /** A Font Awesome name, such as `fa-masks-theater`. */
  readonly icon: string;
  /** The game system that it is written for. It is switched on there, and in systems that have none. */
  readonly system?: string;
  /** In a new world of one of these systems, it alone is switched on. */
  readonly adaptedTo?: readonly string[];
  /** Its ruses can have a crew, with assets, whose own card runs a heist. */
  readonly leadsHeists?: boolean;
  /** It serves the others, as the site does: it has no switch, chat command or badges, and is in no list. */
  readonly internal?: boolean;
  /** Shown in the settings window. Keep them few. */
  readonly options?: readonly Option<unknown>[];
  /** Shown in the menu of house rules. */
  readonly houseRules?: readonly Option<unknown>[];
  readonly tools?: readonly Tool[];
  /** Settings that its own windows keep, and the settings window does not list. */
  readonly stores?: readonly Option<unknown>[];
  reading(): Promise<RuleSetReading>;
  presenter(): Promise<Presenter>;
  windows(): Promise<Windows>;
  sideEffects?(): Promise<SideEffects>;
  /** Bookkeeping that any request brings about in other ledgers. The referee runs it before it replies. */
  followUp?(ledger: Ledger, send: Send): Promise<void> | undefined;
  /** Whether something of its own still stands on this ruse. An undone opening keeps its ledger until nothing does. */
  buildsOn?(ruse: string): Promise<boolean> | undefined;
  /** Its rows of the self-check, which runs inside Foundry. */
  selfChecks?(): Promise<Checks>;
  /** Called once at `setup`. */
  setup?(): void;
}
