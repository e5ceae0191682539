// Enough of Foundry for a presenter's sentences, in English.
import { vi } from "vitest";
import english from "../../lang/en.json" with { type: "json" };

vi.stubGlobal("game", {
  i18n: {
    lang: "en",
    localize: (key: string) => key.split(".").reduce((node, part) => node?.[part], english) ?? key,
    has: (key: string) => game.i18n.localize(key) !== key,
    getListFormatter: (options: object) => new Intl.ListFormat("en", options),
  },
});
