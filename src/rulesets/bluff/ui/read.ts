import * as v from "valibot";
import { Uuid, checkText } from "../../../engine/schemas.ts";
import { postMessage, referenceOf } from "../../../foundry/chat.ts";
import { chosenUuid, placedTokens, targetUuids, tokenAt } from "../../../foundry/documents.ts";
import { notify, t } from "../../../foundry/i18n.ts";
import { secrets } from "../../../foundry/sealed.ts";
import { sees } from "../../../foundry/sight.ts";
import { viewsOf } from "../../../foundry/store.ts";
import { gmIds, gmOnline, ownerIds } from "../../../foundry/users.ts";
import { whisperSealed } from "../../../foundry/whispers.ts";
import { personAt } from "../../../foundry/world.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { refuse } from "../../../rules/refusal.ts";
import type { Actions } from "../../../runtime/buttons.ts";
import type { Note, Panel } from "../../../runtime/presenter.ts";
import { deceiverAt } from "../../../ui/deceiver.ts";
import { Fields } from "../../../ui/fields.ts";
import { candidatesOf, type Candidate } from "../../../ui/picking.ts";
import { readBy, readId } from "../model/impression.ts";
import { bluffKind, type BluffView } from "../model/kind.ts";
import { bandOf } from "./words.ts";

/** Nothing in it, and nothing that a player sees of it, depends on whether the NPC is bluffing. */
const ReadNote = v.object({
  reader: Uuid,
  npc: Uuid,
  /** What the reader's player calls him. */
  label: v.optional(v.string()),
  answered: v.optional(v.boolean()),
});
type ReadNote = v.InferOutput<typeof ReadNote>;

/** Keeps a player from working out which impression an honest NPC would give. */
const SALT = foundry.utils.randomID();

/** The NPCs whom this token can see. */
function readableBy(reader: string): Candidate[] {
  const uuids = placedTokens().map(({ document }) => document.uuid);
  return candidatesOf(uuids).filter(
    ({ id, person }) => person.actor && !person.player && !person.unaware && sees(reader, id),
  );
}

function lineOf(key: "asks" | "answer", reader: string, label: string | undefined): string {
  const name = candidatesOf([reader])[0]?.label ?? t("Stranger");
  return t(`Bluff.Read.${key}`, { name, names: label?.slice(0, LIMITS.text) ?? t("Stranger") });
}

/** Undefined unless both are tokens of one scene, named by their own UUIDs. */
function idOf({ reader, npc }: ReadNote): string | undefined {
  const [one, other] = [tokenAt(reader), tokenAt(npc)];
  const plain = one?.uuid === reader && other?.uuid === npc && one.parent === other.parent;
  return plain ? readId(one.parent?.id ?? "", reader, npc) : undefined;
}

async function askToRead(reader: string, npc: string): Promise<void> {
  const { label } = readableBy(reader).find(({ id }) => id === npc) ?? refuse("cannotRead");
  const note = { reader, npc, label };
  const id = idOf(note) ?? refuse("cannotRead");
  if (game.messages.has(id)) refuse("readBefore");
  await postMessage({
    id,
    alias: game.user.name,
    lines: [lineOf("asks", reader, label)],
    whisper: gmIds(),
    flags: { kind: "bluff", note },
  });
  if (!gmOnline()) notify("info", t("Bluff.Request.noGM"));
}

/** This user's character sizes up an NPC: the one given, or the one targeted, or one whom they then choose. */
export async function read(npc?: string): Promise<void> {
  const reader = deceiverAt(chosenUuid() ?? refuse("noReader")).token ?? refuse("noReader");
  const [target, ...others] = npc === undefined ? targetUuids() : [npc];
  if (target !== undefined && others.length === 0) return askToRead(reader, target);
  const people = readableBy(reader);
  if (people.length === 0) refuse("cannotRead");
  const { Prompt } = await import("../../../ui/windows/prompt.ts");
  const choices = Object.fromEntries(people.map(({ id, label }) => [id, label]));
  await new Prompt({
    id: "read",
    title: t("Bluff.Read.title"),
    helpPage: "crew",
    hint: t("Bluff.Read.hint"),
    fields: [{ name: "npc", label: t("Bluff.Field.observer"), value: target, choices, wide: true }],
    submit: { label: t("Bluff.Request.send"), icon: "fa-paper-plane" },
    send: (fields) => askToRead(reader, fields.text("npc")),
  }).show();
}

/** Undefined for a message that the reader's player did not write, or that is not her one Read of him. */
export function readPanel({ id, note, authorOwns }: Omit<Note<BluffView>, "view">): Panel | undefined {
  if (!v.is(ReadNote, note)) return undefined;
  const [reader, npc] = [personAt(note.reader), personAt(note.npc)];
  if (reader?.actor === undefined || !npc || !authorOwns(reader.actor)) return undefined;
  if (!note.answered && id !== idOf(note)) return undefined;
  const panel = { template: "bluff/request", buttons: [] };
  const lines = [lineOf("asks", note.reader, note.label)];
  // A GM who cannot unseal the bluffs would be told that nobody is bluffing.
  if (note.answered || !game.user.isGM || secrets.locked()) {
    const status = t(note.answered ? "Bluff.Read.answered" : "Bluff.Request.waiting");
    return { ...panel, body: { lines, status } };
  }
  const { bracket, ruse } = readBy(reader, npc, viewsOf(bluffKind), id + SALT);
  const truth = t(ruse ? "Bluff.Read.bluffing" : "Bluff.Read.honest", {
    name: npc.name,
    bracket: bandOf(bracket, {}).label,
  });
  const text = t(`Bluff.Impression.${bracket}`);
  return {
    ...panel,
    body: {
      lines: [...lines, truth],
      impression: { label: t("Bluff.Impression.label"), text },
      buttons: [
        {
          action: "answerRead",
          id,
          label: t("Bluff.Impression.send"),
          icon: "fa-comment-dots",
          primary: true,
        },
      ],
    },
  };
}

export const readActions: Actions = {
  async answerRead({ id, root }) {
    const message = game.messages.get(id) ?? refuse("answered");
    const reference = referenceOf(message);
    const note = v.parse(ReadNote, reference && "note" in reference && reference.note);
    if (note.answered) refuse("answered");
    if (id !== idOf(note)) refuse("readBefore");
    const text = checkText(new Fields(root).text("text")) || refuse("noText");
    const reader = personAt(note.reader) ?? refuse("unknownPerson");
    const whisper = ownerIds(reader.actor ?? "");
    if (whisper.length === 0) refuse("noPlayer", { name: reader.name });
    await whisperSealed({
      alias: game.user.name,
      lines: [lineOf("answer", note.reader, note.label), text],
      whisper,
    });
    // The message is what makes a Read count once. As the GM's, its player can neither delete nor edit it.
    const flags = { brazen: { note: { answered: true } } };
    await message.update({ author: game.user.id, whisper: [...gmIds(), ...whisper], flags });
  },
};
