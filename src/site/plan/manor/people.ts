import { systemSetting } from "../../../foundry/actor-sheet.ts";

/** The ids of the sheets that the manor's people use, in each pack. */
const PACKS = {
  "dnd5e.monsters": {
    commoner: "SqZRuJ8lt2KGJBbq",
    steward: "GlaCGcgIP6YjBjGc",
    guard: "E9CvDPDg5dFEpVjS",
    knight: "D5UqYD1EnTrJaMTO",
    noble: "GlaCGcgIP6YjBjGc",
  },
  "dnd5e.actors24": {
    commoner: "mmCommoner000000",
    steward: "mmNoble000000000",
    guard: "mmGuard000000000",
    knight: "mmKnight00000000",
    noble: "mmNoble000000000",
  },
  "pf2e.pathfinder-npc-core": {
    commoner: "APn9B54hhRtr0oCQ",
    // The Servant, since the Noble would make this game much the harder one.
    steward: "mgEMfxh0VUbBepc2",
    guard: "Aktz95gNNzfAiTzk",
    knight: "Aktz95gNNzfAiTzk",
    noble: "lSRNLWRwi9Vhfy25",
  },
} as const;

export type Sheet = keyof (typeof PACKS)["dnd5e.monsters"];

const ID_PREFIX = "brazenM";

/** The same in every world, so that a second press finds what the first one made. */
export const idOf = (name: string): string =>
  `${ID_PREFIX}${name.replace(/\W/g, "")}`.padEnd(16, "0").slice(0, 16);

const FOLDER = idOf("folder");

function packName(): keyof typeof PACKS | undefined {
  if (game.system.id === "pf2e") return "pf2e.pathfinder-npc-core";
  if (game.system.id !== "dnd5e") return undefined;
  return systemSetting("rulesVersion") === "legacy" ? "dnd5e.monsters" : "dnd5e.actors24";
}

/** The id of the world's copy of a sheet, brought in from the system's pack. Null where there is no such pack. */
export async function actorFor(sheet: Sheet, folderName: string): Promise<string | null> {
  const name = packName();
  const pack = name && game.packs.get(name);
  if (!pack || !holdsActors(pack)) return null;
  const entry = PACKS[name][sheet];
  const _id = idOf(entry);
  if (game.actors.has(_id)) return _id;
  if (!(await pack.getDocument(entry))) return null;
  if (!game.folders.has(FOLDER))
    await Folder.create({ _id: FOLDER, name: folderName, type: "Actor" }, { keepId: true });
  await game.actors.importFromCompendium(pack, entry, { _id, folder: FOLDER }, { keepId: true });
  return _id;
}

const holdsActors = (pack: {
  documentName: string;
}): pack is foundry.documents.collections.CompendiumCollection<"Actor"> => pack.documentName === "Actor";

/** An actor that the GM has put on another scene stays, and so does whatever else he keeps in the folder. */
export async function removeActors(manor: Scene | undefined): Promise<void> {
  const others = game.scenes.filter((scene) => scene !== manor);
  const used = new Set(others.flatMap(({ tokens }) => tokens.map(({ actorId }) => actorId)));
  const unused = game.actors.filter(({ id }) => id.startsWith(ID_PREFIX) && !used.has(id));
  await Actor.deleteDocuments(unused.map(({ id }) => id));
  await game.folders.get(FOLDER)?.delete();
}
