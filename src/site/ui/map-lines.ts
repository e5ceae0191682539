import { tokenAt } from "../../foundry/documents.ts";
import { ledgers } from "../../foundry/store.ts";
import { DELAYS } from "../../rules/alarm/chain.ts";
import type { Message } from "../../rules/alarm/types.ts";
import { alarmOf } from "../model/progress.ts";
import { sitesIn } from "../model/details.ts";
import { siteKind } from "../model/kind.ts";

const NAME = "brazen-messages";
const COLOURS = { concern: 0xf0a030, report: 0xf0483c };

interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where a token of the scene on screen stands, or will once it stops moving. */
function centreOf(uuid: string | undefined): Point | undefined {
  const token = tokenAt(uuid);
  return token?.object ? token.getCenterPoint({ x: token._source.x, y: token._source.y }) : undefined;
}

/** An arrow, with the beats left on a disc that moves along it. `size` is that of a square of the grid. */
function arrow(
  { kind, contact, beats, status }: Message,
  from: Point,
  to: Point,
  size: number,
): PIXI.Container {
  const [colour, length] = [COLOURS[kind], Math.hypot(to.x - from.x, to.y - from.y)];
  const [start, end] = [Math.min(size * 0.45, length / 4), Math.max(length - size * 0.5, length * 0.75)];
  const head = size * 0.2;
  const line = new PIXI.Graphics();
  for (const [width, stroke] of [
    [size * 0.09, 0x000000],
    [size * 0.05, colour],
  ] as const) {
    line
      .lineStyle(width, stroke)
      .moveTo(start, 0)
      .lineTo(end - head, 0);
  }
  line
    .lineStyle(size * 0.02, 0x000000)
    .beginFill(colour)
    .drawPolygon([end, 0, end - head, head * 0.6, end - head, -head * 0.6]);
  line.position.set(from.x, from.y);
  line.rotation = Math.atan2(to.y - from.y, to.x - from.x);

  // A report that was headed off takes longer than its contact does.
  const whole = Math.max(DELAYS[contact] ?? 1, beats ?? 0);
  const along = (start + ((end - start) * (whole - (beats ?? 0) + 0.5)) / whole) / length;
  const disc = new PIXI.Graphics()
    .lineStyle(size * 0.04, colour)
    .beginFill(0x1b1917)
    .drawCircle(0, 0, size * 0.2);
  disc.position.set(from.x + (to.x - from.x) * along, from.y + (to.y - from.y) * along);
  const count = new PIXI.Text(String(beats), { fill: "#ffffff", fontSize: 48, fontFamily: "Signika" });
  count.anchor.set(0.5);
  count.scale.set((size * 0.28) / 48);
  disc.addChild(count);

  const container = new PIXI.Container();
  container.alpha = status === "held" ? 0.5 : 1;
  container.addChild(line, disc);
  return container;
}

function draw(): void {
  if (!canvas.ready || !canvas.interface || !canvas.scene) return;
  canvas.interface.getChildByName(NAME)?.destroy({ children: true });
  const { id, grid } = canvas.scene;
  const site = Object.values(sitesIn(ledgers)).find(({ closed, scenes }) => !closed && scenes.includes(id));
  if (!site?.underWay.length) return;
  const lines = canvas.interface.addChild(
    Object.assign(new PIXI.Container(), { name: NAME, eventMode: "none" }),
  );
  for (const message of alarmOf(site).messages.filter(({ beats }) => beats !== null)) {
    const from = centreOf(site.people[message.from]?.token);
    if (!from) continue;
    const to = centreOf(site.people[message.to ?? ""]?.token);
    // With no receiver on this scene, the arrow only points away from the sender.
    const away = { x: from.x + grid.size * 1.2, y: from.y - grid.size * 1.2 };
    lines.addChild(arrow(message, from, to && (to.x !== from.x || to.y !== from.y) ? to : away, grid.size));
  }
}

/** Draws each message on a GM's map, again whenever it or a token has moved. No work is done per frame. */
export function watchMap(): void {
  const soon = foundry.utils.debounce(draw, 30);
  ledgers.listen(({ kind }) => kind === siteKind && soon());
  for (const hook of ["canvasReady", "updateToken", "deleteToken"] as const) Hooks.on(hook, soon);
  draw();
}
