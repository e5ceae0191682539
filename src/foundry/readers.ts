/** The readers that other modules have registered, by game system. */
export const readers = new Map<string, (actor: unknown) => unknown>();
