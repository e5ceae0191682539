import { once } from "../engine/once.ts";
import { isRecord } from "../engine/patch.ts";
import type { RequestClient } from "../engine/request-client.ts";
import type { Order } from "../engine/request.ts";
import { runInBackground } from "./i18n.ts";
import type { RuntimePorts } from "./request-client.ts";
import { watchRole } from "./role.ts";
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
  ]);
  return createRequestClient(CHANNEL, runtime);
});

/** Asks the referee. Resolves to the ruse's id once this client shows the step, or throws a refusal. */
export async function ask(order: Order, options?: { unattended: boolean }): Promise<string> {
  asked = true;
  await vault.ready();
  return (await client()).ask(order, options);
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
}

function unsealed(data: unknown): unknown {
  if (!isRecord(data) || typeof data.sealed !== "string") return data;
  const text = game.user.isGM ? vault.unseal(data.sealed) : undefined;
  return text === undefined ? undefined : JSON.parse(text);
}
