import { once } from "../engine/once.ts";
import { isRecord } from "../engine/patch.ts";
import type { RequestClient } from "../engine/request-client.ts";
import type { Order } from "../engine/request.ts";
import { Refusal } from "../rules/refusal.ts";
import { runInBackground } from "./i18n.ts";
import type { RuntimePorts } from "./request-client.ts";
import { watchRole } from "./role.ts";
import { rollsInPrivate } from "./settings.ts";
import { loadKinds } from "./store.ts";
import { senderOf } from "./users.ts";
import { vault } from "./vault.ts";

const CHANNEL = "module.brazen";

type Runtime = () => Promise<RuntimePorts>;

let start: (runtime: Runtime) => void;
const started = new Promise<Runtime>((resolve) => (start = resolve));

/** Whether this client has asked for anything, and so may be waiting for an answer. */
let asked = false;

/** The deciding side of the module is fetched with the first request. */
const client = once(async (): Promise<RequestClient> => {
  const loading = started.then((load) => load());
  const [{ createRequestClient }, runtime] = await Promise.all([
    import("./request-client.ts"),
    loading,
    vault.ready(),
    loadKinds(),
  ]);
  return createRequestClient(CHANNEL, runtime);
});

interface AskOptions {
  /** The clock or the tracker set it off, so nobody is there to roll. */
  readonly unattended?: boolean;
  /** A GM's API call: its rolls show no dialog, and offer nothing to spend. */
  readonly macro?: boolean;
}

async function send(order: Order, options?: AskOptions): Promise<string> {
  asked = true;
  await vault.ready();
  return (await client()).ask(order, options);
}

/**
 * Asks the referee, and throws the skill rolls that it wants (see `engine/skills.ts`). Resolves to the ruse's id
 * once this client shows the step, or throws a refusal.
 */
export async function ask(order: Order, options: AskOptions = {}): Promise<string> {
  if (options.unattended) return send(order, options);
  // The types package wants the names of Foundry's constants here, where Foundry takes their values.
  const keyboard: { isModifierActive(key: string): boolean } = game.keyboard;
  const held = (key: string): boolean => keyboard.isModifierActive(key);
  const keys = { shiftKey: held("Shift"), altKey: held("Alt"), ctrlKey: held("Control") };
  // An opening's own terms say whether it is blind.
  const attended = { ...order, brought: { inPrivate: order.ruse !== undefined && rollsInPrivate() } };
  try {
    return await send(attended);
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason !== "rollNeeded") throw error;
    const { askWithRolls } = await import("./kept-rolls.ts");
    return askWithRolls(attended, error, {
      storageKey: keptRollsKey(),
      send,
      keys: options.macro ? undefined : keys,
    });
  }
}

const keptRollsKey = (): string => `brazen.rolls.${game.world.id}.${game.user.id}`;

/** A roll that was thrown and never judged is sent after a reload, and when a GM arrives. */
async function sendKeptRolls(): Promise<void> {
  const storageKey = keptRollsKey();
  if (game.users.activeGM && localStorage.getItem(storageKey))
    (await import("./kept-rolls.ts")).sendKept({ storageKey, send, keys: undefined });
}

/** `runtime` fetches what the referee does after each step. */
export function listenForRequests(runtime: Runtime): void {
  start(runtime);
  game.socket.on(CHANNEL, (data: unknown, userId: unknown) => {
    // The server names the sender. Nothing in the payload is believed about that.
    const user = typeof userId === "string" ? game.users.get(userId) : undefined;
    if (!user || (!game.user.isGM && !asked)) return;
    runInBackground(
      client().then((ready) => ready.receive(user.isGM ? unsealed(data) : data, senderOf(user))),
    );
  });
  watchRole();
  runInBackground(sendKeptRolls());
  Hooks.on("userConnected", (user, connected) => {
    if (user.isGM && connected) runInBackground(sendKeptRolls());
  });
}

function unsealed(data: unknown): unknown {
  if (!isRecord(data) || typeof data.sealed !== "string") return data;
  const text = game.user.isGM ? vault.unseal(data.sealed) : undefined;
  return text === undefined ? undefined : JSON.parse(text);
}
