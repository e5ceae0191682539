import { roller } from "../rolls.ts";
import type { Checks } from "./check.ts";

export const DICE_CHECKS: Checks = {
  async roll(assert) {
    const [plain = [], exploding = []] = await roller({ allowInteractive: false })([
      { count: 200, sides: 6, explodes: false },
      { count: 100, sides: 4, explodes: true },
    ]);
    assert.strictEqual(plain.length, 200);
    assert.isOk(plain.every((face) => Number.isInteger(face) && face >= 1 && face <= 6));
    assert.strictEqual(exploding.length, 100 + exploding.filter((face) => face === 4).length);
  },
  async keptDie(assert) {
    const roll = await new Roll("2d20khmin21").evaluate({ allowInteractive: false });
    const results = roll.dice[0]?.results ?? [];
    assert.deepEqual(results.map(({ active, discarded = false }) => [active, discarded]).sort(), [
      [false, true],
      [true, false],
    ]);
    assert.deepEqual([roll.total, results.every(({ result }) => result <= 20)], [21, true]);
  },
  shownDice(assert) {
    const results = [2, 5].map((result) => ({ result, active: true }));
    const die = new foundry.dice.terms.Die({ number: 2, faces: 6, results });
    assert.strictEqual(Roll.fromTerms([die]).total, 7);
  },
  rollMode(assert) {
    const [mode, known] =
      game.release.generation >= 14
        ? [game.settings.get("core", "messageMode"), ["public", "gm", "blind", "self", "ic"]]
        : [game.settings.get("core", "rollMode"), ["publicroll", "gmroll", "blindroll", "selfroll"]];
    assert.isOk(known.includes(mode), mode);
  },
  clock(assert) {
    assert.isOk(Number.isFinite(game.time.worldTime), String(game.time.worldTime));
  },
};
