import { mayActFor } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { succeeds } from "../../../rules/heist/degree.ts";
import { BASE_DIFFICULTY, FLASHBACK_HEAT } from "../../../rules/heist/moves.ts";
import { refuse } from "../../../rules/refusal.ts";
import { hasAssets, withoutFailure, type Settled } from "./assets.ts";
import type { Of } from "./commands.ts";
import { chooseSkill, rollDegree } from "./degrees.ts";
import { rejudge } from "./judging.ts";
import { memberIn, membersOf } from "./members.ts";
import { takeEffect } from "./moves.ts";
import { settleOpening, sumOf } from "./opening.ts";
import { takeAnswer } from "./question.ts";
import { heistOf, withDeed } from "./rooms.ts";
import type { Attempt, CommandResult, State, Stood } from "./state.ts";

/* What becomes of a failure that waits: it stands, or an asset turns it into a success. */

async function settle(old: State, { waits, ...made }: Attempt, context: Context): Promise<Settled> {
  const state = withoutFailure(old, made.id);
  const { move } = made;
  if (move === "opening") return settleOpening(state, made, context);
  return move === "answer" ? takeAnswer(state, made, context) : takeEffect(state, move, made, context);
}

/** These failures take effect, oldest first. By default all do. */
export async function stand(
  old: State,
  ids: readonly string[] | undefined,
  context: Context,
): Promise<{ state: State; stood: Stood[] }> {
  // Nothing else can happen until the opening is settled.
  const due = old.failures?.filter(({ id, move }) => move === "opening" || (ids?.includes(id) ?? true)) ?? [];
  let state = old;
  const stood: Stood[] = [];
  for (const failure of due) {
    const { state: settled, attempt } = await settle(state, failure, context);
    const after = rejudge(settled);
    stood.push({ attempt, before: state, after });
    state = after;
  }
  return { state, stood };
}

/** Undefined for a failure that someone else has just settled. */
export async function letStand(
  old: State,
  { failure }: Of<"letStand">,
  context: Context,
): Promise<CommandResult | undefined> {
  if (!membersOf(old).some((member) => mayActFor(member, context))) refuse("notYours");
  if (failure === undefined && !old.failures) refuse("noFailure");
  const { state, stood } = await stand(old, failure === undefined ? undefined : [failure], context);
  return stood.length > 0 ? { state, stood, event: { type: "stood" } } : undefined;
}

/** One asset is tried for a failure. If its legwork fails too, the failure stands. */
export async function spend(old: State, command: Of<"spend">, context: Context): Promise<CommandResult> {
  const { gm } = context.sender;
  const asset = old.assets?.find(({ id }) => id === command.asset) ?? refuse("unknownAsset");
  const owner = memberIn(old, asset.owner);
  if (!mayActFor(owner, context)) refuse("notYourAsset", { name: owner.name });
  if (asset.spent) refuse("assetSpent");
  const failure = old.failures?.findLast(({ id }) => id === (command.failure ?? id)) ?? refuse("noFailure");
  const flashback = asset.name === undefined || undefined;
  const name = asset.name ?? (command.name === "" ? undefined : command.name) ?? refuse("assetNeedsName");
  const picked = flashback || gm ? command.skill : undefined;
  const choice = {
    roll: "asset",
    wanted: picked ?? asset.rolled,
    mayType: gm || picked === undefined,
  } as const;
  // Only a GM can give an asset that always holds.
  const skill = choice.wanted || (flashback && !gm) ? chooseSkill(owner, choice, old, context) : undefined;
  const test = skill && { skill, difficulty: BASE_DIFFICULTY, turn: `${failure.id} ${asset.id}` };
  const legwork = test && (await rollDegree(owner, test, old, context));
  const held = !legwork || succeeds(legwork.degree);

  const assets = old.assets?.map((each) =>
    each === asset ? { ...asset, name, skill: legwork?.skill ?? asset.skill, spent: true } : each,
  );
  const heard = flashback && (await heistOf(old, context)) ? flashback : undefined;
  const noise = { does: "noise", amount: FLASHBACK_HEAT, flashback } as const;
  const paid = heard ? withDeed({ ...old, assets }, noise, context) : { ...old, assets };
  const { state: settled, attempt } = await settle(
    paid,
    held ? { ...failure, degree: "success" } : failure,
    context,
  );
  const saved = held
    ? { ...settled, lastMove: { id: failure.id, by: failure.by, degree: attempt.degree } }
    : settled;
  const { state, stood } = await stand(rejudge(saved), hasAssets(saved) ? [] : undefined, context);
  const sum = failure.move === "opening" ? sumOf(state) : undefined;
  const told = { name, flashback: heard, skill: legwork?.skill, roll: legwork?.roll, held };
  return { state, stood, event: { type: "spent", by: owner.id, asset: told, attempt, sum } };
}
