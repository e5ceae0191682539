// The demo for Savage Worlds: a thief about to cross the Duke's ballroom.
import { actor, world } from "./build.js";

const ATTRIBUTES = { Persuasion: "spirit", Stealth: "agility", Notice: "smarts", Performance: "spirit" };
const die = (sides) => ({ die: { sides, modifier: 0 }, "wild-die": { sides: 6 } });
const edge = (name) => ({ name, type: "edge", system: { swid: name.toLowerCase().replaceAll(" ", "-") } });

function person(name, art, { skills, edges = [], bennies = 0, smarts = 6, ...data }) {
  const skill = ([title, sides]) => ({
    name: title,
    type: "skill",
    system: { swid: title.toLowerCase(), attribute: ATTRIBUTES[title], ...die(sides), effects: [] },
  });
  return actor(name, art, {
    type: data.player ? "character" : "npc",
    system: {
      wildcard: bennies > 0,
      attributes: { agility: die(6), smarts: die(smarts), spirit: die(6), strength: die(6), vigor: die(6) },
      advances: { value: 0, rank: "Novice" },
      wounds: { value: 0, max: bennies > 0 ? 3 : 0, ignored: 0 },
      fatigue: { value: 0, max: 2, ignored: 0 },
      woundsOrFatigue: { ignored: 0 },
      status: { isDistracted: false },
      bennies: { value: bennies, max: bennies },
      stats: { globalMods: { trait: [], agility: [], smarts: [], spirit: [] } },
    },
    items: [...Object.entries(skills).map(skill), ...edges.map(edge)],
    ...data,
  });
}

const actors = () => [
  person("Sable", "spy", { player: "player1", bennies: 3, skills: { Persuasion: 8, Stealth: 8, Notice: 6 } }),
  person("Pascal", "partner", {
    player: "player2",
    bennies: 3,
    smarts: 8,
    skills: { Persuasion: 8, Stealth: 8, Notice: 6, Performance: 6 },
    edges: ["Master of Disguise"],
  }),
  person("Duke", "duke", {
    linked: true,
    bennies: 2,
    skills: { Persuasion: 8, Notice: 6 },
    edges: ["Noble"],
  }),
  person("Steward", "director", { linked: true, skills: { Persuasion: 6, Notice: 8 } }),
  person("Duchess", "duchess", {
    linked: true,
    bennies: 2,
    smarts: 8,
    skills: { Persuasion: 8, Notice: 8 },
    edges: ["Noble"],
  }),
  person("Guest", "guest", { skills: { Persuasion: 4, Notice: 4 } }),
];

const tokens = [
  ["Sable", 5, 10],
  ["Pascal", 3, 10],
  ["Steward", 7, 7],
  ["Duchess", 6, 2],
  ["Guest", 3, 4],
  ["Guest", 4, 6],
  ["Guest", 8, 4],
  ["Guest", 9, 6],
];

const walls = [
  [0.5, 0.5, 11.5, 0.5],
  [11.5, 0.5, 11.5, 11.5],
  [0.5, 0.5, 0.5, 11.5],
  [0.5, 11.5, 11.5, 11.5],
  [0.5, 9, 5, 9],
  [7, 9, 11.5, 9],
];

export const ballroom = {
  id: "ballroom",
  title: "The Duke's ballroom",
  walls,
  guide: [
    "In the GM's seat, target the Steward, the Duchess and some guests: hover, and press Shift+T.",
    "Right-click Sable and press the masks button. Impersonate the Duke, applied by Pascal, and Put it on.",
    "Press Add targets. Press the Steward's name and choose Close, and then press Check.",
    "Compare the two chat logs. If Sable rolls under 4, spend a Benny from the player's card.",
  ],
  build: (system) => world({ ...ballroom, system, actors: actors(), tokens }),
};
