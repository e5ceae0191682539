import { actorAt, flagOf } from "./documents.ts";

/** An effect that a step put on an actor. Its id is the step's, so that a retry adds no second one. */
export interface StepEffect {
  readonly step: string;
  readonly actor: string;
}

/** With its changes in the shape of this version of Foundry, which the types package knows only for v13. */
type EffectData = { readonly name: string; readonly img: string };

export async function addEffect(
  { step, actor: uuid }: StepEffect,
  ruse: string,
  data: EffectData,
): Promise<void> {
  const actor = actorAt(uuid);
  if (!actor || actor.effects.has(step)) return;
  const effect = { ...data, _id: step, flags: { brazen: { ruse } } };
  await actor.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
}

/** Takes off an actor whatever a ruse put there, but for the effects of these steps. */
export async function keepEffects(uuid: string, ruse: string, steps: readonly string[]): Promise<void> {
  const actor = actorAt(uuid);
  const stale = actor?.effects.filter(
    (effect) => flagOf(effect, "ruse") === ruse && !steps.includes(effect.id ?? ""),
  );
  if (stale?.length)
    await actor?.deleteEmbeddedDocuments(
      "ActiveEffect",
      stale.map(({ id }) => id ?? ""),
    );
}
