import { counted, signed, t } from "../../foundry/i18n.ts";
import { LEAST_HEAT, levelOf } from "../../rules/alarm/levels.ts";
import { bestMove, closestCall, type Highlight } from "../model/highlights.ts";
import { layOut, type Layout, type Track } from "../model/layout.ts";
import { spread } from "../model/spread.ts";
import { SYMBOLS, beliefAt, type Story } from "../model/story.ts";

const WIDTH = 760;
const PLOT_HEIGHT = 250;
const HEAT_HEIGHT = 36;
const ROOMS_HEIGHT = 13;
const LABEL_HEIGHT = 17;
const FONT_SIZE = 13;
/** The size of a room's name, beside that. */
const ROOM_SCALE = 0.8;
/** With less room for a step than this, its symbol would touch the next. */
const SYMBOL_WIDTH = 14;

/** For a light ground and for a dark one. Neighbours differ in more than hue, and each line is labelled. */
const COLOURS = [
  ["#1558b0", "#7db8ff"],
  ["#b34700", "#ffab5e"],
  ["#00705c", "#52dcb8"],
  ["#a81d74", "#ff8fd0"],
  ["#6b5900", "#ead65a"],
  ["#5e35b1", "#c0a5ff"],
  ["#00677f", "#62d9f5"],
  ["#b3261e", "#ff8a80"],
  ["#3b6e10", "#a5de6a"],
  ["#3d4450", "#dde2ea"],
  ["#7a4a2b", "#dcb394"],
  ["#25318f", "#9aa7ff"],
  ["#8a2f46", "#f5b3c0"],
  ["#2f5d50", "#a9d6c5"],
] as const;

/** The colours of `styles/base.css`, which a picture in the journal has to do without. */
const TONES = { alarm: "#b3261e", wary: "#a15400", calm: "#5f6a1c", good: "#1c7358", best: "#2a5ca8" };

/** Outlines around the point 0, 0. */
const SHAPES = {
  rolled: "M-5-5h10v10h-10zM-2-2h.1M2 2h.1",
  asked: "M-6-5h12v8h-6l-4 3v-3h-2z",
  sent: "M-6 0h11M1-4l4 4-4 4",
  arrived: "M-6-4.5h12v9h-12zM-6-4l6 5 6-5",
  stopped: "M-4-4l8 8M4-4l-8 8",
  noise: "M-6-2h3l4-4v12l-4-4h-3zM4-3q3 3 0 6",
  asset: "M-6 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M-1 0h7v3M3 0v2.5",
  prize: "M-3.5-5h7l3 4-6.5 7-6.5-7zM-6.5-1h13",
  gap: "M-6 0h.1M-2 0h.1M2 0h.1M6 0h.1",
  closest: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  best: "M0-9.5l9.5 9.5-9.5 9.5-9.5-9.5z",
};

const MARKS = ["closest", "best"] as const;

const round = (value: number): number => Math.round(value * 10) / 10;

/** An estimate, since a picture is laid out before any font is known. Han, kana, emoji, M and W are the widest. */
function widthOf(text: string): number {
  const share = (letter: string): number =>
    letter > "\u2e7f" || /[MWmw]/.test(letter) ? 1 : /\p{Lu}/u.test(letter) ? 0.74 : 0.56;
  return Array.from(text).reduce((sum, letter) => sum + FONT_SIZE * share(letter), 0);
}

/** The end is kept, since that is where namesakes have their numbers. */
function shortened(text: string, room: number, end = 3): string {
  const letters = Array.from(text);
  const cut = (kept: number): string =>
    [...letters.slice(0, kept), "…", ...letters.slice(letters.length - end)].join("");
  if (widthOf(text) <= room) return text;
  return cut(letters.findLastIndex((_, kept) => kept === 0 || widthOf(cut(kept)) <= room));
}

function nameOf({ lines: [first, ...others] }: Track): string {
  return others.length > 0 ? counted("Debrief.andOthers", others.length, { name: first.label }) : first.label;
}

/** A story's chart, which is laid out once and drawn for any step by `templates/debrief/chart.hbs`. */
export class Chart {
  readonly closest: Highlight | undefined;
  readonly best: Highlight | undefined;
  readonly #layout: Layout;
  /** The room for the rows' names on the left, and for the observers' names on the right. */
  readonly #left: number;
  readonly #right: number;
  /** The steps whose symbols have room. */
  readonly #marked: number[] = [];

  constructor(readonly story: Story) {
    this.closest = closestCall(story);
    this.best = bestMove(story);
    const featured = [this.closest, this.best].flatMap((each) => each?.line ?? []);
    this.#layout = layOut(story, PLOT_HEIGHT, featured);
    const widest = (texts: string[]): number => Math.max(40, ...texts.map(widthOf));
    this.#left = round(Math.min(150, widest(this.#layout.rows.map(({ label }) => label)) + 18));
    this.#right = round(Math.min(230, widest(this.#layout.tracks.map(nameOf)) + 64));
    for (const symbol of SYMBOLS.toReversed()) {
      for (const [index, step] of story.steps.entries()) {
        const clear = (other: number): boolean => Math.abs(other - index) * this.#pitch >= SYMBOL_WIDTH;
        if (step.symbol === symbol && this.#marked.every(clear)) this.#marked.push(index);
      }
    }
  }

  /** Lines are drawn in full up to this step, and faintly after it. */
  drawnAt(step: number, { picture = false } = {}): object {
    const { story } = this;
    const { rows } = this.#layout;
    const now = this.#x(step);
    const [heat, rooms] = [this.#heat(step), this.#rooms(step)];
    const [top, bottom] = [
      Math.min(0, ...rooms.map(({ y }) => y - ROOMS_HEIGHT)),
      PLOT_HEIGHT + (heat ? HEAT_HEIGHT + 3 : 0),
    ];
    return {
      picture,
      top,
      bottom,
      heat,
      rooms,
      width: WIDTH,
      height: bottom + 48 - top,
      left: this.#left,
      crowded: this.#layout.tracks.length > 6,
      now,
      pastLabels: round(now + this.#right - 8),
      rows: rows.map(({ label, tone, top, height }) => ({
        label: shortened(label, this.#left - 12),
        colour: TONES[tone],
        y: round(top + 0.5),
        height: round(height - 1),
        middle: round(top + height / 2),
      })),
      tracks: this.#tracks(step),
      marks: MARKS.flatMap((id) => {
        const found = this[id];
        const track = found && this.#layout.tracks.find(({ lines }) => lines.includes(found.line));
        const y = found && track?.heights[found.step];
        return y === undefined || !found
          ? []
          : { shape: SHAPES[id], x: this.#x(found.step), y: round(y), ahead: found.step > step };
      }),
      axis: bottom + 13,
      ticks: story.steps.flatMap(({ symbol }, index) => {
        const shape = symbol && this.#marked.includes(index) && SHAPES[symbol];
        return shape || this.#pitch >= SYMBOL_WIDTH ? { x: this.#x(index), shape, ahead: index > step } : [];
      }),
      legendAt: bottom + 38,
      legend: this.#legend(picture),
    };
  }

  /** The step that is nearest to this place, in the chart's own units. */
  stepNear(x: number): number {
    return Math.round((x - this.#x(0)) / this.#pitch);
  }

  get #pitch(): number {
    return (WIDTH - this.#left - this.#right - 18) / Math.max(1, this.story.steps.length - 1);
  }

  #x(step: number): number {
    return round(this.#left + 18 + step * this.#pitch);
  }

  /** A strip under the rows, which fills as the site nears its lockdown. */
  #heat(step: number): object | undefined {
    const heats = this.story.steps.flatMap(({ heat }) => heat ?? []);
    const now = heats[step];
    if (now === undefined) return undefined;
    const [top, most] = [PLOT_HEIGHT + 3, Math.max(LEAST_HEAT.lockdown, ...heats)];
    const floor = top + HEAT_HEIGHT - 3;
    const y = (heat: number): number => round(floor - (heat / most) * (HEAT_HEIGHT - 7));
    const steps = heats.map((heat, at) => `H${this.#x(at)}V${y(heat)}`);
    return {
      label: t("Debrief.heat"),
      colour: TONES.alarm,
      y: top,
      height: HEAT_HEIGHT,
      middle: top + HEAT_HEIGHT / 2,
      line: `M${this.#x(0)} ${floor}${steps.slice(0, step + 1).join("")}`,
      future: `M${this.#x(step)} ${y(now)}${steps.slice(step).join("")}`,
      floor,
      head: { x: this.#x(step), y: y(now) },
      level: t(`Site.Level.${levelOf(now)}`),
      value: now,
    };
  }

  /** Where a name would run into the next, they take turns on two rows. */
  #rooms(step: number): { x: number; y: number; label: string; ahead: boolean }[] {
    const starts = this.story.steps.flatMap(({ room }, at) =>
      room ? { room, at, x: round(this.#x(at) - Math.min(12, this.#pitch / 2)) } : [],
    );
    const space = (from: number, to: number): number =>
      ((starts[to]?.x ?? WIDTH) - (starts[from]?.x ?? 0) - 6) / ROOM_SCALE;
    const rows = starts.every(({ room }, nth) => widthOf(room) <= space(nth, nth + 1)) ? 1 : 2;
    return starts.map(({ room, at, x }, nth) => {
      const width = space(nth, nth + rows);
      const label = width > 3 * FONT_SIZE ? shortened(room, width, 0) : "";
      return { x, y: -5 - (nth % rows) * ROOMS_HEIGHT, label, ahead: at > step };
    });
  }

  /** From one step to another, with a curve wherever the height changes. */
  #path({ heights }: Track, from: number, to: number): string {
    const parts: string[] = [];
    for (let step = Math.max(0, from); step <= to; step++) {
      const [before, y] = [step > from ? heights[step - 1] : undefined, heights[step]];
      if (y === undefined) continue;
      const [x, bend] = [this.#x(step), round(this.#x(step) - this.#pitch / 2)];
      if (before === undefined) parts.push(`M${x} ${round(y)}`);
      else if (before !== y) parts.push(`C${bend} ${round(before)} ${bend} ${round(y)} ${x} ${round(y)}`);
      else if (step === to || heights[step + 1] !== y) parts.push(`H${x}`);
    }
    return parts.join("");
  }

  #tracks(step: number): object[] {
    const { tracks } = this.#layout;
    const last = this.story.steps.length - 1;
    // Someone who has left keeps his label, beside the place where his line ended.
    const heads = tracks.flatMap((track) => {
      const at = track.heights.slice(0, step + 1).findLastIndex((y) => y !== undefined);
      const y = track.heights[at];
      return y === undefined ? [] : { track, at, y };
    });
    const places = spread(
      heads.map(({ y }) => y),
      LABEL_HEIGHT,
      9,
      PLOT_HEIGHT - 9,
    );
    const now = this.#x(step);

    return tracks.map((track, index) => {
      const [light, dark] = COLOURS[index % COLOURS.length] ?? COLOURS[0];
      const nth = heads.findIndex((head) => head.track === track);
      const [head, place = 0] = [heads[nth], places[nth]];
      const margin = beliefAt(track.lines[0], step)?.margin;
      const begins = (y: number | undefined, at: number): boolean =>
        at <= step && y !== undefined && track.heights[at - 1] === undefined;
      return {
        light,
        dark,
        past: this.#path(track, 0, step - 1),
        fresh: step > 0 && this.#path(track, step - 1, step),
        future: this.#path(track, step, last),
        starts: track.heights.flatMap((y, at) => (begins(y, at) ? { x: this.#x(at), y: round(y ?? 0) } : [])),
        head: head && {
          x: this.#x(head.at),
          y: round(head.y),
          leader: `M${this.#x(head.at) + 5} ${round(head.y)}H${now + 6}L${now + 18} ${round(place)}`,
          ended: head.at < step,
          labelX: now + 21,
          labelY: round(place),
          label: shortened(nameOf(track), this.#right - 56),
          margin: margin ? signed(margin) : margin?.toString(),
        },
      };
    });
  }

  /** A picture has no highlights under it, so its legend explains their marks. */
  #legend(picture: boolean): object[] {
    const { steps, lines } = this.story;
    const { omitted } = this.#layout;
    const counts = lines.some(({ changes }) => changes.some(({ belief }) => belief?.margin !== undefined));
    const gaps = lines.some(({ changes }) => changes.some(({ belief }) => !belief));
    const items = [
      ...SYMBOLS.filter((id) => this.#marked.some((index) => steps[index]?.symbol === id)).map((id) => ({
        shape: SHAPES[id],
        label: t(`Debrief.Symbol.${id}`),
      })),
      ...MARKS.filter((id) => picture && this[id]).map((id) => ({
        shape: SHAPES[id],
        label: t(`Debrief.Highlight.${id}`),
      })),
      ...(counts ? [{ shape: undefined, label: t("Debrief.margins") }] : []),
      ...(gaps ? [{ shape: SHAPES.gap, label: t("Debrief.gap") }] : []),
      ...(omitted > 0 ? [{ shape: undefined, label: counted("Debrief.omitted", omitted) }] : []),
    ];
    const room = (item: (typeof items)[number]): number =>
      widthOf(item.label) * 0.85 + (item.shape ? 36 : 16);
    const total = items.reduce((sum, item) => sum + room(item), 0);
    const scale = Math.min(1, (WIDTH - 12) / total);
    let x = Math.max(12, Math.min(this.#left + 18, WIDTH - total));
    return items.map((item) => {
      const placed = { ...item, x: round(x), scale: Math.round(scale * 100) / 100 };
      x += room(item) * scale;
      return placed;
    });
  }
}
