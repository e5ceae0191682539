// Plays the part of Dice So Nice: it records the dice that this seat would see roll.
import { onShared, share } from "./connection.js";
import { records } from "./session.js";

const shown = (roll, user) => ({
  formula: roll.formula,
  faces: roll.dice.flatMap(({ results }) => results.map(({ result }) => result)),
  userId: user.id,
});

export function installDice3d() {
  game.dice3d = {
    async showForRoll(roll, user = game.user, synchronize = false, whisper = null, blind = false) {
      if (synchronize)
        share(
          "dice3d",
          whisper?.map((entry) => entry.id ?? entry),
          shown(roll, user),
        );
      if (!blind) records.dice3d.push(shown(roll, user));
      return true;
    },
  };
}

/** Any message with rolls is animated, with blank faces for those who may not read it. */
export function animateMessage(message) {
  if (!game.dice3d) return;
  for (const roll of message.rolls)
    records.dice3d.push({ ...shown(roll, message.author), ...(!message.isContentVisible && { faces: [] }) });
}

onShared("dice3d", (call) => game.dice3d && records.dice3d.push(call));
