import { watchWorld } from "../foundry/watch.ts";
import { watchMap } from "./map-lines.ts";
import { openPort } from "./port.ts";

/** Called once on any client, when it first knows of an open site. */
export async function watch(): Promise<void> {
  if (game.user.isGM) {
    watchWorld();
    watchMap();
  }
  await openPort();
}
