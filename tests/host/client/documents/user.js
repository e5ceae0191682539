import { OWNERSHIP } from "../../common/schema.js";
import { Document } from "./document.js";

export class User extends Document {
  static documentName = "User";
  active = false;
  targets = new Set();

  get isGM() {
    return this.role >= 3;
  }

  /** True in every tab that the active GM has open. */
  get isActiveGM() {
    return this === game.users.activeGM;
  }

  get isSelf() {
    return this.id === game.userId;
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  getUserLevel(user) {
    return user === this ? OWNERSHIP.OWNER : OWNERSHIP.NONE;
  }
}
