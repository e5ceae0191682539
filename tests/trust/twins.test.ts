import { describe, expect, test } from "vitest";
import { bluffKind } from "../../src/rulesets/bluff/model/kind.ts";
import { cardsKind } from "../../src/rulesets/cards/model/kind.ts";
import { disguiseKind } from "../../src/rulesets/disguise/model/kind.ts";
import type { Kind } from "../../src/engine/kind.ts";
import type { Decision } from "../../src/engine/rulebook.ts";
import { TABLE } from "../../src/engine/step.ts";
import { siteKind } from "../../src/site/model/kind.ts";
import { playTwins, type Script } from "./twin-games.ts";
import { crewTwins, questionTwins, siteTwins, unseenTwins } from "./twin-heists.ts";
import { planTwins } from "./twin-plans.ts";
import { bluffTwins, cardsTwins, disguiseTwins } from "./twin-scripts.ts";

const ROUNDS = 6;
/** Of the pairs that `npm run test:matrix` plays, `npm test` plays this share. */
const SHARE = 0.2;

async function firstLeak(script: Script, pairs: number) {
  let differed = 0;
  for (let seed = 0; seed < pairs; seed++) {
    const result = await playTwins(script, seed, ROUNDS);
    if (result.leak) return { leak: result.leak, differed };
    if (result.differed) differed++;
  }
  return { leak: undefined, differed };
}

function planted(kind: Kind, spoil: (decision: Decision) => Decision): Kind {
  return {
    ...kind,
    async rulebook() {
      const book = await kind.rulebook();
      return {
        ...book,
        parse(command) {
          const parsed = book.parse(command);
          const decide: typeof parsed.decide = async (...args) => {
            const decision = await parsed.decide(...args);
            return decision && spoil(decision);
          };
          return { ...parsed, decide };
        },
      };
    },
  };
}

const LEAKS: Record<string, (decision: Decision) => Decision> = {
  "the GM's event told to the players": (decision) => ({
    ...decision,
    announcements: decision.announcements?.map((announcement) => ({
      ...announcement,
      event: [decision.event, decision.state],
    })),
  }),
  "a wordless nudge for each secret step": (decision) => ({
    ...decision,
    announcements: decision.announcements?.length
      ? decision.announcements
      : [{ to: TABLE, event: undefined }],
  }),
};

describe.each([
  { of: "a bluff", kind: bluffKind, script: bluffTwins, all: 500 },
  { of: "a disguise", kind: disguiseKind, script: disguiseTwins, all: 250 },
  { of: "cards", kind: cardsKind, script: cardsTwins, all: 250 },
  { of: "a blind crew", kind: bluffKind, script: crewTwins, all: 200 },
  { of: "a question under a veil", kind: bluffKind, script: questionTwins, all: 100 },
  { of: "observers out of sight", kind: bluffKind, script: unseenTwins, all: 100 },
  { of: "a site", kind: siteKind, script: siteTwins, all: 100 },
  { of: "a plan with an unannounced alarm", kind: bluffKind, script: planTwins(true), all: 50 },
  { of: "a plan and its debrief", kind: bluffKind, script: planTwins(false), all: 50 },
])("twin games of $of", ({ kind, script, all }) => {
  const pairs = process.env.BRAZEN_MATRIX ? all : all * SHARE;

  test("give a player the same views, histories, cards, dice and refusals, at each step and after a reload", async () => {
    const { leak, differed } = await firstLeak(script(), pairs);
    expect(leak?.first, `seed ${leak?.seed}, round ${leak?.played}`).toBe(leak?.second);
    // Now and then chance gives both games the same secrets.
    expect(differed).toBeGreaterThan(0.95 * pairs);
  }, 600_000);

  test.each(Object.entries(LEAKS))("catch %s", async (_, spoil) => {
    expect((await firstLeak(script(planted(kind, spoil)), 30)).leak).toBeDefined();
  });
});
