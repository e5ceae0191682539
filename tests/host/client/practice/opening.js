// What a new practice table does once, in the first GM's seat, through the module's API.
import { session } from "../core/session.js";

/** The world's `opening` is `{ manor: true }`, or `{ plan }` for a plan to bind to its scene. */
export async function openPractice() {
  const { opening } = session.world;
  const api = game.modules.get("brazen")?.api;
  if (!opening || !api || !game.user.isGM) return;
  game.settings.register("core", "opened", { scope: "world", type: Boolean, default: false });
  if (game.settings.get("core", "opened")) return;
  if (opening.plan) await api.plan.bind(await api.plan.import(opening.plan));
  else {
    const id = await api.plan.manor();
    await game.scenes.find((scene) => scene.getFlag("brazen", "manor") === id).activate();
  }
  await game.settings.set("core", "opened", true);
}
