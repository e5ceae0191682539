// The global `standIn`: what a test may do to a seat, and what it may learn from it.
import { toScreen } from "./canvas/view.js";
import { cutLine, line, mendLine, wire } from "./core/connection.js";
import { dice } from "./core/dice.js";
import { delayDice3d, holdDice3d, installDice3d, releaseDice3d } from "./core/dice3d.js";
import { handlerCounts } from "./core/hooks.js";
import { records, session } from "./core/session.js";
import { addLevel, teleport } from "./documents/scene.js";
import { chatDrawn } from "./sidebar/chat-log.js";
import { darkChat } from "./sidebar/chat-theme.js";

function token(name, nth = 0) {
  const all = canvas.tokens.placeables;
  const named = all.filter((entry) => entry.name === name || entry.id === name);
  const found = (named.length > 0 ? named : all.filter((entry) => entry.actor?.name === name))[nth];
  if (!found) throw new Error(`The scene has no token "${name}" at index ${nth}.`);
  return found;
}

export const standIn = {
  /** Resolves after the `ready` hook, and Brazen's own. */
  started: undefined,
  ...records,
  wire,
  cutLine,
  mendLine,
  installDice3d,
  delayDice3d,
  holdDice3d,
  releaseDice3d,
  darkChat,
  addLevel,
  teleport,
  hooks: handlerCounts,
  token,
  tokenPoint: (name, nth) => toScreen(token(name, nth).center),
  squarePoint: (column, row) =>
    toScreen({ x: (column + 0.5) * canvas.grid.size, y: (row + 0.5) * canvas.grid.size }),
  queueDice: (faces) => void dice.queue.push(...faces),
  queuedDice: () => [...dice.queue],
  manualDice: (on = true) => void (dice.manual = on),

  /** Connected, and holding the same world as the server. */
  get inStep() {
    return line.inStep;
  },

  async caughtUp(revision) {
    while (session.world.revision < revision) await new Promise((resolve) => setTimeout(resolve, 5));
    await chatDrawn();
  },
};
