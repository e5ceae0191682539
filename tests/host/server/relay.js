// The socket side of the server: who is online, writes, and modules' messages.
import { Server } from "socket.io";
import { pause } from "./faults.js";
import { PREFIX } from "./http.js";
import { checkWrite } from "./writes.js";

const indexed = ({ documents, ...pack }) => ({
  ...pack,
  index: documents.map(({ _id, name }) => ({ _id, name })),
});

export function openRelay(http, { store, files, setup, modules, packs, faults }) {
  const io = new Server(http, {
    path: `${PREFIX}/socket.io`,
    transports: ["websocket"],
    serveClient: false,
    maxHttpBufferSize: 1e8,
    pingTimeout: 600_000,
  });
  const { world } = store;
  const userOf = (socket) => world.User.find(({ _id }) => _id === world.seats[socket.handshake.auth.seat]);
  const online = () => [...new Set([...io.sockets.sockets.values()].map((socket) => userOf(socket)._id))];
  const channels = modules
    .filter(({ active, manifest }) => active && manifest.socket)
    .map(({ manifest }) => `module.${manifest.id}`);

  async function write(socket, request, answer) {
    const user = userOf(socket);
    const { delay, fail, unanswered } = faults.writes.take(request, socket.handshake.auth.seat);
    if (delay) await pause(delay);
    if (!http.listening) return;
    try {
      if (fail) throw new Error(typeof fail === "string" ? fail : "The database could not be written.");
      const operation = store.commit(checkWrite(world, user, request, setup.generation));
      socket.broadcast.emit("modifyDocument", operation);
      if (!unanswered) answer({ operation });
    } catch (error) {
      answer({ error: error.message });
    }
  }

  async function manageFiles(socket, request, answer) {
    const { auth, headers } = socket.handshake;
    const { delay, fail, unanswered } = faults[request.action]?.take(request, auth.seat) ?? {};
    if (delay) await pause(delay);
    try {
      if (fail) throw new Error(typeof fail === "string" ? fail : "The disk could not be reached.");
      const asker = { user: userOf(socket), admin: auth.admin, origin: `http://${headers.host}` };
      const result = files[request.action](asker, request);
      if (!unanswered) answer({ result });
    } catch (error) {
      answer({ error: error.message });
    }
  }

  async function pass(socket, channel, data) {
    const { delay, drop, duplicate } = faults.messages.take(data, socket.handshake.auth.seat);
    if (drop) return;
    if (delay) await pause(delay);
    for (let copies = duplicate ? 2 : 1; copies > 0; copies--)
      socket.broadcast.emit(channel, data, userOf(socket)._id);
  }

  io.use((socket, next) => next(userOf(socket)?.role > 0 ? undefined : new Error("There is no such seat.")));
  io.on("connection", (socket) => {
    const { resuming } = socket.handshake.auth;
    if (resuming) socket.emit("resume", { revision: world.revision, online: online() });
    else
      socket.emit("world", {
        ...setup,
        packs: packs().map(indexed),
        world,
        userId: userOf(socket)._id,
        online: online(),
      });
    socket.broadcast.emit("online", online());
    socket.on("disconnect", () => http.listening && io.emit("online", online()));
    socket.on("modifyDocument", (request, answer) => write(socket, request, answer));
    socket.on("manageFiles", (request, answer) => manageFiles(socket, request, answer));
    socket.on("get", (type, answer) => answer(world[type]));
    socket.on("pack", (id, answer) => answer(packs().find((pack) => pack.id === id).documents));
    // Sounds, 3D dice and targets go to the other seats of these users, or of everyone.
    socket.on("share", (event, userIds, data) => {
      for (const other of io.sockets.sockets.values())
        if (other !== socket && (!userIds?.length || userIds.includes(userOf(other)._id)))
          other.emit(`shared.${event}`, data);
    });
    for (const channel of channels) socket.on(channel, (data) => pass(socket, channel, data));
  });
  return io;
}
