import { debriefApi } from "./debrief/index.ts";
import type { View } from "./engine/kind.ts";
import { registerReader } from "./foundry/readers.ts";
import { allViewsOf, viewOf } from "./foundry/store.ts";
import { bluffApi } from "./rulesets/bluff/index.ts";
import type { BluffView } from "./rulesets/bluff/model/view.ts";
import { cardsApi } from "./rulesets/cards/index.ts";
import type { CardsView } from "./rulesets/cards/model/kind.ts";
import { disguiseApi } from "./rulesets/disguise/index.ts";
import type { DisguiseView } from "./rulesets/disguise/model/kind.ts";
import { lazyApi } from "./runtime/lazy-api.ts";
import { readingsOf } from "./runtime/registry.ts";
import { dossierApi, siteApi } from "./site/index.ts";
import { planApi } from "./site/plan/index.ts";

/** What this user may know of a ruse. `kind` tells which fields it has. */
export type RuseView =
  | (BluffView & { readonly kind: "bluff" })
  | (DisguiseView & { readonly kind: "disguise" })
  | (CardsView & { readonly kind: "cards" });

const isRuse = (view: View | undefined): view is RuseView =>
  readingsOf().some(({ kind }) => kind.name === view?.kind);

/** `game.modules.get("brazen").api`. `docs/api.md` describes it. */
export const api = {
  bluff: bluffApi,
  disguise: disguiseApi,
  cards: cardsApi,
  site: siteApi,
  dossier: dossierApi,
  plan: planApi,
  ...debriefApi,
  ...lazyApi(
    async () => (await import("./ui/api.ts")).commonCalls,
    ["undo", "reveal", "end", "archive", "sheet"],
  ),
  /** A copy, so that a macro cannot change what the screens are drawn from. */
  view: (id: string): RuseView | undefined => structuredClone([viewOf(id)].find(isRuse)),
  list: (): RuseView[] =>
    structuredClone(readingsOf().flatMap(({ kind }) => allViewsOf(kind).filter(isRuse))),
  registerReader,
};
