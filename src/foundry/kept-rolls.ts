import * as v from "valibot";
import { BroughtRollSchema, type Brought } from "../engine/dice.ts";
import type { Order } from "../engine/request.ts";
import { Id } from "../engine/schemas.ts";
import { WantedRollSchema, idOfTry, type WantedRoll } from "../engine/skills.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { runInBackground, withMinus } from "./i18n.ts";
import { throwAgain, throwRoll, wantsReroll, type HeldKeys } from "./skill-rolls.ts";

/** A request whose die has been thrown. It stays in this browser until a referee has granted or refused it. */
const KeptSchema = v.object({
  id: Id,
  /** Every tab of this browser counts them alike, so that two which send it make one step. */
  tries: v.number(),
  at: v.number(),
  order: v.object({ ruse: v.optional(Id), kind: v.optional(Id), command: v.unknown() }),
  inPrivate: v.optional(v.boolean()),
  rolls: v.array(BroughtRollSchema),
  /** For the newest roll, until its player has chosen. */
  reroll: v.optional(v.object({ others: v.array(v.number()), floor: v.number(), bonus: v.number() })),
  offer: v.optional(v.picklist(["opening", "failed"])),
});
type Kept = v.InferOutput<typeof KeptSchema>;

/** A roll does not wait for another evening. */
const KEPT_MS = 12 * 60 * 60 * 1000;
const RETRY_MS = 15_000;
const MOST_TRIES = 20;

/** These say that no referee could judge the request, and nothing about the request itself. */
const UNANSWERED = ["noGM", "noAnswer", "gmLocked", "cutOff", "outOfStep", "locked"];

interface Asker {
  readonly storageKey: string;
  /** Undefined for a GM's macro, which asks nobody anything. */
  readonly keys: HeldKeys | undefined;
  readonly send: (order: Order) => Promise<string>;
}

function keptOn(storageKey: string): Kept[] {
  const parsed = v.safeParse(
    v.pipe(v.string(), v.parseJson(), v.array(KeptSchema)),
    localStorage.getItem(storageKey),
  );
  return parsed.success ? parsed.output.filter(({ at }) => Date.now() - at < KEPT_MS) : [];
}

/** Without `kept`, it forgets the request. */
function store(storageKey: string, id: string, kept?: Kept): void {
  const all = [...keptOn(storageKey).filter((each) => each.id !== id), ...(kept ? [kept] : [])];
  try {
    if (all.length > 0) localStorage.setItem(storageKey, JSON.stringify(all));
    else localStorage.removeItem(storageKey);
  } catch (error) {
    // The storage is full. The roll can still be sent from memory.
    console.warn(error);
  }
}

interface Job {
  readonly order: Kept["order"];
  readonly done: Promise<string>;
}

/** The requests that this tab is busy with, by the UUID of whoever rolls first. */
const underWay = new Map<string, Job>();

/** Throws the roll for which the referee has sent an order back, and sees the order through. */
export async function askWithRolls(
  { id: given, ruse, kind, command, brought }: Order,
  needed: Refusal,
  asker: Asker,
): Promise<string> {
  const wanted = v.parse(WantedRollSchema, needed.details);
  const order = { ruse, kind, command };
  const id = given ?? foundry.utils.randomID();
  const fresh = { id, tries: 0, at: Date.now(), order, inPrivate: brought?.inPrivate, rolls: [] };
  let waited = false;
  // Nobody gets a second die while her first is waiting. It counts for its own request, which may be this one.
  for (let earlier; (earlier = resume(wanted.uuid, asker)); waited = true) {
    if (given === undefined && JSON.stringify(earlier.order) === JSON.stringify(order)) return earlier.done;
    await earlier.done.catch((error: unknown) => {
      if (isKept(error)) throw error;
    });
  }
  // After a wait the referee is asked anew, since the earlier request may have used up her move.
  return begin(wanted.uuid, order, seeThrough(fresh, asker, waited ? undefined : wanted)).done;
}

/** Sends what a reload or an absent GM has left waiting. */
export function sendKept(asker: Asker): void {
  for (const { rolls } of keptOn(asker.storageKey)) {
    const uuid = rolls[0]?.uuid ?? "";
    if (!underWay.has(uuid)) runInBackground(resume(uuid, asker)?.done);
  }
}

function resume(uuid: string, asker: Asker): Job | undefined {
  const kept = keptOn(asker.storageKey).find(({ rolls }) => rolls[0]?.uuid === uuid);
  return underWay.get(uuid) ?? (kept && begin(uuid, kept.order, seeThrough(kept, asker)));
}

function begin(uuid: string, order: Kept["order"], work: Promise<string>): Job {
  const job = { order, done: work.finally(() => underWay.delete(uuid)) };
  underWay.set(uuid, job);
  return job;
}

async function seeThrough(before: Kept, asker: Asker, wanted?: WantedRoll): Promise<string> {
  const { storageKey } = asker;
  const { id } = before;
  let kept = before;
  try {
    if (wanted) kept = await withRoll(kept, wanted, asker.keys);
    store(storageKey, id, kept);
    if (kept.offer) kept = await withChoice(kept, storageKey);
    store(storageKey, id, kept);
    const brought: Brought = { rolls: kept.rolls, inPrivate: kept.inPrivate };
    const ruse = await asker.send({ ...kept.order, brought, id: idOfTry(id, kept.tries) });
    store(storageKey, id);
    return ruse;
  } catch (error) {
    const { reason = "", details = {} } = error instanceof Refusal ? error : {};
    const next = { ...kept, tries: kept.tries + 1 };
    if (reason === "rollNeeded") return seeThrough(next, asker, v.parse(WantedRollSchema, details));
    if (reason === "rollFails" && kept.reroll) return seeThrough({ ...next, offer: "failed" }, asker);
    const [first] = kept.rolls;
    const unwritten = reason === "writeFailed" && kept.tries < MOST_TRIES;
    if (first && (unwritten || UNANSWERED.includes(reason))) {
      if (unwritten) store(storageKey, id, next);
      // A GM who is online may still be loading, or typing the passphrase.
      if (game.users.activeGM)
        window.setTimeout(() => runInBackground(resume(first.uuid, asker)?.done.catch(unlessKept)), RETRY_MS);
      refuse("rollKept", { total: withMinus(first.total) });
    }
    store(storageKey, id);
    throw error;
  }
}

const isKept = (error: unknown): boolean => error instanceof Refusal && error.reason === "rollKept";

function unlessKept(error: unknown): void {
  if (!isKept(error)) throw error;
}

async function withRoll(kept: Kept, wanted: WantedRoll, keys: HeldKeys | undefined): Promise<Kept> {
  const { uuid, purpose, occasion } = wanted;
  const { roll, reroll, inPrivate } = await throwRoll(wanted, keys);
  return {
    ...kept,
    inPrivate: kept.inPrivate || inPrivate,
    rolls: [...kept.rolls, { ...roll, uuid, purpose, mayReroll: reroll && true }],
    reroll,
    offer: reroll && occasion === "opening" ? "opening" : undefined,
  };
}

async function withChoice(kept: Kept, storageKey: string): Promise<Kept> {
  const { rolls, reroll, offer } = kept;
  const last = rolls.at(-1);
  if (!last || !reroll) return kept;
  const wanted = await wantsReroll(last.uuid, last, offer === "failed");
  // Another tab of this browser may have had the same question, and its answer stands.
  const stored = keptOn(storageKey).find(({ id }) => id === kept.id);
  if (stored && !stored.offer) return stored;
  const roll = { ...(wanted ? await throwAgain(last, reroll) : last), mayReroll: undefined };
  return { ...kept, rolls: [...rolls.slice(0, -1), roll], reroll: undefined, offer: undefined };
}
