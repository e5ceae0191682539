import { drawMap } from "../art/maps.js";
import { drawToken } from "../art/tokens.js";
import { ballroom } from "./ballroom.js";
import { laboratory } from "./laboratory.js";
import { town } from "./town.js";

export function demoFor(system) {
  if (system === "hero6efoundryvttv2") return laboratory;
  return system === "swade" ? ballroom : town;
}

/** The SVG at a path that a demo world names, if it is one. */
export function drawn(path) {
  const [, kind, name] = /^art\/(maps|tokens)\/(\w+)\.svg$/.exec(path) ?? [];
  if (kind === "tokens") return drawToken(name);
  const demo = [laboratory, ballroom, town].find(({ id }) => id === name);
  return demo && drawMap(demo);
}
