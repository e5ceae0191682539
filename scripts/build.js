import { buildApiTypes, buildModule, buildRules } from "./lib/bundle.js";
import { buildPacks } from "./lib/packs.js";

await Promise.all([buildApiTypes(), buildRules(), buildModule(), buildPacks()]);
