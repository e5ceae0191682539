import { Document } from "./document.js";

export class Playlist extends Document {
  static documentName = "Playlist";

  async playAll() {
    return this.update({ playing: true });
  }

  async stopAll() {
    return this.update({ playing: false });
  }
}
