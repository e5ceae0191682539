// No sound is made; each is recorded instead.
import { onShared, share } from "./connection.js";
import { records } from "./session.js";

export class AudioHelper {
  static async play({ src }, push = false) {
    if (push) share("sound", push.recipients, src);
    records.sounds.push(src);
  }
}

onShared("sound", (src) => records.sounds.push(src));
