import { personAt } from "../../foundry/world.ts";
import { actorAt } from "../../foundry/documents.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Windows } from "../rule-set.ts";
import { RuseSheet } from "../windows/ruse-sheet.ts";
import { BluffDialog } from "./dialog.ts";
import { sheetFace } from "./sheet.ts";

export const windows: Windows = {
  async start(uuid, claim) {
    const person = personAt(uuid) ?? refuse("unknownPerson");
    if (!game.user.isGM && !actorAt(uuid)?.isOwner) refuse("notYours");
    if (person.actor === undefined) refuse("noActor", { name: person.name });
    await new BluffDialog(uuid, person, claim).show();
  },
  sheet: (ruse) => new RuseSheet(sheetFace, ruse).show(),
};
