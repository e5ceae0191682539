import { OWNERSHIP } from "../../common/schema.js";
import { Roll } from "../core/dice.js";
import { session } from "../core/session.js";
import { deprecated, notOffered } from "../core/strict.js";
import { renderMessage } from "../sidebar/message.js";
import { Document } from "./document.js";

function applyMode(data, mode) {
  const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
  const whisper = { gm: gms, blind: gms, self: [game.userId] }[mode] ?? [];
  return Object.assign(data, { whisper, blind: mode === "blind" });
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";

  static _withDefaults({ rolls = [], whisper = [], author = game.userId, ...data }) {
    if ("user" in data) deprecated("A message's user", "author");
    return {
      timestamp: Date.now(),
      sound: rolls.length > 0 ? CONFIG.sounds.dice : null,
      ...data,
      author: author.id ?? author,
      whisper: whisper.map((user) => user.id ?? user),
      rolls: rolls.map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll))),
    };
  }

  static applyRollMode(data, mode) {
    if (session.generation >= 14) deprecated("ChatMessage.applyRollMode", "ChatMessage.applyMode");
    return applyMode(
      data,
      (mode === "roll" ? game.settings.get("core", "rollMode") : mode).replace("roll", ""),
    );
  }

  static applyMode(data, mode) {
    if (session.generation < 14) notOffered("ChatMessage.applyMode on v13");
    return applyMode(data, mode ?? game.settings.get("core", "messageMode"));
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get isAuthor() {
    return this._source.author === game.userId;
  }

  get rolls() {
    return this._source.rolls.map((json) => Roll.fromJSON(json));
  }

  get isRoll() {
    return this._source.rolls.length > 0;
  }

  get speakerActor() {
    const { scene, token, actor } = this.speaker;
    return (
      game.scenes.get(scene)?.tokens.get(token)?.actor ??
      game.actors.get(actor) ??
      this.author?.character ??
      null
    );
  }

  get alias() {
    return this.speaker.alias || (this.speakerActor?.name ?? this.author?.name ?? "");
  }

  get visible() {
    return this.whisper.length === 0 || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  get isContentVisible() {
    return this.whisper.length === 0 || this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  getUserLevel(user) {
    return user.id === this._source.author ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }

  async renderHTML() {
    return renderMessage(this);
  }
}
