import * as v from "valibot";
import type { Ledger, StateAtStep } from "../../../engine/ledger.ts";
import { PointKeeper, type Point, type PointPort } from "../../../engine/receipts.ts";
import { SpentSchema, type Spent } from "./state.ts";

export type BennyPort = PointPort;

const SpendingSchema = v.object({ spent: v.array(SpentSchema) });

/** Reads only the Bennies of a stored state. */
export function spentIn(point: Pick<StateAtStep, "state"> | undefined): Spent[] {
  return point?.state === undefined ? [] : v.parse(SpendingSchema, point.state).spent;
}

/** Archiving makes the owed ones due, since no reveal can follow. */
function benniesIn(ledger: Ledger, archivedAt = Infinity): Point[] {
  if (ledger.locked) return [];
  const standing = spentIn(ledger.now);
  return ledger.entries.flatMap(({ step: { id }, secret, after }): Point | [] => {
    const spends = secret?.patch.some(([[field]]) => field === "spent");
    const own = ({ step }: Spent): boolean => step === id;
    const benny = spends ? spentIn(after).find(own) : undefined;
    if (!benny) return [];
    const now = standing.find(own);
    const due = now !== undefined && (archivedAt < Infinity || !now.owed);
    return {
      ...benny,
      due,
      dueAt: (time) =>
        time >= archivedAt
          ? due
          : spentIn(ledger.entries.findLast(({ step }) => step.at <= time)?.after).find(own)?.owed === false,
    };
  });
}

export class BennyKeeper extends PointKeeper {
  constructor(port: BennyPort) {
    super(port, benniesIn);
  }
}
