import type { Contact, Person } from "./chain.ts";
import type { Level } from "./levels.ts";
import type { Answer, Stance } from "./stance.ts";

/** The step of a ruse that an event came from. Message ids are made from it, so they survive any undo but its own. */
export interface Cause {
  readonly ruse?: string;
  readonly step?: string;
}

/** What one step of a ruse changed. */
export interface Judged extends Cause {
  readonly does: "judged";
  /** The stances after the step, by person. Those that did not change may be left out. */
  readonly stances: Readonly<Record<string, Stance>>;
  /** Who was met in this step, and so takes the site's level. */
  readonly met?: readonly string[] | undefined;
  /** Only for a step that the alarm itself brought about: the levels that it gave, by person. */
  readonly alarmed?: Readonly<Record<string, Level>> | undefined;
  /** Only for a step in which people arrived because the site had reached this level. */
  readonly summoned?: Level | undefined;
  /** Where they are. Without it, everyone who has no group is in the group "". */
  readonly room?: string | undefined;
  /** Concerns stay under way though someone is fooled again, as they did in what format 2 stored. */
  readonly keepsConcerns?: boolean | undefined;
}

export type SiteEvent = { readonly beat: number } & (
  | Judged
  /** Someone's group, superior or contact, from now on. Messages that he has sent keep their way. */
  | { readonly does: "dossier"; readonly person: Person }
  /** Someone sends a message without asking anyone. */
  | (Cause & { readonly does: "concern" | "report"; readonly who: string })
  | { readonly does: "silenced"; readonly who: string }
  /** These do nothing if the message has arrived, is lost, or its cause was undone. */
  | { readonly does: "deliver" | "hold" | "release"; readonly message: string }
  /** The crew has tried to stop these. Where `reports` is set it worked, and the concerns are dropped. */
  | {
      readonly does: "headOff";
      readonly messages: readonly string[];
      readonly reports?: "delayed" | "dropped" | undefined;
    }
  | { readonly does: "noise"; readonly amount: number }
  | { readonly does: "setHeat"; readonly heat: number }
  | { readonly does: "cool" }
);

export interface SiteHistory {
  /** Anyone else whom an event names has no group or superior, and sends a runner. */
  readonly people: readonly Person[];
  /** Within a beat they happen in this order, after that beat's arrivals. */
  readonly events: readonly SiteEvent[];
  /** The present beat. Later events are left out. */
  readonly beat: number;
}

export interface Message extends Required<Cause> {
  readonly id: string;
  readonly kind: "concern" | "report";
  readonly from: string;
  readonly contact: Contact;
  /** The sender's superior, if he has one. */
  readonly to: string | null;
  /** The id of the first report, if a superior is passing it on. Then it adds no heat. */
  readonly relays: string | null;
  readonly sent: number;
  /** `unsent`: the sender has no contact, so only the GM can deliver it. */
  readonly status: "underWay" | "held" | "unsent" | "arrived" | "lost";
  /** The beats left, while it is under way or held. */
  readonly beats: number | null;
  /** The beat on which it arrived or was lost. */
  readonly ended: number | null;
  /** The crew has tried to head it off. */
  readonly tried: boolean;
}

export interface Question extends Required<Cause> {
  readonly beat: number;
  readonly who: string;
  readonly answer: Answer;
  /** Who told or reassured him. */
  readonly colleague: string | null;
}

/** One change of the heat. */
export interface HeatPart {
  readonly id: "concern" | "report" | "noise" | "setHeat" | "cool";
  readonly value: number;
  readonly beat: number;
  /** The id of the message that brought it, and its sender's group. */
  readonly message?: string;
  readonly group?: string;
}

/** A group takes this level, because a report arrived. */
export interface Warning {
  readonly group: string;
  readonly level: Level;
  readonly beat: number;
  readonly message: string;
}

/** One thing that the alarm did. A `message` is as it is now, not as it was then. */
export type News =
  | { readonly type: "sent" | "arrived" | "lost"; readonly message: Omit<Message, "beats"> }
  | { readonly type: "asked"; readonly question: Question }
  | { readonly type: "heat"; readonly part: HeatPart; readonly heat: number };

export interface AlarmState {
  readonly heat: number;
  readonly level: Level;
  /** They add up to `heat`. */
  readonly parts: readonly HeatPart[];
  /** In the order sent. */
  readonly messages: readonly Message[];
  readonly warnings: readonly Warning[];
  /** The groups that have been warned, sorted. */
  readonly warned: readonly string[];
  readonly silenced: readonly string[];
  readonly questions: readonly Question[];
  /** Each NPC's stance in each ruse. `told`: he knows from a colleague, whatever the ruse says. */
  readonly stances: readonly { ruse: string; who: string; stance: Stance; told: boolean }[];
  /** The level that each NPC who was `met` acts on in each ruse. */
  readonly levels: readonly { ruse: string; who: string; level: Level }[];
  /** The `alarmed` and `summoned` steps whose own cause is gone. They count for nothing. */
  readonly retracted: readonly Required<Cause>[];
}
