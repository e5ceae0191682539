import * as v from "valibot";
import type { Dice } from "./dice.ts";
import type { Outline } from "./outline.ts";
import { parser } from "./parser.ts";
import { parseOrRefuse } from "./schemas.ts";
import type { Audience } from "./step.ts";
import type { Sender, World } from "./world.ts";

export interface Command {
  readonly type: string;
}

/** All that a decision may draw on besides the state. */
export interface Context {
  /** The ruse that the request names, or the id that a new one gets. */
  readonly ruse: string;
  /** The request's id. */
  readonly step: string;
  readonly sender: Sender;
  readonly world: World;
  readonly dice: Dice;
  /** The other ruses that are running. */
  readonly others: () => Promise<Outline[]>;
  /** The states of this kind's other ledgers, finished ones too. It reads them all, so ask only when needed. */
  readonly siblings: () => Promise<unknown[]>;
}

export interface Announcement<Event> {
  readonly event: Event;
  /** Worth a new card in chat. Otherwise the newest card is brought up to date. */
  readonly loud?: boolean;
}

/** `event` and `loud` are for the GMs. */
export interface Outcome<State, Event> extends Announcement<Event> {
  readonly state: State;
  /** The UUID of the deceiver's actor, from the step that opens a ledger of its own. */
  readonly home?: string;
  /** Bookkeeping that nobody pressed a button for. Undo passes over it, to the step before. */
  readonly automatic?: boolean | undefined;
  /** The ids of earlier steps of this ruse whose cause is gone. Their cards are deleted. */
  readonly retracts?: readonly string[] | undefined;
  readonly announcements?: readonly (Announcement<Event> & { readonly to: Audience })[];
}

/** The deciding side of a kind of ruse. */
export interface RulebookDefinition<State, AudienceState, Event, C extends Command> {
  readonly state: v.GenericSchema<unknown, State>;
  /** Every kind has `reveal` and `end`. It must take its own output, since asker and referee both parse. */
  readonly command: v.GenericSchema<unknown, C>;
  /** Commands that name no ruse. */
  readonly openers: readonly C["type"][];
  /** Commands that a player may send; `decide` checks that it is for their own character. */
  readonly forPlayers: readonly C["type"][];
  /** Commands that mean the same whatever has happened since the screen was drawn. */
  readonly neverStale: readonly C["type"][];
  /** Whether a GM's client should roll before it asks, so that physical dice work. */
  readonly rollsDice: boolean;
  /** Refuses by throwing. Undefined when there is nothing to do. It may run twice, so it changes nothing. */
  readonly decide: (
    state: State | undefined,
    command: C,
    context: Context,
  ) => Promise<Outcome<State, Event> | undefined>;
  /** What each audience may know. The open payloads are the changes to this, so it alone can leak. */
  readonly project: (state: State) => Readonly<Record<Audience, AudienceState>>;
  /** Refuses an undo that would bring back a state which is no longer allowed. */
  readonly checkUndo?: (restored: State, context: Context) => Promise<void>;
  /** Undefined for an id that is no ruse. */
  readonly outline: (state: State, id: string) => Omit<Outline, "id" | "kind"> | undefined;
  /** For a shared ledger: what a snapshot keeps, and the ruses in it. */
  readonly snapshot?: (state: State) => { readonly state: State; readonly ruses: readonly string[] };
}

/** A command that has been parsed, ready to be decided. */
export interface ParsedCommand {
  readonly command: Command;
  readonly opens: boolean;
  readonly forPlayers: boolean;
  readonly neverStale: boolean;
  decide(state: unknown, context: Context): Promise<Decision | undefined>;
}

export interface ProjectedState {
  readonly state: unknown;
  readonly audienceStates: Readonly<Record<Audience, unknown>>;
}

export interface Decision extends Outcome<unknown, unknown>, ProjectedState {}

/** A rulebook as the referee sees it. */
export interface Rulebook {
  readonly rollsDice: boolean;
  /** Refuses what is not one of its commands. */
  parse(command: unknown): ParsedCommand;
  outline(state: unknown, id: string): Omit<Outline, "id" | "kind"> | undefined;
  checkUndo(restored: unknown, context: Context): Promise<void>;
  snapshot(state: unknown): (ProjectedState & { readonly ruses: readonly string[] }) | undefined;
}

export function defineRulebook<State, AudienceState, Event, C extends Command>(
  book: RulebookDefinition<State, AudienceState, Event, C>,
): Rulebook {
  const stateOf = (data: unknown): State => v.parse(book.state, data);
  // A shared ledger's state is outlined once for each of its ruses.
  const readOnly = parser(book.state);
  return {
    rollsDice: book.rollsDice,
    parse(data) {
      const command = parseOrRefuse(book.command, data);
      return {
        command,
        opens: book.openers.includes(command.type),
        forPlayers: book.forPlayers.includes(command.type),
        neverStale: book.neverStale.includes(command.type),
        async decide(state, context) {
          const outcome = await book.decide(
            state === undefined ? undefined : stateOf(state),
            command,
            context,
          );
          return outcome && { ...outcome, audienceStates: book.project(outcome.state) };
        },
      };
    },
    outline(state, id) {
      const parsed = readOnly(state);
      return parsed === undefined ? undefined : book.outline(parsed, id);
    },
    checkUndo: async (restored, context) => book.checkUndo?.(stateOf(restored), context),
    snapshot(state) {
      const kept = book.snapshot?.(stateOf(state));
      return kept && { ...kept, audienceStates: book.project(kept.state) };
    },
  };
}
