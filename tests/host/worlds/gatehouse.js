// The demo for dnd5e and pf2e: travellers at a keep's gate, who at the practice table go on to rob the manor.
// All names and numbers are our own.
import { actor, prepared, seatedFor, world } from "./build.js";
import { SHEETS } from "./d20-sheets.js";

const PEOPLE = [
  [
    "Linnet",
    "bard",
    {
      player: "player1",
      level: 3,
      cha: 3,
      wis: 0,
      lies: true,
      dnd5e: { per: 1, prf: 1, tools: { disg: 1 } },
      pf2e: { diplomacy: 1, performance: 1, society: 1 },
      lore: "Heraldry Lore",
    },
  ],
  [
    "Osric",
    "friar",
    {
      player: "player2",
      level: 3,
      cha: 1,
      wis: 2,
      int: 1,
      reads: true,
      dnd5e: { rel: 1, med: 1 },
      pf2e: { religion: 2, medicine: 1, diplomacy: 1 },
    },
  ],
  [
    "Tamsin",
    "ranger",
    {
      player: "player3",
      level: 3,
      cha: 0,
      wis: 1,
      dex: 3,
      lies: true,
      dnd5e: { ste: 1, slt: 1, inv: 1, tools: { thief: 2 } },
      pf2e: { thievery: 2, stealth: 1, acrobatics: 1 },
    },
  ],
  [
    "Brannoc",
    "veteran",
    {
      player: "player4",
      level: 3,
      cha: 0,
      wis: 1,
      str: 3,
      dnd5e: { ath: 1, itm: 1 },
      pf2e: { athletics: 2, intimidation: 1 },
    },
  ],
  ["Guard", "sentry", { level: 1, cha: 0, wis: 0 }],
  ["Archer", "sentry", { level: 1, cha: 0, wis: 0 }],
  ["Servant", "servant", { level: 1, cha: 0, wis: 0 }],
  ["Sergeant", "veteran", { linked: true, level: 2, cha: 1, wis: 1, reads: true }],
  ["Captain", "captain", { linked: true, level: 4, cha: 2, wis: 2, reads: true }],
  ["Steward", "steward", { linked: true, level: 3, cha: 3, wis: 1, lies: true, reads: true }],
  ["Royal Envoy", "envoy", { linked: true, level: 3, cha: 2, wis: 1 }],
];

const OTHERS = {
  dnd5e: [
    ["The Company", "bard", { type: "group", system: { members: [] } }],
    [
      "Wagon",
      "van",
      { type: "vehicle", system: { abilities: { int: { value: 0 }, cha: { value: 0 } }, attributes: {} } },
    ],
  ],
  pf2e: [["Trapdoor", "shadow", { type: "hazard", system: { attributes: { stealth: { value: 8 } } } }]],
};

function actors(system) {
  const person = ([name, art, { player, linked, lore, ...numbers }]) =>
    actor(name, art, {
      player,
      linked,
      type: player ? "character" : "npc",
      system: SHEETS[system](numbers, Boolean(player)),
      items:
        lore && system === "pf2e" ? [{ name: lore, type: "lore", system: { proficient: { value: 1 } } }] : [],
    });
  return [...PEOPLE.map(person), ...OTHERS[system].map((entry) => actor(...entry))];
}

const DOSSIERS = {
  Captain: ["Great hall", null, "runner", "Expects the Royal Envoy, but not before tomorrow."],
  Steward: ["Great hall", "Captain", "runner"],
  Sergeant: ["Guardroom", "Captain", "runner"],
  Archer: ["Guardroom", "Sergeant", "runner"],
  Guard: ["Gate", "Sergeant", "radio", "The gate's bell is heard in the guardroom."],
  Servant: ["Kitchen", "Steward", "runner"],
};

const tokens = [
  ["Linnet", 3, 9],
  ["Osric", 2, 10],
  ["Tamsin", 4, 10],
  ["Guard", 2, 7],
  ["Guard", 4, 7],
  ["Archer", 1, 3],
  ["Archer", 3, 2],
  ["Sergeant", 4, 1],
  ["Servant", 7, 1],
  ["Servant", 9, 1],
  ["Servant", 8, 4],
  ["Servant", 10, 4],
  ["Captain", 7, 7],
  ["Steward", 9, 7, { displayName: 40 }],
  ["Brannoc", 3, 11],
];

const walls = [
  [0.5, 0.5, 11.5, 0.5],
  [11.5, 0.5, 11.5, 9],
  [0.5, 0.5, 0.5, 9],
  [0.5, 9, 2, 9],
  [5, 9, 11.5, 9],
  [0.5, 6, 5, 6],
  [5.9, 6, 10, 6],
  [10.9, 6, 11.5, 6],
  [6, 0.5, 6, 1],
  [6, 2, 6, 6],
  [7, 6, 7, 9],
];

export const gatehouse = {
  id: "gatehouse",
  title: "The gatehouse",
  walls,
  guide: [
    "In the GM's seat, hover over a Guard and press T. Add the other with Shift+T.",
    "Right-click Linnet and press the masks button to start her bluff.",
    "Drag her north to the guardroom, and on to the great hall. On the GM's card, press Next room.",
    "For a whole heist, press Plans and sites, the GM's last tool on the left, and Open a site here. Doubt then travels.",
  ],
  build: (system, options) =>
    world({
      ...gatehouse,
      system,
      actors: prepared(seatedFor(actors(system), options), DOSSIERS),
      tokens,
      grid: { distance: 5, units: "ft" },
      ...(options?.practice && { opening: { manor: true } }),
    }),
};
