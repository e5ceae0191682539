import { Document } from "./document.js";

const AsyncFunction = (async () => {}).constructor;

export class Macro extends Document {
  static documentName = "Macro";

  static _withDefaults(data) {
    return { author: game.userId, ...data };
  }

  get canExecute() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  async execute(given = {}) {
    if (this.type === "chat") return ui.chat.processMessage(this.command);
    const { character } = game.user;
    const token = (canvas.ready && canvas.tokens.controlled[0]) || null;
    const scope = {
      speaker: { alias: token?.name ?? game.user.name },
      actor: token?.actor ?? character,
      token,
      character,
      scope: given,
      ...given,
    };
    return new AsyncFunction(...Object.keys(scope), `{${this.command}\n}`).call(
      this,
      ...Object.values(scope),
    );
  }
}
