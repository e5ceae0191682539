import { OWNERSHIP, ROLES } from "../../common/schema.js";
import { notOffered } from "../core/strict.js";
import { Document } from "./document.js";

/** The least role that has each permission by default. */
const PERMISSIONS = { FILES_BROWSE: ROLES.TRUSTED, FILES_UPLOAD: ROLES.ASSISTANT };

export class User extends Document {
  static documentName = "User";
  active = false;
  targets = new Set();

  get isGM() {
    return this.role >= 3;
  }

  get isBanned() {
    return this.role === ROLES.NONE;
  }

  hasRole(role) {
    return this.role >= (ROLES[role] ?? role);
  }

  can(action) {
    return this.hasRole(PERMISSIONS[action] ?? ROLES[action] ?? notOffered(`the permission "${action}"`));
  }

  hasPermission(permission) {
    return this.can(permission);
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
