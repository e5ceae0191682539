import type { Person } from "../../../engine/world.ts";
import { actorUuidOf, placedTokens } from "../../../foundry/documents.ts";
import { t } from "../../../foundry/i18n.ts";
import { readOption } from "../../../foundry/settings.ts";
import { viewsOf } from "../../../foundry/store.ts";
import { STYLES, styleRules, type Style, type StyleRules } from "../../../rules/bluff/styles.ts";
import { HERO_SYSTEM } from "../../../systems/hero.ts";
import { startsBlind } from "../../../ui/deceiver.ts";
import { candidatesOf } from "../../../ui/picking.ts";
import type { Terms } from "../model/commands.ts";
import { bluffKind } from "../model/kind.ts";
import { BLUFF_OPTIONS } from "../model/options.ts";
import { gameOf, skillOf } from "../model/skill.ts";
import { standIns } from "./crew-list.ts";
import { VARIANTS, variantFields } from "./variants.ts";
import { choicesOf, skillText, term, type Wording } from "./words.ts";

/** What a dialog opens with: a proposal's terms, or the little that is known of a new bluff. */
export type Draft = Partial<Terms> & Pick<Terms, "bluffer" | "observers">;

export const OPENING_VARIANTS = ["opening", ...VARIANTS] as const;

export function rulesOf(style: Style): StyleRules {
  const { pace, method, erosion, lingering } = BLUFF_OPTIONS;
  return styleRules(style, {
    pace: readOption(pace),
    method: readOption(method),
    erosion: readOption(erosion),
    lingering: readOption(lingering),
  });
}

/** For `bluff/bluffer`: the claim and the skill roll. */
export function speakerFields(person: Person, draft: Draft, proposed: boolean): object {
  const gm = game.user.isGM;
  const rules = gameOf(person, draft);
  const { skill, source } = skillOf(person, rules, draft.roll);
  const lacksSkill = gm && !rules.d20 && person.sheet.bluffRoll === null;
  const running = viewsOf(bluffKind).findLast(
    ({ actor, status }) => !proposed && actor === person.actor && status === "running",
  );
  return {
    figure: { img: person.img, token: person.token },
    claim: {
      name: "claim",
      value: draft.claim,
      label: t("Bluff.Field.claim"),
      placeholder: term("Dialog.claimExample", rules),
      wide: true,
      // A proposal opens by itself, and must not catch what the GM is typing elsewhere.
      autofocus: !proposed,
    },
    skill: gm && { name: "roll", label: term("Field.roll", rules), value: skillText(skill, rules), source },
    others: standIns(person, rules).map(({ key, roll }) => ({
      id: skillText(roll, rules),
      label: t(`Bluff.Dialog.${key}`, { roll }),
    })),
    lacksSkill: lacksSkill && game.system.id === HERO_SYSTEM,
    running: running?.id,
  };
}

/** For `bluff/style`. */
export function styleFields(person: Person, draft: Draft, style: Style, wording: Wording): object {
  const hint = term(`StyleHint.${style}`, wording);
  return {
    // A field named "style" would hide the form's own `style`, by which Foundry places the window.
    field: {
      name: "bluffStyle",
      label: t("Bluff.Field.style"),
      value: style,
      choices: choicesOf(STYLES, "Style", wording),
    },
    hint: style === "article" ? hint : t("Bluff.Dialog.houseRule", { hint }),
    blind: person.hidden || (draft.blind ?? startsBlind(person)),
    forced: person.hidden,
  };
}

/** Whose face the speaker can wear: any actor for a GM, and for a player someone on the scene. */
function faces(person: Person, chosen: string | undefined): [string, string][] {
  const uuids = game.user.isGM ? [chosen ?? []].flat() : placedTokens().map(({ document }) => document.uuid);
  const tokens = candidatesOf(uuids).map(({ id, label }): [string, string] => [id, label]);
  const actors = game.user.isGM
    ? game.actors.map((actor): [string, string] => [actorUuidOf(actor), actor.name])
    : [];
  return [...tokens, ...actors]
    .filter(([uuid]) => uuid !== person.token && uuid !== person.actor)
    .sort(([, a], [, b]) => a.localeCompare(b, game.i18n.lang));
}

/** For `bluff/rules`: the assumed identity, and for a GM each part of the style. */
export function ruleFields(person: Person, draft: Draft, style: Style, wording: Wording): object {
  const rules = rulesOf(style);
  const given = style === draft.style ? draft : undefined;
  const values = Object.fromEntries(OPENING_VARIANTS.map((key) => [key, given?.[key] ?? rules[key]]));
  const choices = { "": t("Bluff.Dialog.ownFace"), ...Object.fromEntries(faces(person, draft.face)) };
  return {
    open: !!(draft.identity ?? "") || draft.face !== undefined,
    identity: [
      { name: "identity", label: t("Bluff.Field.identity"), value: draft.identity, wide: true },
      ...(person.token
        ? [{ name: "face", label: t("Bluff.Field.wears"), value: draft.face, choices, wide: true }]
        : []),
    ],
    variants: game.user.isGM && variantFields(OPENING_VARIANTS, values, wording),
    threat: {
      name: "threat",
      label: t("Bluff.Field.threat"),
      checked: rules.threat || draft.threat,
      disabled: rules.threat,
    },
  };
}
