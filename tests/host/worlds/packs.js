// A few people of the systems' own compendium packs, under their real ids. Only what notices a lie is as it is there.
import { complete } from "../common/schema.js";
import { SHEETS } from "./d20-sheets.js";

const PEOPLE = {
  Commoner: { level: -1, cha: 0, wis: 0, pf2e: { perception: 3 } },
  Servant: { level: -1, cha: 2, wis: 1, pf2e: { perception: 7 } },
  Guard: { level: 1, cha: 0, wis: 0, pf2e: { perception: 7 } },
  Knight: { level: 3, cha: 2, wis: 0 },
  Noble: { level: 3, cha: 3, wis: 2, lies: true, reads: true, pf2e: { perception: 11 } },
};

const PACKS = {
  dnd5e: {
    monsters: {
      Commoner: "SqZRuJ8lt2KGJBbq",
      Guard: "E9CvDPDg5dFEpVjS",
      Knight: "D5UqYD1EnTrJaMTO",
      Noble: "GlaCGcgIP6YjBjGc",
    },
    actors24: {
      Commoner: "mmCommoner000000",
      Guard: "mmGuard000000000",
      Knight: "mmKnight00000000",
      Noble: "mmNoble000000000",
    },
  },
  pf2e: {
    "pathfinder-npc-core": {
      Commoner: "APn9B54hhRtr0oCQ",
      Servant: "mgEMfxh0VUbBepc2",
      Guard: "Aktz95gNNzfAiTzk",
      Noble: "lSRNLWRwi9Vhfy25",
    },
  },
};

export const systemPacks = (system) =>
  Object.entries(PACKS[system] ?? {}).map(([name, ids]) => ({
    id: `${system}.${name}`,
    name,
    label: name,
    type: "Actor",
    packageName: system,
    documents: Object.entries(ids).map(([title, _id]) =>
      complete("Actor", { _id, name: title, type: "npc", system: SHEETS[system](PEOPLE[title], false) }),
    ),
  }));
