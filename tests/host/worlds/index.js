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
  guide: [
    "In the GM's seat, press Plans and sites, the last tool on the left. Look the plan over, and press Run.",
    "In the player's seat, name an asset on the card. The Player list here takes you to the other three.",
    "As the GM, press Walk in, type a story, tick its modifiers, and roll.",
    "Each player has a move in each room. Then press Next, until the ledger is yours, and Get out.",
  ],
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
