// The demo for any other system: a town hall and its square, with sheets shaped like dnd5e's.
import { actor, world } from "./build.js";

function person(name, art, { int, cha, passive, ...data }) {
  return actor(name, art, {
    type: data.player ? "character" : "npc",
    system: { abilities: { int: { value: int }, cha: { value: cha } }, skills: { prc: { passive } } },
    linked: true,
    ...data,
  });
}

const actors = () => [
  person("Wren", "spy", { player: "player1", int: 13, cha: 17, passive: 13 }),
  person("Tobias", "partner", { player: "player2", int: 14, cha: 11, passive: 14 }),
  person("Clerk", "technician", { int: 11, cha: 9, passive: 10 }),
  person("Senior Clerk", "doctor", { int: 14, cha: 10, passive: 12 }),
  person("Guard", "guard", { int: 10, cha: 10, passive: 12, linked: false }),
  person("Mayor", "duke", { int: 15, cha: 16, passive: 13 }),
];

const tokens = [
  ["Wren", 3, 4],
  ["Tobias", 4, 8],
  ["Clerk", 2, 1],
  ["Senior Clerk", 5, 1],
  ["Guard", 6, 7],
  ["Mayor", 9, 3],
];

const walls = [
  [0.5, 0.5, 11.5, 0.5],
  [11.5, 0.5, 11.5, 6],
  [0.5, 0.5, 0.5, 6],
  [0.5, 6, 3, 6],
  [5, 6, 11.5, 6],
  [7.5, 0.5, 7.5, 4],
  [7.5, 5, 7.5, 6],
];

export const town = {
  id: "town",
  title: "The town hall",
  walls,
  guide: [
    "In the player's seat, hover over the Clerk and press T to target him.",
    "Right-click Wren, press the masks button, and choose Card skills. She is dealt a hand.",
    "Choose a high card, press Fast talk, and play it. Go on from the chat card.",
    "As the GM, open her Card skills the same way: Edit skills sets her ratings.",
  ],
  build: (system) => world({ ...town, system, actors: actors(), tokens }),
};
