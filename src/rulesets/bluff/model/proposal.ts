import * as v from "valibot";
import { mayActFor } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { modifierDice } from "../../../rules/bluff/modifiers.ts";
import { Refusal, refuse } from "../../../rules/refusal.ts";
import { TermsSchema, type Of, type Terms } from "./commands.ts";
import { faceOf } from "./face.ts";
import { isTargetPick } from "./observers.ts";
import { open, prepare } from "./opening.ts";
import { PLAYERS_ROLL } from "./options.ts";
import { heistOf } from "./rooms.ts";
import type { BluffEvent, CommandResult, State } from "./state.ts";
import { checkPlayersTerms, unrolled } from "./terms.ts";
import type { BluffView } from "./view.ts";

/** What the GM's dialog opens with. Undefined unless this is a GM's view of a proposal. */
export function termsOf(view: BluffView): Terms | undefined {
  const proposal = view.secrets?.proposal;
  return proposal && v.parse(TermsSchema, proposal.terms);
}

/** Unless the house rule lets players roll at once, a player's start is a proposal. */
export async function start({ type, hand, ...terms }: Of<"start">, context: Context): Promise<CommandResult> {
  const { sender, world, dice } = context;
  if (!sender.gm && !world.option(PLAYERS_ROLL)) return propose(terms, context);
  if (!sender.gm) checkPlayersTerms(terms);
  const handed = hand === true && sender.gm;
  const opening = await prepare(
    { ...terms, blind: terms.blind ?? ((dice.inPrivate && !handed) || undefined) },
    context,
  );
  if (!handed || opening.state.secrecy === "blind") return open(opening, context);
  return { state: awaitingRoll(opening.state, { agreed: true, handed, terms }), event: { type: "handed" } };
}

/** The observers are not looked up yet, so a proposal tells its player nothing about them. */
export async function propose(terms: Terms, context: Context): Promise<CommandResult> {
  if (!context.sender.gm) checkPlayersTerms(terms);
  const { state } = unrolled(terms, context);
  modifierDice(state);
  // A plan's people may have no tokens for her to target.
  if (terms.observers.length === 0 && !(await heistOf(state, context))) refuse("noAudience");
  if (terms.face !== undefined) faceOf({ ...terms, face: terms.face }, state.bluffer, context);
  return {
    state: { ...state, secrecy: "open", proposal: { agreed: false, terms } },
    event: { type: "proposed" },
  };
}

function waiting({ proposal, ended }: State): NonNullable<State["proposal"]> {
  if (ended) refuse("ended");
  return proposal ?? refuse("rolledAlready");
}

/** Whom she will meet, and where, is told with the roll. */
function awaitingRoll(state: State, proposal: State["proposal"]): State {
  return { ...state, observers: [], face: undefined, room: undefined, assets: undefined, proposal };
}

/** What the GM has altered, as far as its player may know it. */
function changesOf(old: State, asked: Terms, state: State, given: Terms): BluffEvent["changed"] {
  const only = (these: Terms, those: Terms): string[] | undefined => {
    const picks = these.picks.filter((pick) => !those.picks.includes(pick) && !isTargetPick(pick));
    return picks.length > 0 ? picks : undefined;
  };
  const differs = (field: keyof Terms): true | undefined => given[field] !== asked[field] || undefined;
  const parts = ({ crew = [] }: State): string =>
    crew
      .flatMap(({ actor = "", quiet, hidden }) => (hidden ? [] : `${actor} ${quiet}`))
      .sort()
      .join();
  const changed = {
    ...{ picks: only(given, asked), lifted: only(asked, given) },
    ...{ style: differs("style"), claim: differs("claim"), identity: differs("identity") },
    face: differs("face"),
    crew: parts(state) !== parts(old) || undefined,
  };
  return Object.values(changed).some((value) => value !== undefined) ? changed : undefined;
}

/** The GM's terms take the place of the player's. A blind roll is the GM's, so it is made at once. */
export async function agree(
  old: State,
  { type, ...given }: Of<"agree">,
  context: Context,
): Promise<CommandResult> {
  const { terms, handed } = waiting(old);
  const opening = await prepare(given, context, old);
  if (opening.state.bluffer.actor !== old.bluffer.actor) refuse("otherSpeaker", { name: old.bluffer.name });
  if (opening.state.secrecy === "blind") return open(opening, context);
  const state = awaitingRoll(opening.state, { agreed: true, handed, terms: given });
  return {
    state,
    event: { type: "agreed", changed: changesOf(old, v.parse(TermsSchema, terms), state, given) },
  };
}

/** The roll mode in force now can make it more private than was agreed, and never less. */
export async function rollProposed(state: State, context: Context): Promise<CommandResult> {
  const { sender, dice } = context;
  if (!mayActFor(state.bluffer, context)) refuse("notYours");
  const { agreed, terms: stored } = waiting(state);
  if (!agreed) refuse("notAgreed");
  const terms = v.parse(TermsSchema, stored);
  const asGM = { ...context, sender: { id: sender.id, gm: true, owns: () => true } };
  const opening = await prepare({ ...terms, blind: dice.inPrivate || terms.blind }, asGM, state).catch(
    (error: unknown) => {
      // The refusal may name someone who is hidden.
      if (error instanceof Refusal && !sender.gm) refuse("proposalOutdated");
      throw error;
    },
  );
  return open(opening, context);
}
