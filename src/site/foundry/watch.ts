import { flagOf } from "../../foundry/documents.ts";
import { runInBackground } from "../../foundry/i18n.ts";
import { ask } from "../../foundry/requests.ts";
import { role } from "../../foundry/role.ts";
import { ledgers } from "../../foundry/store.ts";
import { siteLedger } from "../model/details.ts";
import { sync } from "./acts.ts";
import { openSites, siteOn } from "./sites.ts";

/** Has the referee look at the world again. It makes no step unless something on a site has changed. */
function tick(): void {
  if (role.holder() !== "this") return;
  for (const { id } of openSites()) runInBackground(ask({ ruse: id, command: { type: "tick" } }));
}

/** Calls back when someone may have changed in a way that a site shows. Returns the function that stops it. */
export function onPeopleChange(listener: () => void): () => void {
  const hooks = [
    "createToken",
    "deleteToken",
    "deleteActor",
    "updateCombatant",
    "createActiveEffect",
    "deleteActiveEffect",
  ] as const;
  const ids = hooks.map((hook) => [hook, Hooks.on(hook, listener)] as const);
  const actor = Hooks.on("updateActor", (_actor, changes) => {
    if (flagOf(changes, "ledgers") === undefined) listener();
  });
  const token = Hooks.on("updateToken", (_token, changes) => {
    if (["name", "hidden", "displayName", "texture", "delta"].some((key) => key in changes)) listener();
  });
  return () => {
    for (const [hook, id] of ids) Hooks.off(hook, id);
    Hooks.off("updateActor", actor);
    Hooks.off("updateToken", token);
  };
}

/** Follows the tokens, the clock and the combat tracker. Called once on a GM's client, when it first sees an open site. */
export function watchWorld(): void {
  const soon = foundry.utils.debounce(tick, 50);
  onPeopleChange(soon);
  Hooks.on("updateWorldTime", soon);
  // A new referee finishes whatever the last one left undone.
  let lease = role.lease();
  role.listen(() => {
    if (lease !== role.lease()) soon();
    lease = role.lease();
  });
  soon();

  // A door that someone unlocks is theirs from then on, also if they lock it again.
  Hooks.on("updateWall", (wall, changes) => {
    const ledger =
      role.holder() === "this" && "ds" in changes && flagOf(wall, "acts") ? siteLedger(ledgers) : undefined;
    if (ledger) for (const { id } of openSites()) runInBackground(sync({ id, ledger }));
  });

  // Every GM's tab reports the round, and it counts once.
  Hooks.on("combatTurnChange", (combat, prior, current) => {
    if (!prior.round || (current.round ?? 0) <= prior.round) return;
    const scenes = [combat.scene?.id, ...combat.combatants.map(({ token }) => token?.parent?.id)];
    for (const ruse of new Set(scenes.flatMap((scene) => siteOn(scene)?.id ?? []))) {
      runInBackground(ask({ ruse, command: { type: "beat", round: `${combat.id ?? ""} ${prior.round}` } }));
    }
  });
}
