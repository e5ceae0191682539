import { counted, explain, named, t } from "../../../foundry/i18n.ts";
import { personAt } from "../../../foundry/world.ts";
import { ENDINGS, routeOf, type Ending, type Plan } from "../../../rules/heist/plan.ts";
import type { Rehearsal } from "../../../rules/heist/rehearsal.ts";
import { party, rehearsePlan } from "../foundry/rehearsing.ts";
import type { BoundPlan } from "../model/schema.ts";

const TONES: Readonly<Record<Ending, string>> = {
  clean: "good",
  hot: "wary",
  empty: "unknown",
  cornered: "alarm",
};
const MOST_ROOMS = 3;

const percent = (share: number): string => share.toLocaleString(game.i18n.lang, { style: "percent" });
const bar = (label: string, share: number): object => ({ label, share, percent: percent(share) });

function endingsOf(label: string, rehearsal: Rehearsal): object {
  const shares = ENDINGS.toReversed().map((id) => ({
    ...bar(t(`Plan.Ending.${id}`), rehearsal[id]),
    tone: TONES[id],
    drawn: rehearsal[id] >= 0.005,
  }));
  return { label, shares: shares.filter(({ drawn }) => drawn) };
}

function chartOf(plan: Plan, crew: readonly string[], helped: Rehearsal, unhelped: Rehearsal): object {
  const roomName = (id: string): string => plan.rooms?.find((room) => room.id === id)?.name ?? id;
  const [worst] = helped.trouble;
  const names = crew.map((uuid) => personAt(uuid)?.name ?? "");
  return {
    title: t("Plan.Rehearsal.crew", { count: crew.length }),
    verdict: counted("Plan.Rehearsal.clean", Math.round(helped.clean * 10)),
    where: worst && t("Plan.Rehearsal.where", { room: roomName(worst.room) }),
    endings: [
      endingsOf(t("Plan.Rehearsal.withAssets"), helped),
      endingsOf(t("Plan.Rehearsal.withoutAssets"), unhelped),
    ],
    lists: [
      {
        title: t("Plan.Rehearsal.trouble"),
        bars: helped.trouble.slice(0, MOST_ROOMS).map(({ room, share }) => bar(roomName(room), share)),
      },
      {
        title: t("Plan.Rehearsal.rolls"),
        bars: names.map((name, index) => bar(name, helped.rolls[index] ?? 0)),
      },
    ],
    basis: counted("Plan.Rehearsal.basis", helped.runs, { names: named(names) }),
  };
}

/** Rehearses a plan in the background, and again whenever it, the party or a sheet has changed. */
export class RehearsalChart {
  #terms = "";
  #chart: object | undefined;
  #running: AbortController | undefined;

  constructor(private readonly onDone: () => void) {}

  /** For the template `plan/rehearsal`. The last chart stays, marked as busy, until the next is ready. */
  contextFor(bound: BoundPlan): object | undefined {
    if (routeOf(bound.plan).length === 0) return undefined;
    const crew = party();
    if (crew.length === 0) return { hint: t("Refusal.noCrewToRehearse") };
    const terms = JSON.stringify([bound, crew]);
    if (terms !== this.#terms) {
      this.#running?.abort();
      this.#terms = terms;
      this.#running = new AbortController();
      void this.#run(bound, crew, this.#running.signal);
    }
    return { ...(this.#chart ?? { hint: t("Plan.Rehearsal.busy") }), busy: this.#running !== undefined };
  }

  /** A sheet may have changed, so the next drawing rehearses anew. */
  outdate(): void {
    this.#terms = "";
  }

  /** Stops, and forgets the last chart. */
  reset(): void {
    this.#running?.abort();
    [this.#terms, this.#chart, this.#running] = ["", undefined, undefined];
  }

  async #run(bound: BoundPlan, crew: readonly string[], signal: AbortSignal): Promise<void> {
    try {
      const helped = await rehearsePlan(bound, crew, {}, signal);
      this.#chart = chartOf(
        bound.plan,
        crew,
        helped,
        await rehearsePlan(bound, crew, { assets: false }, signal),
      );
    } catch (error) {
      if (signal.aborted) return;
      this.#chart = { hint: explain(error) };
    }
    this.#running = undefined;
    this.onDone();
  }
}
