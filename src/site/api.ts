import { actorUuidOf, uuidOf } from "../foundry/documents.ts";
import { ask } from "../foundry/requests.ts";
import { refuse } from "../rules/refusal.ts";
import { call, subjectOf, type Subject, type Typed } from "../runtime/api-calls.ts";
import { listedOptions } from "../runtime/api-options.ts";
import { changeDossiers, npcAt } from "./foundry/dossier-writing.ts";
import { openSite } from "./foundry/opening.ts";
import { currentSite, openSites } from "./foundry/sites.ts";
import type { SiteView } from "./model/summary.ts";
import { loadWindows } from "./ui/launch.ts";

interface DossierChanges {
  readonly picks?: readonly string[];
  readonly group?: string | null;
  readonly superior?: Subject | null;
  readonly contact?: string;
  readonly note?: string | null;
}

/** Sends a command to the site that `pick` finds, or else to the current one. */
function command(
  type: string,
  fields: () => object = () => ({}),
  pick?: (site: SiteView) => boolean,
): Promise<void> {
  return call(async () => {
    if (!game.user.isGM) refuse("gmOnly");
    const { id } = (pick && openSites().find(pick)) ?? currentSite() ?? refuse("noSite");
    await ask({ ruse: id, command: { ...fields(), type } });
  });
}

const aboutMessage = (type: string) => (id: string) =>
  command(
    type,
    () => ({ messages: [id] }),
    ({ underWay }) => underWay.some((message) => message.id === id),
  );

export const siteCalls = {
  open: (options?: { name?: string; window?: boolean }): Promise<string> =>
    call(async () => {
      const { name, window = true } = listedOptions(options, ["name", "window"]);
      const id = await openSite(name);
      if (window) await (await loadWindows()).windows.sheet(id);
      return id;
    }),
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
      return { who: [sender?.who ?? actorUuidOf(npcAt(subjectOf(subject)))] };
    }),
  announce: (text?: string): Promise<void> => command("announce", () => ({ text })),
  setHeat: (heat: Typed): Promise<void> => command("setHeat", () => ({ heat })),
  cool: (): Promise<void> => command("cool"),
  close: (): Promise<void> => command("end"),
};

function npcsOf(subjects: unknown): Actor[] {
  if (!game.user.isGM) refuse("gmOnly");
  const list: unknown[] = Array.isArray(subjects) || subjects instanceof Set ? [...subjects] : [subjects];
  return [...new Set(list.map((subject) => npcAt(subjectOf(subject))))];
}

export const dossierCalls = {
  set: (subjects: Subject | readonly Subject[], changes: DossierChanges): Promise<void> =>
    call(() => {
      const actors = npcsOf(subjects);
      const { superior, group, note, ...rest } = listedOptions(changes, [
        "picks",
        "group",
        "superior",
        "contact",
        "note",
      ]);
      return changeDossiers(actors, {
        ...rest,
        group: group === null ? "" : group,
        note: note === null ? "" : note,
        superior: superior === "" ? null : (uuidOf(superior) ?? superior),
      });
    }),
  open: (subjects: Subject | readonly Subject[]): Promise<void> =>
    call(async () => (await loadWindows()).openDossier(npcsOf(subjects))),
};
