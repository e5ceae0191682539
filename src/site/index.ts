import type { Briefing, Memory } from "../engine/briefing.ts";
import type { Ledger } from "../engine/ledger.ts";
import { once } from "../engine/once.ts";
import type { Identity } from "../engine/people.ts";
import { SHARED_HOME } from "../engine/step.ts";
import { provideSite } from "../foundry/briefing.ts";
import { actorAt, uuidOf } from "../foundry/documents.ts";
import { ledgers } from "../foundry/store.ts";
import { debriefing } from "../runtime/debriefer.ts";
import { lazyApi } from "../runtime/lazy-api.ts";
import type { RuleSet } from "../runtime/rule-set.ts";
import { dossierOf, memoriesOf, warnIfUnreadable } from "./foundry/dossiers.ts";
import { currentSite, openSites } from "./foundry/sites.ts";
import type { Dossier } from "./model/dossier.ts";
import { siteKind } from "./model/kind.ts";
import { PLANS } from "./plan/foundry/plans.ts";
import { SITE_TOOL, addButtons, loadWindows } from "./ui/launch.ts";

const loadApi = (): Promise<typeof import("./api.ts")> => import("./api.ts");
const loadHeist = once(() => import("./foundry/heist.ts"));
const loadFollowUp = once(() => import("./foundry/follow-up.ts"));
const hasLedger = (): Ledger | undefined => ledgers.at(SHARED_HOME, siteKind.name);

/** What someone brings from his own actor. */
function dossierBriefing({ token, actor: uuid }: Identity): Briefing {
  const actor = actorAt(uuid ?? token);
  if (actor) warnIfUnreadable(actor);
  const { picks = [], note } = (actor && dossierOf(actor)) ?? {};
  return { level: "calm", picks, note: note || undefined, memories: actor ? memoriesOf(actor) : [] };
}

export const site: RuleSet = {
  name: siteKind.name,
  icon: SITE_TOOL.icon,
  internal: true,
  tools: [SITE_TOOL],
  stores: [PLANS],
  reading: async () => (await import("./reading.ts")).reading,
  presenter: once(async () => (await import("./ui/presenter.ts")).presenter),
  sideEffects: () => import("./foundry/acts.ts"),
  windows: async () => (await loadWindows()).windows,
  followUp: (ledger, send) => hasLedger() && loadFollowUp().then(({ followUp }) => followUp(ledger, send)),
  buildsOn: (ruse) =>
    hasLedger() && import("./model/settle.ts").then(({ buildsOn }) => buildsOn(ledgers, ruse)),
  setup() {
    if (!game.user.isGM) return;
    provideSite({
      async briefing(person) {
        const own = dossierBriefing(person);
        return openSites().length > 0 ? (await loadHeist()).briefingOn(person, own) : own;
      },
      heist: async (party) => (openSites().length > 0 ? (await loadHeist()).heistFor(party) : undefined),
    });
    debriefing.chronicle = async (id) => (await import("./model/chronicle.ts")).chronicleOf(ledgers, id);
    addButtons();
  },
};

/** `api.dossier` */
export const dossierApi = {
  ...lazyApi(async () => (await loadApi()).dossierCalls, ["set", "open"]),
  get(subject: unknown): (Dossier & { memories: Memory[] }) | undefined {
    const actor = game.user.isGM ? actorAt(uuidOf(subject)) : undefined;
    const dossier = actor && dossierOf(actor);
    return dossier && { ...dossier, memories: memoriesOf(actor) };
  },
};

/** `api.site` */
export const siteApi = {
  ...lazyApi(
    async () => (await loadApi()).siteCalls,
    [
      "open",
      "beat",
      "deliver",
      "hold",
      "release",
      "silence",
      "show",
      "announce",
      "setHeat",
      "cool",
      "close",
      "enter",
      "getOut",
      "noise",
      "mark",
      "addObstacle",
      "finish",
    ],
  ),
  view() {
    const view = currentSite();
    if (!view) return undefined;
    const { id, name, heat, level, scenes, underWay, room, obstacles = [], ending } = view;
    return structuredClone({
      ...(view.gm && { id, name, scenes, heat }),
      level,
      underWay,
      room,
      obstacles,
      ending,
    });
  },
};
