import { at, entries, invoke, orNull } from "../systems/data.ts";
import { placedTokens, tokenAt } from "./documents.ts";

/** Foundry 13 and 14 have different names for these constants. */
const WALL_SIGHT: Readonly<Record<"none" | "normal", number>> = { none: 0, normal: 20 };

interface Point {
  x: number;
  y: number;
  elevation: number;
}

/** Where a token stands, or will once it stops moving. */
function centreOf(token: TokenDocument): Point {
  const { x, y, elevation } = token._source;
  return token.getCenterPoint({ x, y, elevation });
}

/** The UUIDs of the tokens that can see this one. None unless it is on the scene on screen. */
export function inSightOf(uuid: string | undefined): string[] {
  const seen = tokenAt(uuid);
  const tokens = placedTokens().map((token) => token.document);
  if (!seen || !tokens.includes(seen)) return [];
  return tokens
    .filter((token) => token !== seen && token.actor && canSee(token, seen) !== false)
    .map((token) => token.uuid);
}

/** Whether the first token can see the second. Off the scene on screen, only a plain case can be told. */
export function sees(uuid: string, otherUuid: string): boolean | undefined {
  const [token, other] = [tokenAt(uuid), tokenAt(otherUuid)];
  return token && other && canSee(token, other);
}

function canSee(token: TokenDocument, seen: TokenDocument): boolean | undefined {
  const scene = token.parent;
  if (!scene || scene !== seen.parent) return false;
  const answers = [
    (canvas.ready && scene.isView ? isClearOnScreen : isClearOffScreen)(scene, token, seen),
    isClearOfFloors(scene, token, seen),
    canMakeOut(scene, token, seen),
  ];
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

/** The id of a token's level. Foundry 13 has none, and its types are all that there are. */
function levelOf(token: TokenDocument): unknown {
  return game.release.generation >= 14 ? at(token._source, "level") : undefined;
}

/** Foundry 14 tests one level's walls at a time, and takes the viewed level unless it is told another. */
function isClearOnScreen(scene: Scene, token: TokenDocument, seen: TokenDocument): boolean {
  return [...new Set([levelOf(token), levelOf(seen)])].every((id) => {
    const level = entries(id === undefined ? [] : at(scene, "levels")).find((each) => at(each, "id") === id);
    const config = { type: "sight", mode: "any", ...(level !== undefined && { level }) } as const;
    return !CONFIG.Canvas.polygonBackends.sight.testCollision(centreOf(token), centreOf(seen), config);
  });
}

/** From the walls' data. Terrain, windows and one-way walls need the canvas, and leave it open. */
function isClearOffScreen(scene: Scene, token: TokenDocument, seen: TokenDocument): boolean | undefined {
  const [from, to] = [centreOf(token), centreOf(seen)];
  const crossed = scene.walls.filter((wall) => {
    const [x1, y1, x2, y2] = wall.c;
    const levels = entries(at(wall._source, "levels"));
    const here = levels.length === 0 || levels.includes(levelOf(token)) || levels.includes(levelOf(seen));
    const open = wall.sight === WALL_SIGHT.none || (wall.door && wall.ds === CONST.WALL_DOOR_STATES.OPEN);
    return here && !open && foundry.utils.lineSegmentIntersects(from, to, { x: x1, y: y1 }, { x: x2, y: y2 });
  });
  if (crossed.length === 0) return true;
  return crossed.some(({ sight, dir }) => sight === WALL_SIGHT.normal && !dir) ? false : undefined;
}

/** Foundry 14 tests floors apart from walls, and may need the canvas for it. */
function isClearOfFloors(scene: Scene, token: TokenDocument, seen: TokenDocument): boolean | undefined {
  if (levelOf(token) === levelOf(seen)) return true;
  const config = { type: "sight", mode: "any" };
  const hit = orNull(() => invoke(scene, "testSurfaceCollision", eyesOf(token), eyesOf(seen), config));
  return hit === null ? undefined : !hit;
}

/** Half way up the token. A line from foot to foot only touches the floor between them, and so passes it. */
function eyesOf(token: TokenDocument): Point {
  const centre = centreOf(token);
  const height = Number(at(token._source, "depth") ?? 1) * (token.parent?.dimensions.distance ?? 0);
  return { ...centre, elevation: centre.elevation + height / 2 };
}

/** In the dark a token sees as far as its vision's range, and in light as far as its light perception's. */
function canMakeOut(scene: Scene, token: TokenDocument, seen: TokenDocument): boolean | undefined {
  if (!scene.tokenVision) return true;
  const [from, to] = [centreOf(token), centreOf(seen)];
  const { size, distancePixels } = scene.dimensions;
  // Foundry sees a token by its nearest part, so the distance is to its edge.
  const across = (Math.hypot(to.x - from.x, to.y - from.y) - (seen.width * size) / 2) / distancePixels;
  const distance = Math.hypot(Math.max(0, across), to.elevation - from.elevation);
  // Most NPCs have no vision set up. They are taken to see at least as far as they are seen.
  const ranges = (token.sight.enabled ? [token] : [token, seen]).map(({ sight }) => sight.range ?? Infinity);
  if (distance <= Math.max(...ranges)) return true;
  return distance <= lightRangeOf(token) && isLit(scene, seen);
}

/** Detection modes are a list on Foundry 13 and a record on 14. */
function lightRangeOf({ sight, detectionModes }: TokenDocument): number {
  const mode =
    entries(detectionModes).find((each) => at(each, "id") === "lightPerception") ??
    at(detectionModes, "lightPerception");
  if (!sight.enabled || mode === undefined) return Infinity;
  const range = at(mode, "enabled") === false ? 0 : at(mode, "range");
  return typeof range === "number" ? range : Infinity;
}

/** The canvas knows the lights of the level on screen only. */
function isLit(scene: Scene, token: TokenDocument): boolean | undefined {
  const level = levelOf(token);
  if (canvas.ready && scene.isView && (level === undefined || level === at(canvas, "level.id"))) {
    return canvas.effects?.testInsideLight(centreOf(token));
  }
  const { darknessLevel, globalLight } = scene.environment;
  const { min, max } = globalLight.darkness;
  return (globalLight.enabled && darknessLevel >= min && darknessLevel <= max) || undefined;
}
