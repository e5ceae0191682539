import { actorAt } from "../../../foundry/documents.ts";
import { t } from "../../../foundry/i18n.ts";
import { DEFAULT_CONTACT } from "../../../rules/alarm/chain.ts";
import { SKILL_USES } from "../../../rules/heist/moves.ts";
import { DIFFICULTIES, PLAN_DEFAULTS, SHARPNESSES } from "../../../rules/heist/plan.ts";
import { refuse } from "../../../rules/refusal.ts";
import { forget } from "../../foundry/dossier-writing.ts";
import { sceneOnScreen } from "../../foundry/sites.ts";
import { castCharted } from "../../ui/chart.ts";
import { documentAt, isNpc, standing } from "../foundry/binding.ts";
import type { Editable } from "../foundry/editable.ts";
import { bind, idMaker, partsOf, set, type Edit, type Part } from "../model/edits.ts";
import { PLAN_LIMITS, type ActingLevel, type Bindings, type BoundPlan } from "../model/schema.ts";
import { EditForm, type Changes, type Choices, type Entry, type Page } from "./edit-form.ts";
import { byLabel, dossierEntries, memoryRows } from "./person-fields.ts";

/** The fields of a form that bind its part, and do not lie in the plan's file. */
const BINDS = { region: "rooms", token: "people", macro: "macros", playlist: "playlists" } as const;

function entry(
  type: Entry["type"],
  name: string,
  value: Entry["value"] | number,
  more?: Partial<Entry>,
): Entry {
  return {
    type,
    name,
    label: t(`Plan.Field.${name}`),
    value: typeof value === "number" ? String(value) : (value ?? ""),
    ...more,
  };
}

const choice = (name: string, value: string | number | undefined, choices: Choices): Entry =>
  entry("choice", name, value, { choices });

const upTo = (most: number): Choices =>
  Array.from({ length: most }, (_, index) => [`${index + 1}`, `${index + 1}`]);
const worded = (section: string, ids: readonly string[]): Choices =>
  ids.map((id) => [id, t(`${section}.${id}`)]);
const byName = (parts: readonly { id: string; name: string }[] = []): Choices =>
  parts.map(({ id, name }) => [id, name]);
const orNone = (choices: Choices): Choices => [["", t("Plan.none")], ...choices];
const castIn = (bound: BoundPlan): Choices => castCharted(bound).map(({ part, label }) => [part, label]);

/** Offers these documents, and the one that is bound now, wherever that lies. */
function binding(
  name: keyof typeof BINDS,
  bindings: Bindings,
  id: string,
  offered: Iterable<{ uuid: string; name: string }>,
): Entry {
  const uuid = bindings[BINDS[name]][id];
  const labels = new Map(Array.from(offered, (each) => [each.uuid, each.name]));
  if (uuid !== undefined && !labels.has(uuid)) labels.set(uuid, documentAt(uuid)?.name ?? t("Plan.deleted"));
  return choice(name, uuid, orNone(byLabel([...labels])));
}

interface PartForm {
  readonly part: Part;
  /** Undefined for a new one, whose id is made from its name. */
  readonly id: string | undefined;
  /** What a new one starts with. */
  readonly initial?: Changes;
  readonly title: string;
  page(bound: BoundPlan): Page;
  /** Further edits that a save makes. */
  also?(id: string, bound: BoundPlan): Edit[];
  act?(action: string, id: string): Promise<unknown> | undefined;
}

function editsOf(part: Part, id: string, { place, ...changes }: Changes): Edit[] {
  const fields = Object.entries(changes).filter(([name]) => !(name in BINDS));
  return [
    set(part, id, Object.fromEntries(fields)),
    ...Object.entries(BINDS).flatMap(([name, kind]) =>
      name in changes ? bind(kind, id, String(changes[name])) : [],
    ),
    ...(place ? [{ does: "move", id, to: Number(place) - 1 } as const] : []),
  ];
}

function open(editable: Editable, form: PartForm): Promise<void> {
  const { part, id, initial, title } = form;
  const removable = id !== undefined && part !== "plan" && part !== "alarm";
  const remove = removable ? [{ action: "remove", icon: "fa-trash", label: t(`Plan.Remove.${part}`) }] : [];
  return new EditForm({
    key: `${editable.id} ${part} ${id ?? JSON.stringify(initial ?? title)}`,
    title,
    helpPage: "plans",
    page() {
      const page = form.page(editable.read());
      return { ...page, buttons: [...(page.buttons ?? []), ...remove] };
    },
    save(changes) {
      const bound = editable.read();
      const name = String(changes.name ?? "");
      if ((id === undefined || "name" in changes) && name.trim() === "") refuse("partNeedsName");
      if (removable && !partsOf(bound.plan, part).some((each) => each.id === id)) refuse("partGone");
      const own = id ?? idMaker(partsOf(bound.plan, part))(name);
      return editable.edit(
        ...editsOf(part, own, { ...initial, ...changes }),
        ...(form.also?.(own, bound) ?? []),
      );
    },
    act: (action, pressed) =>
      action === "remove"
        ? editable.edit({ does: "remove", part, id: id ?? "" })
        : form.act?.(action, pressed),
  }).show();
}

export const openBrief = (editable: Editable): Promise<void> =>
  open(editable, {
    ...{ part: "plan", id: "", title: t("Plan.Button.editBrief") },
    page: ({ plan }) => ({
      name: plan.name,
      rows: [
        [entry("lines", "brief", plan.brief)],
        [entry("lines", "notes", plan.notes)],
        [choice("escape", plan.escape ?? PLAN_DEFAULTS.escape, upTo(PLAN_LIMITS.escape))],
      ],
    }),
  });

export const openRoom = (editable: Editable, id: string): Promise<void> =>
  open(editable, {
    ...{ part: "rooms", id, title: t("Plan.Field.room") },
    page({ plan: { rooms = [] }, bindings }) {
      const index = rooms.findIndex((each) => each.id === id);
      const usual = rooms.filter((each) => each.id !== id && each.instead === undefined);
      return {
        name: rooms[index]?.name,
        rows: [
          [entry("lines", "readAloud", rooms[index]?.text, { name: "text" })],
          [
            choice("place", index + 1, upTo(rooms.length)),
            choice("instead", rooms[index]?.instead, orNone(byName(usual))),
          ],
          [binding("region", bindings, id, sceneOnScreen()?.regions ?? [])],
        ],
      };
    },
  });

export const openObstacle = (editable: Editable, id: string | undefined, room?: string): Promise<void> =>
  open(editable, {
    ...{ part: "obstacles", id, initial: room === undefined ? {} : { room }, title: t("Plan.obstacle") },
    page({ plan: { rooms = [] } }) {
      const home = rooms.find(({ obstacles }) => obstacles?.some((each) => each.id === id));
      const {
        name,
        steps,
        difficulty,
        prize,
        secret,
        text,
        skills = [],
      } = home?.obstacles?.find((each) => each.id === id) ?? {};
      return {
        rows: [
          [entry("text", "name", name, { placeholder: t("Plan.obstacleExample") })],
          [
            choice("steps", steps ?? PLAN_DEFAULTS.steps, upTo(PLAN_LIMITS.steps)),
            choice(
              "difficulty",
              difficulty ?? PLAN_DEFAULTS.difficulty,
              worded("Site.Difficulty", DIFFICULTIES),
            ),
          ],
          [entry("tick", "prize", prize), entry("tick", "secret", secret)],
        ],
        rare: [
          [entry("lines", "text", text)],
          [entry("list", "skills", skills, { choices: worded("Plan.Use", SKILL_USES) })],
          [choice("room", home?.id ?? room, byName(rooms))],
        ],
      };
    },
  });

export function openPerson(editable: Editable, id: string | undefined, room?: string): Promise<void> {
  const actorIn = ({ bindings }: BoundPlan): Actor | undefined => actorAt(bindings.people[id ?? ""]);
  return open(editable, {
    ...{ part: "people", id, initial: room === undefined ? {} : { room }, title: t("Plan.person") },
    page(bound) {
      const { rooms, people = [] } = bound.plan;
      const person = people.find((each) => each.id === id);
      const values = { group: "", superior: "", contact: DEFAULT_CONTACT, picks: [], note: "", ...person };
      const { group, superior, contact, picks, note } = dossierEntries(
        (field) => values[field],
        [...new Set(people.flatMap((each) => each.group ?? []))],
        castIn(bound).filter(([other]) => other !== id),
      );
      const sharpness = choice(
        "sharpness",
        person?.sharpness ?? PLAN_DEFAULTS.sharpness,
        worded("Plan.Sharpness", SHARPNESSES),
      );
      const tokens = sceneOnScreen()?.tokens.filter(({ actor }) => isNpc(actor)) ?? [];
      const actor = actorIn(bound);
      return {
        rows: [
          [entry("text", "name", person?.name), choice("room", person?.room ?? room, orNone(byName(rooms)))],
          [group, ...(actor ? [] : [sharpness])],
          [superior, contact],
          [entry("text", "question", person?.question)],
          [note],
        ],
        rare: [
          picks,
          [binding("token", bound.bindings, id ?? "", tokens), ...(actor ? [sharpness] : [])],
          [entry("tick", "hidden", person?.hidden)],
        ],
        memories: memoryRows(actor),
      };
    },
    act(_forget, ruse) {
      const actor = actorIn(editable.read());
      return actor && forget(actor, ruse);
    },
  });
}

export const openLevel = (editable: Editable, level: ActingLevel): Promise<void> =>
  open(editable, {
    ...{ part: "alarm", id: level, title: t("Plan.alarm") },
    page(bound) {
      const { announce, lock = [], arrive = [] } = bound.plan.alarm?.[level] ?? {};
      return {
        name: t(`Site.Level.${level}`),
        hint: t("Plan.levelHint"),
        rows: [
          [entry("lines", "announce", announce)],
          bound.plan.doors ? [entry("list", "lock", lock, { choices: byName(bound.plan.doors) })] : [],
          [entry("list", "arrive", arrive, { choices: byLabel(castIn(bound)) })],
        ],
        rare: [
          [
            binding("macro", bound.bindings, level, game.macros),
            binding("playlist", bound.bindings, level, game.playlists),
          ],
        ],
      };
    },
  });

function selectedDoors(): string[] {
  const walls = canvas.ready ? (canvas.walls?.controlled ?? []) : [];
  return walls.flatMap(({ document }) => (document.door === CONST.WALL_DOOR_TYPES.NONE ? [] : document.uuid));
}

/** A new door locks at `level`, and is bound to the doors that are selected on the map. */
export const openDoor = (editable: Editable, id: string | undefined, level?: ActingLevel): Promise<void> =>
  open(editable, {
    ...{
      part: "doors",
      id,
      title: level ? `${t("Plan.door")}: ${t(`Site.Level.${level}`)}` : t("Plan.door"),
    },
    page: ({ plan, bindings }) => ({
      hint: t(standing(bindings).doors[id ?? ""] ? "Plan.doorBound" : "Plan.doorHint"),
      rows: [[entry("text", "name", plan.doors?.find((each) => each.id === id)?.name)]],
      buttons:
        id === undefined ? [] : [{ action: "bind", icon: "fa-link", label: t("Plan.Button.bindDoor") }],
    }),
    also: (door, { plan }) =>
      level
        ? [
            bind("doors", door, selectedDoors()),
            set("alarm", level, { lock: [...(plan.alarm?.[level]?.lock ?? []), door] }),
          ]
        : [],
    act: () =>
      editable.edit(
        bind("doors", id ?? "", selectedDoors().length > 0 ? selectedDoors() : refuse("noDoorSelected")),
      ),
  });
