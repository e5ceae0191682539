import { personOf } from "../../../engine/participants.ts";
import { publicPersonOf } from "../../../engine/people.ts";
import type { Context } from "../../../engine/rulebook.ts";
import type { Person } from "../../../engine/world.ts";
import {
  TARGET_NUMBER,
  beats,
  noticeNeeded,
  outcomeOf,
  passesInattentive,
} from "../../../rules/disguise/check.ts";
import { bennyBar, countedTotal, isBotched } from "../../../rules/disguise/traits.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Of } from "./commands.ts";
import { benniesOf, deceiverRoll, isDue, lookOf, noticeRoll } from "./numbers.ts";
import { enrol, lookedAway } from "./observers.ts";
import { DISGUISE_OPTIONS } from "./options.ts";
import { sideNow, wearer } from "./outfit.ts";
import { spentIn } from "./receipts.ts";
import {
  HALVES,
  lasting,
  type Check,
  type CommandResult,
  type Half,
  type Look,
  type Observer,
  type State,
} from "./state.ts";
import { best, throwAll, throwOne } from "./throws.ts";

export type Checking = State & { readonly check: Check };

export function checkIdle({ check }: State): void {
  if (check?.question) refuse("bennyPending");
}

/** Whoever has been knocked out since he was met has no look. */
function watching({ observers }: State, ids: readonly string[], context: Context): Observer[] {
  return observers.filter((observer) => ids.includes(observer.id) && !personOf(observer, context)?.unaware);
}

/** Rolls Persuasion, and then all the rest unless the deceiver is to be asked about a Benny. */
export async function begin(before: State, command: Of<"check">, context: Context): Promise<CommandResult> {
  checkIdle(before);
  const { world, dice, step } = context;
  const { scrutiny, everyone } = command;
  const present = everyone ? before.observers.filter((observer) => observer.present) : [];
  const { state, ids } = await enrol(
    before,
    [...present.map(({ id }) => ({ id })), ...command.observers],
    context,
  );
  const named = watching(state, ids, context);
  if (named.length === 0) refuse("nobodyWatches");
  const due = named.filter((observer) => scrutiny === true || isDue(observer, state.outfit));
  if (due.length === 0) refuse("allHaveLooked");
  const inView = due.some(({ hidden }) => !hidden);
  // Those who were passed earlier call for no roll, but a failure draws them in with the rest.
  const passed = named.filter(({ look, hidden }) => !look?.persuasion && (inView || hidden));
  const looking = new Set([...due, ...passed]);

  const side = sideNow(state, context);
  const shown = inView && !state.blind ? "open" : "secret";
  const check: Check = {
    ...side,
    id: step,
    edition: world.option(DISGUISE_OPTIONS.edition),
    persuasion: [await throwOne(deceiverRoll(side, "persuasion"), dice, shown)],
    inView: inView ? ["persuasion"] : [],
  };
  const observers = state.observers.map((old): Observer => {
    if (!looking.has(old)) return old;
    const observer = { ...lookedAway(old), attentive: scrutiny === true || old.attentive };
    const look = { ...lookOf(observer, state.outfit), check: step };
    const seen = { ...publicPersonOf(old), outcome: lasting(old.seen?.outcome) };
    return { ...observer, look, seen: old.hidden ? old.seen : seen };
  });
  const earlier = state.check?.inView.length ? state.check : state.earlier;
  const begun = { ...state, observers, check, earlier: inView ? undefined : earlier };
  return {
    state: (inView && (await asking(begun, "persuasion", context))) || (await advance(begun, context)),
    event: { type: scrutiny ? "scrutinised" : "checked" },
  };
}

/** The site's way to meet people. A room leaves the others behind, who keep what they made of it. */
export async function enter(
  before: State,
  { room, observers }: Of<"enter">,
  context: Context,
): Promise<CommandResult> {
  const join = room === undefined;
  if (!join) checkIdle(before);
  const others = join ? before.observers : before.observers.map((each) => ({ ...each, present: false }));
  const deeds = [join ? { does: "join" as const } : { does: "enter" as const, room }];
  const entered = { ...before, observers: others, did: { step: context.step, deeds } };
  const { state, ids } = await enrol(entered, observers, context, { join });
  const looks = watching(state, ids, context).some((each) => isDue(each, state.outfit));
  // Whoever arrives while a Benny is being decided has his look at the next check.
  if (looks && !state.check?.question)
    return begin(state, { type: "check", observers: ids.map((id) => ({ id })) }, context);
  return { state, event: ids.length > 0 ? { type: "met", who: ids } : { type: "entered" } };
}

export function withQuestion(state: Checking, question: Check["question"]): Checking {
  return { ...state, check: { ...state.check, question } };
}

/** A Benny that is owed in another disguise cannot be spent in this one. */
export async function benniesLeft(
  { spent }: State,
  person: Person | undefined,
  { siblings }: Context,
): Promise<number> {
  const elsewhere = (await siblings()).flatMap((state) => spentIn({ state }));
  return benniesOf([...spent, ...elsewhere], person);
}

/** The check stopped at this roll, or undefined if there is nothing to ask. */
async function asking(state: Checking, half: Half, context: Context): Promise<Checking | undefined> {
  const { offer, check } = state;
  const tries = check[half];
  if (!tries || offer === "never") return undefined;
  const roll = best(tries, check.edition);
  if (offer === "failure" && passesInattentive(roll, check.edition)) return undefined;
  if (bennyBar(roll, await benniesLeft(state, wearer(state, context), context), check.edition))
    return undefined;
  return withQuestion(state, { id: context.step, half });
}

/** Undefined until both sides have rolled. */
function won(look: Look, check: Check, half: Half): boolean | undefined {
  const [notice, against] = [look[half], check[half]];
  const { edition } = check;
  return notice && against && beats(best(notice, edition), best(against, edition), 0, edition);
}

/**
 * Makes every roll that is still missing, up to the next question. Those in view go first and alone decide
 * what is asked or shown, so that a hidden observer changes nothing for the players, not even their dice.
 */
export async function advance(from: Checking, context: Context): Promise<Checking> {
  let state = withQuestion(from, undefined);
  const { id, edition, persuasion } = state.check;
  const drew = !passesInattentive(best(persuasion, edition), edition);
  for (const hidden of [false, true]) {
    const among = (look: Look): boolean => look.check === id && look.hidden === hidden;
    state = await notice(state, "persuasion", (look) => among(look) && (drew || look.attentive), context);
    const { check } = state;
    const suspects = (look: Look): boolean => among(look) && won(look, check, "persuasion") === true;
    if (state.observers.some(({ look }) => look && suspects(look))) {
      const news = !hidden && !check.inView.includes("stealth");
      // Ruling: a roll that only the hidden called for gives way to one made in view, after an observer's Benny.
      const made = news ? undefined : check.stealth;
      const shown = news && !state.blind ? "open" : "secret";
      const stealth = made ?? [await throwOne(deceiverRoll(check, "stealth"), context.dice, shown)];
      const inView = news ? [...check.inView, "stealth" as const] : check.inView;
      state = { ...state, check: { ...check, stealth, inView } };
      const waiting = news ? await asking(state, "stealth", context) : undefined;
      if (waiting) return judged(waiting, among, drew);
      state = await notice(state, "stealth", suspects, context);
    }
    state = judged(state, among, drew);
  }
  return state;
}

/** Notice against one of the deceiver's rolls, in one throw, for those who are picked and have not rolled it. */
async function notice(
  state: Checking,
  half: Half,
  picked: (look: Look) => boolean,
  { dice }: Context,
): Promise<Checking> {
  const looks = state.observers.flatMap(({ look }) => (look && picked(look) && !look[half] ? look : []));
  const rolls = looks.map((look) => noticeRoll(look, half));
  const thrown = await throwAll(rolls, dice, "secret");
  const observers = state.observers.map((observer) => {
    const { look } = observer;
    const roll = look && thrown[looks.indexOf(look)];
    return roll ? { ...observer, look: { ...look, [half]: [roll] } } : observer;
  });
  return { ...state, observers };
}

/** How many more points of Notice an observer could have had without finding out. Below 0 once he has. */
function marginOf(look: Look, check: Check): number {
  const { edition } = check;
  const [manner, looks] = HALVES.map((half) => {
    const [notice, against] = [look[half], check[half]];
    if (!notice || !against) return undefined;
    const roll = best(notice, edition);
    const margin = noticeNeeded(best(against, edition), edition) - 1 - roll.total;
    return isBotched(roll, edition) ? Math.max(0, margin) : margin;
  });
  if (manner === undefined) return countedTotal(best(check.persuasion, edition), edition) - TARGET_NUMBER;
  // Someone who knows the model needs to beat only Persuasion.
  return look.knowsModel === "no" ? Math.max(manner, looks ?? manner) : manner;
}

function judged(state: Checking, among: (look: Look) => boolean, drew: boolean): Checking {
  const observers = state.observers.map((observer): Observer => {
    const { look, seen } = observer;
    if (!look || !among(look)) return observer;
    const [manner = false, looks] = [won(look, state.check, "persuasion"), won(look, state.check, "stealth")];
    const reaction = manner ? "noticed" : "calm";
    const relation = { impersonating: true, knowsModel: look.knowsModel };
    const outcome = manner && looks === undefined ? undefined : outcomeOf(relation, manner, looks === true);
    const shows = !look.hidden && seen?.reaction !== reaction;
    return {
      ...observer,
      attentive: observer.attentive || drew,
      look: { ...look, reaction, outcome },
      margin: outcome && !observer.learned ? marginOf(look, state.check) : observer.margin,
      seen: shows ? { ...publicPersonOf(observer), reaction, outcome: lasting(seen?.outcome) } : seen,
    };
  });
  return { ...state, observers };
}
