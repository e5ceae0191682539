const query = new URLSearchParams(location.search);

/** The seat's name, and what the server sent on joining: world, userId, generation, modules, packs and so on. */
export const session = { seat: query.get("seat") ?? "gm", admin: query.has("admin") };

/** What a person at this seat has heard or seen in passing. */
export const records = { sounds: [], pips: [], notifications: [], dice3d: [] };
