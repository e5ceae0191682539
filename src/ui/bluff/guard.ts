import { addEffect, removeEffect, type StepEffect } from "../../foundry/effects.ts";
import { t } from "../../foundry/i18n.ts";
import type { Bracket } from "../../rules/bluff/brackets.ts";
import type { BluffView } from "../../ruse/bluff/kind.ts";
import { dcvEffectChanges } from "../../systems/hero-documents.ts";

function effectsIn(view: BluffView | undefined): (StepEffect & { bracket: Bracket })[] {
  return (view?.observers ?? []).flatMap(({ secrets }) =>
    secrets?.unguarded && secrets.actor !== undefined ? [{ ...secrets.unguarded, actor: secrets.actor }] : [],
  );
}

/** The DCV effects on the observers' sheets follow the ledger, through an undo too. */
export async function followGuards(
  before: BluffView | undefined,
  after: BluffView | undefined,
): Promise<void> {
  const [old, wanted] = [effectsIn(before), effectsIn(after)];
  for (const effect of old) {
    if (!wanted.some(({ step }) => step === effect.step)) await removeEffect(effect);
  }
  for (const effect of wanted) {
    if (old.some(({ step }) => step === effect.step)) continue;
    const changes = dcvEffectChanges(effect.bracket, game.release.generation);
    await addEffect(effect, {
      name: t(`Bluff.Effect.${effect.bracket}`),
      img: "icons/svg/downgrade.svg",
      ...changes,
    });
  }
}
