import { actorAt, flagOf, tokenAt } from "../documents.ts";
import { personAt } from "../world.ts";
import { asGM, during, needed, type Check } from "./check.ts";
import { mayMakeScenes, throwawayActor, throwawayToken, unseen } from "./throwaway.ts";

function write(actor: Actor, probe: object): Promise<unknown> {
  return actor.update({ flags: { brazen: { probe } } }, { render: false });
}

export const DOCUMENT_CHECKS: readonly Check[] = [
  {
    id: "flags",
    title: "an update merges flags, and leaves JSON text as it is",
    when: asGM,
    async run(assert) {
      const actor = await throwawayActor();
      const text = JSON.stringify({ "a.b": "<i>&amp;", "-=c": [" d "] });
      await write(actor, { page: { first: text } });
      await write(actor, { page: { second: "2" } });
      assert.deepEqual(flagOf(actor, "probe"), { page: { first: text, second: "2" } });
    },
  },
  {
    id: "update-hook",
    title: "before an update resolves, its hook has been given the difference and the writer",
    when: asGM,
    async run(assert) {
      const actor = await throwawayActor();
      await write(actor, { old: 1 });
      const heard: unknown[] = [];
      await during(
        "updateActor",
        (updated, changes, _options, userId) => {
          if (updated === actor && flagOf(changes)) heard.push([flagOf(changes, "probe"), userId]);
        },
        () => write(actor, { old: 1, fresh: 2 }),
      );
      assert.deepEqual(heard, [[{ fresh: 2 }, game.user.id]]);
    },
  },
  {
    id: "unset",
    title: "a journal entry keeps the id that it is given, and a nested flag can be taken away",
    when: asGM,
    async run(assert) {
      const _id = foundry.utils.randomID();
      await JournalEntry.create({ ...unseen(), _id }, { keepId: true });
      const entry = needed(game.journal.get(_id), "journal entry under that id");
      await entry.setFlag("brazen", "probe", { pages: { old: "1", kept: "2" } });
      await entry.unsetFlag("brazen", "probe.pages.old");
      assert.deepEqual(flagOf(entry, "probe"), { pages: { kept: "2" } });
    },
  },
  {
    id: "uuids",
    title: "a UUID leads to its actor at once, and nowhere after a deletion",
    when: asGM,
    async run(assert) {
      const actor = await throwawayActor();
      const { uuid } = actor;
      assert.isOk(actorAt(uuid) === actor, uuid);
      await actor.delete();
      assert.strictEqual(actorAt(uuid), undefined);
    },
  },
  {
    id: "ownership",
    title: "an actor that was given to nobody is the GMs' alone, and its sheet can be read",
    when: asGM,
    async run(assert) {
      const actor = await throwawayActor();
      const owners = game.users.filter((user) => actor.testUserPermission(user, "OWNER"));
      assert.isOk(owners.length > 0 && owners.every((user) => user.isGM));
      const { player, hidden } = needed(personAt(actor.uuid), "prototype token");
      assert.deepEqual({ player, hidden }, { player: false, hidden: false });
    },
  },
  {
    id: "unlinked",
    title: "an unlinked token's actor has its own UUID, and keeps its own flags in the token's delta",
    when: mayMakeScenes,
    async run(assert) {
      const base = await throwawayActor();
      await write(base, { inherited: 1 });
      const token = await throwawayToken(base);
      const own = needed(token.actor, "actor for the token");
      assert.isOk(own.isToken && own.uuid !== base.uuid, own.uuid);
      assert.isOk(actorAt(own.uuid) === own && tokenAt(own.uuid) === token, own.uuid);

      let heard = false;
      const hear = (actor: Actor | null): void => void (heard ||= actor?.uuid === own.uuid);
      const watchToken = (): Promise<void> =>
        during(
          "updateToken",
          (updated) => hear(updated.actor),
          () => write(own, { own: 2 }),
        );
      await during("updateActor", hear, watchToken);
      assert.isOk(heard, "neither updateActor nor updateToken fired");
      assert.deepEqual(flagOf(needed(token.actor, "actor"), "probe"), { inherited: 1, own: 2 });
      assert.deepEqual(flagOf(base, "probe"), { inherited: 1 });
      assert.strictEqual(foundry.utils.getProperty(token._source, "delta.flags.brazen.probe.own"), 2);
    },
  },
];
