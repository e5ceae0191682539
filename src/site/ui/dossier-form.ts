import type { Memory } from "../../engine/briefing.ts";
import { checkText } from "../../engine/schemas.ts";
import { actorAt, actorUuidOf } from "../../foundry/documents.ts";
import { counted, named, runInBackground, signed, t } from "../../foundry/i18n.ts";
import { ledgers } from "../../foundry/store.ts";
import { CONTACTS } from "../../rules/alarm/chain.ts";
import { PICKS, ROWS, rowOf } from "../../rules/bluff/modifiers.ts";
import { switchedOn } from "../../runtime/registry.ts";
import type { Fields } from "../../ui/fields.ts";
import { templatePath } from "../../ui/templates.ts";
import { BrazenForm } from "../../ui/windows/form.ts";
import type { Configuration, Parts } from "../../ui/windows/window.ts";
import {
  changeDossiers,
  forget,
  groupsInUse,
  nearbyScenes,
  readableDossier,
} from "../foundry/dossier-writing.ts";
import { memoriesOf, nameOf } from "../foundry/dossiers.ts";
import { lookUp } from "../foundry/people.ts";
import { siteOn } from "../foundry/sites.ts";
import { labelled } from "../model/alarm.ts";
import { sitesIn } from "../model/details.ts";
import type { Dossier } from "../model/dossier.ts";
import { rosterOf } from "./chart.ts";
import { stanceBadge } from "./words.ts";

/** The choice that a list shows where the people differ. It changes nothing. */
const MIXED = "mixed";

function pickLabel(id: string): string {
  const pick = PICKS.find((each) => each.id === id);
  if (!pick) return id;
  const row = t(`Bluff.Row.${pick.row}`);
  const name = pick.id === pick.row ? row : t("Dossier.pickName", { row, pick: t(`Bluff.Pick.${id}`) });
  return `${name} ${signed(pick.dice)}`;
}

function ago(time: number): string {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  const days = Math.trunc((time - game.time.worldTime) / (hoursPerDay * minutesPerHour * secondsPerMinute));
  return new Intl.RelativeTimeFormat(game.i18n.lang, { numeric: "auto" }).format(days, "day");
}

function memoryRow({ ruse, name, identity, claim, time, stance }: Memory): object {
  return {
    ruse,
    stance: stanceBadge(stance),
    who: identity ? t("Dossier.passedFor", { name, identity }) : name,
    claim: claim && t("Quote", { text: claim }),
    date: ago(time),
  };
}

/** The dossier of one NPC, or what is to change in those of several. */
export class DossierForm extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    classes: ["brazen-dossier-form"],
    window: { title: "BRAZEN.Dossier.title", icon: "fa-solid fa-folder-open" },
    position: { width: 440 },
  };
  static override PARTS: Parts = {
    form: { template: templatePath("site/dossier"), scrollable: [".brazen-scroll"] },
  };

  protected readonly helpPage = "site";
  protected override readonly partials = ["parts/submit"];

  readonly #dossiers: readonly Dossier[];
  /** Undefined until the GM changes them. */
  #picks: string[] | undefined;

  constructor(private readonly actors: readonly [Actor, ...Actor[]]) {
    super({ id: `brazen-dossier-${actors[0].uuid.replaceAll(".", "-")}-${actors.length}` });
    this.#dossiers = actors.map(readableDossier);
  }

  /** Undefined where they differ. */
  #shared<Key extends keyof Dossier>(key: Key): Dossier[Key] | undefined {
    const values = this.#dossiers.map((dossier) => dossier[key]);
    return new Set(values.map((value) => JSON.stringify(value))).size === 1 ? values[0] : undefined;
  }

  /** The actor that they are all unlinked tokens of. */
  get #base(): Actor | undefined {
    const bases = new Set(this.actors.map(({ token }) => token?.baseActor ?? undefined));
    return bases.size === 1 ? [...bases][0] : undefined;
  }

  protected context(): object {
    const [first, ...others] = this.actors;
    const scenes = nearbyScenes();
    const people = labelled(
      Object.fromEntries(rosterOf(scenes, sitesIn(ledgers)[siteOn(scenes[0])?.id ?? ""])),
    );
    const labelOf = (actor: Actor): string => people.get(actorUuidOf(actor))?.label ?? nameOf(actor);
    const differs = t("Dossier.differs");
    const list = (value: string | undefined, choices: [string, string][]): object => ({
      wide: true,
      value: value ?? MIXED,
      choices: Object.fromEntries(value === undefined ? [[MIXED, differs], ...choices] : choices),
    });
    const [superior, group, note] = [this.#shared("superior"), this.#shared("group"), this.#shared("note")];
    const candidates = [...new Set([...people.keys(), superior ?? []].flat())]
      .filter((who) => !this.actors.map(actorUuidOf).includes(who) && (who === superior || actorAt(who)))
      .map((who): [string, string] => {
        const actor = actorAt(who);
        return [who, actor ? labelOf(actor) : t("Site.superiorGone")];
      })
      .sort(([, a], [, b]) => a.localeCompare(b));
    const picks = this.#picks ?? this.#shared("picks");
    const base = this.#base;
    return {
      img: others.length === 0 && lookUp(first.uuid, undefined, { scenes })?.img,
      name: named(this.actors.map(labelOf)),
      hint: others.length > 0 && counted("Dossier.several", this.actors.length),
      group: { value: group, placeholder: group === undefined ? differs : t("Dossier.groupExample") },
      groups: groupsInUse(),
      listId: `${this.id}-groups`,
      superior: {
        name: "superior",
        label: t("Dossier.superior"),
        ...list(superior === null ? "" : superior, [["", t("Dossier.nobody")], ...candidates]),
      },
      contact: {
        name: "contact",
        label: t("Dossier.contact"),
        ...list(
          this.#shared("contact"),
          CONTACTS.map((id) => [id, t(`Dossier.Contact.${id}`)]),
        ),
      },
      bluff: switchedOn().some(({ kind }) => kind.name === "bluff") || picks?.length !== 0,
      picks: picks?.map((id) => ({ id, label: pickLabel(id) })),
      picksDiffer: picks === undefined,
      offered: ROWS.filter(({ target, threatsOnly }) => target && !threatsOnly).flatMap((row) =>
        row.picks.map(({ id }) => ({ id, label: pickLabel(id) })),
      ),
      note: { value: note, placeholder: note === undefined ? differs : "" },
      base: base && { name: "base", label: t("Dossier.base", { name: base.name }) },
      memories: others.length === 0 ? memoriesOf(first).map(memoryRow) : [],
      submit: { label: t("Button.save"), icon: "fa-floppy-disk" },
    };
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("change", ({ target }) => {
      const pick = target === this.fields.control("pick") ? this.fields.text("pick") : "";
      if (pick) runInBackground(this.#repick((id) => rowOf(id) !== rowOf(pick), pick));
    });
    return [];
  }

  protected override async act(action: string, { dataset: { id = "" } }: HTMLElement): Promise<void> {
    if (action === "unpick") await this.#repick((pick) => pick !== id);
    if (action !== "forget") return;
    await forget(this.actors[0], id);
    await this.render();
  }

  #repick(keep: (id: string) => boolean, ...added: string[]): Promise<unknown> {
    this.#picks = [...(this.#picks ?? this.#shared("picks") ?? []).filter(keep), ...added];
    return this.render();
  }

  protected async send(fields: Fields): Promise<void> {
    const base = fields.checked("base") ? this.#base : undefined;
    // The actor takes all that the form shows. The tokens take only what was changed.
    const [group, note, superior, contact] = (["group", "note", "superior", "contact"] as const).map(
      (name) =>
        fields.isChanged(name) || (base && this.#shared(name) !== undefined)
          ? fields.required(name, checkText)
          : undefined,
    );
    fields.throwIfInvalid();
    const picks = this.#picks ?? (base && this.#shared("picks"));
    await changeDossiers([...this.actors, ...(base ? [base] : [])], {
      group,
      note,
      contact,
      picks,
      superior: superior === "" ? null : superior,
    });
  }
}

export async function openDossier([first, ...others]: readonly Actor[]): Promise<void> {
  if (first) await new DossierForm([first, ...others]).show();
}
