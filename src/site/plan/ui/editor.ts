import { counted, named, t } from "../../../foundry/i18n.ts";
import { PLAN_DEFAULTS, type Obstacle } from "../../../rules/heist/plan.ts";
import { sceneOnScreen } from "../../foundry/sites.ts";
import { castCharted } from "../../ui/chart.ts";
import { levelBadge } from "../../ui/words.ts";
import { documentAt, namesakesOf, scenesOf, standing } from "../foundry/binding.ts";
import { regionsLeft } from "../foundry/from-map.ts";
import { listsBy } from "../model/names.ts";
import { ACTING_LEVELS, type BoundPlan } from "../model/schema.ts";
import { roomKey, selectedNpcs } from "./editor-actions.ts";

function obstacleRow({
  steps = PLAN_DEFAULTS.steps,
  difficulty = PLAN_DEFAULTS.difficulty,
  ...obstacle
}: Obstacle): object {
  return {
    ...obstacle,
    pips: Array.from({ length: steps }),
    steps: counted("Plan.steps", steps),
    difficulty: t(`Site.Difficulty.${difficulty}`),
  };
}

/** What the scene on screen can give the plan in one press. */
function offersFor(bound: BoundPlan): object[] {
  const scene = sceneOnScreen();
  const counts = {
    bindByName: namesakesOf(bound, scene).length,
    useRegions: regionsLeft(bound, scene).length,
  };
  return Object.entries(counts).flatMap(([action, count]) =>
    count > 0
      ? { action, text: counted(`Plan.Offer.${action}`, count), label: t(`Plan.Button.${action}`) }
      : [],
  );
}

/** For the templates `plan/rooms` and `plan/alarm`. `key` keeps what is typed for one plan out of another's fields. */
export function editorOf(
  bound: BoundPlan,
  key: string,
): { cast: ReturnType<typeof castCharted> } & Record<string, unknown> {
  const { rooms = [], doors = [], alarm = {} } = bound.plan;
  const left = standing(bound.bindings);
  const onMap = scenesOf(left).length > 0;
  const cast = castCharted(bound);
  const figures = cast.map((person) => ({
    ...person,
    drag: JSON.stringify([person.id]),
    unbound: onMap && !left.people[person.part],
  }));
  const inRoom = listsBy(figures, ({ room }) => room);
  const route = rooms.filter(({ instead }) => instead === undefined).map(({ id }) => id);
  const gone = (kind: keyof typeof left, id: string): boolean =>
    id in bound.bindings[kind] && !(id in left[kind]);
  const lost = [
    ...rooms.filter(({ id }) => gone("rooms", id)),
    ...cast.filter(({ part }) => gone("people", part)),
    ...doors.filter(({ id }) => gone("doors", id)),
    ...ACTING_LEVELS.flatMap((id) =>
      gone("macros", id) || gone("playlists", id) ? { name: levelBadge(id).label } : [],
    ),
  ];
  const selected = selectedNpcs().length;
  return {
    key,
    cast,
    offers: offersFor(bound),
    lost:
      lost.length > 0 && counted("Plan.lost", lost.length, { names: named(lost.map(({ name }) => name)) }),
    rooms: rooms.map(({ id, name, text, instead, obstacles = [] }) => ({
      ...{ id, name, text, instead },
      number: route.indexOf(instead ?? id) + 1,
      drag: JSON.stringify([roomKey(id)]),
      region: documentAt(left.rooms[id])?.name,
      people: inRoom.get(id),
      obstacles: obstacles.map(obstacleRow),
    })),
    roomless: inRoom.get(undefined),
    addRoom: selected > 0 ? counted("Plan.Button.roomFrom", selected) : t("Plan.Button.addRoom"),
    levels: ACTING_LEVELS.map((id) => {
      const { announce, lock = [], arrive = [] } = alarm[id] ?? {};
      return {
        ...levelBadge(id),
        announce: announce && t("Quote", { text: announce }),
        doors: doors.flatMap((door) =>
          lock.includes(door.id) ? { ...door, unbound: onMap && !left.doors[door.id] } : [],
        ),
        people: figures.filter(({ part }) => arrive.includes(part)),
        macro: documentAt(left.macros[id])?.name,
        playlist: documentAt(left.playlists[id])?.name,
      };
    }),
    spareDoors: doors.filter(({ id }) => !ACTING_LEVELS.some((level) => alarm[level]?.lock?.includes(id))),
  };
}
