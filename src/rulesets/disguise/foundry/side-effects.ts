import { actorAt } from "../../../foundry/documents.ts";
import { notify, t } from "../../../foundry/i18n.ts";
import { UNREADABLE, sealedFlag } from "../../../foundry/sealed.ts";
import { isPlayerCharacter } from "../../../foundry/users.ts";
import { readActorSheet, remember } from "../../../foundry/world.ts";
import type { RuseRecord } from "../../../runtime/rule-set.ts";
import { isField } from "../../../systems/fields.ts";
import { KNOWS, KnownSchema, memorised } from "../model/acquaintance.ts";
import { dieText } from "../model/commands.ts";
import type { DisguiseView } from "../model/kind.ts";
import { BennyKeeper } from "../model/receipts.ts";
import type { Observer } from "../model/state.ts";
import { bennyPort } from "./bennies.ts";

const bennies = new BennyKeeper(bennyPort);

type Values = Readonly<Record<string, string | number | boolean | undefined>>;

/** Keeps newly typed values on the actor, where its sheet has none. Otherwise they hold for this disguise only. */
async function rememberLacking(actor: Actor | undefined, before: Values, after: Values): Promise<void> {
  const changed = Object.entries(after).filter(
    ([key, value]) => value !== undefined && value !== before[key],
  );
  if (!actor || changed.length === 0) return;
  const { sources } = readActorSheet(actor);
  await remember(
    actor,
    Object.fromEntries(changed.filter(([key]) => isField(key) && sources[key] !== "sheet")),
  );
}

const typedFor = ({ source, notice, wildCard }: Observer): Values =>
  source === "typed" ? { notice: dieText(notice), wildCard } : {};

async function rememberTies(
  actor: Actor,
  observer: Observer,
  { actor: deceiver, secrets }: DisguiseView,
): Promise<void> {
  const known = sealedFlag(actor, KNOWS, KnownSchema);
  const pair = { deceiver, model: secrets?.outfit.model };
  if (known.read() !== UNREADABLE) return known.change((old) => memorised(old, pair, observer));
  const fresh = memorised(undefined, pair, observer);
  if (fresh) await known.replace(fresh);
  else notify("warning", t("Disguise.knowsUnreadable", { name: observer.name }));
}

/** What the GM has typed in the newest step, and said of who knows whom, is kept for later disguises. */
async function rememberAll(before: DisguiseView | undefined, after: DisguiseView): Promise<void> {
  await rememberLacking(actorAt(after.actor), before?.secrets?.typed ?? {}, after.secrets?.typed ?? {});
  const earlier = new Map(before?.observers.map(({ id, secrets }) => [id, secrets]));
  for (const { id, secrets: now } of after.observers) {
    const [old, actor] = [earlier.get(id), actorAt(now?.actor)];
    if (!now || !actor) continue;
    await rememberLacking(actor, old ? typedFor(old) : {}, typedFor(now));
    if (old?.knowsModel !== now.knowsModel || old.knowsDeceiver !== now.knowsDeceiver)
      await rememberTies(actor, now, after);
  }
}

async function syncToken({ id, fate, view, before, undone }: RuseRecord<DisguiseView>): Promise<void> {
  const last = [view, before, ...undone].find((each) => each?.secrets?.outfit.face);
  if (!last) return;
  const { syncFace } = await import("../../../foundry/faces.ts");
  const npc = !isPlayerCharacter(actorAt(last.actor));
  await syncFace({
    ruse: id,
    wearer: { token: last.deceiver.token, actor: last.actor },
    face: fate === "kept" && view?.status === "running" ? view.secrets?.outfit.face : undefined,
    secret: npc && (view ? view.blind : last.deceiver.hidden === true),
  });
}

export async function sync(record: RuseRecord<DisguiseView>): Promise<void> {
  const { ledger, fate, before, view } = record;
  await Promise.all([bennies.sync(ledger, fate), syncToken(record)]);
  if (view && fate === "kept") await rememberAll(before, view);
}
