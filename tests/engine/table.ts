import { EMPTY_SHEET, type Sheet } from "../../src/rules/sheet.ts";
import { keyFrom, seal, unseal } from "../../src/foundry/cipher.ts";
import { Refusal } from "../../src/rules/refusal.ts";
import { NO_BRIEFING, type Briefing } from "../../src/engine/briefing.ts";
import type { Roller } from "../../src/engine/dice.ts";
import type { Kind, View, Viewer } from "../../src/engine/kind.ts";
import { Ledgers, type StorageProblem } from "../../src/engine/ledgers.ts";
import { audiencesToPost, isTakenBack, type Post } from "../../src/engine/posts.ts";
import { read } from "../../src/engine/reading.ts";
import { Referee, type RefereePorts } from "../../src/engine/referee.ts";
import type { StoredLedger } from "../../src/engine/step.ts";
import type { Person, Sender, World } from "../../src/engine/world.ts";

export type Seat = Sender & Viewer;

export const GM: Seat = { id: "gm", gm: true, owns: () => true, stranger: "Someone" };

/** A player who owns the actors of these people. */
export function player(...names: string[]): Seat {
  const owns = (uuid: string) => names.some((name) => uuid === `Actor.${name}`);
  return { id: `player ${names.join()}`, gm: false, owns, stranger: "Someone" };
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 2246822519) >>> 0) / 2 ** 32;
  };
}

const KEY = keyFrom("5a".repeat(32));

type Flags = { ledgers: Record<string, StoredLedger> };

/** The real referee, ledgers and views, over a world in memory. */
export class Table {
  readonly people = new Map<string, Person>();
  readonly options: Record<string, unknown> = {};
  /** `flags.brazen`, by home. */
  readonly flags = new Map<string, Flags>();
  readonly posts: (Post & { ruse: string })[] = [];
  readonly troubles: StorageProblem[] = [];
  /** Faces for the next dice. Once they run out, `random` rolls. */
  readonly faces: number[] = [];
  random: () => number;
  time = 0;
  /** Clock time, in milliseconds. */
  clock = 0;
  /** With the real cipher, as a world is by default. Most tests do without, to be quick. */
  sealed = false;
  followUp: RefereePorts["followUp"];
  readonly actorFlags = new Map<string, Record<string, unknown>>();
  heist: World["heist"];
  /** By actor, or by the key of a plan's person. */
  readonly briefings = new Map<string, Partial<Briefing>>();
  sees: (token: string, other: string) => boolean | undefined = () => undefined;
  /** A GM's copy of the ledgers, and a player's, which never looks at a secret half. */
  ledgers: Ledgers;
  playersLedgers: Ledgers;

  #ids = 0;
  #referee: Referee;

  constructor(
    private readonly kinds: readonly Kind[],
    seed = 1,
  ) {
    this.random = seeded(seed);
    [this.ledgers, this.playersLedgers, this.#referee] = this.#start();
  }

  /** Adds or changes someone, and returns their token's UUID. Their actor's is `Actor.<name>`. */
  person(name: string, sheet: Partial<Sheet> = {}, rest: Partial<Person> = {}): string {
    const [token, actor] = [`Scene.here.Token.${name}`, `Actor.${name}`];
    const sources = Object.fromEntries(Object.keys(sheet).map((key) => [key, "sheet"]));
    const looks = { name, named: true, img: undefined, hidden: false, player: false };
    const person = {
      token,
      actor,
      ...looks,
      sheet: { ...EMPTY_SHEET, ...sheet },
      sources,
      skills: [],
      ...rest,
    };
    this.people.set(token, person).set(actor, { ...person, token: undefined });
    return token;
  }

  /** Resolves to the ruse's id, or throws the refusal. */
  async ask(request: { id?: string; [key: string]: unknown }, sender: Sender = GM): Promise<string> {
    const { id = this.newId() } = request;
    const reply = await this.#referee.judge(id, { ...request, id }, sender);
    if (!reply) throw new Error("The referee gave no answer");
    if ("refused" in reply) throw new Refusal(reply.refused, reply.details);
    return reply.ruse;
  }

  start(kind: string, command: object, sender?: Sender): Promise<string> {
    return this.ask({ kind, command: { type: "start", ...command } }, sender);
  }

  send(ruse: string, type: string, command: object = {}, sender?: Sender): Promise<string> {
    return this.ask({ ruse, command: { type, ...command } }, sender);
  }

  read<V extends View, E>(kind: Kind<V, E>, ruse: string, seat: Seat = GM) {
    const ledger = (seat.gm ? this.ledgers : this.playersLedgers).ofRuse(ruse);
    return ledger && read(kind, ledger, ruse, seat);
  }

  /** Throws where that seat does not know of the ruse. */
  view<V extends View>(kind: Kind<V>, ruse: string, seat: Seat = GM): V {
    const reading = this.read(kind, ruse, seat);
    if (!reading) throw new Error(`${seat.id} does not know of ${ruse}`);
    return reading.view;
  }

  /** Every client starts again from the stored flags. */
  reload(): void {
    [this.ledgers, this.playersLedgers, this.#referee] = this.#start();
    for (const [home, flags] of this.flags) this.#sync(home, JSON.parse(JSON.stringify(flags)));
  }

  newId(): string {
    return `id${String(++this.#ids).padStart(14, "0")}`;
  }

  #sync(home: string, flags: unknown, changed?: unknown): void {
    for (const ledgers of [this.ledgers, this.playersLedgers]) ledgers.read(home, flags, changed);
  }

  #roller: Roller = async (terms) =>
    terms.map(({ count, sides, explodes }) => {
      const faces = [];
      for (let left = count; left > 0; left--) {
        const face = this.faces.shift() ?? 1 + Math.floor(this.random() * sides);
        faces.push(face);
        if (explodes && face === sides) left++;
      }
      return faces;
    });

  #start(): [Ledgers, Ledgers, Referee] {
    const client = (gm: boolean) =>
      new Ledgers(
        this.kinds,
        { gm, unseal: (text) => unseal(text, KEY) },
        (trouble) => gm && this.troubles.push(trouble),
      );
    const ledgers = client(true);
    const referee = new Referee({
      ledgers,
      roller: this.#roller,
      now: () => this.clock,
      followUp: (ledger, send) => this.followUp?.(ledger, send),
      seal: (text) => (this.sealed ? seal(text, KEY) : undefined),
      timer: () => () => undefined,
      onError: (error) => {
        throw error;
      },
      world: {
        person: (uuid) => this.people.get(uuid),
        briefing: async ({ actor, planned }) => ({
          ...NO_BRIEFING,
          ...this.briefings.get(actor ?? planned ?? ""),
        }),
        heist: async (party) => this.heist?.(party),
        sees: (token, other) => this.sees(token, other),
        flag: (actor, key) => this.actorFlags.get(actor)?.[key],
        option: (option) => option.parse(this.options[option.key] ?? option.initial),
        time: () => this.time,
        newId: () => this.newId(),
      },
      storage: {
        append: async (id, part) => {
          const flags = this.flags.get(part.home) ?? { ledgers: {} };
          const pages: Record<string, object> = (flags.ledgers[id] ??= { ...part, pages: {} }).pages;
          for (const [page, steps] of Object.entries(part.pages)) Object.assign((pages[page] ??= {}), steps);
          this.flags.set(part.home, flags);
          this.#sync(part.home, flags, { ledgers: { [id]: part } });
        },
        keepOnly: async ({ home, id }, page) => {
          const flags = this.flags.get(home);
          const stored = flags?.ledgers[id];
          if (!flags || !stored) return;
          const deleted = Object.keys(stored.pages).flatMap((old) =>
            old === page ? [] : [[`-=${old}`, null]],
          );
          flags.ledgers[id] = { ...stored, pages: { [page]: stored.pages[page] ?? {} } };
          this.#sync(home, flags, { ledgers: { [id]: { pages: Object.fromEntries(deleted) } } });
        },
      },
      afterCommit: async (ledger, entry) => {
        const { id: step, ruse } = entry.step;
        const posted = this.posts.filter((post) => post.ruse === ruse);
        this.posts.push(...audiencesToPost(ledger, entry, posted).map((to) => ({ ruse, step, to })));
        const kept = this.posts.filter(
          (post) => post.ruse !== ruse || !isTakenBack(ledger, ledger.entry(post.step)),
        );
        this.posts.splice(0, Infinity, ...kept);
      },
    });
    return [ledgers, client(false), referee];
  }
}
