import * as v from "valibot";
import type { Person } from "../../engine/world.ts";
import { chosenUuid, uuidOf } from "../../foundry/documents.ts";
import { listed, signed, t } from "../../foundry/i18n.ts";
import { ask } from "../../foundry/requests.ts";
import { currentView, viewsOf } from "../../foundry/store.ts";
import { personAt } from "../../foundry/world.ts";
import { DIFFICULTIES, PLAN_DEFAULTS } from "../../rules/heist/plan.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Actions, Button, Click } from "../../runtime/buttons.ts";
import { isD20System } from "../../systems/d20.ts";
import { commonButton, openSheet, plainActions } from "../../ui/actions.ts";
import type { Field, Fields } from "../../ui/fields.ts";
import { launch } from "../../ui/launch.ts";
import { Prompt } from "../../ui/windows/prompt.ts";
import { close, enter, getOut, siteAt } from "../foundry/heist.ts";
import { tokensOn } from "../foundry/people.ts";
import { sceneOnScreen } from "../foundry/sites.ts";
import { parseHeat, parseSteps } from "../model/commands.ts";
import { detailedKind, type SiteDetails } from "../model/details.ts";
import { siteKind } from "../model/kind.ts";
import { progressOf, standing } from "../model/progress.ts";
import { isFinished, nextRooms, roomsOf } from "../model/route.ts";
import type { Site } from "../model/state.ts";
import { heistMenu, lastMove, nextButtons, portName, siteButton, undoButtons } from "./heist.ts";

/** The open site that has this id, or that this ruse is on. A player knows which ruse leads each, and else takes the newest. */
export function siteFor(ruse: string): SiteDetails | undefined {
  const open = viewsOf(detailedKind).filter(({ status }) => status === "running");
  const has = ({ site }: SiteDetails): boolean =>
    !site ||
    !!site.crew?.ruses.includes(ruse) ||
    standing(site.log, "judged").some((each) => each.ruse === ruse);
  return open.find(({ id, told }) => id === ruse || told?.lead === ruse) ?? open.findLast(has);
}

/** For the site's window. */
export function siteButtons(site: Site): { buttons: Button[]; menu: Button[] } {
  const debrief = commonButton("debrief");
  if (site.closed) {
    const label = t("Site.Button.takeBack", { step: t("Site.Step.end") });
    return {
      buttons: [
        { ...debrief, primary: true },
        { ...commonButton("undo"), label },
      ],
      menu: [],
    };
  }
  if (site.ending)
    return { buttons: [{ ...debrief, primary: true }, ...undoButtons(site), siteButton("end")], menu: [] };
  const next = nextButtons(site);
  const cool = site.heat > 0 ? [siteButton("cool", site.coolable)] : [];
  return {
    buttons: [
      ...next,
      siteButton("beat", !site.coolable && next.length === 0),
      ...(site.coolable ? cool : []),
      siteButton("announce"),
      ...undoButtons(site),
      ...(next.length > 0 ? [] : [siteButton("end")]),
    ],
    menu: [
      ...heistMenu(site),
      siteButton("setHeat"),
      ...(site.coolable ? [] : cool),
      siteButton("rename"),
      debrief,
      ...(next.length > 0 ? [siteButton("end")] : []),
    ],
  };
}

const listIn = (id: string): string[] => v.parse(v.array(v.string()), JSON.parse(id));

const aboutMessages =
  (type: string) =>
  ({ send, id }: Click): Promise<unknown> =>
    send({ type, messages: listIn(id) });

const choicesOf = (key: string, ids: readonly string[]): Record<string, string> =>
  Object.fromEntries(ids.map((id) => [id, t(`${key}.${id}`)]));

function prompt(
  action: Parameters<typeof siteButton>[0],
  ruse: string,
  fields: readonly Omit<Field, "label">[],
  send: (fields: Fields) => Promise<unknown>,
): Promise<void> {
  const { label, icon, hint } = siteButton(action);
  return new Prompt({
    id: `site-${action}-${ruse}`,
    title: label,
    helpPage: "site",
    hint,
    fields: fields.map((field) => ({ wide: true, ...field, label: t(`Site.Field.${field.name}`) })),
    submit: { label, icon },
    send,
  }).show();
}

/** Asks first where an obstacle of the crew's room is unfinished. */
async function leave(ruse: string, go: () => Promise<void>): Promise<void> {
  const site = siteAt(ruse);
  const names = progressOf(site).here.flatMap((obstacle) => (isFinished(obstacle) ? [] : obstacle.name));
  if (names.length === 0) return go();
  await foundry.applications.instances.get("brazen-prompt-site-leave")?.close();
  await new Prompt({
    id: "site-leave",
    title: t("Site.Leave.title"),
    helpPage: "site",
    hint: t("Site.Leave.unfinished", { names: listed(names) }),
    fields: [],
    submit: { label: t("Site.Leave.anyway"), icon: "fa-door-open" },
    // The crew may have gone on while the question was open.
    send: () => (siteAt(ruse).room === site.room ? go() : refuse("stale")),
  }).show();
}

/** The player character whom the GM has selected, or else the best liar among them. */
function speakerFor({ scenes }: Site): string | undefined {
  const tokens = tokensOn(scenes.length > 0 ? scenes : [sceneOnScreen()?.id ?? ""]);
  const candidates = [...tokens, ...game.users.contents.flatMap(({ character }) => character ?? [])];
  const lying = ({ skills }: Person): number =>
    Math.max(-99, ...skills.flatMap(({ uses, value }) => (uses.includes("lying") ? value : [])));
  const [chosen, ...party] = [chosenUuid(), ...candidates.map(uuidOf)].map((uuid) => personAt(uuid ?? ""));
  const [best] = party
    .flatMap((each) => (each?.player && !each.hidden ? each : []))
    .sort((a, b) => lying(b) - lying(a));
  const speaker = chosen?.player ? chosen : (best ?? chosen);
  return speaker?.token ?? speaker?.actor;
}

const own: Actions = {
  ...plainActions("beat", "cool", "noise", "finish"),
  deliver: aboutMessages("deliver"),
  hold: aboutMessages("hold"),
  release: aboutMessages("release"),
  show: aboutMessages("show"),
  silence: ({ send, id }) => send({ type: "silence", who: listIn(id) }),
  unsilence: ({ send, id }) => send({ type: "unsilence", who: listIn(id) }),
  removeScene: ({ send, id }) => send({ type: "removeScene", scene: id }),
  mark: ({ send, id }) => send({ type: "mark", obstacle: id }),
  unmark: ({ send, id }) => send({ type: "mark", obstacle: id, steps: -1 }),
  showObstacle: ({ send, id }) => send({ type: "showObstacle", obstacle: id }),
  takeBack: ({ send, id }) => send({ type: "takeBack", entry: id }),
  end: ({ ruse }) => close(ruse),
  window: ({ ruse }) => openSheet(ruse),
  start: ({ ruse }) => launch(speakerFor(siteAt(ruse))),
  enter: ({ ruse, id }) => leave(ruse, () => enter(ruse, id)),
  getOut: ({ ruse }) => leave(ruse, () => getOut(ruse)),

  onward({ ruse, send }) {
    const { lead } = siteAt(ruse).crew ?? {};
    return lead === undefined ? send({ type: "beat" }) : ask({ ruse: lead, command: { type: "stay" } });
  },

  async undoMove(click) {
    for (const { ruse } of lastMove(siteAt(click.ruse))) await ask({ ruse, command: { type: "undo" } });
  },

  goTo({ ruse }) {
    const site = siteAt(ruse);
    const rooms = roomsOf(site).filter(({ id }) => id !== site.room);
    const choices = Object.fromEntries(rooms.map(({ id, name }) => [id, name]));
    return prompt("goTo", ruse, [{ name: "room", choices, value: nextRooms(site)[0]?.id }], (fields) => {
      const room = fields.text("room");
      return leave(ruse, () => enter(ruse, room));
    });
  },

  addObstacle: ({ ruse, send }) =>
    prompt(
      "addObstacle",
      ruse,
      [
        { name: "name", placeholder: t("Site.Obstacle.example") },
        { name: "steps", value: PLAN_DEFAULTS.steps, wide: false },
        {
          name: "difficulty",
          value: PLAN_DEFAULTS.difficulty,
          choices: choicesOf("Site.Difficulty", DIFFICULTIES),
        },
        { name: "sort", choices: choicesOf("Site.Obstacle", ["plain", "prize", "secret"]) },
      ],
      (fields) => {
        const [steps, sort] = [fields.required("steps", parseSteps), fields.text("sort")];
        fields.throwIfInvalid();
        const [name, difficulty] = [fields.text("name"), fields.text("difficulty")];
        return send({
          type: "addObstacle",
          name,
          steps,
          difficulty,
          prize: sort === "prize",
          secret: sort === "secret",
        });
      },
    ),

  nameAsset({ ruse, send }) {
    const uuid = chosenUuid() ?? refuse("assetNeedsOwner");
    const { actor, skills = [] } = personAt(uuid) ?? {};
    const old = siteFor(ruse)?.told?.assets?.find((asset) => asset.actor === actor);
    const best = skills.toSorted((a, b) => b.value - a.value);
    const choices = Object.fromEntries(
      best.map(({ id, label, value }) => [
        id,
        `${label} ${isD20System(game.system.id) ? signed(value) : `${value}-`}`,
      ]),
    );
    const asset = { name: "asset", value: old?.name, placeholder: t("Site.assetExample") };
    return prompt(
      "nameAsset",
      ruse,
      best.length > 0 ? [asset, { name: "skill", value: old?.skill, choices }] : [asset],
      (fields) => send({ type: "nameAsset", uuid, name: fields.text("asset"), skill: fields.text("skill") }),
    );
  },

  announce({ ruse, send }) {
    const { level = "calm" } = currentView(siteKind, ruse);
    const field = { name: "text", placeholder: t(`Site.Announcement.${level}`) };
    return prompt("announce", ruse, [field], (fields) =>
      send({ type: "announce", text: fields.text("text") }),
    );
  },

  setHeat: ({ ruse, send }) =>
    prompt("setHeat", ruse, [{ name: "heat", value: currentView(siteKind, ruse).heat }], (fields) => {
      const heat = fields.required("heat", parseHeat);
      fields.throwIfInvalid();
      return send({ type: "setHeat", heat });
    }),

  rename: ({ ruse, send }) =>
    prompt("rename", ruse, [{ name: "name", value: currentView(siteKind, ruse).name }], (fields) =>
      send({ type: "rename", name: fields.text("name") }),
    ),
};

/** The same for a button on a ruse's card, which acts on the site that the ruse is on. */
export const portActions: Actions = Object.fromEntries(
  Object.entries(own).map(([name, action]) => [
    portName(name),
    (click: Click) => {
      const { id: ruse } = siteFor(click.ruse) ?? refuse("noSite");
      return action({ ...click, ruse, send: (command) => ask({ ruse, command }) });
    },
  ]),
);

export const actions: Actions = { ...own, ...portActions };
