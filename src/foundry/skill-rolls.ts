import type { WantedRoll } from "../engine/skills.ts";
import { within } from "../engine/timer.ts";
import { TARGET, diceFor, plainRoll, type D20Roll, type Mode } from "../rules/d20/index.ts";
import { refuse } from "../rules/refusal.ts";
import type { Skill } from "../rules/skills.ts";
import { invoke } from "../systems/data.ts";
import { readRoll, rerollOf, rerolled, type Boon, type Hand, type Reroll } from "../systems/rolls.ts";
import { SYSTEMS } from "../systems/sheet.ts";
import { readActorSheet, readActorSkills, systemSetting } from "./actor-sheet.ts";
import { boonOf } from "./boons.ts";
import { inertHTML } from "./chat.ts";
import { actorAt, tokenAt } from "./documents.ts";
import { notify, t, withMinus } from "./i18n.ts";
import { roller } from "./rolls.ts";
import { rollsInPrivate } from "./settings.ts";
import { timer } from "./timer.ts";

/** Another module can make even a roll with no dialog wait for a person, and the referee must not. */
const TIMEOUT_MS = 3000;

const RANK: Readonly<Record<Mode, number>> = { disadvantage: -1, normal: 0, advantage: 1 };

/** The modifier keys that were held down when the user asked. */
export type HeldKeys = Readonly<Record<"shiftKey" | "altKey" | "ctrlKey", boolean>>;

export interface Thrown {
  readonly roll: D20Roll;
  /** Set where its player has something to spend on a new die. */
  readonly reroll?: Reroll | undefined;
  /** She made it private in the system's dialog. */
  readonly inPrivate?: boolean;
}

/**
 * Throws what the referee wants, and posts nothing. Without `keys` nobody is asked anything. Refuses if the user
 * closes the system's dialog.
 */
export async function throwRoll(wanted: WantedRoll, keys: HeldKeys | undefined): Promise<Thrown> {
  const { uuid, skill, value, mode, posing, occasion } = wanted;
  if (keys && occasion !== "aside") {
    const thrown = await rollAttended(wanted, keys);
    if (thrown) return thrown;
  } else {
    const roll = await rollUnattended(uuid, skill, posing === 1);
    if (roll) return { roll };
  }
  return { roll: plainRoll(await throwD20(diceFor(mode)), value, mode) };
}

/** Through the game system, asking nobody. Undefined where a plain d20 has to take its place. */
export async function rollUnattended(
  uuid: string,
  id: string,
  posing?: boolean,
): Promise<D20Roll | undefined> {
  const rollable = rollableAt(uuid, id);
  try {
    return rollable && readRoll(await within(timer, TIMEOUT_MS, rollable.roll(posing)));
  } catch (error) {
    rollable?.failed(error);
    return undefined;
  }
}

interface Rollable {
  readonly skill: Skill;
  roll(posing?: boolean, hand?: Hand): Promise<unknown>;
  failed(error: unknown): void;
}

/** Undefined for a skill that is not the game system's own. */
function rollableAt(uuid: string, id: string): Rollable | undefined {
  const [actor, dice] = [actorAt(uuid), SYSTEMS[game.system.id]?.dice];
  const skill = actor && readActorSkills(actor).find((each) => each.id === id);
  const key = skill?.key;
  if (!dice || !skill || key === undefined) return undefined;
  return {
    skill,
    roll: (posing, hand) => dice.roll(actor, { key, posing, hand }),
    failed(error) {
      console.warn(error);
      notify("warning", t("Roll.tookPlain", { name: nameAt(uuid), skill: skill.label }));
    },
  };
}

async function rollAttended(wanted: WantedRoll, keys: HeldKeys): Promise<Thrown | undefined> {
  const { uuid, posing, occasion } = wanted;
  const rollable = rollableAt(uuid, wanted.skill);
  if (!rollable) return undefined;
  const usual = rollable.skill.mode ?? "normal";
  const boon = boonOf(uuid);
  const buys = boon?.buys({ setting: systemSetting });
  const inspired =
    boon !== undefined &&
    buys === "advantage" &&
    usual !== "advantage" &&
    (await offer(uuid, boon, [t("Roll.offerAdvantage")], t("Roll.save")));
  const stops: (() => void)[] = [];
  const chosen = { inPrivate: false };
  const hand: Hand = {
    // Only the opening has a dialog, and Shift asks for the opposite.
    dialog: occasion !== "opening" ? keys.shiftKey : keys.shiftKey ? false : undefined,
    event: { ...keys, metaKey: false, target: document.body },
    inspired,
    listen(hook, listener) {
      invoke(Hooks, "on", hook, listener);
      stops.push(() => void invoke(Hooks, "off", hook, listener));
    },
    // Her usual mode went with the request, and a GM may have overruled it for an opening.
    onPrivate: () => void (chosen.inPrivate = !rollsInPrivate()),
  };
  try {
    const thrown = await rollable.roll(posing === 1, hand);
    if (thrown) {
      const roll = readRoll(thrown);
      // The dialog lets her take the advantage off again, and then she has bought nothing.
      const bought = inspired && RANK[roll.mode ?? "normal"] > RANK[usual];
      const reroll = boon && buys === "reroll" ? rerollOf(thrown, boon) : undefined;
      return { roll: bought ? { ...roll, spent: boon.id } : roll, reroll, ...chosen };
    }
  } catch (error) {
    rollable.failed(error);
    return undefined;
  } finally {
    for (const stop of stops) stop();
  }
  return refuse("rollCancelled");
}

/** Asks whether to spend on a new die. Nothing leaves the sheet until the step stands. */
export async function wantsReroll(
  uuid: string,
  { total, natural }: D20Roll,
  failed: boolean,
): Promise<boolean> {
  const [boon, actor] = [boonOf(uuid), actorAt(uuid)];
  if (!boon || !actor) return false;
  const needed = TARGET + (readActorSheet(actor).sheet.level ?? 0);
  const rolled = t(failed ? "Roll.failed" : "Roll.opening", {
    total: withMinus(total),
    natural: natural ?? "",
    needed,
  });
  // It may have been spent elsewhere while the question was open.
  return (await offer(uuid, boon, [rolled, t("Roll.offerReroll")], t("Roll.keep"))) && !!boonOf(uuid);
}

export async function throwAgain<R extends D20Roll>(roll: R, reroll: Reroll): Promise<R> {
  const [face = 1] = await throwD20(1);
  return { ...rerolled(roll, reroll, face), spent: SYSTEMS[game.system.id]?.dice?.boon.id };
}

const nameAt = (uuid: string): string => (tokenAt(uuid) ?? actorAt(uuid))?.name ?? "";

async function throwD20(count: number): Promise<number[]> {
  const [faces = []] = await roller({ allowInteractive: true })([{ count, sides: 20 }]);
  return faces;
}

/** Enter, Escape and closing the window all mean no. */
async function offer(uuid: string, boon: Boon, lines: string[], no: string): Promise<boolean> {
  const answer = await foundry.applications.api.DialogV2.confirm({
    window: { title: t("Roll.title", { name: nameAt(uuid) }), icon: "fa-solid fa-dice-d20" },
    content: inertHTML(lines),
    yes: { label: t(`Roll.spend.${boon.id}`), icon: "fa-solid fa-dice-d20" },
    no: { label: no, icon: "" },
  });
  return answer === true;
}
