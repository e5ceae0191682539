import type { Ledger } from "../../engine/ledger.ts";
import type { Send } from "../../engine/referee.ts";
import { within } from "../../engine/timer.ts";
import { ledgers } from "../../foundry/store.ts";
import { timer } from "../../foundry/timer.ts";
import { memoriesDue } from "../model/memories.ts";
import { settle } from "../model/settle.ts";
import { syncMemories } from "./dossier-writing.ts";
import { lookUp } from "./people.ts";

/** The referee waits no longer for a memory. One that was not stored is written by the next referee, or after the ruse's next step. */
const WRITE_TIMEOUT_MS = 4000;

/** What the referee does for the sites after each request. */
export async function followUp(ledger: Ledger, send: Send): Promise<void> {
  await settle({ ledgers, send, lookUp });
  await within(timer, WRITE_TIMEOUT_MS, syncMemories(await memoriesDue(ledgers, [ledger])));
}

/** For a tab that has just become the referee: the last one may have closed between a step and its memories. */
export async function catchUp(): Promise<void> {
  await syncMemories(await memoriesDue(ledgers));
}
