import { tokenAt } from "../../foundry/documents.ts";
import { ledgers, viewOf } from "../../foundry/store.ts";
import { sitesIn } from "../model/details.ts";
import { leadersOf } from "../model/heist.ts";
import type { Site } from "../model/state.ts";

/** By a site's `since`: the room in which the speaker's token came to rest, and the one that the crew was then in. */
const offers = new Map<string, { readonly room: string; readonly from: string | undefined }>();

/** An offer lapses once the crew has gone anywhere, so tokens that are left where they stood offer no way back. */
export function offeredRoom({ since, room }: Site): string | undefined {
  const offer = offers.get(since);
  if (offer && offer.from !== room) offers.delete(since);
  return offers.get(since)?.room;
}

/** Calls back when a room is offered, or an offer is withdrawn. For a GM. */
export function watchRooms(listener: () => void): void {
  Hooks.on("moveToken", (token, movement?: { pending: { waypoints: unknown[] } }) => {
    if (movement?.pending.waypoints.length) return;
    const regions = new Set(Array.from(token.regions ?? [], ({ uuid }): string | null => uuid));
    for (const site of Object.values(sitesIn(ledgers))) {
      const speaks = (ruse: string): boolean => tokenAt(viewOf(ruse)?.deceiver.token) === token;
      if (site.closed || !site.plan || !leadersOf(site).some(speaks)) continue;
      const rooms = Object.entries(site.plan.bindings.rooms).flatMap(([room, uuid]) =>
        regions.has(uuid) ? room : [],
      );
      const [room] = rooms.some((each) => each === site.room) ? [] : rooms;
      if (room === undefined) offers.delete(site.since);
      else offers.set(site.since, { room, from: site.room });
      listener();
    }
  });
}
