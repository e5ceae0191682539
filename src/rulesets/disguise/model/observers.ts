import type { Briefing } from "../../../engine/briefing.ts";
import { enrolled, identify, type Arrival } from "../../../engine/enrolling.ts";
import {
  checkObserverCount,
  nowVisible,
  observerIn,
  personOf,
  storedPersonOf,
} from "../../../engine/participants.ts";
import { publicPersonOf, type StoredPerson } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import type { Person } from "../../../engine/world.ts";
import type { Level } from "../../../rules/alarm/levels.ts";
import type { Sharpness } from "../../../rules/heist/plan.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Trait } from "../../../rules/sheet.ts";
import { KNOWS, knownIn, recall } from "./acquaintance.ts";
import type { Newcomer, ObserverSettings, Of } from "./commands.ts";
import { isModel } from "./impersonation.ts";
import { typedTrait } from "./numbers.ts";
import {
  isUnrevealed,
  lasting,
  outcomeFor,
  payable,
  type CommandResult,
  type Observer,
  type State,
} from "./state.ts";

const stored = (trait: Trait): Observer["notice"] => ({
  ...trait,
  parts: [...trait.parts],
  conditional: [...trait.conditional],
});

type Senses = Pick<Observer, "notice" | "source" | "wildCard" | "conviction" | "penalty">;

const SHARP_NOTICE: Readonly<Record<Sharpness, string>> = { dull: "d4", ordinary: "d6", sharp: "d8" };

/** A typed die goes before the sheet's, and that before his sharpness in a plan. */
function sensesOf(
  { name, player }: StoredPerson,
  person: Person | undefined,
  typed?: string,
  sharpness?: Sharpness,
): Senses {
  const own = typed === undefined ? person?.sheet.notice : typedTrait(typed);
  const source = typed === undefined ? (person?.sources.notice ?? "sheet") : "typed";
  return {
    notice: stored(own ?? (sharpness ? typedTrait(SHARP_NOTICE[sharpness]) : refuse("noNotice", { name }))),
    source: own ? source : "assumed",
    wildCard: person?.sheet.wildCard ?? player,
    conviction: person?.sheet.conviction || undefined,
    penalty: person?.sheet.penalty ?? 0,
  };
}

export function withSettings(observer: Observer, settings: ObserverSettings): Observer {
  return {
    ...observer,
    ...(settings.notice !== undefined && { notice: stored(typedTrait(settings.notice)), source: "typed" }),
    wildCard: settings.wildCard ?? observer.wildCard,
    effects: settings.effects ?? observer.effects,
    attentive: settings.attentive ?? observer.attentive,
    knowsModel: settings.knowsModel ?? observer.knowsModel,
    knowsDeceiver: settings.knowsDeceiver ?? observer.knowsDeceiver,
  };
}

/** Someone who is met for the first time, with what their actor and their dossier remember. */
function stranger(
  { stored, person, newcomer }: Arrival<Newcomer, Observer>,
  { deceiver, outfit }: State,
  { memories, sharpness }: Briefing,
  { world }: Context,
): Observer {
  const pair = { deceiver: deceiver.actor, model: outfit.model };
  const { knowsModel = "no", knowsDeceiver } = recall(
    knownIn(stored.actor && world.flag(stored.actor, KNOWS)),
    pair,
  );
  const unmasked = memories.some(
    ({ deceivers, outcome }) => outcome === "unmasked" && deceivers.includes(deceiver.actor),
  );
  return {
    ...stored,
    ...sensesOf(stored, person, newcomer.notice, sharpness),
    effects: [],
    // Ruling: nobody knows the model better than the model.
    knowsModel: isModel(stored, outfit) ? "intimate" : knowsModel,
    knowsDeceiver: knowsDeceiver === true || unmasked,
    present: false,
    attentive: false,
  };
}

const storedLevel = (level: Level): Observer["level"] => (level === "calm" ? undefined : level);

/** Brings people into the scene, and gives their ids. Those who `join` come before the next beat. */
export async function enrol(
  state: State,
  newcomers: readonly Newcomer[],
  context: Context,
  { join = false } = {},
): Promise<{ state: State; ids: string[] }> {
  // Ruling: a group of Extras is so many observers, and each rolls alone.
  const singly = newcomers.flatMap((newcomer) =>
    Array.from(
      { length: (newcomer.uuid ?? newcomer.id) === undefined ? (newcomer.count ?? 1) : 1 },
      () => newcomer,
    ),
  );
  checkObserverCount(singly.filter(({ uuid, id }) => (uuid ?? id) === undefined).length);
  const deceivers = [{ actor: state.deceiver.actor }];
  let { observers } = state;
  const ids = new Set<string>();
  const add = async (observer: Observer, newcomer: Newcomer, briefing?: Briefing): Promise<void> => {
    // Whoever is in the scene already keeps his level until his group is warned.
    const news = observer.present ? undefined : (briefing ?? (await context.world.briefing(observer)));
    const level = news ? storedLevel((join ? news.levelNow : undefined) ?? news.level) : observer.level;
    observers = enrolled(observers, [{ ...withSettings(observer, newcomer), level, present: true }]);
    ids.add(observer.id);
  };
  for (const newcomer of singly) {
    if (newcomer.id === undefined) {
      for (const arrival of identify([newcomer], { deceivers, observers }, context)) {
        const { stored, known } = arrival;
        if (known) await add({ ...known, ...stored, token: stored.token ?? known.token }, newcomer);
        else {
          const briefing = await context.world.briefing(stored);
          await add(stranger(arrival, state, briefing, context), newcomer, briefing);
        }
      }
    } else {
      const known = observerIn({ observers }, newcomer.id);
      // Deleting a hidden token must not bring its owner into view, so the actor does not stand in for it.
      const person = context.world.person(known.token ?? known.actor ?? "");
      await add(
        person ? { ...known, ...storedPersonOf(person, known.id), planned: known.planned } : known,
        newcomer,
      );
    }
  }
  // The badge that players see goes with whoever is met in view on another token.
  observers = observers.map((observer) => {
    const { seen, hidden, token } = observer;
    return seen && !hidden && seen.token !== token ? { ...observer, seen: { ...seen, token } } : observer;
  });
  return { state: { ...state, observers }, ids: [...ids] };
}

/** What the site says of those who have been met. */
export function alarm(state: State, { observers: news, retracts }: Of<"alarm">): CommandResult {
  const observers = state.observers.map((observer): Observer => {
    const { level = observer.level ?? "calm", told = observer.told } = news[observer.id] ?? {};
    const changed = { ...observer, level: storedLevel(level), told: told || undefined };
    return changed.level === observer.level && changed.told === observer.told ? observer : changed;
  });
  const who = observers.filter((observer, index) => observer !== state.observers[index]).map(({ id }) => id);
  return {
    state: { ...state, observers },
    event: retracts ? { type: "retracted" } : { type: "alarmed", who },
  };
}

export function refreshed(observer: Observer, context: Context): Observer {
  const person = personOf(observer, context) ?? refuse("unknownPerson");
  return { ...observer, ...sensesOf(observer, person) };
}

/** Their look is over. They keep what they found out, and players keep it only where it was revealed. */
export function lookedAway(observer: Observer): Observer {
  return { ...observer, look: undefined, learned: lasting(outcomeFor({ ...observer, told: undefined })) };
}

export function newScene(state: State): State {
  const observers = state.observers.map((observer) => {
    const { seen } = observer;
    const kept = seen && lasting(seen.outcome) ? { ...seen, reaction: undefined } : undefined;
    return { ...lookedAway(observer), present: false, attentive: false, seen: kept };
  });
  return { ...state, observers, check: undefined, earlier: undefined };
}

/** A token that wears a face shows the other person, so the wearer keeps her stored looks. */
function unveiled({ deceiver, outfit }: State, context: Context): State["deceiver"] {
  return outfit.face ? { ...deceiver, hidden: false } : nowVisible(deceiver, context);
}

/** Tells the table what one observer, or everyone in view, has made of it so far. Later looks are veiled again. */
export function reveal(state: State, only: string | undefined, context: Context): State {
  if (only !== undefined) {
    const { hidden, name } = observerIn(state, only);
    if (state.blind) refuse("revealBlindFirst");
    if (hidden) refuse("revealHidden", { name });
  }
  const meant = (id: string): boolean => only === undefined || id === only;
  const paid = payable(state).filter(({ who }) => meant(who));
  return {
    ...state,
    blind: false,
    deceiver: state.blind ? unveiled(state, context) : state.deceiver,
    spent: state.spent.map((benny) => (paid.includes(benny) ? { ...benny, owed: false } : benny)),
    observers: state.observers.map((observer) =>
      meant(observer.id) && isUnrevealed(observer)
        ? {
            ...observer,
            seen: { ...observer.seen, ...publicPersonOf(observer), outcome: outcomeFor(observer) },
          }
        : observer,
    ),
  };
}
