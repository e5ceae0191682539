import * as v from "valibot";
import { AlarmCommand } from "../../../engine/briefing.ts";
import { EnterCommand, EscapeCommand } from "../../../engine/heist.ts";
import {
  Id,
  Text,
  Uuid,
  checkText,
  command,
  observerList,
  parseModifier,
  typed,
} from "../../../engine/schemas.ts";
import { OPENINGS } from "../../../rules/bluff/audience.ts";
import { BRACKETS } from "../../../rules/bluff/brackets.ts";
import { PACES } from "../../../rules/bluff/pace.ts";
import { METHODS } from "../../../rules/bluff/pool.ts";
import { STYLES } from "../../../rules/bluff/styles.ts";
import { EROSIONS, LINGERINGS } from "../../../rules/bluff/time.ts";
import { DEGREES } from "../../../rules/heist/degree.ts";
import { MOVES, isMove, type Move } from "../../../rules/heist/moves.ts";
import { SHARPNESSES } from "../../../rules/heist/plan.ts";
import { quote } from "../../../rules/guards.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { refuse } from "../../../rules/refusal.ts";
import { parseDice, parseRoll } from "../../../rules/typed/dice.ts";
import { parseHeadcount, parseWhole } from "../../../rules/typed/numbers.ts";
import { REQUESTS } from "./state.ts";

/** Dice to lose or to gain: 2 where nothing is said. */
export function parseDiceCount(value: unknown): number {
  const dice = parseDice(value);
  return dice >= 1 ? dice : refuse("needsDice", { max: LIMITS.dice });
}

export const parseFace = (value: unknown): number => parseWhole(value, { min: 1, max: 6 });
export const parseTotal = (value: unknown): number => parseWhole(value, { min: 0 });

const DiceCount = v.optional(typed(parseDiceCount), 2);
const Method = v.optional(v.picklist(METHODS));
const Flag = v.optional(v.boolean());
const Picks = v.pipe(v.array(v.pipe(v.string(), v.maxLength(60))), v.maxLength(60));

const senses = {
  int: v.optional(typed(parseWhole)),
  perception: v.optional(typed(parseRoll)),
  score: v.optional(typed(parseWhole)),
};

/** A token or an actor, whose numbers may be typed over; a name with numbers; or the `id` of someone met before. */
export const NewcomerSchema = v.object({
  uuid: v.optional(Uuid),
  id: v.optional(Id),
  name: v.optional(Text),
  /** For a person of the site's plan. */
  planned: v.optional(v.string()),
  hidden: Flag,
  /** It stands in for numbers that neither a sheet nor the GM gives. */
  sharpness: v.optional(v.picklist(SHARPNESSES)),
  ...senses,
  count: v.optional(typed(parseHeadcount)),
  picks: v.optional(Picks),
  /** By default, whether they have seen through another of the crew's running ruses. */
  exposed: Flag,
  /** False leaves out what they remember of an earlier ruse. */
  memory: Flag,
});
export type Newcomer = v.InferOutput<typeof NewcomerSchema>;

const variants = {
  pace: v.optional(v.picklist(PACES)),
  method: Method,
  erosion: v.optional(v.picklist(EROSIONS)),
  lingering: v.optional(v.picklist(LINGERINGS)),
  questions: Flag,
};

/** It stays as it was typed, since only the game tells "5" the bonus from "5" the number to roll under. */
const SkillRoll = v.optional(
  typed((value) =>
    typeof value === "string" ? checkText(value) : Number.isInteger(value) ? Number(value) : parseRoll(value),
  ),
);

const recruit = { uuid: Uuid, quiet: Flag, roll: SkillRoll };
export const RecruitSchema = v.object(recruit);
export type Recruit = v.InferOutput<typeof RecruitSchema>;

const Custom = v.optional(
  v.pipe(v.array(v.object({ label: Text, dice: typed(parseDice) })), v.maxLength(21)),
);

/** One of a sheet's skills, or from a GM a roll such as "+5". */
const SkillName = v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String), Text));

const legwork = { name: v.optional(Text), skill: SkillName };
export const LegworkSchema = v.object(legwork);

/** All that a bluff opens with. */
export const TermsSchema = v.object({
  bluffer: Uuid,
  observers: observerList(NewcomerSchema),
  crew: v.optional(v.pipe(v.array(RecruitSchema), v.maxLength(LIMITS.observers))),
  room: v.optional(Text),
  assets: v.optional(v.array(v.object({ owner: Uuid, ...legwork }))),
  claim: v.optional(Text, ""),
  identity: v.optional(Text, ""),
  face: v.optional(Uuid),
  style: v.optional(v.picklist(STYLES), "article"),
  opening: v.optional(v.picklist(OPENINGS)),
  roll: SkillRoll,
  modifier: v.optional(typed(parseModifier)),
  picks: v.optional(Picks, []),
  dice: v.optional(typed(parseDice)),
  custom: Custom,
  threat: Flag,
  blind: Flag,
  massCommunication: Flag,
  ...variants,
});
export type Terms = v.InferOutput<typeof TermsSchema>;

/** `by` is the id of the speaker or a companion. */
const by = v.optional(Id);
const words = { text: v.optional(Text), by };
/** `request` is the id of the player's message that this answers. */
const move = { ...words, request: v.optional(Id) };

/** The failures that were on the sender's screen, which she lets stand. Without it, all. */
const stands = v.optional(v.pipe(v.array(Id), v.maxLength(LIMITS.assets)));

/* The options of the API's calls. */
export const MeetSchema = v.object({
  method: Method,
  massCommunication: Flag,
  room: v.optional(Text),
  join: Flag,
});
export const SlipSchema = v.object({ dice: DiceCount, method: Method });
export const DepleteSchema = v.object({ ...SlipSchema.entries, secret: Flag });
export const ReinforceSchema = v.object({ text: words.text, dice: DiceCount });
export const MoveSchema = v.object({
  move: typed<Move, Move>((id) =>
    isMove(id)
      ? id
      : refuse("argumentUnknown", { name: "move", value: quote(id), choices: Object.keys(MOVES).join(", ") }),
  ),
  target: v.optional(Text),
  skill: SkillName,
  text: words.text,
  degree: v.optional(v.picklist(DEGREES)),
  /** The skill is no stretch. */
  waive: Flag,
});
export const VariantsSchema = v.object(variants);

export const CommandSchema = v.variant("type", [
  command("start", { ...TermsSchema.entries, hand: Flag }),
  command("propose", TermsSchema.entries),
  command("agree", TermsSchema.entries),
  command("roll", {}),
  command("limpOn", {}),
  command("meet", { ...MeetSchema.entries, observers: observerList(NewcomerSchema) }),
  EnterCommand,
  EscapeCommand,
  command("stay", {}),
  command("move", { ...MoveSchema.entries, by, stands }),
  command("spend", { ...legwork, asset: Id, failure: v.optional(Id) }),
  command("letStand", { failure: v.optional(Id) }),
  command("giveAsset", { ...legwork, by }),
  command("deplete", DepleteSchema.entries),
  command("slip", { ...SlipSchema.entries, by }),
  command("reinforce", { ...ReinforceSchema.entries, by }),
  command("approve", { ...words, request: Id, dice: DiceCount }),
  command("decline", { ...words, request: Id, move: v.optional(v.picklist(REQUESTS)) }),
  command("rollFor", { ...move, dice: DiceCount }),
  command("workOn", { ...move, observer: Id }),
  command("getOut", move),
  command("standOff", { ...move, pick: v.optional(Text) }),
  command("pose", words),
  command("answer", { answer: v.picklist(["good", "bad", "roll"]), by, stands }),
  command("join", recruit),
  command("leave", { by: Id }),
  command("modify", { picks: v.optional(Picks), custom: Custom, method: Method }),
  command("tick", {}),
  command("jump", { charge: v.boolean() }),
  command("linger", {}),
  command("part", {}),
  command("turn", {
    key: v.pipe(v.string(), v.maxLength(100)),
    token: v.optional(Uuid),
    actor: v.optional(Uuid),
  }),
  command("dismiss", {}),
  command("configure", variants),
  command("setTotal", { total: typed(parseTotal) }),
  command("setFace", { index: typed(parseTotal), face: typed(parseFace) }),
  command("setObserver", {
    observer: Id,
    ...senses,
    threshold: v.optional(typed(parseWhole)),
    picks: v.optional(Picks),
    bracket: v.optional(v.picklist(BRACKETS)),
    memory: Flag,
  }),
  command("refresh", { observer: Id }),
  command("clear", { observer: Id }),
  command("talk", { speaker: Id, observer: Id }),
  command("unguard", { observer: Id }),
  command("look", {}),
  AlarmCommand,
  command("reveal", {}),
  command("end", {}),
]);

export type BluffCommand = v.InferOutput<typeof CommandSchema>;
export type Of<Type extends BluffCommand["type"]> = Extract<BluffCommand, { type: Type }>;
