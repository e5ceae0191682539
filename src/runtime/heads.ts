import { headOf, headsOf, parseHeads, type Heads } from "../engine/heads.ts";
import { HEADS } from "../foundry/options.ts";
import { readOption, writeOption } from "../foundry/settings.ts";
import { ledgers } from "../foundry/store.ts";
import type { Ledger } from "../engine/ledger.ts";

export const recordedHeads = (): Heads | undefined => parseHeads(readOption(HEADS));

async function writeHeads(heads: Heads): Promise<void> {
  const text = JSON.stringify(heads);
  if (text !== readOption(HEADS)) await writeOption(HEADS, text);
}

/** `forgotten` are ledgers that will not come back. */
export function recordHeads(forgotten: readonly string[] = []): Promise<void> {
  const heads = Object.entries(headsOf(ledgers, recordedHeads()));
  return writeHeads(Object.fromEntries(heads.filter(([id]) => !forgotten.includes(id))));
}

/** From now on this ledger counts as it is. */
export function vouchFor(ledger: Ledger): Promise<void> {
  return writeHeads({ ...recordedHeads(), [ledger.id]: headOf(ledger) });
}
