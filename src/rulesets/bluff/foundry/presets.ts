import * as v from "valibot";
import { textOption } from "../../../engine/option.ts";
import { sealedSetting } from "../../../foundry/sealed.ts";

const PresetSchema = v.object({
  name: v.string(),
  picks: v.array(v.string()),
  custom: v.array(v.object({ label: v.string(), dice: v.number() })),
});
export type Preset = v.InferOutput<typeof PresetSchema>;

/** Sets of modifiers that a GM has saved. A list, since a name may hold a dot. */
export const presets = sealedSetting(textOption("presets"), v.array(PresetSchema));
