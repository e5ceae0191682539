import * as v from "valibot";
import type { Ledger } from "../engine/ledger.ts";
import { samePerson, type Viewer } from "../engine/people.ts";
import { typed } from "../engine/schemas.ts";
import { t } from "../foundry/i18n.ts";
import { personAt } from "../foundry/world.ts";
import { refuse } from "../rules/refusal.ts";
import { call, listOf, subjectOf, type Subject } from "../runtime/api-calls.ts";
import { optionsOf } from "../runtime/api-options.ts";
import { debriefing, type Debriefer } from "../runtime/debriefer.ts";
import { materialOf, replayFor } from "./foundry/material.ts";
import { show } from "./foundry/showing.ts";
import {
  Characters,
  NO_SECRETS,
  defaultSecrets,
  materialFrom,
  type Material,
  type Secrets,
} from "./model/people.ts";
import { asidesOf } from "./model/site-steps.ts";
import { tellStory } from "./model/telling.ts";
import { followShowing, listenForDebrief } from "./ui/following.ts";
import { pictureOf } from "./ui/picture.ts";
import { SecretsForm } from "./ui/secrets-form.ts";

export { followShowing, listenForDebrief };

/** A subject who is not in the debrief is refused, since the macro may have meant someone who is. */
function secretsWith(material: Material, subjects: readonly string[]): Secrets {
  const secrets = defaultSecrets(material);
  const observers = new Characters(material).all.filter(({ leads }) => !leads);
  const keys = subjects.flatMap((uuid) => {
    const person = personAt(uuid) ?? { token: uuid, actor: uuid };
    const found = observers.filter((each) => each.token === uuid || samePerson(each, person));
    return found.length > 0 ? found.map(({ key }) => key) : refuse("unknownObserver");
  });
  return { ...secrets, people: new Set([...secrets.people, ...keys]) };
}

async function ask(id: string, material: Material, secrets: Secrets): Promise<void> {
  if (tellStory(material, NO_SECRETS, t).lines.length === 0) refuse("nothingToDebrief");
  // One that is open already shows how things stood then.
  await foundry.applications.instances.get(`brazen-debrief-secrets-${id}`)?.close();
  await new SecretsForm(id, material, secrets).show();
}

export async function prepare(id: string): Promise<void> {
  const material = await materialOf(id);
  await ask(id, material, defaultSecrets(material));
}

const Options = v.object({
  /** Further observers to leave out. */
  secret: v.optional(
    typed<string[], Subject | Iterable<Subject>>((given) => listOf(given).map(subjectOf)),
    [],
  ),
  /** First opens the window in which the GM ticks what stays secret. */
  ask: v.optional(v.boolean()),
});

export function debrief(id: string, options?: v.InferInput<typeof Options>): Promise<void> {
  return call(async () => {
    const given = optionsOf(Options, options);
    const material = await materialOf(id);
    const secrets = secretsWith(material, given.secret);
    if (given.ask) return ask(id, material, secrets);
    await show(material, secrets);
    await followShowing();
  });
}

/** The viewer's own knowledge is the limit, so nothing more is withheld. */
export async function archivePage(ledger: Ledger, viewer: Viewer): ReturnType<Debriefer["archivePage"]> {
  const chronicle = viewer.gm ? await debriefing.chronicle?.(ledger.id) : undefined;
  const material = materialFrom([await replayFor(ledger, ledger.id, viewer)], chronicle);
  const story = tellStory(material, { ...NO_SECRETS, rolls: true }, t);
  return {
    picture: story.lines.length > 0 ? await pictureOf(story) : undefined,
    asides: asidesOf(material, t),
  };
}
