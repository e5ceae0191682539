import { whole } from "../guards.ts";
import type { Ending } from "./plan.ts";
import { Run } from "./rehearsal-run.ts";
import { stageOf, type Terms } from "./rehearsal-stage.ts";

export type { RehearsedMember, RehearsedSkill } from "./rehearsal-crew.ts";

const MOST_RUNS = 100_000;

export interface RehearsalOptions extends Terms {
  /** 2,000 by default. */
  readonly runs?: number | undefined;
  /** The same seed gives the same result. */
  readonly seed?: number | undefined;
}

/** The share of each ending, from 0 to 1. */
export interface Rehearsal extends Readonly<Record<Ending, number>> {
  readonly runs: number;
  /** Where the runs that did not end clean first went wrong, the largest share first. */
  readonly trouble: readonly { readonly room: string; readonly share: number }[];
  /** Each member's share of the rolls. */
  readonly rolls: readonly number[];
}

/** Marsaglia's xorshift, from a seed that is first spread over all 32 bits. */
function randomFrom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1) ^ 0x5bd1e995 || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

function addOne<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

/** `rehearse`, pausing after each run, so that a page can draw in between. */
export function* rehearsal({
  runs = 2000,
  seed = 1,
  ...terms
}: RehearsalOptions): Generator<undefined, Rehearsal> {
  whole("runs", runs, { min: 1, max: MOST_RUNS });
  const stage = stageOf(terms);
  const random = randomFrom(whole("seed", seed));
  const endings = { clean: 0, hot: 0, empty: 0, cornered: 0 };
  const troubles = new Map<string, number>();
  const rolls = new Map(stage.crew.map((member) => [member, 0]));
  let rolled = 0;
  for (let played = 0; played < runs; played++) {
    const run = new Run(stage, random);
    const ending = run.play();
    endings[ending]++;
    if (ending !== "clean" && run.trouble !== undefined) addOne(troubles, run.trouble);
    for (const member of run.rollers) addOne(rolls, member);
    rolled += run.rollers.length;
    yield;
  }
  const { clean, hot, empty, cornered } = endings;
  return {
    runs,
    ...{ clean: clean / runs, hot: hot / runs, empty: empty / runs, cornered: cornered / runs },
    trouble: Array.from(troubles, ([room, count]) => ({ room, share: count / (runs - clean) })).sort(
      (a, b) => b.share - a.share,
    ),
    rolls: Array.from(rolls.values(), (count) => count / rolled),
  };
}

/** Plays a plan many times with a careful crew. It is sampled, and not exact. */
export function rehearse(options: RehearsalOptions): Rehearsal {
  const runs = rehearsal(options);
  for (;;) {
    const next = runs.next();
    if (next.done) return next.value;
  }
}
