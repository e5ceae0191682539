const seat = new URLSearchParams(location.search).get("seat") ?? "gm";

/** The seat's name, and what the server sent on joining: world, userId, generation, modules, packs and so on. */
export const session = { seat };

/** What a person at this seat has heard or seen in passing. */
export const records = { sounds: [], pips: [], notifications: [], dice3d: [] };
