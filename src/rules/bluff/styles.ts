import { oneOf } from "../guards.ts";
import type { OpeningRule } from "./audience.ts";
import type { Pace } from "./pace.ts";
import type { Method } from "./pool.ts";
import type { ErosionInterval } from "./time.ts";

/** All but `article` are our house rules. */
export const STYLES = ["walkIn", "standOff", "longCon", "article"] as const;
export type Style = (typeof STYLES)[number];

/** What the `article` style leaves to the world's settings. */
export interface Variants {
  readonly pace: Pace;
  /** How dice are lost when people are met. */
  readonly method: Method;
  readonly erosion: ErosionInterval | "off";
  readonly lingering: "off" | "point" | "dice";
}

export interface StyleRules extends Variants {
  readonly opening: OpeningRule;
  readonly questions: boolean;
  readonly threat: boolean;
}

const WALK_IN: StyleRules = {
  opening: "whole",
  pace: "doubling",
  method: "lowest",
  erosion: "off",
  lingering: "off",
  questions: true,
  threat: false,
};

/** The default for a secret depletion, because a player could work out any other method's result. */
export const SECRET_METHOD: Method = "rolled";

/** What a style sets. The GM can still change each part. */
export function styleRules(style: Style, { pace, method, erosion, lingering }: Variants): StyleRules {
  switch (oneOf("style", style, STYLES)) {
    case "walkIn":
      return WALK_IN;
    case "standOff":
      return { ...WALK_IN, pace: "none", lingering: "point", questions: false, threat: true };
    case "longCon":
      return { ...WALK_IN, erosion: "day" };
    case "article":
      return { opening: "split", pace, method, erosion, lingering, questions: false, threat: false };
  }
}
