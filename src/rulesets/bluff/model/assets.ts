import type { Heist } from "../../../engine/heist.ts";
import { findPerson } from "../../../engine/participants.ts";
import type { Context } from "../../../engine/rulebook.ts";
import { succeeds } from "../../../rules/heist/degree.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { Refusal, refuse } from "../../../rules/refusal.ts";
import type { Of, Terms } from "./commands.ts";
import { chooseSkill } from "./degrees.ts";
import { memberIn, membersOf, type Member } from "./members.ts";
import { checkRooms } from "./rooms.ts";
import { hasRooms, type Asset, type Attempt, type CommandResult, type State } from "./state.ts";

type Legwork = Pick<Of<"giveAsset">, "name" | "skill">;

function assetOf(owner: Member, { name, skill }: Legwork, state: State, context: Context): Asset {
  const chosen = skill
    ? chooseSkill(owner, { roll: "asset", wanted: skill, mayType: true }, state, context)
    : undefined;
  const label = chosen?.label === "" ? skill : chosen?.label;
  return {
    id: context.world.newId(),
    owner: owner.id,
    name: name === "" ? undefined : name,
    skill: label,
    rolled: chosen && (chosen.id || skill),
    spent: false,
  };
}

function withMore(state: State, more: readonly Asset[]): State {
  const assets = [...(state.assets ?? []), ...more];
  if (assets.length > LIMITS.assets) refuse("tooManyAssets", { max: LIMITS.assets });
  return more.length === 0 ? state : { ...state, assets };
}

/** Those that the GM names as the bluff opens. */
export function withNamedAssets(state: State, named: Terms["assets"] = [], context: Context): State {
  if (named.length === 0) return state;
  checkRooms(state);
  if (named.length > LIMITS.assets) refuse("tooManyAssets", { max: LIMITS.assets });
  const assets = named.map(({ owner, ...legwork }) => {
    const { actor, name } = findPerson(owner, context);
    const member = membersOf(state).find((each) => each.actor === actor && !each.hidden);
    return assetOf(member ?? refuse("notInCrew", { name }), legwork, state, context);
  });
  return withMore(state, assets);
}

/** On a site each member who has none brings one: what she named from the brief, or else a flashback. */
export function withSiteAssets(state: State, heist: Heist | undefined, context: Context): State {
  const members = membersOf(state).filter(({ hidden }) => !hidden);
  if (!heist || !hasRooms(state) || !members.some(({ player }) => player)) return state;
  const assets = members
    .filter(({ id }) => !state.assets?.some(({ owner }) => owner === id))
    .flatMap((member) => {
      const brought = heist.assets.filter(({ actor }) => actor === member.actor);
      if (brought.length === 0) return assetOf(member, {}, state, context);
      return brought.map(({ name, skill, spent }) => ({
        ...broughtAsset(member, { name, skill }, state, context),
        spent,
      }));
    });
  return withMore(state, assets.slice(0, LIMITS.assets - (state.assets?.length ?? 0)));
}

/** A skill that has left her sheet since the brief must not stop the opening, so her best stands in. */
function broughtAsset(member: Member, legwork: Legwork, state: State, context: Context): Asset {
  try {
    return assetOf(member, legwork, state, context);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return assetOf(
      member,
      { ...legwork, skill: chooseSkill(member, { roll: "asset" }, state, context).id },
      state,
      context,
    );
  }
}

export function giveAsset(state: State, command: Of<"giveAsset">, context: Context): CommandResult {
  checkRooms(state);
  const owner = memberIn(state, command.by);
  if (owner.hidden) refuse("notInCrew", { name: owner.name });
  const asset = assetOf(owner, command, state, context);
  return {
    state: withMore(state, [asset]),
    event: {
      type: "assetGiven",
      by: owner.id,
      asset: { name: asset.name ?? refuse("assetNeedsName"), skill: asset.skill },
    },
  };
}

export function hasAssets(state: State): boolean {
  const members = membersOf(state);
  return state.assets?.some(({ owner, spent }) => !spent && members.some(({ id }) => id === owner)) ?? false;
}

/** A state, and an attempt with what has come of it. */
export interface Settled {
  readonly state: State;
  readonly attempt: Attempt;
}

/** While the crew has an asset, a failure that it sees waits. Undefined for an attempt that takes effect now. */
export function waiting(state: State, made: Attempt): Settled | undefined {
  if (succeeds(made.degree) || !hasAssets(state) || memberIn(state, made.by).hidden) return undefined;
  const attempt = { ...made, waits: true } as const;
  return { state: { ...state, failures: [...(state.failures ?? []), attempt] }, attempt };
}

export function withoutFailure(state: State, id: string): State {
  const failures = state.failures?.filter((failure) => failure.id !== id);
  return { ...state, failures: failures?.length ? failures : undefined };
}
