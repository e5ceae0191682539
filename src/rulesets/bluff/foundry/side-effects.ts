import { boons } from "../../../foundry/boons.ts";
import type { RuseRecord } from "../../../runtime/rule-set.ts";
import type { BluffView } from "../model/kind.ts";
import { syncEffects } from "./dcv-effects.ts";

export async function sync(record: RuseRecord<BluffView>): Promise<void> {
  const { ledger, fate } = record;
  await Promise.all([syncEffects(ledger, fate), boons.sync(ledger, fate), syncSpeakersFace(record)]);
}

async function syncSpeakersFace({ id, fate, view, before, undone }: RuseRecord<BluffView>): Promise<void> {
  const last = [view, before, ...undone.toReversed()].find((each) => each?.secrets?.face);
  const face = last?.secrets?.face;
  if (!last || !face) return;
  // Taking the face off would show players that a blind roll failed, or who an NPC is.
  const goesOn =
    last.status === "running" || (last.status === "failed" && (last.secrecy === "blind" || face.masked));
  const { syncFace } = await import("../../../foundry/faces.ts");
  await syncFace({
    ruse: id,
    wearer: { token: last.deceiver.token, actor: last.actor },
    face: fate === "kept" && last === view && goesOn ? face : undefined,
    secret: last === view ? face.masked === true : face.masked === true && last.deceiver.hidden === true,
  });
}
