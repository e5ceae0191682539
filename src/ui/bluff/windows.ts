import { deceiverAt } from "../deceiver.ts";
import type { Windows } from "../rule-set.ts";
import { RuseSheet } from "../windows/ruse-sheet.ts";
import { BluffDialog } from "./dialog.ts";
import { sheetFace } from "./sheet.ts";

export const windows: Windows = {
  start: async (uuid, claim) => new BluffDialog(uuid, deceiverAt(uuid), claim).show(),
  sheet: (ruse) => new RuseSheet(sheetFace, ruse).show(),
};
