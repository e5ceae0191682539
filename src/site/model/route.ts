import { endingOf, type Ending, type Room } from "../../rules/heist/plan.ts";
import { refuse } from "../../rules/refusal.ts";
import { nameKey } from "../plan/model/names.ts";
import { progressOf, type PlacedObstacle } from "./progress.ts";
import type { Site } from "./state.ts";

export const roomsOf = ({ plan }: Site): readonly Room[] => plan?.plan.rooms ?? [];

export const roomAt = (site: Site, id: string | undefined): Room | undefined =>
  roomsOf(site).find((room) => room.id === id);

/** By its id or its name, as someone would type either. */
export function findRoom(site: Site, typed: string): Room {
  const [rooms, key] = [roomsOf(site), nameKey(typed)];
  if (rooms.length === 0) refuse("noRoomsPlanned");
  return (
    roomAt(site, typed) ??
    rooms.find(({ id }) => nameKey(id) === key) ??
    rooms.find(({ name }) => nameKey(name) === key) ??
    refuse("unknownRoom", {
      room: typed.slice(0, 80),
      rooms: rooms
        .slice(0, 12)
        .map(({ id }) => id)
        .join(", "),
    })
  );
}

/** The same for a room of the usual route and those that can be taken instead of it. */
const stageOf = ({ id, instead }: Room): string => instead ?? id;

/** The next room of the usual route, and then those that can be taken instead. */
export function nextRooms(site: Site): Room[] {
  const { room, escape, over } = progressOf(site);
  const [rooms, here] = [roomsOf(site), roomAt(site, room)];
  const usual = rooms.filter(({ instead }) => instead === undefined);
  const next = usual[usual.findIndex(({ id }) => here && id === stageOf(here)) + 1];
  return next && escape === undefined && !over
    ? [next, ...rooms.filter(({ instead }) => instead === next.id)]
    : [];
}

export const isFinished = ({ done, steps }: Pick<PlacedObstacle, "done" | "steps">): boolean => done >= steps;

/** Without those on a way that the crew did not take. */
export function prizesOf(site: Site): PlacedObstacle[] {
  const { obstacles, entered } = progressOf(site);
  const taken = new Set(roomsOf(site).flatMap((room) => (entered.has(room.id) ? stageOf(room) : [])));
  return obstacles.filter(({ prize, reached, room: id }) => {
    const room = prize ? roomAt(site, id) : undefined;
    return prize && (reached || (room?.instead === undefined && !taken.has(id ?? "")));
  });
}

/** What a card lists: the room's obstacles, and on the way out the prizes. */
export function obstaclesInView(site: Site): readonly PlacedObstacle[] {
  const { here, escape, over } = progressOf(site);
  return escape === undefined && !over ? here : prizesOf(site);
}

/** Whether there is anything to win or lose. */
export function isHeist(site: Site): boolean {
  const { obstacles, escape, over } = progressOf(site);
  return site.plan !== undefined || obstacles.length > 0 || escape !== undefined || over;
}

/** Whether closing the site would give an ending that it does not have yet. */
export function isUnderWay(site: Site): boolean {
  const { over, obstacles, entered } = progressOf(site);
  return !over && (entered.size > 0 || obstacles.some(({ reached }) => reached));
}

/** It waits for the ruses to end, since a failure that they let stand can still make a noise. */
export function endingAt(site: Site): Ending | undefined {
  const { alarm, over } = progressOf(site);
  if (!over || (!site.closed && site.crew?.ruses.length)) return undefined;
  return endingOf({
    heat: alarm.heat,
    prizesLeft: prizesOf(site).filter((prize) => !isFinished(prize)).length,
    anyoneKnows: alarm.stances.some(({ stance }) => stance === "knows"),
  });
}
