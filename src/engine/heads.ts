// A player can write to their own character's flags, where its ledgers lie. Two things show that they have:
// a record of each ledger's newest step that only GMs can write, and a digest sealed into each step.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import * as v from "valibot";
import { parseLink } from "./chain.ts";
import type { Entry, Ledger } from "./ledger.ts";
import type { Ledgers } from "./ledgers.ts";
import { SHELF_HOME } from "./step.ts";

const HeadSchema = v.object({ home: v.string(), key: v.string(), digest: v.string() });
export type Head = v.InferOutput<typeof HeadSchema>;

/** By ledger. */
export type Heads = Readonly<Record<string, Head>>;

/** Undefined in a world that has no record yet. */
export function parseHeads(text: string): Heads | undefined {
  const heads = v.safeParse(v.pipe(v.string(), v.parseJson(), v.record(v.string(), HeadSchema)), text);
  return heads.success ? heads.output : undefined;
}

const hash = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)).subarray(0, 16));

const digests = new WeakMap<Ledger, string[]>();

/** Of every stored text up to this entry's. */
function digestOf(ledger: Ledger, upTo: Entry | undefined): string {
  const known = digests.get(ledger) ?? [];
  digests.set(ledger, known);
  for (const { key } of ledger.entries.slice(known.length, (upTo?.index ?? -1) + 1)) {
    known.push(hash((known.at(-1) ?? "") + ledger.textOf(key)));
  }
  return known[upTo?.index ?? -1] ?? "";
}

/** What is sealed into a step: a digest of its open part, and of all steps up to its parent. */
export function bindingOf(step: object, ledger: Ledger | undefined, parent: Entry | undefined): string {
  return hash((ledger ? digestOf(ledger, parent) : "") + JSON.stringify({ ...step, secret: undefined }));
}

export function headOf(ledger: Ledger): Head {
  return { home: ledger.home, key: ledger.head?.key ?? "", digest: digestOf(ledger, ledger.head) };
}

/** Whether the recorded step is there as it was, with all before it. It may have lost to another referee's. */
function hasRecorded(ledger: Ledger, { key, digest }: Head): boolean {
  if (!ledger.holds(key)) return false;
  const { parent } = parseLink({ page: "", key, text: ledger.textOf(key) }).step;
  const before = ledger.entries.findLast((entry) => entry.key === parent);
  return hash(digestOf(ledger, before) + ledger.textOf(key)) === digest;
}

/**
 * Whether a ledger differs from what the referee wrote. The record is written after a step, so it may lag.
 * `sealing`: a step beyond the record must be sealed, and with a key that this tab has.
 */
export function isAltered(ledger: Ledger, heads: Heads | undefined, sealing: boolean): boolean {
  const { head, entries } = ledger;
  const noted = heads?.[ledger.id];
  if (noted && !hasRecorded(ledger, noted)) return true;
  if (!head || head.key === noted?.key) return false;
  if (ledger.locked) return sealing && noted !== undefined;
  const binding = typeof head.step.secret === "string" ? head.secret?.binding : undefined;
  if (binding === undefined) return sealing && heads !== undefined;
  const stored = v.parse(v.record(v.string(), v.unknown()), JSON.parse(ledger.textOf(head.key)));
  return binding !== bindingOf(stored, ledger, entries.at(-2));
}

/** The record as it should be now. It keeps the head of a ledger that is gone or altered, until that is settled. */
export function headsOf(ledgers: Ledgers, recorded: Heads = {}): Heads {
  const heads = new Map(Object.entries(recorded));
  for (const { id, home } of ledgers.unread) if (home !== SHELF_HOME && !heads.has(id)) ledgers.ofRuse(id);
  for (const ledger of ledgers.all) {
    const { id, kind, home, locked } = ledger;
    // This tab cannot check the steps that it cannot open.
    if (!kind.shared && home !== SHELF_HOME && !(locked && heads.has(id))) heads.set(id, headOf(ledger));
  }
  for (const [id, { home }] of heads) {
    const ledger = ledgers.at(home, id) ?? ledgers.former(id);
    const leaves = ledger !== undefined && (!ledger.now || ledger.movingTo !== undefined);
    if (leaves || ledgers.at(SHELF_HOME, id) || ledgers.archived(id)) heads.delete(id);
  }
  return Object.fromEntries(heads);
}
