import { detach } from "../foundry/i18n.ts";

/** Foundry wants a settings menu's class at the start. This one fetches the real form when it is opened. */
export function registerPathsMenu(): void {
  class PathsMenu extends foundry.applications.api.ApplicationV2 {
    override render(): Promise<this> {
      detach(import("./windows/paths-form.ts").then(({ PathsForm }) => new PathsForm().show()));
      return Promise.resolve(this);
    }
  }
  game.settings.registerMenu("brazen", "pathsMenu", {
    name: "BRAZEN.Paths.title",
    label: "BRAZEN.Paths.open",
    hint: "BRAZEN.Paths.hint",
    icon: "fa-solid fa-sitemap",
    type: PathsMenu,
    restricted: true,
  });
}
