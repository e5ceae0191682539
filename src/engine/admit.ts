import * as v from "valibot";
import { LIMITS } from "../rules/limits.ts";
import { refuse } from "../rules/refusal.ts";
import type { Kind } from "./kind.ts";
import { lastOf, type Ledger } from "./ledger.ts";
import type { Ledgers } from "./ledgers.ts";
import { isRecord } from "./patch.ts";
import { newestSeen, viewAt } from "./reading.ts";
import type { Request } from "./request.ts";
import type { ParsedCommand, Rulebook } from "./rulebook.ts";
import { Id, command } from "./schemas.ts";
import { SHARED_HOME } from "./step.ts";
import type { Sender } from "./world.ts";

/** The commands that are the same for every kind. */
const CommonSchema = v.variant("type", [
  command("undo", { step: v.optional(Id) }),
  command("archive", {}),
  command("shelve", {}),
]);

/** A request that its sender may make, with all that it is about. */
export interface AdmittedRequest {
  readonly kind: Kind;
  readonly rulebook: Rulebook;
  readonly ruse: string;
  /** Undefined until its first step is written. */
  readonly ledger: Ledger | undefined;
  /** One of these two is set. */
  readonly parsed: ParsedCommand | undefined;
  readonly common: v.InferOutput<typeof CommonSchema> | undefined;
}

/** The sender of the requests that one step brings about in other ledgers. */
export const REFEREE: Sender = { id: "referee", gm: true, owns: () => true };

const ALWAYS_ALLOWED: readonly unknown[] = ["undo", "reveal", "end", "archive", "shelve"];

const typeOf = ({ command: sent }: Request): unknown => (isRecord(sent) ? sent.type : undefined);

export function ledgerFor(request: Request, ledgers: Ledgers): Ledger | undefined {
  if (request.ruse !== undefined) return ledgers.ofRuse(request.ruse);
  return ledgers.ofRuse(request.id) ?? ledgers.at(SHARED_HOME, request.kind ?? "");
}

/** Whether a request became a step, also where its ledger has gone since. */
export function wasGranted(request: Request, ledgers: Ledgers): boolean {
  return (
    (ledgerFor(request, ledgers)?.entry(request.id) ??
      ledgers.former(request.ruse ?? request.id)?.entry(request.id)) !== undefined
  );
}

/** The checks that every kind shares. Each refuses alike whether or not there is a secret behind it. */
export async function admit(request: Request, sender: Sender, ledgers: Ledgers): Promise<AdmittedRequest> {
  const problem = ledgers.problems.find(({ ledger }) => ledger !== undefined && ledger === request.ruse);
  // A player learns nothing here: every client is sent the id of every ledger.
  if (problem && !ledgerFor(request, ledgers)) refuse(problem.reason);
  const kind =
    request.ruse === undefined
      ? ledgers.kinds.find(({ name }) => name === request.kind)
      : ledgers.ofRuse(request.ruse)?.kind;
  const rulebook = await (kind ?? refuse("unknownRuse")).rulebook();
  const ledger = ledgerFor(request, ledgers);
  const ruse = request.ruse ?? request.id;
  if (!kind || (request.ruse !== undefined && !knows(sender, ledger, ruse))) refuse("unknownRuse");

  const asCommon = v.safeParse(CommonSchema, request.command);
  const common = asCommon.success ? asCommon.output : undefined;
  const parsed = common ? undefined : rulebook.parse(request.command);
  if (!sender.gm && !parsed?.forPlayers) refuse("gmOnly");
  if ((parsed?.opens ?? false) !== (request.ruse === undefined)) refuse("unknownRuse");
  if (ledger?.movingTo === "archive" && common?.type !== "archive") refuse("archived");
  if (ledger && request.seen !== undefined && !parsed?.neverStale && !parsed?.opens) {
    const newest = newestSeen(ledger, ruse, sender);
    const seen = ledger.entry(request.seen);
    if (newest && (seen?.index ?? -1) < newest.index) refuse("stale");
  }
  if (
    !kind.shared &&
    sender !== REFEREE &&
    (ledger?.entries.length ?? 0) >= LIMITS.steps &&
    !ALWAYS_ALLOWED.includes(typeOf(request))
  ) {
    refuse("tooManySteps", { max: LIMITS.steps });
  }
  return { kind, rulebook, ruse, ledger, parsed, common };
}

function knows(sender: Sender, ledger: Ledger | undefined, ruse: string): boolean {
  const viewer = { gm: sender.gm, owns: (uuid: string) => sender.owns(uuid), stranger: "" };
  if (ledger?.locked && sender.gm) refuse("locked");
  // A step that opens no ruse, such as an edit of a skill sheet, has no view, and can still be undone.
  if (sender.gm && ledger?.hasRuse(ruse) && lastOf(ledger.now, ruse).last) return true;
  return ledger !== undefined && viewAt(ledger.kind, ledger.now, ruse, viewer) !== undefined;
}
