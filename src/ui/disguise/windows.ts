import { deceiverAt } from "../deceiver.ts";
import type { Windows } from "../rule-set.ts";
import { RuseSheet } from "../windows/ruse-sheet.ts";
import { DisguiseDialog } from "./dialog.ts";
import { wornBy } from "./rule-set.ts";
import { sheetFace } from "./sheet.ts";

export const windows: Windows = {
  /** One disguise at a time: for someone who has one on, this opens its sheet. */
  async start(uuid, model) {
    const worn = wornBy(deceiverAt(uuid).actor);
    await (worn ? windows.sheet(worn.id) : new DisguiseDialog(uuid, { model }).show());
  },
  sheet: (ruse) => new RuseSheet(sheetFace, ruse).show(),
};
