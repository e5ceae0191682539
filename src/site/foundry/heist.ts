import type { Briefing } from "../../engine/briefing.ts";
import type { Heist, Party } from "../../engine/heist.ts";
import type { Identity } from "../../engine/people.ts";
import { actorAt, actorUuidOf, tokenAt } from "../../foundry/documents.ts";
import { canNotice } from "../../foundry/people.ts";
import { ask } from "../../foundry/requests.ts";
import { ledgers } from "../../foundry/store.ts";
import { isPlayerCharacter } from "../../foundry/users.ts";
import { refuse } from "../../rules/refusal.ts";
import { sitesIn } from "../model/details.ts";
import { briefed, enterOrders, escapeOrder, heistOf, leadersOf, type Scenery } from "../model/heist.ts";
import { memoriesOfName } from "../model/memories.ts";
import { isUnderWay } from "../model/route.ts";
import { playedIn } from "../model/sightings.ts";
import type { Site } from "../model/state.ts";
import { tokensOn } from "./people.ts";

export const scenery: Scenery = {
  find(uuid) {
    const found = tokenAt(uuid) ?? actorAt(uuid);
    return found && { unaware: !canNotice(found) };
  },
  standingIn(uuid) {
    const [, scene = "", , region = ""] = uuid.split(".");
    const tokens = [...(game.scenes.get(scene)?.regions.get(region)?.tokens ?? [])];
    return tokens.flatMap((token) => (token.actor && isPlayerCharacter(token.actor) ? [] : token.uuid));
  },
};

export const heistFor = (party: Party): Promise<Heist | undefined> => heistOf(ledgers, party, scenery);

export async function briefingOn(person: Identity, own: Briefing): Promise<Briefing> {
  const memories =
    person.planned === undefined ? own.memories : await memoriesOfName(ledgers, person.planned);
  return briefed(ledgers, person, { ...own, memories });
}

export const siteAt = (id: string): Site => sitesIn(ledgers)[id] ?? refuse("noSite");

/** The tokens of those who speak in the ruses that go from room to room. */
export async function speakersOf(site: Site): Promise<TokenDocument[]> {
  const ruses = (await playedIn(ledgers)).filter(({ ruse }) => leadersOf(site).includes(ruse.id));
  return ruses.flatMap(({ ruse }) => {
    const { token, actor } = ruse.deceivers[0] ?? {};
    const own = tokensOn(site.scenes).filter((each) => each.actor && actorUuidOf(each.actor) === actor);
    return own.find((each) => each === tokenAt(token)) ?? own[0] ?? [];
  });
}

export async function enter(id: string, room: string): Promise<void> {
  for (const order of enterOrders(id, siteAt(id), room, scenery)) await ask(order);
}

/** A heist ends first, and its ruses with it, so that a failure which still waits counts for its ending. */
export async function close(id: string): Promise<void> {
  if (isUnderWay(siteAt(id))) await ask({ ruse: id, command: { type: "finish" } });
  await ask({ ruse: id, command: { type: "end" } });
}

export async function getOut(id: string): Promise<void> {
  const order = escapeOrder(id, siteAt(id));
  if (order) await ask(order);
}
