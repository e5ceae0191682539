// The demo for Hero System: three spies at the door of a guarded laboratory.
import { actor, prepared, seatedFor, world } from "./build.js";

const skill = (name, XMLID, CHARACTERISTIC, more) => ({
  name,
  type: "skill",
  system: { XMLID, ALIAS: name, NAME: "", CHARACTERISTIC, LEVELS: "0", ...more },
});

function person(name, art, { pre, int, dcv = 4, sharp = 0, items = [], ...data }) {
  const values = Object.entries({ pre, int, dcv, dex: 3 * dcv }).map(([key, value]) => [
    key,
    { value, max: value },
  ]);
  return actor(name, art, {
    type: data.player ? "pc" : "npc",
    system: { is5e: false, characteristics: Object.fromEntries(values) },
    items:
      data.type === "vehicle"
        ? []
        : [skill("Perception", "PERCEPTION", "INT", { LEVELS: String(sharp) }), ...items],
    ...data,
  });
}

const actors = () => [
  person("Vesper", "spy", {
    player: "player1",
    pre: 18,
    int: 13,
    dcv: 6,
    items: [
      skill("Bluff", "CUSTOMSKILL", "GENERAL", { ROLL: "13" }),
      skill("Persuasion", "PERSUASION", "PRE"),
      skill("Acting", "ACTING", "PRE"),
      skill("Charm", "CHARM", "PRE"),
      skill("Conversation", "CONVERSATION", "PRE"),
      {
        name: "Reputation: Never caught",
        type: "perk",
        system: {
          XMLID: "REPUTATION",
          ALIAS: "Positive Reputation",
          NAME: "Never caught",
          LEVELS: "1",
          roll: "11-",
          ADDER: [],
        },
      },
    ],
  }),
  person("Rook", "partner", {
    player: "player2",
    pre: 13,
    int: 15,
    dcv: 5,
    items: [
      skill("Persuasion", "PERSUASION", "PRE"),
      skill("Lockpicking", "LOCKPICKING", "DEX", { LEVELS: "2" }),
      skill("Security Systems", "SECURITY_SYSTEMS", "INT", { LEVELS: "1" }),
      skill("Stealth", "STEALTH", "DEX"),
    ],
  }),
  person("Guard", "guard", { pre: 10, int: 10 }),
  person("Sergeant", "sergeant", { pre: 15, int: 12, sharp: 1, linked: true }),
  person("Technician", "technician", { pre: 8, int: 13, dcv: 3 }),
  person("Director", "director", { pre: 20, int: 20, sharp: 1, linked: true }),
  person("Disguised Assassin", "guard", { pre: 15, int: 15, dcv: 7, sharp: 2 }),
  person("Watcher", "shadow", { pre: 10, int: 14, sharp: 1 }),
  person("Doctor Halloran", "doctor", { pre: 10, int: 18 }),
  person("Delivery Van", "van", { type: "vehicle", pre: 0, int: 0 }),
  person("Moth", "scout", {
    player: "player3",
    pre: 13,
    int: 13,
    dcv: 6,
    items: [
      skill("Acting", "ACTING", "PRE"),
      skill("Stealth", "STEALTH", "DEX", { LEVELS: "1" }),
      skill("Climbing", "CLIMBING", "DEX"),
      skill("KS: Chemistry", "KNOWLEDGE_SKILL", "INT", { ALIAS: "KS", INPUT: "Chemistry" }),
    ],
  }),
  person("Receptionist", "receptionist", { pre: 10, int: 10, dcv: 3 }),
  person("Porter", "porter", { pre: 10, int: 10, dcv: 3 }),
  person("Quill", "villain", {
    pre: 20,
    int: 15,
    dcv: 5,
    linked: true,
    items: [skill("Bluff", "CUSTOMSKILL", "GENERAL", { ROLL: "14" })],
  }),
  person("Anvil", "veteran", {
    player: "player4",
    pre: 18,
    int: 10,
    items: [
      skill("Interrogation", "INTERROGATION", "PRE"),
      skill("Climbing", "CLIMBING", "DEX", { LEVELS: "2" }),
    ],
  }),
];

const DOSSIERS = {
  Director: ["Office", null, "radio", "Signs every pass herself, and remembers doing it."],
  "Disguised Assassin": ["Office", "Director", "none", "Has reasons of his own to keep quiet."],
  Sergeant: ["Gate", "Director", "runner", "Does not trust the radio."],
  Guard: ["Gate", "Sergeant", "radio", "Second week on the job."],
  Receptionist: ["Gate", "Sergeant", "radio"],
  "Doctor Halloran": ["Laboratory", "Director", "radio"],
  Technician: ["Laboratory", "Doctor Halloran", "runner"],
  Porter: ["Stores", "Director", "runner"],
};

const tokens = [
  ["Vesper", 2, 8],
  ["Rook", 1, 9],
  ["Guard", 4, 7],
  ["Sergeant", 6, 8],
  ["Technician", 2, 3],
  ["Technician", 4, 2],
  ["Director", 9, 2],
  ["Disguised Assassin", 7, 4, { name: "Guard" }],
  ["Watcher", 10, 4, { hidden: true }],
  ["Doctor Halloran", 1, 1, { displayName: 40 }],
  ["Delivery Van", 10, 9],
  ["Moth", 2, 10],
  ["Receptionist", 4, 9],
  ["Porter", 9, 7],
  ["Porter", 10, 7],
  ["Porter", 9, 6],
  ["Porter", 10, 6],
  ["Quill", 11, 10],
  ["Anvil", 1, 10],
];

const walls = [
  [0.5, 0.5, 11.5, 0.5],
  [11.5, 0.5, 11.5, 6],
  [0.5, 0.5, 0.5, 11.5],
  [0.5, 11.5, 9, 11.5],
  [0.5, 6, 5, 6],
  [5.9, 6, 11.5, 6],
  [6, 0.5, 6, 1],
  [6, 2, 6, 6],
  [9, 6, 9, 8],
  [9, 8.9, 9, 10.2],
  [9, 8.9, 11.5, 8.9],
  [11.5, 6, 11.5, 8.9],
  [9, 11.2, 9, 11.5],
];

const regions = {
  "The lobby": [0.5, 6, 9, 11.5],
  "The laboratory": [0.5, 0.5, 6, 6],
  "The stores": [9, 6, 11.5, 8.9],
  "The Director's office": [6, 0.5, 11.5, 6],
};

/** Someone of the plan, who has the dossier of the actor `of`. */
function planned(id, name, room, { of = name, ...more } = {}) {
  const [group, superior, contact, note] = DOSSIERS[of] ?? [];
  return {
    id,
    name,
    room,
    group,
    superior: superior?.split(" ").at(-1).toLowerCase(),
    contact,
    note,
    ...more,
  };
}

const plan = {
  brazen: "plan/1",
  name: "The guarded laboratory",
  brief: "The only sample of Compound Nine is in the Director's safe. Walk in, take it, and walk out.",
  rooms: [
    {
      id: "lobby",
      name: "The lobby",
      text: "A desk, a rubber plant, and three people who look up at the same moment.",
    },
    {
      id: "laboratory",
      name: "The laboratory",
      text: "Something green is boiling, and nobody is watching it.",
      obstacles: [{ id: "keypad", name: "The keypad", difficulty: "easy" }],
    },
    {
      id: "stores",
      name: "The stores",
      instead: "laboratory",
      text: "Four porters are carrying one crate, and arguing about a corner.",
      obstacles: [{ id: "hatch", name: "The goods hatch", skills: ["force", "athletics"] }],
    },
    {
      id: "office",
      name: "The Director's office",
      text: "The carpet swallows your footsteps. The Director does not ask you to sit.",
      obstacles: [{ id: "safe", name: "The safe", steps: 3, prize: true }],
    },
  ],
  people: [
    planned("guard", "Guard", "lobby"),
    planned("receptionist", "Receptionist", "lobby"),
    planned("sergeant", "Sergeant", "lobby", { question: "Who signed your pass?" }),
    planned("halloran", "Doctor Halloran", "laboratory"),
    ...[1, 2].map((n) => planned(`technician-${n}`, "Technician", "laboratory")),
    ...[1, 2, 3, 4].map((n) => planned(`porter-${n}`, "Porter", "stores")),
    planned("director", "Director", "office"),
    planned("assassin", "Guard", "office", { of: "Disguised Assassin" }),
    planned("watcher", "Watcher", "office", { hidden: true }),
  ],
  alarm: { alert: { announce: "A red lamp begins to turn above each door." } },
};

export const laboratory = {
  id: "laboratory",
  title: "The guarded laboratory",
  walls,
  guide: [
    "In the GM's seat, hover over the Guard and press T. Add the Receptionist with Shift+T.",
    "Right-click Vesper and press the masks button. Press +2 beside her reputation and +1 beside Demand, and Roll.",
    "Press Reinforce on the player's chat card, and Roll.",
    "In the player's seat, drag Vesper north to the technicians. On the GM's card, press Next room.",
    "For a whole heist, press Plans and sites, the GM's last tool on the left, and Run the laboratory's plan.",
  ],
  build: (system, options) =>
    world({
      ...laboratory,
      system,
      actors: prepared(seatedFor(actors(), options), DOSSIERS),
      tokens,
      ...(options?.practice && { regions, opening: { plan } }),
    }),
};
