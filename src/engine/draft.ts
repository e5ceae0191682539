import { refuse } from "../rules/refusal.ts";
import { REFEREE, type AdmittedRequest } from "./admit.ts";
import type { DiceTray } from "./dice.ts";
import { GMS, lastOf, type Ledger } from "./ledger.ts";
import type { Ledgers } from "./ledgers.ts";
import type { Outline } from "./outline.ts";
import { runningOutlines } from "./outlines.ts";
import { diff } from "./patch.ts";
import { isOver, storedLines, viewerFor } from "./reading.ts";
import type { Context, Decision, ProjectedState, Rulebook } from "./rulebook.ts";
import {
  SHELF_HOME,
  type Audience,
  type OpenPayload,
  type Rolled,
  type Step,
  type StepPayload,
} from "./step.ts";
import { planUndo } from "./undo.ts";

/** A step before it has a place in the chain. */
export interface Draft extends Pick<Step, "ruse" | "undoes" | "targets" | "moves" | "snapshot" | "open"> {
  readonly secret: StepPayload;
  readonly home?: string | undefined;
}

/** Enough for any request that is still on its way when a snapshot is taken. */
const REQUESTS_KEPT = 200;

/** Undefined when the request changes nothing. */
export async function draftStep(
  admitted: AdmittedRequest,
  { ledgers, ...given }: Pick<Context, "step" | "sender" | "world"> & { readonly ledgers: Ledgers },
  dice: DiceTray,
): Promise<Draft | undefined> {
  const { kind, ledger, parsed, common, ruse } = admitted;
  if (ledger?.locked) refuse("locked");
  const before = ledger?.now;
  const others = async (): Promise<Outline[]> =>
    (await runningOutlines(ledgers)).filter(({ id }) => id !== ruse);
  const siblings = (): Promise<unknown[]> =>
    Promise.resolve(
      ledgers.readAll(kind).flatMap((other) => (other === ledger ? [] : (other.now?.state ?? []))),
    );
  const context = { ...given, ruse, dice, others, siblings };
  if (common?.type === "undo") return draftUndo(admitted, common.step, context);
  if (!parsed) return draftMove(admitted, common?.type === "archive" ? "archive" : "shelf");
  const decision = await parsed.decide(before?.state, context);
  if (!decision) return undefined;
  // A bug must fail here, rather than be stored and make the ledger unreadable.
  kind.verify(decision.state, Object.values(decision.audienceStates));
  const { event, loud, state, home, retracts = [] } = decision;
  const derived = decision.automatic ? parsed.command.type === "alarm" : given.sender === REFEREE;
  const automatic = derived ? "derived" : decision.automatic ? "bookkeeping" : undefined;
  return {
    ruse,
    home,
    open: openPayloads(before, decision, dice.open).map((payload) => ({
      ...payload,
      // An audience hears only of the steps that it knew.
      retracts: some(
        retracts.filter((id) => ledger?.entry(id)?.step.open.some(({ to }) => to === payload.to)),
      ),
    })),
    secret: {
      event,
      loud,
      automatic,
      dice: some(dice.all),
      spent: some(dice.spent),
      retracts: some([...retracts]),
      patch: diff(before?.state, state),
    },
  };
}

/** An undo is known to those who knew of the step, and to nobody else. */
async function draftUndo(
  { rulebook, ledger, ruse }: AdmittedRequest,
  only: string | undefined,
  context: Context,
): Promise<Draft> {
  const { taken, restored } = planUndo(ledger?.now, ruse, only);
  if (restored?.state !== undefined) await rulebook.checkUndo(restored.state, context);
  const plain = taken.length === 1 && taken[0] === lastOf(ledger?.now, ruse).last;
  const open = taken.flatMap(({ step }) => step.open);
  // The step's cards are deleted, so whoever had one gets a new one.
  const loud = (payloads: readonly (StepPayload | undefined)[]): true | undefined =>
    (only === undefined && payloads.some((payload) => payload?.loud)) || undefined;
  return {
    ruse,
    undoes: true,
    ...(!plain && { targets: taken.map(({ step }) => step.id) }),
    open: [...new Set(open.map(({ to }) => to))].map((to) => ({
      to,
      loud: loud(open.filter((each) => each.to === to)),
      patch: [],
    })),
    secret: { loud: loud(taken.map(({ secret }) => secret)), patch: [] },
  };
}

function draftMove({ kind, ledger, ruse }: AdmittedRequest, moves: "archive" | "shelf"): Draft | undefined {
  if (kind.shared) refuse("foldsItself");
  if (moves === "shelf" && (!ledger || ledger.home === SHELF_HOME || !isOver(ledger))) return undefined;
  if (!ledger || !isOver(ledger)) refuse("stillRunning");
  return { ruse, moves, open: [], secret: { patch: [] } };
}

export function draftSnapshot(ledger: Ledger, rulebook: Rulebook): Draft | undefined {
  const kept = rulebook.snapshot(ledger.now?.state);
  if (!kept) return undefined;
  const requests = ledger.entries
    .flatMap(({ step }) => [...(step.snapshot?.requests ?? []), step.id])
    .slice(-REQUESTS_KEPT);
  // A ruse that goes on keeps its history, so that nobody can tell when a snapshot was taken.
  const historyOf = (to: Audience): StepPayload["history"] =>
    kept.ruses.flatMap((ruse) =>
      storedLines(ledger.now, ruse, viewerFor(to)).map((line) => ({ ...line, ruse })),
    );
  return {
    ruse: ledger.id,
    snapshot: { ruses: [...kept.ruses], requests },
    open: openPayloads(undefined, kept, []).map((payload) => ({
      ...payload,
      history: historyOf(payload.to),
    })),
    secret: { patch: diff(undefined, kept.state), history: historyOf(GMS) },
  };
}

/** An audience gets a payload only if it is told something, or what it may know has changed. */
function openPayloads(
  before: ProjectedState | undefined,
  { audienceStates, announcements = [] }: ProjectedState & Pick<Decision, "announcements">,
  dice: Rolled[],
): OpenPayload[] {
  const audiences = new Set([
    ...Object.keys({ ...before?.audienceStates, ...audienceStates }),
    ...announcements.map(({ to }) => to),
  ]);
  return [...audiences].flatMap((to) => {
    const patch = diff(before?.audienceStates[to], audienceStates[to]);
    const announcement = announcements.find((each) => each.to === to);
    if (announcement) return [{ ...announcement, dice: some(dice), patch }];
    return patch.length > 0 ? [{ to, patch }] : [];
  });
}

const some = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
