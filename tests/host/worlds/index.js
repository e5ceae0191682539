import { drawMap } from "../art/maps.js";
import { drawToken } from "../art/tokens.js";
import { ballroom } from "./ballroom.js";
import { gatehouse } from "./gatehouse.js";
import { laboratory } from "./laboratory.js";
import { town } from "./town.js";

const DEMOS = [laboratory, ballroom, gatehouse, town];
const BY_SYSTEM = new Map(
  Object.entries({ hero6efoundryvttv2: laboratory, swade: ballroom, dnd5e: gatehouse, pf2e: gatehouse }),
);

/** What the practice page says where the table opens on the module's own heist. */
export const manor = {
  title: "The Feast at Larkspur Hall",
  guide: ["GUIDE"],
};

/** A stored world gives its `id`, since it may date from before its system had a demo of its own. */
export const demoFor = (system, id) => DEMOS.find((demo) => demo.id === id) ?? BY_SYSTEM.get(system) ?? town;

/** The SVG at a path that a demo world names, if it is one. */
export function drawn(path) {
  const [, kind, name] = /^art\/(maps|tokens)\/(\w+)\.svg$/.exec(path) ?? [];
  if (kind === "tokens") return drawToken(name);
  const demo = DEMOS.find(({ id }) => id === name);
  return demo && drawMap(demo);
}
