import * as v from "valibot";
import { flagOf, tokenAt } from "../../foundry/documents.ts";
import { onError } from "../../foundry/i18n.ts";
import { isRecord } from "../../engine/patch.ts";
import type { RuseRecord } from "../../runtime/rule-set.ts";
import { ReceiptSchema, syncActs, type Act, type Prop, type Receipt } from "../model/acts.ts";
import { sitesAt } from "../model/details.ts";
import { speakersOf } from "./heist.ts";

function receiptOn(document: { readonly flags?: unknown }, { level }: Act): Receipt | undefined {
  const acts = flagOf(document, "acts");
  const text = isRecord(acts) ? acts[level] : undefined;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), ReceiptSchema), text);
  return parsed.success ? parsed.output : undefined;
}

/** The nearest free square that no wall parts from the speaker. */
function placeBeside(speaker: TokenDocument, token: TokenDocument): { x: number; y: number } | undefined {
  const scene = speaker.parent;
  if (!scene || scene !== token.parent) return undefined;
  const [{ size }, { x, y }, offsets] = [scene.grid, speaker._source, [-2, -1, 0, 1, 2]];
  const centre = (at: { x: number; y: number }): { x: number; y: number } => ({
    x: at.x + size / 2,
    y: at.y + size / 2,
  });
  const isTaken = (at: { x: number; y: number }): boolean =>
    scene.tokens.some(
      (other) => other !== token && Math.hypot(other._source.x - at.x, other._source.y - at.y) < size / 2,
    ) ||
    scene.walls.some(({ c: [x1, y1, x2, y2] }) =>
      foundry.utils.lineSegmentIntersects(centre({ x, y }), centre(at), { x: x1, y: y1 }, { x: x2, y: y2 }),
    );
  return offsets
    .flatMap((across) => offsets.map((down) => ({ x: x + across * size, y: y + down * size })))
    .sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y))
    .find((at) => !isTaken(at));
}

/** A receipt is written with its act or just before it, so that no act is done twice. */
function propFor(act: Act, speaker: TokenDocument | undefined): Prop | undefined {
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
    const beside = (speaker && placeBeside(speaker, document)) ?? { x, y };
    const states: [string, string] = [[Number(hidden), x, y].join(), [0, beside.x, beside.y].join()];
    return prop(document, states, async (flags, to = states[0]) => {
      const [hides, toX = x, toY = y] = to.split(",").map(Number);
      await document.update({ ...flags, hidden: hides === 1 });
      // Walls would stop any other way of moving it.
      if (toX !== x || toY !== y) await document.move({ x: toX, y: toY, action: "displace" });
    });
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
  const work = turn.then(async () => {
    const site = sitesAt(ledger.now)[id];
    const last = site ?? sitesAt(ledger.undone.findLast(({ step }) => step.ruse === id))[id];
    if (!last?.plan || site?.closed) return;
    const [speaker] = await speakersOf(last);
    await syncActs(id, last, (act) => propFor(act, speaker), { undone: !site });
  });
  turn = work.catch(() => undefined);
  return work;
}
