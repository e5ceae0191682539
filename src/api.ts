import { debriefApi } from "./debrief/index.ts";
import type { View } from "./engine/kind.ts";
import { registerReader } from "./foundry/readers.ts";
import { allViewsOf, viewOf } from "./foundry/store.ts";
import { bluffApi } from "./rulesets/bluff/index.ts";
import { cardsApi } from "./rulesets/cards/index.ts";
import { disguiseApi } from "./rulesets/disguise/index.ts";
import { lazyApi } from "./runtime/lazy-api.ts";
import { offeredRuleSets } from "./runtime/registry.ts";
import { dossierApi, siteApi } from "./site/index.ts";

/** `game.modules.get("brazen").api`. `docs/api.md` describes it. */
export const api = {
  bluff: bluffApi,
  disguise: disguiseApi,
  cards: cardsApi,
  site: siteApi,
  dossier: dossierApi,
  ...debriefApi,
  ...lazyApi(
    async () => (await import("./ui/api.ts")).commonCalls,
    ["undo", "reveal", "end", "archive", "sheet"],
  ),
  /** A copy, so that a macro cannot change what the screens are drawn from. */
  view: (id: string): View | undefined => structuredClone(viewOf(id)),
  list: (): View[] => structuredClone(offeredRuleSets().flatMap(({ kind }) => allViewsOf(kind))),
  registerReader,
};
