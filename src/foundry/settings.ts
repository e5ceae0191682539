import type { Option } from "../engine/option.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { explain, t, warn } from "./i18n.ts";

interface Registration {
  /** False for what has a window of its own, or none. */
  readonly listed?: boolean;
  readonly scope?: "world" | "client";
  readonly onChange?: () => void;
}

export function registerOption(option: Option<unknown>, registration: Registration = {}): void {
  const { listed = true, scope = "world", onChange } = registration;
  const { key, initial, choices } = option;
  game.settings.register("brazen", key, {
    ...(listed && { name: `BRAZEN.Setting.${key}.name`, hint: `BRAZEN.Setting.${key}.hint` }),
    ...(choices && { choices }),
    scope,
    config: listed,
    type: typeof initial === "boolean" ? Boolean : String,
    default: initial,
    onChange() {
      try {
        if (game.user.isGM) readOption(option);
      } catch (error) {
        warn(error);
      }
      onChange?.();
    },
  });
}

/** A value that cannot be read stays as it was typed, and is refused by the setting's name. */
export function readOption<T>(option: Option<T>): T {
  try {
    return option.parse(game.settings.get("brazen", option.key));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuse("badSetting", { setting: t(`Setting.${option.key}.name`), cause: explain(error) });
  }
}

export async function writeOption(option: Option<unknown>, value: string | boolean): Promise<void> {
  await game.settings.set("brazen", option.key, value);
}

/** Whether this user has chosen to roll in private. v14 keeps the old key, but it can read null. */
export function rollsInPrivate(): boolean {
  const mode: unknown =
    game.release.generation >= 14
      ? game.settings.get("core", "messageMode")
      : game.settings.get("core", "rollMode");
  return typeof mode === "string" && !["publicroll", "public", "ic"].includes(mode);
}
