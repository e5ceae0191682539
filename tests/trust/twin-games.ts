// Two games that differ only in what a player may not know, and all that this player gets from each.
import { Refusal } from "../../src/rules/refusal.ts";
import { payloadFor, read, viewAt } from "../../src/engine/reading.ts";
import { TABLE } from "../../src/engine/step.ts";
import { seeded, type Seat, type Table } from "../engine/table.ts";
import type { Chance } from "./chance.ts";

type Request = Parameters<Table["ask"]>[0];

/** One of the two games. */
export class Twin<T extends Table = Table> {
  /** What the player's client has been set off by so far: hooks, dice thrown, and answers to their requests. */
  readonly heard: unknown[] = [];

  constructor(
    readonly table: T,
    readonly player: Seat,
    /** For this game's own secrets. */
    readonly secrets: Chance,
  ) {
    table.playersLedgers.listen((ledger, fresh) => {
      for (const entry of fresh) {
        const half = payloadFor(entry, player);
        if (!half) continue;
        const view = viewAt(ledger.kind, entry.after, entry.step.ruse, player);
        this.heard.push({ view, event: half.event, loud: half.loud, dice: half.dice });
      }
    });
  }

  /** The ruse's id, or undefined if it was refused. Dice are this game's secret unless a seed is given. */
  async ask(request: Request, sender?: Seat, seed = this.secrets.between(0, 1e9)) {
    this.table.random = seeded(seed);
    const mine = sender?.id === this.player.id;
    try {
      const ruse = await this.table.ask(request, sender);
      if (mine) this.heard.push("done");
      return ruse;
    } catch (error) {
      if (!(error instanceof Refusal) || error.reason === "fault") throw error;
      if (mine) this.heard.push(error.message);
      return undefined;
    }
  }

  /** Since the last look. */
  known() {
    const { table, player } = this;
    const readings = table.playersLedgers.all.flatMap((ledger) =>
      ledger.ruses.flatMap((ruse) => read(ledger.kind, ledger, ruse, player) ?? []),
    );
    // The order of ledgers follows the documents that hold them, and no screen shows it.
    readings.sort((a, b) => a.view.kind.localeCompare(b.view.kind) || a.view.id.localeCompare(b.view.id));
    const cards = table.posts.filter(({ to }) => to === TABLE || player.owns(to));
    return JSON.stringify({ readings, cards, heard: this.heard.splice(0) }).replace(/id\d{14}/g, (id) => {
      if (!this.#ids.has(id)) this.#ids.set(id, `#${this.#ids.size}`);
      return this.#ids.get(id) ?? id;
    });
  }

  readonly #ids = new Map<string, string>();
}

/** Plays one round in both games, and is called again for the next. */
export type Round = () => Promise<void>;
export type Script = (seed: number) => Promise<{
  twins: readonly [Twin, Twin];
  round: Round;
  /** What else the player is given at the end, such as a debrief. */
  atLast?: (twin: Twin) => Promise<unknown>;
}>;

/** The first thing that tells a pair of games apart, if any, and whether their secrets did differ. */
export async function playTwins(script: Script, seed: number, rounds: number) {
  const { twins, round, atLast } = await script(seed);
  for (let played = 0; played <= rounds + 1; played++) {
    if (played > rounds) for (const { table } of twins) table.reload();
    else if (played > 0) await round();
    if (played > rounds) for (const twin of twins) twin.heard.push(await atLast?.(twin));
    const [first, second] = twins.map((twin) => twin.known());
    if (first !== second) return { leak: { seed, played, first, second }, differed: true };
  }
  const [first, second] = twins.map(({ table }) =>
    JSON.stringify(table.ledgers.all.map(({ now }) => now?.state)).replace(/id\d{14}/g, ""),
  );
  return { leak: undefined, differed: first !== second };
}
