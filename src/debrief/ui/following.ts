import * as v from "valibot";
import { runInBackground } from "../../foundry/i18n.ts";
import { endShowing, readShowing } from "../foundry/showing.ts";
import { DebriefWindow } from "./debrief-window.ts";

const CHANNEL = "module.brazen";

/** Without `id` it asks whether a debrief is open, and with one a GM's tab says so. */
const MessageSchema = v.object({ type: v.literal("debrief"), id: v.optional(v.string()) });

/** In `sessionStorage`: when this tab left the page with a debrief open. Within a minute, that was a reload. */
const LEFT_AT = "brazen.debrief";
const RELOAD_MS = 60_000;
const ANSWER_MS = 5000;

let current: DebriefWindow | undefined;
let queue: Promise<unknown> = Promise.resolve();
let listening = false;

async function catchUp(): Promise<void> {
  const showing = readShowing();
  if (showing && current?.showing.id === showing.id) return current.follow();
  const old = current;
  current = showing && new DebriefWindow(showing);
  await Promise.all([old?.close(), current?.show()]);
}

/** Opens, moves or closes this client's window, as the world's settings say. One change is drawn at a time. */
export function followShowing(): Promise<void> {
  listen();
  const done = queue.then(catchUp);
  queue = done.catch(() => undefined);
  return done;
}

function answer(): void {
  if (game.user.isGM && current) game.socket.emit(CHANNEL, { type: "debrief", id: current.showing.id });
}

function listen(): void {
  if (listening) return;
  listening = true;
  game.socket.on(CHANNEL, (data: unknown, userId: unknown) => {
    if (!v.is(MessageSchema, data)) return;
    if (data.id === undefined) answer();
    else if (!current && game.users.get(String(userId))?.isGM) runInBackground(followShowing());
  });
  window.addEventListener("pagehide", () => {
    if (game.user.isGM && current) sessionStorage.setItem(LEFT_AT, String(Date.now()));
  });
}

/**
 * For a client that finds a debrief in the settings as it starts. That may be what a closed tab left last week,
 * so it opens only once a GM's tab says that it is on.
 */
export async function listenForDebrief(): Promise<void> {
  if (Date.now() - Number(sessionStorage.getItem(LEFT_AT)) < RELOAD_MS) return followShowing().then(answer);
  listen();
  game.socket.emit(CHANNEL, { type: "debrief" });
  const by = readShowing()?.by;
  if (by !== game.user.id) return;
  await new Promise((resolve) => window.setTimeout(resolve, ANSWER_MS));
  if (!current) await endShowing();
}
