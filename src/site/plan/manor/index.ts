/* The heist that ships with the module. Its text is `manor/plan.json`, which is imported like any other plan. */
import { flagOf } from "../../../foundry/documents.ts";
import type { Plan } from "../../../rules/heist/plan.ts";
import { refuse } from "../../../rules/refusal.ts";
import { standing } from "../foundry/binding.ts";
import { planAt } from "../foundry/plans.ts";
import { editPlan, importPlan, removePlan } from "../foundry/store.ts";
import { bind, type Edit } from "../model/edits.ts";
import { DOORS, PEOPLE, ROOMS, SIZE, SQUARE, START, WALLS, type Span } from "./layout.ts";
import { actorFor, idOf, removeActors } from "./people.ts";

const FILES = "modules/brazen/manor";
const SCENE = idOf("scene");

const pixels = ([x1, y1, x2, y2]: Span): [number, number, number, number] => [
  x1 * SQUARE,
  y1 * SQUARE,
  x2 * SQUARE,
  y2 * SQUARE,
];

async function createScene(name: string): Promise<Scene.Stored> {
  const scene = await Scene.create(
    {
      _id: SCENE,
      name,
      ...SIZE,
      // Padding would shift the picture against the walls.
      padding: 0,
      background: { src: `${FILES}/map.svg` },
      backgroundColor: "#16211c",
      grid: { type: CONST.GRID_TYPES.SQUARE, size: SQUARE, alpha: 0.08 },
      tokenVision: true,
      environment: { globalLight: { enabled: true } },
    },
    { keepId: true },
  );
  return scene ?? refuse("manorNotBuilt");
}

function walls(): (WallDocument.CreateData & { _id: string })[] {
  return [
    ...WALLS.map((at, index) => ({ _id: idOf(`wall${index}x`), c: pixels(at) })),
    ...DOORS.map(({ at, open }, index) => ({
      _id: idOf(`door${index}x`),
      c: pixels(at),
      door: CONST.WALL_DOOR_TYPES.DOOR,
      ds: open ? CONST.WALL_DOOR_STATES.OPEN : CONST.WALL_DOOR_STATES.CLOSED,
    })),
  ];
}

function regions({ rooms = [] }: Plan): (RegionDocument.CreateData & { _id: string })[] {
  return rooms.flatMap(({ id, name }) => {
    const span = ROOMS[id];
    if (!span) return [];
    const [x, y, right, bottom] = pixels(span);
    return {
      _id: idOf(id),
      name,
      shapes: [{ type: "rectangle", x, y, width: right - x, height: bottom - y }],
    };
  });
}

/** Where the game has no sheet for him, a person is a token without an actor, and runs on his sharpness. */
async function household(plan: Plan): Promise<(TokenDocument.CreateData & { _id: string })[]> {
  const tokens = [];
  for (const { id, name, room, hidden = false } of plan.people ?? []) {
    const place = PEOPLE[id];
    if (!place) continue;
    const [x, y, sheet] = place;
    const img = `${FILES}/tokens/${id}.svg`;
    tokens.push({
      _id: idOf(id),
      name,
      actorId: await actorFor(sheet, plan.name),
      actorLink: false,
      delta: { name, img },
      texture: { src: img },
      x: x * SQUARE,
      y: y * SQUARE,
      lockRotation: true,
      displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS,
      disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL,
      // Those without a room wait in the guardroom for the alarm.
      hidden: hidden || room === undefined,
    });
  }
  return tokens;
}

/** The players' own characters, at the gate. */
async function party(scene: Scene): Promise<TokenDocument.CreateData[]> {
  const characters = new Set(game.users.players.flatMap(({ character }) => character ?? []));
  const tokens = [...characters].flatMap((actor, index) => {
    const place = START[index];
    if (!place || scene.tokens.some(({ actorId }) => actorId === actor.id)) return [];
    return actor.getTokenDocument({ x: place.x * SQUARE, y: place.y * SQUARE, sight: { enabled: true } });
  });
  return (await Promise.all(tokens)).map((token) => token.toObject());
}

/** Of what the GM has not bound to something else. */
function bindings(id: string, scene: Scene): Edit[] {
  const { plan, bindings: stored } = planAt(id);
  const bound = standing(stored);
  const uuidOf = (type: string, name: string): string => `${scene.uuid}.${type}.${idOf(name)}`;
  const loose = (part: "rooms" | "people" | "doors", known: (id: string) => boolean): string[] =>
    (plan[part] ?? []).map((each) => each.id).filter((each) => known(each) && !(each in bound[part]));
  const wallsOf = (door: string): string[] =>
    DOORS.flatMap((each, index) => (each.id === door ? uuidOf("Wall", `door${index}x`) : []));
  return [
    ...loose("rooms", (room) => room in ROOMS).map((room) => bind("rooms", room, uuidOf("Region", room))),
    ...loose("people", (one) => one in PEOPLE).map((one) => bind("people", one, uuidOf("Token", one))),
    ...loose("doors", (door) => wallsOf(door).length > 0).map((door) => bind("doors", door, wallsOf(door))),
  ];
}

/** Each stage makes only what is missing, so another press finishes a build that was cut short. */
async function build(): Promise<string> {
  const file = await fetch(`${FILES}/plan.json`);
  const id = await importPlan(file.ok ? await file.text() : refuse("manorNotBuilt"));
  const { plan } = planAt(id);
  const scene = game.scenes.get(SCENE) ?? (await createScene(plan.name));

  const missing = <T extends { _id: string }>(all: T[], there: { has(id: string): boolean }): T[] =>
    all.filter(({ _id }) => !there.has(_id));
  await scene.createEmbeddedDocuments("Wall", missing(walls(), scene.walls), { keepId: true });
  // A token learns its regions as it is created.
  await scene.createEmbeddedDocuments("Region", missing(regions(plan), scene.regions), { keepId: true });
  const options = { keepId: true, dnd5e: { autoRollNPCHP: "no" } };
  await scene.createEmbeddedDocuments("Token", missing(await household(plan), scene.tokens), options);
  await scene.createEmbeddedDocuments("Token", await party(scene));
  await editPlan(id, ...bindings(id, scene));
  // The site window offers to build the manor until a scene has this flag, and from then on to remove it.
  await scene.setFlag("brazen", "manor", id);
  if (!scene.isView) await scene.view();
  return id;
}

let building: Promise<string> | undefined;

/** Resolves to the plan's id. */
export function buildManor(): Promise<string> {
  return (building ??= build().finally(() => (building = undefined)));
}

/** The scene goes last, so that a removal that was cut short is offered again. */
export async function removeManor(): Promise<void> {
  if (!game.user.isGM) refuse("gmOnly");
  const scene = game.scenes.get(SCENE);
  for (const marked of game.scenes.filter((each) => flagOf(each, "manor") !== undefined)) {
    await removePlan(String(flagOf(marked, "manor")));
    // A copy of the scene is the GM's own.
    if (marked !== scene) await marked.unsetFlag("brazen", "manor");
  }
  await removeActors(scene);
  await scene?.delete();
}
