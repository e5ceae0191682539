import { keepNumbers, labelled, publicNumbers } from "../../../engine/numbering.ts";
import { mayActFor, observerIn, withObserver } from "../../../engine/participants.ts";
import { diff } from "../../../engine/patch.ts";
import { defineRulebook, type Context } from "../../../engine/rulebook.ts";
import { refuse } from "../../../rules/refusal.ts";
import { tell } from "./announcements.ts";
import { dropQuestion, keep, reroll, rerollNotice } from "./bennies.ts";
import { begin, checkIdle, enter } from "./check.ts";
import { CommandSchema, type DisguiseCommand, type Of } from "./commands.ts";
import { identifyModel } from "./impersonation.ts";
import { alarm, enrol, newScene, refreshed, reveal, withSettings } from "./observers.ts";
import { alter, putOn, refuseSecondDisguise } from "./outfit.ts";
import { outline } from "./outline.ts";
import { project } from "./projection.ts";
import {
  StateSchema,
  type AudienceState,
  type CommandResult,
  type DisguiseEvent,
  type Observer,
  type State,
} from "./state.ts";

async function act(
  state: State,
  command: Exclude<DisguiseCommand, Of<"start">>,
  context: Context,
): Promise<CommandResult> {
  if (!mayActFor(state.deceiver, context)) refuse("notYours");
  if (command.type === "reveal")
    return { state: reveal(state, command.observer, context), event: { type: "revealed" } };
  if (command.type === "end")
    return { state: { ...dropQuestion(state), ended: true }, event: { type: "ended" } };
  if (command.type === "alarm") return alarm(state, state.ended ? { ...command, observers: {} } : command);
  if (state.ended) refuse("disguiseOff");
  const edit = (id: string, change: (observer: Observer) => Observer): CommandResult => ({
    state: withObserver(state, change(observerIn(state, id))),
    event: { type: "edited", who: [id] },
  });
  switch (command.type) {
    case "change":
      return { state: alter(state, command, context), event: { type: "changed" } };
    case "identify":
      return { state: identifyModel(state, command.model, context), event: { type: "identified" } };
    case "meet": {
      const { state: met, ids } = await enrol(state, command.observers, context);
      if (ids.length === 0) refuse("nobodyWatches");
      const joined = ids.filter((id) => !state.observers.some((old) => old.id === id && old.present));
      return {
        state: met,
        event: joined.length > 0 ? { type: "met", who: joined } : { type: "edited", who: ids },
      };
    }
    case "check":
      return begin(state, command, context);
    case "enter":
      return enter(state, command, context);
    case "benny":
      return reroll(state, command, context);
    case "keep":
      return keep(state, command, context);
    case "observerBenny":
      return rerollNotice(state, command, context);
    case "setObserver":
      return edit(command.observer, (observer) => withSettings(observer, command));
    case "refresh":
      return edit(command.observer, (observer) => refreshed(observer, context));
    case "clear":
      checkIdle(state);
      return {
        ...edit(command.observer, ({ look, learned, seen, told, margin, ...observer }) => observer),
        event: { type: "cleared", who: [command.observer] },
      };
    case "dismiss": {
      checkIdle(state);
      const gone = observerIn(state, command.observer);
      const observers = state.observers.filter((observer) => observer !== gone);
      const all = labelled(
        state.observers.map((each) => ({ ...each, label: each.name })),
        publicNumbers(state.observers),
      );
      return {
        state: { ...state, observers },
        event: { type: "dismissed", gone: all.find(({ id }) => id === gone.id)?.label },
      };
    }
    case "newScene":
      return { state: newScene(dropQuestion(state)), event: { type: "newScene" } };
  }
}

export const rulebook = defineRulebook<State, AudienceState, DisguiseEvent, DisguiseCommand>({
  state: StateSchema,
  command: CommandSchema,
  openers: ["start"],
  forPlayers: ["start", "benny", "keep", "end"],
  neverStale: ["benny", "keep", "meet", "setObserver", "identify", "alarm", "enter"],
  rollsDice: true,
  project,
  outline,
  async checkUndo({ ended, deceiver }, context) {
    if (!ended) await refuseSecondDisguise(deceiver.actor, context, "undoSecondDisguise");
  },
  async decide(state, command, context) {
    const acted = await (command.type === "start"
      ? putOn(command, context)
      : act(state ?? refuse("unknownRuse"), command, context));
    const next = { ...acted.state, observers: keepNumbers(state?.observers ?? [], acted.state.observers) };
    if (diff(state, next).length === 0) return undefined;
    return { ...tell(state, { ...acted, state: next }), automatic: command.type === "alarm" || undefined };
  },
});
