import * as v from "valibot";
import { Text, parseOrRefuse, typed } from "../engine/schemas.ts";
import { actorUuidOf, tokenAt, uuidOf } from "../foundry/documents.ts";
import { ask } from "../foundry/requests.ts";
import { ledgers } from "../foundry/store.ts";
import { refuse } from "../rules/refusal.ts";
import { call, listOf, subjectOf, type Subject, type Typed } from "../runtime/api-calls.ts";
import { optionsOf } from "../runtime/api-options.ts";
import { changeDossiers, npcAt } from "./foundry/dossier-writing.ts";
import { close, enter, getOut, siteAt } from "./foundry/heist.ts";
import { openSite } from "./foundry/opening.ts";
import { currentSite, openSites } from "./foundry/sites.ts";
import { keyOn } from "./model/cast.ts";
import { ObstacleOptions } from "./model/commands.ts";
import { siteLedger } from "./model/details.ts";
import type { SiteView } from "./model/summary.ts";
import { loadWindows } from "./ui/launch.ts";

const OpenOptions = v.object({
  name: v.optional(Text),
  plan: v.optional(Text),
  window: v.optional(v.boolean(), true),
});

/** `changeDossiers` checks the values, since the windows call it too. Null clears a field. */
const DossierOptions = v.object({
  picks: v.optional(v.array(v.string())),
  group: v.nullish(v.string()),
  superior: v.nullish(
    typed<unknown, Subject>((subject) => (subject === "" ? null : (uuidOf(subject) ?? subject))),
  ),
  contact: v.optional(v.string()),
  note: v.nullish(v.string()),
});

/** The id of the site that `pick` finds, or else of the current one. */
function siteId(pick?: (site: SiteView) => boolean): string {
  if (!game.user.isGM) refuse("gmOnly");
  if (siteLedger(ledgers)?.locked) refuse("locked");
  return ((pick && openSites().find(pick)) ?? currentSite() ?? refuse("noSite")).id;
}

function command(
  type: string,
  fields: () => object = () => ({}),
  pick?: (site: SiteView) => boolean,
): Promise<void> {
  return call(async () => {
    await ask({ ruse: siteId(pick), command: { ...fields(), type } });
  });
}

const aboutMessage = (type: string) => (id: string) =>
  command(
    type,
    () => ({ messages: [id] }),
    ({ underWay }) => underWay.some((message) => message.id === id),
  );

export const siteCalls = {
  open: (options?: v.InferInput<typeof OpenOptions>): Promise<string> =>
    call(async () => {
      const { window, ...which } = optionsOf(OpenOptions, options);
      const id = await openSite(which);
      if (window) await (await loadWindows()).windows.sheet(id);
      return id;
    }),
  enter: (room: string): Promise<void> =>
    call(() => enter(siteId(), parseOrRefuse(v.object({ room: Text }), { room }).room)),
  getOut: (): Promise<void> => call(() => getOut(siteId())),
  noise: (amount?: Typed): Promise<void> => command("noise", () => ({ amount })),
  mark: (obstacle: string, steps?: Typed): Promise<void> => command("mark", () => ({ obstacle, steps })),
  addObstacle: (options: v.InferInput<typeof ObstacleOptions>): Promise<void> =>
    command("addObstacle", () => optionsOf(ObstacleOptions, options)),
  finish: (): Promise<void> => command("finish"),
  beat: (): Promise<void> => command("beat"),
  deliver: aboutMessage("deliver"),
  hold: aboutMessage("hold"),
  release: aboutMessage("release"),
  show: aboutMessage("show"),
  /** It also takes a message's `from`. */
  silence: (subject: Subject): Promise<void> =>
    command("silence", () => {
      const sender = currentSite()?.underWay.find(
        ({ from, token }) => from === subject || token === uuidOf(subject),
      );
      if (sender) return { who: [sender.who] };
      const uuid = subjectOf(subject);
      return {
        who: [keyOn(siteAt(siteId()), { token: tokenAt(uuid)?.uuid, actor: actorUuidOf(npcAt(uuid)) })],
      };
    }),
  announce: (text?: string): Promise<void> => command("announce", () => ({ text })),
  setHeat: (heat: Typed): Promise<void> => command("setHeat", () => ({ heat })),
  cool: (): Promise<void> => command("cool"),
  close: (): Promise<void> => call(() => close(siteId())),
};

function npcsOf(subjects: unknown): Actor[] {
  if (!game.user.isGM) refuse("gmOnly");
  return [...new Set(listOf(subjects).map((subject) => npcAt(subjectOf(subject))))];
}

export const dossierCalls = {
  set: (
    subjects: Subject | readonly Subject[],
    changes: v.InferInput<typeof DossierOptions>,
  ): Promise<void> =>
    call(() => {
      const actors = npcsOf(subjects);
      const { group, note, ...rest } = optionsOf(DossierOptions, changes);
      return changeDossiers(actors, {
        ...rest,
        group: group === null ? "" : group,
        note: note === null ? "" : note,
      });
    }),
  open: (subjects: Subject | readonly Subject[]): Promise<void> =>
    call(async () => (await loadWindows()).openDossier(npcsOf(subjects))),
};
