import { JournalEntrySheet } from "../apps/sheets.js";
import { Document } from "./document.js";

export class JournalEntry extends Document {
  static documentName = "JournalEntry";
  #sheet;

  get sheet() {
    return (this.#sheet ??= new JournalEntrySheet(this));
  }

  get visible() {
    return this.testUserPermission(game.user, "OBSERVER");
  }
}

export class JournalEntryPage extends Document {
  static documentName = "JournalEntryPage";
}
