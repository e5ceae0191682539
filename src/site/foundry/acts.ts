import * as v from "valibot";
import { flagOf, tokenAt } from "../../foundry/documents.ts";
import { onError } from "../../foundry/i18n.ts";
import { isRecord } from "../../engine/patch.ts";
import type { RuseRecord } from "../../runtime/rule-set.ts";
import { ReceiptSchema, syncActs, type Act, type Prop, type Receipt } from "../model/acts.ts";
import { sitesAt } from "../model/details.ts";

function receiptOn(document: { readonly flags?: unknown }, { level }: Act): Receipt | undefined {
  const acts = flagOf(document, "acts");
  const text = isRecord(acts) ? acts[level] : undefined;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), ReceiptSchema), text);
  return parsed.success ? parsed.output : undefined;
}

/** Each act and its receipt are one write, so that neither is ever there without the other. */
function propFor(act: Act): Prop | undefined {
  const { does, uuid, level } = act;
  const document: unknown = does === "appear" ? tokenAt(uuid) : fromUuidSync(uuid, { strict: false });
  const flagged = (receipt: Receipt | undefined): object => ({
    flags: { brazen: { acts: { [level]: receipt ? JSON.stringify(receipt) : null } } },
  });
  const prop = (
    found: { readonly flags?: unknown },
    [state, acted]: [string, string],
    write: (flags: object, state: string | undefined) => Promise<unknown>,
  ): Prop => ({
    state,
    acted,
    receipt: receiptOn(found, act),
    write: (receipt, to) => write(flagged(receipt), to),
  });

  if (document instanceof WallDocument) {
    const states = Object.values(CONST.WALL_DOOR_STATES);
    return prop(document, [String(document.ds), String(CONST.WALL_DOOR_STATES.LOCKED)], (flags, to) =>
      document.update({ ...flags, ds: states.find((state) => String(state) === to) ?? document.ds }),
    );
  }
  if (document instanceof TokenDocument) {
    const { x, y, hidden } = document._source;
    const stateOf = (hides: boolean): string => `${hides ? "hidden" : "shown"} ${x} ${y}`;
    return prop(document, [stateOf(hidden), stateOf(false)], (flags, to) =>
      document.update({ ...flags, hidden: to?.startsWith("hidden") ?? hidden }),
    );
  }
  if (document instanceof Playlist) {
    // The receipt goes first, since a playlist that is started twice begins again.
    return prop(document, [document.playing ? "playing" : "stopped", "playing"], async (flags, to) => {
      await document.update(flags);
      if (to === "playing" && !document.playing) await document.playAll();
      if (to === "stopped") await document.stopAll();
    });
  }
  if (!(document instanceof Macro)) return undefined;
  return prop(document, ["idle", "run"], async (flags, to) => {
    await document.update(flags);
    // It is not awaited: a macro may ask the referee for something, or wait for a person.
    if (to === "run") Promise.resolve(document.execute()).catch(onError);
  });
}

let turn: Promise<unknown> = Promise.resolve();

/** Once a site is closed its doors stay as they are, until its plan is run again. */
export function sync({ id, ledger }: Pick<RuseRecord, "id" | "ledger">): Promise<void> {
  const work = turn.then(() => {
    const site = sitesAt(ledger.now)[id];
    const last = site ?? sitesAt(ledger.undone.findLast(({ step }) => step.ruse === id))[id];
    return last && !site?.closed ? syncActs(id, last, propFor, { undone: !site }) : undefined;
  });
  turn = work.catch(() => undefined);
  return work;
}
