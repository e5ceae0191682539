import { runInBackground, t } from "../../foundry/i18n.ts";
import type { Fields } from "../../ui/fields.ts";
import { templatePath } from "../../ui/templates.ts";
import { BrazenForm } from "../../ui/windows/form.ts";
import type { Configuration, Parts } from "../../ui/windows/window.ts";
import { show } from "../foundry/showing.ts";
import { Characters, type Character, type Material, type Secrets } from "../model/people.ts";
import { tellStory, titlesOf } from "../model/telling.ts";
import { Chart } from "./chart.ts";
import { chartText, highlightsOf, stepOf } from "./words.ts";

/** Asks the GM what stays secret, and shows what the players would then get. */
export class SecretsForm extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = {
    classes: ["brazen-debrief-secrets"],
    window: { title: "BRAZEN.Debrief.Secrets.title", icon: "fa-solid fa-chart-line" },
    position: { width: 640 },
  };
  static override PARTS: Parts = {
    ticks: { template: templatePath("debrief/ticks") },
    preview: { template: templatePath("debrief/preview"), scrollable: [""] },
    submit: { template: templatePath("parts/submit") },
  };

  protected readonly helpPage = "debrief";
  protected override readonly partials = ["debrief/chart", "debrief/highlights"];

  readonly #characters: Characters;
  /** The GM's label for everyone. */
  readonly #labels: Map<Character, string>;
  /** Those who can be withheld, the hidden first. */
  readonly #people: Character[];

  constructor(
    id: string,
    private readonly material: Material,
    private secrets: Secrets,
  ) {
    super({ id: `brazen-debrief-secrets-${id}` });
    this.#characters = new Characters(material);
    this.#labels = this.#characters.labels(new Set(), false, "");
    this.#people = this.#characters.all
      .filter(({ key, leads, player }) => !leads && (!player || secrets.people.has(key)))
      .sort((a, b) => Number(b.hidden) - Number(a.hidden));
  }

  protected context(): object {
    const { material, secrets } = this;
    const story = tellStory(material, secrets, t);
    const chart = story.lines.length > 0 ? new Chart(story) : undefined;
    const last = story.steps.length - 1;
    const frames = material.replays.flatMap((replay) => replay.frames);
    const rolled = frames.some(({ dice, observers }) => dice[0] ?? observers.some(({ rolls }) => rolls?.[0]));
    const people = this.#people.map((person, index) => ({
      name: `person${index}`,
      checked: secrets.people.has(person.key),
      figure: { ...person, label: this.#labels.get(person), unnamed: !person.knownAs },
    }));
    const tick = (name: "names" | "rolls"): object => ({
      name,
      label: t(`Debrief.Secrets.${name}`),
      checked: secrets[name],
    });
    return {
      people: people.filter(({ checked }) => checked),
      rest: people.filter(({ checked }) => !checked),
      ruses: material.replays.length > 1 || secrets.ruses.size > 0 ? this.#ruseTicks() : [],
      others: [
        ...(this.#characters.all.some(({ name, knownAs }) => name !== knownAs) ? [tick("names")] : []),
        ...(rolled ? [tick("rolls")] : []),
      ],
      running: material.replays.some(
        ({ id, frames }) => !secrets.ruses.has(id) && frames.at(-1)?.view.status === "running",
      ),
      title: story.title,
      chart: chart && { ...chart.drawnAt(last), text: chartText(story, last) },
      highlights: chart && highlightsOf(chart),
      steps: story.steps.map((_, step) => stepOf(story, step)),
      submit: { label: t("Debrief.Secrets.show"), icon: "fa-people-group" },
    };
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("change", () => {
      this.secrets = this.#ticked(this.fields);
      runInBackground(this.render({ parts: ["preview"] }));
    });
    this.element.querySelector<HTMLElement>("input")?.focus();
    return [];
  }

  protected async send(fields: Fields): Promise<void> {
    await show(this.material, this.#ticked(fields));
  }

  #ruseTicks(): object[] {
    const { replays } = this.material;
    // Those that players know of come first, and so have the numbers that the chart gives them.
    const ruses = replays
      .toSorted((a, b) => Number(b.known) - Number(a.known))
      .map((replay) => ({ replay, speaker: replay.frames.at(-1)?.view.deceiver.name ?? "" }));
    const titles = titlesOf(ruses, t);
    return ruses.map(({ replay }, index) => {
      const title = titles[index]?.title ?? "";
      return {
        name: `ruse${replays.indexOf(replay)}`,
        checked: this.secrets.ruses.has(replay.id),
        label: replay.known ? title : t("Debrief.Secrets.unknown", { ruse: title }),
      };
    });
  }

  #ticked(fields: Fields): Secrets {
    const people = this.#people.filter((_, index) => fields.checked(`person${index}`));
    const ruses = this.material.replays.filter((_, index) => fields.checked(`ruse${index}`));
    return {
      people: new Set(people.map(({ key }) => key)),
      ruses: new Set(ruses.map(({ id }) => id)),
      names: fields.checked("names"),
      rolls: fields.checked("rolls"),
    };
  }
}
