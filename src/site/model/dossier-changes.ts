import * as v from "valibot";
import { Text, parseOrRefuse, typed } from "../../engine/schemas.ts";
import { CONTACTS, checkChain, type Person } from "../../rules/alarm/chain.ts";
import { modifierParts, rowOf } from "../../rules/bluff/modifiers.ts";
import { oneOf } from "../../rules/guards.ts";
import { refuse } from "../../rules/refusal.ts";
import { firstSpelling } from "../plan/model/names.ts";
import type { Dossier } from "./dossier.ts";

function checkPicks(picks: string[]): string[] {
  const unique = [...new Set(picks.map((pick) => pick.trim()))];
  const misplaced = unique.find((pick) => rowOf(pick)?.target === false);
  if (misplaced !== undefined) refuse("dossierPick", { pick: misplaced });
  modifierParts({ picks: unique });
  return unique;
}

const parseContact = (value: unknown): Dossier["contact"] =>
  oneOf("contact", typeof value === "string" ? value.trim().toLowerCase() : value, CONTACTS);

const ChangesSchema = v.object({
  picks: v.optional(v.pipe(v.array(v.string()), v.transform(checkPicks))),
  group: v.optional(Text),
  superior: v.optional(v.nullable(v.string())),
  contact: v.optional(typed(parseContact)),
  note: v.optional(Text),
});

/** Only the fields that are given. `groups` are the names in use: "gate" joins "Gate", and makes no second group. */
export function parseChanges(data: unknown, groups: Iterable<string>): Partial<Dossier> {
  const { picks, group, superior, contact, note } = parseOrRefuse(ChangesSchema, data);
  return {
    ...(picks && { picks }),
    ...(group !== undefined && { group: firstSpelling(groups)(group) }),
    ...(superior !== undefined && { superior }),
    ...(contact && { contact }),
    ...(note !== undefined && { note }),
  };
}

/** Refuses a superior whose own chain leads back to one of these people. `find` gives anyone as he is now. */
export function checkSuperior(
  subordinates: readonly string[],
  superior: string,
  find: (who: string) => Omit<Person, "id"> | undefined,
): void {
  const chain = new Map<string, Person>();
  for (let id: string | undefined = superior; id !== undefined && !chain.has(id);) {
    const person = find(id);
    const next: string | undefined = subordinates.includes(id) ? superior : (person?.superior ?? undefined);
    // A superior further up who was deleted only ends the chain.
    const above: string | undefined = next !== undefined && find(next) ? next : undefined;
    chain.set(id, { id, name: person?.name, superior: above });
    id = above;
  }
  checkChain([...chain.values()]);
}
