// The seat's line to the server.
import { session } from "./session.js";
import { strict } from "./strict.js";

const client = io({
  path: new URL("socket.io", location.href).pathname,
  transports: ["websocket"],
  autoConnect: false,
  reconnectionDelay: 200,
  reconnectionDelayMax: 1000,
  auth: (send) => send({ seat: session.seat, admin: session.admin, resuming: "world" in session }),
});

/** Every packet that this seat has received, as text, and the bytes that it has sent. */
export const wire = { received: [], bytesSent: 0 };
/** `cut`: the line was cut by a test, and this seat will not learn what it has missed. */
export const line = { inStep: false, cut: false };

client.io.on("open", () => {
  const { engine } = client.io;
  engine.on("packet", ({ type, data }) => type === "message" && wire.received.push(data));
  engine.on("packetCreate", ({ data = "" }) => (wire.bytesSent += new TextEncoder().encode(data).length));
});

// News of the world waits until the seat is ready for it.
let waiting = [];
let world;
const whenReady = (task) => (waiting ? waiting.push(task) : task());

export function startApplyingWrites(applyWrite, setOnline) {
  world = { applyWrite, setOnline };
  const tasks = waiting;
  waiting = undefined;
  for (const task of tasks) task();
}

export function connect() {
  client.on("modifyDocument", (operation) => whenReady(() => world.applyWrite(operation)));
  client.on("online", (userIds) => whenReady(() => world.setOnline(userIds)));
  client.on("disconnect", () => (line.inStep = false));
  client.on("resume", ({ revision, online }) =>
    whenReady(() => {
      if (revision !== session.world.revision && !line.cut) return location.reload();
      session.world.revision = revision;
      line.inStep = true;
      line.cut = false;
      world.setOnline(online);
    }),
  );
  return new Promise((resolve) => {
    client.once("world", (data) => {
      line.inStep = true;
      resolve(Object.assign(session, data));
    });
    client.connect();
  });
}

/** Resolves to the documents written. As in Foundry, a write whose answer is lost never settles. */
export function write(request) {
  return new Promise((resolve, reject) => {
    client.emit("modifyDocument", request, ({ operation, error }) =>
      whenReady(() => {
        if (operation) return resolve(world.applyWrite(operation));
        ui.notifications.error(error);
        reject(new Error(error));
      }),
    );
  });
}

export function cutLine() {
  line.cut = true;
  client.disconnect();
}

export const mendLine = () => void client.connect();
export const fetchDocuments = (type) => client.emitWithAck("get", type);
export const manageFiles = (request) => client.emitWithAck("manageFiles", request);
export const fetchPack = (id) => client.emitWithAck("pack", id);
export const share = (event, userIds, data) => client.emit("share", event, userIds, data);
export const onShared = (event, handler) => client.on(`shared.${event}`, handler);

export const socket = strict("game.socket", {
  on: (event, handler) => void client.on(event, handler),
  off: (event, handler) => void client.off(event, handler),
  emit: (event, data) => void client.emit(event, data),
  get connected() {
    return client.connected;
  },
});
