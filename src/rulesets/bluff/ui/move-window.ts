import { checkText } from "../../../engine/schemas.ts";
import { targetUuids } from "../../../foundry/documents.ts";
import { listed, runInBackground, t } from "../../../foundry/i18n.ts";
import { ask } from "../../../foundry/requests.ts";
import { currentView, onKnownChange, readingOf } from "../../../foundry/store.ts";
import { DEGREES, type Degree } from "../../../rules/heist/degree.ts";
import { effectOf, type Move } from "../../../rules/heist/moves.ts";
import { Refusal, refuse } from "../../../rules/refusal.ts";
import { heists } from "../../../runtime/heist.ts";
import { isTag } from "../../../ui/dom.ts";
import type { Field, Fields } from "../../../ui/fields.ts";
import { templatePath } from "../../../ui/templates.ts";
import { BrazenForm } from "../../../ui/windows/form.ts";
import type { Configuration, Parts } from "../../../ui/windows/window.ts";
import { bluffKind, type BluffView } from "../model/kind.ts";
import { movesOpen } from "../model/open-moves.ts";
import { DEGREE_MARKS, effectText, moveIcon } from "./move-words.ts";
import { SkillChoice } from "./skill-choice.ts";
import { memberName, stillToMove, type Member } from "./words.ts";

type Open = ReturnType<typeof movesOpen>[number];

interface Chosen {
  readonly member: Member;
  readonly move: Move;
  readonly target: Open["targets"][number] | undefined;
  readonly skills: SkillChoice;
  readonly degree: Degree | undefined;
  readonly fields: Field[];
  /** Those that waited when the window opened, and still do. The move lets them stand. */
  readonly failures: BluffView["failures"];
}

function choice(
  name: string,
  options: readonly { id: string; label: string }[],
  value: string | undefined,
): Field[] {
  const choices = Object.fromEntries(options.map(({ id, label }) => [id, label]));
  return options.length > 1 ? [{ name, label: t(`Bluff.Field.${name}`), choices, value, wide: true }] : [];
}

/** One move: a skill, a line for what the character does, and Roll. A GM also chooses the move, or calls its degree. */
export class MoveWindow extends BrazenForm {
  static override DEFAULT_OPTIONS: Configuration = { position: { width: 400 }, window: { resizable: false } };
  static override PARTS: Parts = { form: { template: templatePath("bluff/move") } };

  protected readonly helpPage = "crew";
  protected override readonly partials = ["parts/submit"];

  readonly #opened: BluffView;
  #chosen: Chosen;

  /** A player has pressed a `move`, and a GM has pressed someone to move for, `by`. */
  constructor(
    ruse: string,
    private readonly pressed: { readonly move?: string; readonly by?: string },
  ) {
    super({ id: `brazen-move-${ruse}-${pressed.move ?? pressed.by ?? ""}` });
    this.#opened = currentView(bluffKind, ruse);
    this.#chosen = this.#choose();
  }

  override get title(): string {
    const { member, move } = this.#chosen;
    return this.pressed.move === undefined
      ? t("Bluff.Move.title", { name: member.label })
      : t(`Bluff.Move.${move}.name`);
  }

  /** What the lists hold, or will hold at first. */
  #choose(): Chosen {
    const { pressed } = this;
    const view = readingOf(bluffKind, this.#opened.id)?.view ?? this.#opened;
    const site = heists.port?.view(view.id);
    const text = (name: string): string => (this.onScreen ? this.fields.text(name) : "");
    const members = stillToMove(view).filter(({ id }) => id === (pressed.by ?? id));
    const member = members.find(({ id }) => id === text("by")) ?? members[0] ?? refuse("noMoveOpen");
    const moves = movesOpen(view, site).filter(({ move }) => move === (pressed.move ?? move));
    const { move, targets } =
      moves.find((each) => each.move === text("move")) ?? moves[0] ?? refuse("noMoveOpen");
    const target = targets.find(({ id }) => id === text("target")) ?? likeliest(targets, view);
    const failures = view.failures.filter(({ id }) => this.#opened.failures.some((seen) => seen.id === id));
    const obstacle = site?.obstacles.find(({ id }) => id === target?.id);
    const degree = DEGREES.find((each) => each === text("degree"));
    const named = moves.map(({ move: id }) => ({ id, label: t(`Bluff.Move.${id}.name`) }));
    const fields = [
      ...choice("by", members, member.id),
      ...choice("move", named, move),
      ...choice("target", targets, target?.id),
    ];
    return {
      member,
      move,
      target,
      degree,
      fields,
      failures,
      skills: new SkillChoice(member, view, move, obstacle),
    };
  }

  protected context(): object {
    const { member, move, target, degree, fields, failures, skills } = (this.#chosen = this.#choose());
    const { gm } = this.#opened;
    const form = this.onScreen ? this.fields : undefined;
    const degrees = DEGREES.toReversed();
    const onSite = heists.port?.view(this.#opened.id) !== undefined;
    const called = degrees.map((id) => ({ id, label: t(`Bluff.Degree.${id}`) }));
    const failed = failures.map(({ by }) => memberName(this.#opened, by));
    return {
      heading: t(`Bluff.Move.${move}.does`, { name: member.label, names: target?.label ?? "" }),
      fields: [
        ...fields,
        ...(degree ? [] : skills.fields(form)),
        ...(gm ? choice("degree", [{ id: "", label: t("Bluff.Move.rolled") }, ...called], degree) : []),
      ],
      waive: gm && !degree && skills.isStretch(form) && { name: "waive", label: t("Bluff.Move.waive") },
      text: {
        name: "text",
        label: t("Bluff.Request.question"),
        placeholder: t(`Bluff.Request.Example.${move}`),
        wide: true,
        autofocus: !this.onScreen,
      },
      outcomes: called.map(({ id, label }) => ({
        ...DEGREE_MARKS[id],
        label,
        effects: outcomeOf(move, id, target?.label, onSite),
      })),
      stands: failed.length > 0 && t("Bluff.Failure.willStand", { names: listed(failed) }),
      submit: degree
        ? { label: t("Bluff.Move.call"), icon: moveIcon(move) }
        : { label: t("Bluff.Button.roll"), icon: "fa-dice", hint: this.#opened.d20 && t("Roll.keys") },
    };
  }

  protected override listen(): (() => void)[] {
    this.element.addEventListener("input", ({ target }) => {
      if (!isTag(target, "select")) return;
      // Another mover, move or target has another skill to suggest.
      if (["by", "move", "target"].includes(target.name)) SkillChoice.forget(this.fields);
      runInBackground(this.render());
    });
    const follow = (): void => runInBackground(this.#follow());
    heists.listeners.add(follow);
    return [onKnownChange(follow), () => heists.listeners.delete(follow)];
  }

  /** One move needs one window. */
  override async show(): Promise<void> {
    for (const other of [...foundry.applications.instances.values()])
      if (other instanceof MoveWindow && other.id !== this.id) await other.close();
    await super.show();
  }

  /** Others play on while it is open. It closes once its move or its target is gone, and is never aimed elsewhere. */
  #follow(): Promise<unknown> | undefined {
    const was = this.#chosen;
    const aim = ({ member, move, target }: Chosen): string => [member.id, move, target?.id].join();
    const shown = ({ fields, failures }: Chosen): string => JSON.stringify([fields, failures]);
    try {
      const now = this.#choose();
      if (aim(now) !== aim(was)) return this.close();
      return shown(now) === shown(was) ? undefined : this.render();
    } catch (error) {
      if (error instanceof Refusal) return this.close();
      throw error;
    }
  }

  protected async send(fields: Fields): Promise<void> {
    const { member, move, target, degree, failures, skills } = this.#chosen;
    const { id: ruse } = this.#opened;
    const text = fields.required("text", checkText) || undefined;
    const skill = degree ? undefined : await skills.read(fields);
    fields.throwIfInvalid();
    const made = { move, by: member.id, target: target?.id, skill, text, degree };
    const stands = failures.map(({ id }) => id);
    await ask({
      ruse,
      command: { ...made, type: "move", stands, waive: fields.checked("waive") || undefined },
    });
  }
}

/** Whoever the user has targeted, or else a doubter. */
function likeliest(targets: Open["targets"], { observers }: BluffView): Open["targets"][number] | undefined {
  const offered = observers.filter((observer) => targets.some(({ id }) => id === observer.id));
  const likely =
    offered.find(({ token }) => token !== undefined && targetUuids().includes(token)) ??
    offered.find(({ bracket }) => bracket === "doubtful");
  return targets.find(({ id }) => id === likely?.id) ?? targets[0];
}

/** With no site to hear it, a botch's noise costs the highest die. */
function outcomeOf(move: Move, degree: Degree, target: string | undefined, onSite: boolean): string {
  const { noise, ...effect } = effectOf(move, degree);
  const effects = [
    effectText(onSite ? { ...effect, noise } : effect, target),
    noise && !onSite ? t("Bluff.Outcome.highest") : "",
  ];
  return effects.filter((each) => each !== "").join(t("Bluff.Sum.comma")) || t("Bluff.Outcome.nothing");
}
