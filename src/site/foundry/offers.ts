import { runInBackground } from "../../foundry/i18n.ts";
import { ledgers } from "../../foundry/store.ts";
import { sitesIn } from "../model/details.ts";
import type { Site } from "../model/state.ts";
import { speakersOf } from "./heist.ts";

/** By a site's `since`: the room in which the speaker's token came to rest, and the one that the crew was then in. */
const offers = new Map<string, { readonly room: string; readonly from: string | undefined }>();

/** An offer lapses once the crew has gone anywhere, so tokens that are left where they stood offer no way back. */
export function offeredRoom({ since, room }: Site): string | undefined {
  const offer = offers.get(since);
  if (offer && offer.from !== room) offers.delete(since);
  return offers.get(since)?.room;
}

async function onRest(token: TokenDocument, listener: () => void): Promise<void> {
  const regions = new Set(Array.from(token.regions ?? [], ({ uuid }): string | null => uuid));
  for (const site of Object.values(sitesIn(ledgers))) {
    if (site.closed || !site.plan || !(await speakersOf(site)).includes(token)) continue;
    const rooms = Object.entries(site.plan.bindings.rooms).flatMap(([id, uuid]) =>
      regions.has(uuid) ? id : [],
    );
    const [room] = rooms.some((id) => id === site.room) ? [] : rooms;
    if (room === undefined) offers.delete(site.since);
    else offers.set(site.since, { room, from: site.room });
    listener();
  }
}

/** Calls back when a room is offered, or an offer is withdrawn. For a GM. */
export function watchRooms(listener: () => void): void {
  Hooks.on("moveToken", (token, movement?: { pending: { waypoints: unknown[] } }) => {
    if (!movement?.pending.waypoints.length) runInBackground(onRest(token, listener));
  });
}
