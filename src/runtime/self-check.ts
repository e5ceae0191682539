import { t } from "../foundry/i18n.ts";
import { KEY_CHECKS } from "../foundry/key-checks.ts";
import { CANVAS_CHECKS } from "../foundry/self-check/canvas.ts";
import { CHAT_CHECKS } from "../foundry/self-check/chat.ts";
import { Skipped, type Checks } from "../foundry/self-check/check.ts";
import { DICE_CHECKS } from "../foundry/self-check/dice.ts";
import { DOCUMENT_CHECKS } from "../foundry/self-check/documents.ts";
import { LOADING_CHECKS } from "../foundry/self-check/loading.ts";
import { SYSTEM_CHECKS } from "../foundry/self-check/systems.ts";
import { sweep } from "../foundry/self-check/throwaway.ts";
import { WINDOW_CHECKS } from "../foundry/self-check/windows.ts";
import { ALL_RULE_SETS } from "./registry.ts";

/** By the headings of `docs/foundry.md`. */
const SECTIONS = {
  loading: LOADING_CHECKS,
  documents: DOCUMENT_CHECKS,
  key: KEY_CHECKS,
  chat: CHAT_CHECKS,
  dice: DICE_CHECKS,
  windows: WINDOW_CHECKS,
  canvas: CANVAS_CHECKS,
  systems: SYSTEM_CHECKS,
};

/** Mocha's two seconds are too few for a distant server. */
const TIMEOUT_MS = 60_000;

function batch({ describe, it, before, after, assert }: Quench.Context, ruses: Checks): void {
  for (const [section, checks] of Object.entries({ ...SECTIONS, ruses })) {
    describe(t(`SelfCheck.Section.${section}`), function () {
      this.timeout(TIMEOUT_MS);
      before(sweep);
      after(sweep);
      for (const [id, run] of Object.entries(checks)) {
        // The id is the same in every language, for bug reports.
        it(`${id}: ${t(`SelfCheck.Check.${id}`)}`, async function () {
          try {
            await run(assert);
          } catch (error) {
            if (error instanceof Skipped) this.skip();
            throw error;
          }
        });
      }
    });
  }
}

/** Quench does not wait for a batch's function, so the checks are fetched before they are registered. */
export async function registerBatch(quench: Quench): Promise<void> {
  const ruses = await Promise.all(ALL_RULE_SETS.flatMap((ruleSet) => ruleSet.selfChecks?.() ?? []));
  const checks = Object.fromEntries(ruses.flatMap((each) => Object.entries(each)));
  quench.registerBatch("brazen.self-check", (context) => batch(context, checks), {
    displayName: t("SelfCheck.title"),
  });
}
