import { actorAt, flagOf, tokenAt } from "../documents.ts";
import { pageHTML } from "../journal.ts";
import { personAt } from "../world.ts";
import { callUntyped, heard, needed, skipUnless, type Checks } from "./check.ts";
import { addToken, throwawayActor, throwawayToken, unseen } from "./throwaway.ts";

function write(actor: Actor, probe: object, diff = true): Promise<unknown> {
  return actor.update({ flags: { brazen: { probe } } }, { render: false, diff });
}

/** What the hook is told of a write that leaves one value as it was, and by whom. */
async function heardOfWrite(diff: boolean): Promise<unknown[]> {
  const actor = await throwawayActor();
  await write(actor, { old: 1 });
  const calls = await heard("updateActor", () => write(actor, { old: 1, fresh: 2 }, diff));
  return calls
    .filter(([updated, changes]) => updated === actor && flagOf(changes))
    .map(([, changes, , userId]) => [flagOf(changes, "probe"), userId]);
}

export const DOCUMENT_CHECKS: Checks = {
  async flags(assert) {
    const actor = await throwawayActor();
    const text = JSON.stringify({ "a.b": "<i>&amp;", "-=c": [" d "] });
    await write(actor, { page: { first: text } });
    await write(actor, { page: { second: "2" } });
    assert.deepEqual(flagOf(actor, "probe"), { page: { first: text, second: "2" } });
  },
  async updateHook(assert) {
    assert.deepEqual(await heardOfWrite(true), [[{ fresh: 2 }, game.user.id]]);
  },
  async unset(assert) {
    const _id = foundry.utils.randomID();
    await JournalEntry.create({ ...unseen(), _id }, { keepId: true });
    const entry = needed(game.journal.get(_id), "journal entry under that id");
    await entry.setFlag("brazen", "probe", { pages: { old: "1", kept: "2" } });
    await entry.unsetFlag("brazen", "probe.pages.old");
    assert.deepEqual(flagOf(entry, "probe"), { pages: { kept: "2" } });
  },
  async uuids(assert) {
    const actor = await throwawayActor();
    const { uuid } = actor;
    assert.isOk(actorAt(uuid) === actor, uuid);
    await actor.delete();
    assert.strictEqual(actorAt(uuid), undefined);
  },
  async ownership(assert) {
    const actor = await throwawayActor();
    const owners = game.users.filter((user) => actor.testUserPermission(user, "OWNER"));
    assert.isOk(owners.length > 0 && owners.every((user) => user.isGM));
    const { player, hidden } = needed(personAt(actor.uuid), "prototype token");
    assert.deepEqual({ player, hidden }, { player: false, hidden: false });
  },
  async unlinked(assert) {
    const { base, token } = await throwawayToken();
    await write(base, { inherited: 1 });
    const own = needed(token.actor, "actor for the token");
    assert.isOk(own.isToken && own.uuid !== base.uuid, own.uuid);
    assert.isOk(actorAt(own.uuid) === own && tokenAt(own.uuid) === token, own.uuid);

    const ofActors = await heard("updateActor", () => write(own, { own: 1 }));
    const ofTokens = await heard("updateToken", () => write(own, { own: 2 }));
    const updated = [...ofActors.map(([actor]) => actor), ...ofTokens.map(([{ actor }]) => actor)];
    assert.isOk(
      updated.some((actor) => actor?.uuid === own.uuid),
      "neither updateActor nor updateToken fired",
    );
    assert.deepEqual(flagOf(needed(token.actor, "actor"), "probe"), { inherited: 1, own: 2 });
    assert.deepEqual(flagOf(base, "probe"), { inherited: 1 });
    assert.strictEqual(foundry.utils.getProperty(token._source, "delta.flags.brazen.probe.own"), 2);
  },
  async whole(assert) {
    assert.deepEqual(await heardOfWrite(false), [[{ old: 1, fresh: 2 }, game.user.id]]);
  },
  async import(assert) {
    const actor = await throwawayActor();
    const exported = JSON.stringify(actor.toObject());
    await write(actor, { later: 1 });
    const calls = await heard("updateActor", () => actor.importFromJSON(exported));
    const now = needed(actorAt(actor.uuid), "actor");
    // An actor that is made anew is announced by createActor.
    const announced =
      now !== actor || calls.some(([updated, , { recursive }]) => updated === actor && !recursive);
    assert.isOk(
      announced || flagOf(now, "probe"),
      "the flags went, and no hook said that the actor was replaced",
    );
  },
  async veto(assert) {
    const actor = await throwawayActor();
    await heard(
      "preDeleteActor",
      () => actor.delete(),
      (doomed) => doomed !== actor,
    );
    assert.isOk(actorAt(actor.uuid) === actor, "the actor was deleted");
  },
  async replacements(assert) {
    const { token, scene } = await throwawayToken();
    const replacements = { [needed(token.id, "id")]: (await addToken(scene, { x: 400 })).uuid };
    const calls = await heard("deleteToken", () => callUntyped(token, "delete", { replacements }));
    const options = needed(calls.find(([deleted]) => deleted === token)?.[1], "call of deleteToken");
    assert.deepEqual(Reflect.get(options, "replacements"), replacements);
  },
  async pageOwners(assert) {
    const [player] = game.users.players;
    skipUnless(player);
    const { NONE, INHERIT, OBSERVER } = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    const { name } = unseen();
    const pages = [NONE, INHERIT].map((level) => ({ name, ownership: { default: level } }));
    const entry = needed(await JournalEntry.create({ ...unseen(), pages }), "journal entry");
    // On this client alone, so that the player is not shown it.
    entry.updateSource({ ownership: { default: OBSERVER } });
    assert.deepEqual(
      entry.pages.map((page) => page.testUserPermission(player, "OBSERVER")),
      [false, true],
    );
  },
  async picture(assert) {
    const src = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>')}`;
    const text = { content: pageHTML({ lines: [], picture: { src, alt: "" } }) };
    const pages = [{ name: unseen().name, type: "text" as const, text }];
    const entry = needed(await JournalEntry.create({ ...unseen(), pages }), "journal entry");
    const stored = entry.pages.contents[0]?.text.content ?? "";
    assert.isOk(/<img[^>]* src="[^"]+"/.test(stored), stored);
  },
};
