import * as v from "valibot";
import type { Keyring } from "./ledger.ts";
import { isRecord } from "./patch.ts";
import { Id } from "./schemas.ts";
import { StepSchema, type StoredStep } from "./step.ts";

const PagesSchema = v.record(Id, v.record(Id, v.string()));

/** Throws on anything but a ledger's `pages`. */
export function stepsIn(pages: unknown): StoredStep[] {
  return Object.entries(v.parse(PagesSchema, pages)).flatMap(([page, steps]) =>
    Object.entries(steps).map(([key, text]) => ({ page, key, text })),
  );
}

/** The steps that an update of a ledger has added. None where it did anything else, such as delete a page. */
export function stepsSent(sent: unknown): StoredStep[] {
  return isRecord(sent) && v.is(PagesSchema, sent.pages) ? stepsIn(sent.pages) : [];
}

/** The ledgers in a document's `flags.brazen`. Undefined when the flags are not in our shape. */
export function ledgersIn(flags: unknown): Record<string, unknown> | undefined {
  if (flags === undefined) return {};
  if (!isRecord(flags)) return undefined;
  if (flags.ledgers === undefined) return {};
  return isRecord(flags.ledgers) ? flags.ledgers : undefined;
}

/** A longer ledger that lacks its opening is taken to be damaged. */
const MOST_LATE_WRITES = 3;

/** Whole steps with no opening, which writes that land late leave where a ledger was before it moved or went. */
export function areLateWrites(pages: unknown): boolean {
  try {
    const steps = stepsIn(pages);
    const isLater = ({ page, key, text }: StoredStep): boolean =>
      key !== page && v.parse(StepSchema, JSON.parse(text)).parent !== null;
    return steps.length > 0 && steps.length <= MOST_LATE_WRITES && steps.every(isLater);
  } catch {
    return false;
  }
}

/** When a ruse ended, from its last stored step alone. Undefined where only the whole ledger could tell. */
export function endedAt(pages: unknown, keyring: Keyring): number | undefined {
  const page: unknown = isRecord(pages) ? Object.values(pages).at(-1) : undefined;
  if (!isRecord(page)) return undefined;
  const [before, last = ""] = Object.keys(page).slice(-2);
  try {
    const { at, parent, moves, open, secret } = v.parse(StepSchema, JSON.parse(String(page[last])));
    // Otherwise it may be a step that lost to another referee's.
    if (parent !== before) return undefined;
    if (moves) return moves === "shelf" ? at : undefined;
    const secretPayload = (): unknown =>
      typeof secret === "string" ? JSON.parse(keyring.unseal(secret) ?? "null") : secret;
    const payload = open[0] ?? (keyring.gm ? secretPayload() : undefined);
    return isRecord(payload) && isRecord(payload.event) && payload.event.type === "ended" ? at : undefined;
  } catch {
    return undefined;
  }
}
