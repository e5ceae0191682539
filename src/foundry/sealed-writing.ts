import type * as v from "valibot";
import { isClear } from "../engine/keys.ts";
import { diff } from "../engine/patch.ts";
import { within } from "../engine/timer.ts";
import { SET_ASIDE } from "./options.ts";
import {
  UNREADABLE,
  entriesIn,
  entryOf,
  sealedText,
  storedAt,
  textIn,
  valueOf,
  type Place,
} from "./sealed-text.ts";
import { writeOption } from "./settings.ts";
import { timer } from "./timer.ts";
import { vault } from "./vault.ts";

/** From the text that is there to the one to store. Null removes it, and undefined leaves it. */
type Rewrite = (text: unknown) => string | null | undefined;

/** A write that gets no answer holds up the next one to its place no longer than this. */
const TIMEOUT_MS = 4000;
const ATTEMPTS = 5;

const queues = new Map<string, Promise<unknown>>();

const nameOf = (place: Place): string =>
  "option" in place ? place.option.key : `${place.document.uuid} ${place.path}`;

const textOf = (value: unknown): string | null => (value === undefined ? null : sealedText(value));

async function store(place: Place, stored: string | null): Promise<void> {
  if ("option" in place) return writeOption(place.option, stored ?? "");
  const data = { flags: { brazen: { [place.path]: stored } } };
  // No character sheet shows these flags, so an open one need not be drawn again.
  // The types cannot call `update` on a union.
  if (place.document instanceof Actor) await place.document.update(data, { render: false });
  else await place.document.update(data, { render: false });
}

/** Resolves to what this write has replaced. Every client gets writes in the server's order, so it can tell. */
async function storeOver(place: Place, stored: string | null): Promise<unknown> {
  const seen = [storedAt(place)];
  const hooks = [
    "updateActor",
    "updateToken",
    "updateJournalEntry",
    "createSetting",
    "updateSetting",
  ] as const;
  const ids = hooks.map((hook) => [hook, Hooks.on(hook, () => void seen.push(storedAt(place)))] as const);
  try {
    await store(place, stored);
  } finally {
    for (const [hook, id] of ids) Hooks.off(hook, id);
  }
  return seen[Math.max(0, seen.findIndex((each) => (each || null) === stored) - 1)];
}

/** Foundry lets the last write win. So one that has replaced another GM's is made again, on top of theirs. */
async function rewriteNow(place: Place, rewrite: Rewrite): Promise<void> {
  await vault.ready();
  const id = entryOf(place);
  let base = storedAt(place);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const before = storedAt(place);
    const text = rewrite(textIn(place, base));
    if (text === undefined && attempt === 0) return;
    const whole = id === undefined ? text : JSON.stringify({ ...entriesIn(base), [id]: text ?? undefined });
    base = await storeOver(place, text === undefined && typeof base === "string" ? base : (whole ?? null));
    if (base === before) return;
  }
}

function rewriteInTurn(place: Place, rewrite: Rewrite): Promise<void> {
  const done = (queues.get(nameOf(place)) ?? Promise.resolve()).then(() => rewriteNow(place, rewrite));
  queues.set(
    nameOf(place),
    within(timer, TIMEOUT_MS, done).catch(() => undefined),
  );
  return done;
}

export function change<T>(
  place: Place,
  readable: (text: unknown) => T | undefined,
  edit: (old: T | undefined) => T | undefined,
): Promise<void> {
  return rewriteInTurn(place, (text) => {
    const after = edit(readable(text));
    return diff(readable(text), after).length > 0 ? textOf(after) : undefined;
  });
}

export async function replace(place: Place, schema: v.GenericSchema, value: unknown): Promise<void> {
  await vault.ready();
  const [old, text] = [textIn(place, storedAt(place)), textOf(value)];
  if (valueOf(schema, old) === UNREADABLE) {
    const aside = textOf({ place: nameOf(place), text: old });
    await rewriteInTurn({ option: SET_ASIDE, id: foundry.utils.randomID() }, () => aside);
  }
  await rewriteInTurn(place, () => text);
}

/** Seals a text that was stored in the clear, and changes nothing in it. */
export function sealInPlace(place: Place): Promise<void> {
  return rewriteInTurn(place, (text) => (isClear(text) ? vault.seal(text) : undefined));
}
