// One browser tab: the module's own request client, referee, reconciler, role and ledgers, on the simulated server.
import { NO_BRIEFING } from "../../../src/engine/briefing.ts";
import { needlessPages } from "../../../src/engine/chain.ts";
import { isAltered, parseHeads } from "../../../src/engine/heads.ts";
import { Ledgers } from "../../../src/engine/ledgers.ts";
import { Reconciler } from "../../../src/engine/reconciler.ts";
import { RequestClient } from "../../../src/engine/request-client.ts";
import { createRole, type Role } from "../../../src/engine/role.ts";
import { SHARED_HOME } from "../../../src/engine/step.ts";
import type { Sender } from "../../../src/engine/world.ts";
import { sitesIn } from "../../../src/site/model/details.ts";
import { briefed, heistOf } from "../../../src/site/model/heist.ts";
import { settle } from "../../../src/site/model/settle.ts";
import { SCENERY } from "./heist.ts";
import { KINDS, lookUp, personAt } from "./people.ts";
import { apply, copyOf, type Data, type Server, type Write } from "./server.ts";
import { sideEffectsOf } from "./side-effects.ts";

/** Each puts a fault into one set of ports. */
export type Plant = Partial<
  Record<"client" | "reconciler" | "bennies" | "role", (ports, tab: Tab) => object>
>;

export interface Setup {
  readonly sealed: boolean;
  readonly plant?: Plant;
  readonly onBug: (bug: unknown) => void;
}

export class Tab {
  open = true;
  revision: number;
  readonly data: Data;
  readonly ledgers: Ledgers;
  readonly role: Role;
  readonly client: RequestClient;
  /** How many writes of other tabs to ledgers it has not got, or not yet. */
  othersSteps = 0;
  /** One of its writes got no answer, so it may find a gap in a ledger until it has written that again. */
  missedAnswer = false;
  /** The id that it made last. */
  newestId = "";

  readonly #reconciler: Reconciler;
  #online: string[];

  constructor(
    readonly user: Sender,
    private readonly server: Server,
    private readonly setup: Setup,
  ) {
    const { clock, chance, sealedTexts } = server;
    const { write } = this;
    const data = (this.data = copyOf(server.data));
    this.revision = server.revision;
    this.#online = [...server.online, user.id];
    const keyring = {
      gm: user.gm,
      unseal: (sealed: string) => sealedTexts[Number(sealed)],
      isAltered: (ledger) => user.gm && isAltered(ledger, parseHeads(data.heads.text ?? ""), setup.sealed),
    };
    const ledgers = (this.ledgers = new Ledgers(KINDS, keyring, ({ reason }) => this.onProblem(reason)));
    const onActor = ([home]) => Number(home.startsWith("Actor"));
    for (const [home, flags] of Object.entries(data.flags).sort((a, b) => onActor(a) - onActor(b)))
      ledgers.read(home, flags);

    const role = (this.role = this.planted(
      "role",
      createRole({
        tab: chance.id(),
        claims: () =>
          Object.entries(data.claims).map(([id, claim]) => ({ ...claim, online: this.#online.includes(id) })),
        write: (claim) => write(["claims", user.id], claim),
        gmOnline: () => this.#online.some((id) => id.startsWith("gm")),
        eligible: () => user.gm,
      }),
    ));

    const timer = (ms, callback) => clock.after(ms, () => this.open && callback());
    const shared = { ledgers, role, timer, now: this.now, onError: this.#onError };
    this.#reconciler = new Reconciler(this.planted("reconciler", { ...shared, ...sideEffectsOf(this) }));
    this.client = new RequestClient(
      this.planted("client", {
        ...{ ...shared, me: user, snapshotAt: 6, roller: chance.roller, hand: chance.roller },
        seal: (text) => (setup.sealed ? String(sealedTexts.push(text) - 1) : undefined),
        emit: (message) => this.open && server.relay(this, message),
        afterCommit: (ledger, entry) => this.#reconciler.afterCommit(ledger, entry),
        followUp: (_ledger, send) => ledgers.at(SHARED_HOME, "site") && settle({ ledgers, send, lookUp }),
        world: {
          person: (uuid) => personAt(uuid, (actor) => data.bennies[actor].count),
          briefing: async (person) => briefed(ledgers, person, NO_BRIEFING),
          heist: (party) => heistOf(ledgers, party, SCENERY),
          sees: () => undefined,
          flag: () => undefined,
          option: (option) => option.parse(option.initial),
          time: () => 0,
          newId: () => (this.newestId = chance.id()),
        },
        storage: {
          async append(id, part, options) {
            await write(["flags", part.home, "ledgers", id], part);
            if (options?.again) ledgers.read(part.home, data.flags[part.home]);
          },
          async keepOnly({ home, id, entries }, page) {
            const stored = Object.keys(data.flags[home]?.ledgers[id]?.pages ?? {});
            for (const old of needlessPages(stored, entries, page)) {
              await write(["flags", home, "ledgers", id, "pages", old]);
              server.count("folded");
            }
          },
        },
      }),
    );

    let lease: string | undefined;
    role.listen(() => {
      const held = this.referee ? role.lease() : undefined;
      if (held !== undefined && held !== lease) this.#takeOver().catch(this.#onError);
      lease = held;
    });
    server.join(this);
    if (user.gm) role.claim().catch(this.#onError);
  }

  now = () => this.server.clock.now;

  write = (path: string[], value?: object) =>
    this.open ? this.server.write(this, { path, value }) : new Promise<void>(() => undefined);

  planted<T>(where: keyof Plant, ports: T): T {
    return { ...ports, ...this.setup.plant?.[where]?.(ports, this) };
  }

  /** Only a tab that has missed something may find a ledger unreadable. */
  onProblem(reason: string) {
    const missed = this.missedAnswer || (this.role && this.role.standing() !== "current");
    if (this.user.gm && !missed) this.setup.onBug(`a ledger was reported as ${reason}`);
  }

  #onError = (error: unknown) =>
    /Disk full|outOfStep|writeFailed/.test(String(error)) || this.setup.onBug(error);

  get referee() {
    return this.role.holder() === "this";
  }

  /** As `ui/watch.ts` and the site's `watch.ts` do for a new referee. */
  async #takeOver() {
    this.server.lastTakeover = this.now();
    for (const ruse of Object.keys(sitesIn(this.ledgers)))
      this.client.ask({ ruse, command: { type: "tick" } }).catch(() => undefined);
    await this.#reconciler.catchUp();
  }

  take(write: Write, revision: number) {
    this.revision = revision;
    apply(this.data, write);
    const [root, home, , id, , page] = write.path;
    if (root === "claims") this.role.notice();
    if (root === "cards" && write.value && this.referee) void this.#reconciler.cardArrived(write.value);
    if (root !== "flags") return;
    // As Foundry words the deletion of a page.
    const part = write.value ?? (page ? { pages: { [`-=${page}`]: null } } : {});
    const sent = id === undefined ? undefined : { ledgers: { [id]: part } };
    const losses = this.ledgers.read(home, this.data.flags[home], sent);
    if (losses.length > 0 && this.referee) this.setup.onBug("a ruse was reported as lost");
  }

  meet(online: string[]) {
    this.#online = online;
    this.role.notice();
  }

  disconnected() {
    if (this.user.gm) this.role.disconnected();
  }

  /** A GM who is told to reload does so after a while. */
  reconnected() {
    const { server, role, othersSteps: missed } = this;
    if (role.standing() !== "unknown") return;
    server.fetchClaims(this, (claims) => {
      role.reconnected(claims);
      // A tab cannot tell that it has missed the late write of an earlier referee. See "Known gaps" in docs/trust.md.
      if (role.standing() === "current" && missed > 0 && !this.setup.plant?.role) {
        server.count("missedLateWrite");
        return this.reload();
      }
      server.count(role.standing());
      if (role.standing() === "current") role.claim().catch(this.#onError);
      else server.clock.after(server.chance.between(1000, 20_000), () => this.open && this.reload());
    });
  }

  close() {
    this.open = false;
    this.server.leave(this);
  }

  reload(after = 0) {
    this.close();
    this.server.clock.after(after, () => new Tab(this.user, this.server, this.setup));
  }
}
