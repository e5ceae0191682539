import { actorAt, flagOf } from "./documents.ts";

/** An effect that a step put on an actor. Its id is the step's, so that a retry adds no second one. */
export interface StepEffect {
  readonly step: string;
  readonly actor: string;
}

/** With its changes in the shape of this version of Foundry, which the types package knows only for v13. */
type EffectData = { readonly name: string; readonly img: string };

export async function addEffect({ step, actor: uuid }: StepEffect, data: EffectData): Promise<void> {
  const actor = actorAt(uuid);
  if (!actor || actor.effects.has(step)) return;
  const effect = { ...data, _id: step, flags: { brazen: { step } } };
  await actor.createEmbeddedDocuments("ActiveEffect", [effect], { keepId: true });
}

export async function removeEffect({ step, actor: uuid }: StepEffect): Promise<void> {
  const actor = actorAt(uuid);
  const effect = actor?.effects.get(step);
  if (effect && flagOf(effect, "step") === step) await actor?.deleteEmbeddedDocuments("ActiveEffect", [step]);
}
