// dnd5e's change of shape. The new shape takes the form's look, and keeps the sheet and a copy of the flags.
import { mergeObject } from "../../common/objects.js";

/** What a token takes from the form. It notes its look as it is now, once, to go back to. */
function lookIn(form, token) {
  const { name, texture, ring, width, height } = token.toObject();
  const { texture: formTexture, ring: formRing } = form.prototypeToken;
  const previousTokenData = token.flags.dnd5e?.previousTokenData ?? { name, texture, ring, width, height };
  return {
    name: `${name} (${form.name})`,
    texture: formTexture,
    ring: formRing,
    flags: { dnd5e: { previousTokenData } },
  };
}

export const shapes = {
  /** A linked actor's tokens on the viewed scene are pointed at a new actor. An unlinked token is rewritten in place. */
  async transformInto(form) {
    const renamed = ({ name }) => `${name} (${form.name})`;
    const flags = {
      dnd5e: { isPolymorphed: true, originalActor: this.flags.dnd5e?.originalActor ?? this.id },
    };
    const look = { name: renamed(this), img: form.img, flags };
    if (this.isToken) {
      const { token } = this;
      const previousActorData = token.flags.dnd5e?.previousActorData ?? token.toObject().delta;
      await token.update(mergeObject(lookIn(form, token), { flags: { dnd5e: { previousActorData } } }));
      await this.update(look);
      return token;
    }
    const prototypeToken = { name: renamed(this.prototypeToken), texture: form.prototypeToken.texture };
    const shape = await Actor.create(mergeObject(this.toObject(), { ...look, prototypeToken }));
    return Promise.all(
      this.getActiveTokens(true, true).map((token) =>
        token.update({ ...lookIn(form, token), actorId: shape.id }),
      ),
    );
  },

  /** Whatever was stored on the shape is lost: its token is replaced, or a GM's revert deletes its actor. */
  async revertOriginalForm() {
    if (!this.isPolymorphed) return undefined;
    if (this.isToken) {
      const data = this.token.toObject();
      const { previousActorData, previousTokenData, ...rest } = data.flags.dnd5e;
      Object.assign(mergeObject(data, previousTokenData), { delta: previousActorData }).flags.dnd5e = rest;
      const token = await foundry.documents.TokenDocument.create(data, { parent: this.token.parent });
      await this.token.delete({ replacements: { [this.token.id]: token.uuid } });
      return token;
    }
    const original = game.actors.get(this.flags.dnd5e.originalActor);
    // The token is written anew from the prototype, and so loses its own flags.
    for (const token of this.getActiveTokens(true, true)) {
      const { x, y, elevation, hidden, flags } = token.toObject();
      const fresh = (await original.getTokenDocument({ x, y, elevation, hidden })).toObject();
      await token.update(mergeObject(fresh, flags.dnd5e?.previousTokenData), {
        diff: false,
        recursive: false,
      });
    }
    if (game.user.isGM) await this.delete();
    return original;
  },
};
