import { flagOf } from "../foundry/documents.ts";
import { runInBackground } from "../foundry/i18n.ts";
import { ledgers } from "../foundry/store.ts";

const SNAPSHOT = "flags.dnd5e.previousTokenData";

/** A token can come back with a face whose ruse has ended meanwhile: from deletion, or from a change of shape. */
export function watchFaces(): void {
  // dnd5e notes a token's look as it changes shape, and restores only that. So the note must say that it is a face.
  Hooks.on("preUpdateToken", (token, changes) => {
    const faces = flagOf(token, "faces");
    const { hasProperty, setProperty } = foundry.utils;
    if (faces && hasProperty(changes, SNAPSHOT) && !hasProperty(token, SNAPSHOT))
      setProperty(changes, `${SNAPSHOT}.flags.brazen.faces`, faces);
  });
  Hooks.on("createToken", (token) => runInBackground(settle(token)));
  Hooks.on("updateToken", (token, _changes, { recursive }: { recursive?: unknown }) => {
    if (recursive === false) runInBackground(settle(token));
  });
}

async function settle(token: TokenDocument): Promise<void> {
  if (!game.user.isActiveGM || !flagOf(token, "faces")) return;
  const [{ dropFace, rusesWorn }, { reconciler }] = await Promise.all([
    import("../foundry/faces.ts"),
    import("./after-commit.ts"),
  ]);
  for (const ruse of rusesWorn(token)) {
    const ledger = ledgers.ofRuse(ruse);
    await (ledger ? reconciler.sync(ledger, ruse) : dropFace(token, ruse));
  }
}
