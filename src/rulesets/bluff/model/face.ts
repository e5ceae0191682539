import { findPerson, mayActFor, nowVisible } from "../../../engine/participants.ts";
import type { StoredPerson } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { CommandResult, State } from "./state.ts";

/**
 * The face that the speaker's token takes on. A player can borrow only what she has been shown, and a face that she
 * has `asked` for brings no name that she does not know, whoever then presses Roll.
 */
export function faceOf(
  { face, identity, asked }: { face: string; identity: string; asked?: boolean },
  speaker: StoredPerson,
  context: Context,
): State["face"] {
  const model = findPerson(face, context);
  const mayKnow = model.player || mayActFor(model, context);
  if (!mayKnow && model.token === undefined) refuse("faceNeedsGM");
  if (speaker.token === undefined) refuse("faceNeedsToken");
  const { img, token, actor } = model;
  const named = model.named || (asked ? model.player : mayKnow);
  const name = named ? model.name.slice(0, LIMITS.text) : identity || speaker.name;
  return { id: context.world.newId(), name, img, token, actor, masked: speaker.player ? undefined : true };
}

/** The speaker as players know her. */
export function speakerShown({ bluffer, face }: State): StoredPerson {
  return face?.masked ? { ...bluffer, name: face.name, img: face.img } : bluffer;
}

/** Undefined when nothing is secret. */
export function reveal(state: State, context: Context): CommandResult | undefined {
  const { secrecy, face } = state;
  if (secrecy === "open" && !face?.masked) return undefined;
  const now = secrecy === "blind" ? nowVisible(state.bluffer, context) : state.bluffer;
  // A token that wears a face no longer shows her own name and picture.
  const bluffer = face ? { ...now, name: state.bluffer.name, img: state.bluffer.img } : now;
  return {
    state: {
      ...state,
      bluffer,
      secrecy: "open",
      withheld: undefined,
      face: face && { ...face, masked: undefined },
    },
    event: { type: "revealed", withheld: state.withheld },
  };
}
