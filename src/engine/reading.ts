import type { Kind, View, ViewSelector } from "./kind.ts";
import { GMS, type Entry, type Ledger, type StateAtStep } from "./ledger.ts";
import type { Viewer } from "./people.ts";
import { TABLE, type Audience, type StepPayload } from "./step.ts";

interface StoredLine<Event = unknown> {
  readonly step: string;
  readonly at: number;
  readonly event: Event;
}

/** One thing that happened, as a viewer was told it. */
export interface HistoryLine<Event, V extends View = View> extends StoredLine<Event> {
  /** Just after this step, so that no later one changes its words. Undefined for a step outside any ruse. */
  readonly view: V | undefined;
}

/** A ruse as one viewer may know it. Screens are drawn from this and never from the ledger. */
export interface Reading<V extends View = View, Event = unknown> {
  readonly view: V;
  /** The newest step that this viewer may know of. A click sends it along, to be refused if outdated. */
  readonly seen: string;
  /** Newest first, without what was undone. */
  readonly history: readonly HistoryLine<Event, V>[];
}

type Access = Pick<Viewer, "gm" | "owns">;

const HISTORY_LINES = 40;

function hears(viewer: Access, to: Audience): boolean {
  return to === TABLE || (to === GMS ? viewer.gm : viewer.owns(to));
}

/** The payload of a step that is this viewer's: the secret one, their own character's, or the table's. */
export function payloadFor(
  { step, secret }: Pick<StateAtStep, "step" | "secret">,
  viewer: Access,
): StepPayload | undefined {
  if (viewer.gm && secret) return secret;
  const payloads = step.open.filter(({ to }) => hears(viewer, to));
  return payloads.findLast(({ event }) => event !== undefined) ?? payloads[0];
}

export function newestSeen(ledger: Ledger, ruse: string, viewer: Access): Entry | undefined {
  return ledger.newest(ruse, (to) => hears(viewer, to));
}

export function viewAt<V>(
  kind: ViewSelector<V>,
  point: StateAtStep | undefined,
  ruse: string,
  viewer: Viewer,
): V | undefined {
  if (!point) return undefined;
  if (viewer.gm && point.state !== undefined) return kind.gmView(point.state, ruse, viewer);
  const { [TABLE]: table, ...others } = point.audienceStates;
  const own = Object.keys(others).filter((to) => hears(viewer, to));
  const audienceStates = [table, ...own.sort().map((to) => others[to])].filter(
    (audienceState) => audienceState !== undefined,
  );
  return kind.playerView(audienceStates, ruse, viewer);
}

/** As things stand, or as they stood at `point`. `lines` is how much history to bring. */
export function read<V extends View, Event>(
  kind: Kind<V, Event>,
  ledger: Ledger,
  ruse: string,
  viewer: Viewer,
  { point = ledger.now, lines = HISTORY_LINES }: { point?: StateAtStep | undefined; lines?: number } = {},
): Reading<V, Event> | undefined {
  const view = ledger.kind.name === kind.name ? viewAt(kind, point, ruse, viewer) : undefined;
  if (!view) return undefined;
  const history = toldAt(point, ruse, viewer, lines, ledger.now).flatMap(
    ([line, then]) => withView(kind, line, then, ruse, viewer) ?? [],
  );
  return { view, seen: newestSeen(ledger, ruse, viewer)?.step.id ?? "", history };
}

/** Newest first, each with how things then stood. A snapshot stands in for the steps before it. */
function toldAt(
  point: StateAtStep | undefined,
  ruse: string,
  viewer: Access,
  most = HISTORY_LINES,
  now = point,
): [StoredLine, StateAtStep][] {
  // A step whose cause was undone has no line, also on a card from before that undo.
  const retracted: string[] = [];
  for (let past = most > 0 ? now : undefined; past; past = past.previous)
    if (past.step.ruse === ruse) retracted.push(...(payloadFor(past, viewer)?.retracts ?? []));
  const lines: [StoredLine, StateAtStep][] = [];
  for (let past = point; past && lines.length < most; past = past.previous) {
    const { step, secret } = past;
    const event = step.ruse === ruse ? payloadFor(past, viewer)?.event : undefined;
    if (event !== undefined) lines.push([{ step: step.id, at: step.at, event }, past]);
    if (!step.snapshot) continue;
    const payloads = viewer.gm && secret ? [secret] : step.open.filter(({ to }) => hears(viewer, to));
    const kept = payloads.map(({ history = [] }) => history.filter((line) => line.ruse === ruse));
    for (const line of kept.sort((a, b) => b.length - a.length)[0] ?? []) lines.push([line, past]);
  }
  return lines.filter(([{ step }]) => !retracted.includes(step)).slice(0, most);
}

/** The newest lines of a ruse that this viewer was told, with their events as they are stored. */
export function storedLines(point: StateAtStep | undefined, ruse: string, viewer: Access): StoredLine[] {
  return toldAt(point, ruse, viewer).map(([line]) => line);
}

/** Most lines are never worded, so a view is made only when it is asked for, and is no part of a copy. */
function withView<V extends View, Event>(
  kind: Kind<V, Event>,
  { step, at, event: data }: StoredLine,
  point: StateAtStep,
  ruse: string,
  viewer: Viewer,
): HistoryLine<Event, V> | undefined {
  const event = data === undefined ? undefined : kind.event(data);
  if (event === undefined) return undefined;
  const view = { get: () => viewAt(kind, point, ruse, viewer), enumerable: false };
  return Object.defineProperty({ step, at, event, view: undefined }, "view", view);
}

/** What this viewer was told of one step. An undo has no line of its own. */
export function lineOf<V extends View, Event>(
  kind: Kind<V, Event>,
  of: StateAtStep | Entry,
  viewer: Viewer,
): HistoryLine<Event, V> | undefined {
  const { id: step, at, ruse } = of.step;
  const point = "after" in of ? of.after : of;
  return point && withView(kind, { step, at, event: payloadFor(of, viewer)?.event }, point, ruse, viewer);
}

/** A player who owns this actor and no other; for `TABLE`, one who owns none. For `GMS`, a GM. */
export function viewerFor(to: Audience, stranger = ""): Viewer {
  return { gm: to === GMS, owns: (uuid) => uuid === to, stranger };
}

/** Over for everyone. To its player, a blind ruse that has failed is still running. */
export function isOver({ kind, now, id }: Ledger): boolean {
  const audiences = [GMS, ...Object.keys(now?.audienceStates ?? {})];
  return audiences.every((to) => viewAt(kind, now, id, viewerFor(to))?.status !== "running");
}
