import * as v from "valibot";
import { ClaimSchema, createRole, type Claim } from "../engine/role.ts";
import { flagOf } from "./documents.ts";
import { notify, runInBackground, t } from "./i18n.ts";
import { gmOnline } from "./users.ts";
import { vault } from "./vault.ts";

let tab: string | undefined;
let connectionsLost = 0;

function claimsOf(users: readonly User[]): (Claim & { online: boolean })[] {
  return users.flatMap((user) => {
    const claim = flagOf(user, "referee");
    return user.isGM && v.is(ClaimSchema, claim) ? [{ ...claim, online: user.active }] : [];
  });
}

/** The claims as the server has them now, which a tab that was cut off may not. */
export async function fetchClaims(): Promise<Claim[]> {
  // The types package describes a list of promises, where Foundry gives the promise of a list.
  const answer: unknown = User.database.get(User.implementation, { query: {} });
  return claimsOf([await answer].flat().filter((user) => user instanceof User));
}

export const role = createRole({
  get tab() {
    return (tab ??= foundry.utils.randomID());
  },
  claims: () => claimsOf(game.users.contents),
  write: (claim) => game.user.setFlag("brazen", "referee", claim),
  gmOnline,
  eligible: () => game.user.isGM && !vault.locked(),
});

/** The newest tab takes the role, so that a GM who reloads is back at once. One that is locked out leaves it. */
function takeOrLeave(): Promise<void> | undefined {
  if (role.eligible()) return role.holder() === "this" ? undefined : role.claim();
  const own = flagOf(game.user, "referee");
  return v.is(ClaimSchema, own) && role.lease()?.endsWith(`.${own.tab ?? ""}`) ? role.resign() : undefined;
}

/** Foundry does not resend what a tab has missed while it was cut off. */
async function checkAfterReconnecting(): Promise<void> {
  if (role.standing() !== "unknown") return;
  const losses = connectionsLost;
  const stored = await fetchClaims().catch(() => undefined);
  if (losses !== connectionsLost) return;
  role.reconnected(stored);
  if (role.standing() === "outdated") notify("error", t("Refusal.cutOff"));
  else await takeOrLeave();
}

export function watchRole(): void {
  Hooks.on("updateUser", () => role.notice());
  Hooks.on("userConnected", () => role.notice());
  if (!game.user.isGM) return;
  // Another tab has taken the role, and this one must be able to read its first step.
  Hooks.on("updateUser", () => runInBackground(role.holder() === "other" ? vault.ready() : undefined));
  game.socket.on("disconnect", () => {
    connectionsLost++;
    role.disconnected();
  });
  game.socket.on("connect", () => runInBackground(checkAfterReconnecting()));
  runInBackground(
    vault.found().then(() => {
      vault.listen(() => runInBackground(takeOrLeave()));
      return takeOrLeave();
    }),
  );
}
