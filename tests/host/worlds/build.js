// What the demo worlds share: the users, and a short way to write actors, tokens and walls.
import { createHash } from "node:crypto";
import { complete, OWNERSHIP } from "../common/schema.js";

export const GRID = 100;
export const SIZE = { width: 1200, height: 1200 };

/** The same id in every run, which gives nothing away about its name. */
export const idOf = (name) =>
  createHash("sha256")
    .update(name)
    .digest("base64")
    .replace(/[^a-z0-9]/gi, "")
    .slice(0, 16);

const USERS = {
  gm: { _id: "userGamemaster01", name: "Gamemaster", role: 4, color: "#c9593f" },
  gm2: { _id: "userGamemaster02", name: "Second GM", role: 4, color: "#b07cd8" },
  player1: { _id: "userPlayer000001", name: "Player 1", role: 1, color: "#3fa7c9" },
  player2: { _id: "userPlayer000002", name: "Player 2", role: 1, color: "#6fbf5a" },
  player3: { _id: "userPlayer000003", name: "Player 3", role: 1, color: "#d8a73f" },
  player4: { _id: "userPlayer000004", name: "Player 4", role: 1, color: "#d86f9f" },
};

/** An actor with a `player` is that seat's character, and has a linked token. */
export function actor(name, art, { player, linked = Boolean(player), items = [], ...data }) {
  return complete("Actor", {
    _id: idOf(name),
    name,
    img: `art/tokens/${art}.svg`,
    ownership: player ? { [USERS[player]._id]: OWNERSHIP.OWNER } : {},
    prototypeToken: {
      actorLink: linked,
      displayName: 50,
      disposition: player ? 1 : 0,
      sight: { enabled: Boolean(player) },
    },
    items: items.map((item) => ({ _id: idOf(`${name} ${item.name}`), ...item })),
    ...data,
  });
}

/** The fourth player's character is there only at the practice table, or with the option `players: 4`. */
export const seatedFor = (actors, { practice, players = practice ? 4 : 3 } = {}) =>
  actors.filter(({ ownership }) => players > 3 || !ownership[USERS.player4._id]);

/** Gives each of these actors a dossier, by its name: `[group, superior's name, contact, note]`. */
export function prepared(actors, dossiers) {
  return actors.map((entry) => {
    if (!dossiers[entry.name]) return entry;
    const [group, superior, contact, note] = dossiers[entry.name];
    const dossier = JSON.stringify({ group, superior: superior && `Actor.${idOf(superior)}`, contact, note });
    return { ...entry, flags: { ...entry.flags, brazen: { dossier } } };
  });
}

/** `tokens` are `[actor's name, column, row, changes]`; `walls` are `[x1, y1, x2, y2]` in squares, as are
 * the `regions`, by name. For `opening`, see `client/practice/opening.js`. */
export function world({ system, id, title, actors, tokens, walls, grid = {}, regions = {}, opening }) {
  const place = ([name, column, row, changes], index) => {
    const { _id, prototypeToken } = actors.find((entry) => entry.name === name);
    return {
      ...prototypeToken,
      _id: idOf(`token ${index}`),
      actorId: _id,
      x: column * GRID,
      y: row * GRID,
      ...changes,
    };
  };
  const scene = {
    _id: idOf(id),
    name: title,
    active: true,
    ...SIZE,
    background: { src: `art/maps/${id}.svg` },
    grid,
    tokenVision: true,
    environment: { globalLight: { enabled: true } },
    tokens: tokens.filter(([name]) => actors.some((entry) => entry.name === name)).map(place),
    regions: Object.entries(regions).map(([name, corners]) => {
      const [x, y, right, bottom] = corners.map((n) => n * GRID);
      return {
        _id: idOf(name),
        name,
        shapes: [{ type: "rectangle", x, y, width: right - x, height: bottom - y }],
      };
    }),
    walls: walls.map((wall) => ({ _id: idOf(`wall ${wall}`), c: wall.map((n) => Math.round(n * GRID)) })),
  };
  const characterOf = (user) => actors.find(({ ownership }) => ownership[user._id])?._id ?? null;
  // A player has a seat only where they have a character.
  const seated = Object.entries(USERS).filter(([, user]) => user.role > 1 || characterOf(user));
  return {
    id,
    system,
    revision: 0,
    ...(opening && { opening }),
    seats: Object.fromEntries(seated.map(([seat, { _id }]) => [seat, _id])),
    User: seated.map(([, user]) => complete("User", { ...user, character: characterOf(user) })),
    Actor: actors,
    Scene: [complete("Scene", scene)],
    Setting: [],
    JournalEntry: [],
    Combat: [],
    Macro: [],
    ChatMessage: [],
  };
}
