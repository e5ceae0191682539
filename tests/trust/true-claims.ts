// What a line claims, read from the language keys and details that it is made of.
import { deferring } from "../../src/foundry/i18n.ts";

/**
 * The sentences that a player may read in place of one of the GM's, because they say less. Any other must be the
 * GM's own, with the same details or with fewer names.
 */
const SAYS_LESS: Record<string, RegExp> = {
  "Bluff.Crew.playsAlong": /Crew\.(helps|hinders)$/,
  "Bluff.Outcome.degreeAlone": /Outcome\.degree$/,
  "Bluff.Event.adjusted": /./,
  "Bluff.Event.answered": /Event\.answers\./,
  "Bluff.Event.opened": /Event\.claims$/,
  "Bluff.Event.veiled": /Event\.depletedInSecret$/,
  "Bluff.Failure.stands": /Failure\.standsWith$/,
  "Bluff.moves": /^Bluff\.edit$/,
  "Cards.Play.card": /Play\.both$/,
  "Cards.Play.total": /Play\.both$/,
  "Cards.Says.blow": /Says\.blowWith$/,
  "Disguise.Event.adjusted": /./,
  "Disguise.Event.reacted": /Event\.observerRerolled$/,
  "Disguise.Outcome.calm": /Outcome\.(fooled|impostor|unmasked)$/,
  "Disguise.Outcome.noticed": /Outcome\.(doubleTake|impostor|unmasked)$/,
  "Disguise.Story.plain": /Story\.modified$/,
  "Site.Event.takeBack": /./,
  "Site.Shown.arrived": /^Site\.Arrives\./,
  "Site.Shown.lost": /^Site\.lost$/,
  "Site.Shown.none": /^Site\.(About\.show|Sends\.none)/,
  "Site.Shown.radio": /^Site\.(About\.show|Sends\.radio)/,
  "Site.Shown.runner": /^Site\.(About\.show|Sends\.runner)/,
};

/** These claim nothing by themselves. A hidden companion's part of a sum goes to `other`, and the total is compared. */
const NO_CLAIM =
  /^(Stranger|More|Bluff\.Crew\.someone|Bluff\.Part\.(other|succeeded|failed|minimum)|Bluff\.Sum\.(comma|semicolon))$/;

interface Phrase {
  readonly key: string;
  readonly details: Record<string, string>;
}

const phrases: Phrase[] = [];
const known = new Map<string, string>();
const TOKEN = /‹(\d+)›/g;

function tokenOf(key: string, given: Record<string, unknown>): string {
  const level = /^Site\.Announcement\.(\w+)$/.exec(key)?.[1];
  if (level) return tokenOf("Site.announced", { level: tokenOf(`Site.Level.${level}`, {}) });
  if (key === "Quote") return String(given.text);
  const sentence = key && game.i18n.localize(`BRAZEN.${key}${"#" in given ? ".other" : ""}`);
  if (sentence.startsWith("BRAZEN.")) throw new Error(`There is no sentence for ${key}`);
  const shown = Object.entries(given).filter(
    ([name]) => !key || sentence.includes(`{${name === "#" ? "count" : name}}`),
  );
  // One name is a list of one, and a subtotal follows from its parts.
  const phrase = {
    key,
    details: Object.fromEntries(
      shown.map(([name, value]) => [name === "names" ? "name" : name, String(value).replace(/= −?\d+/, "")]),
    ),
  };
  const text = JSON.stringify(phrase);
  if (!known.has(text)) known.set(text, `‹${phrases.push(phrase) - 1}›`);
  return known.get(text);
}

/** The lines that `work` gives, as one text in which each sentence is a token. */
export function claimsOf(work: () => string[]): string {
  deferring.phrase = tokenOf;
  try {
    return work().join(" ");
  } finally {
    deferring.phrase = undefined;
  }
}

/** A text's sentences and bare words, with its lists taken apart. */
function partsOf(text: string): (Phrase | string)[] {
  const sentences = Array.from(text.matchAll(TOKEN), ([, index]) => phrases[Number(index)]);
  const words = text
    .replace(TOKEN, " ")
    .split(/[\s,;·]+/)
    .filter(Boolean);
  return [
    ...words,
    ...sentences.flatMap((each) => (each.key ? each : Object.values(each.details).flatMap(partsOf))),
  ];
}

/** What is said of several people may follow from several sentences, one for each. */
function follows(claim: Phrase | string, facts: readonly (Phrase | string)[]): boolean {
  if (typeof claim === "string") return facts.includes(claim);
  if (NO_CLAIM.test(claim.key)) return true;
  const details = Object.entries(claim.details).map(([name, value]) => ({ name, parts: partsOf(value) }));
  const holds = (among: Phrase[], { name, parts }: (typeof details)[number]): boolean =>
    among.some((fact) => !(name in fact.details)) ||
    parts.every((part) =>
      follows(
        part,
        among.flatMap((fact) => partsOf(fact.details[name])),
      ),
    );
  const alike = facts
    .filter((fact) => typeof fact !== "string")
    .filter((fact) => fact.key === claim.key || SAYS_LESS[claim.key]?.test(fact.key))
    .filter((fact) => details.every((detail) => detail.parts.length > 1 || holds([fact], detail)));
  return alike.length > 0 && details.every((detail) => holds(alike, detail));
}

const spelled = (part: Phrase | string): string =>
  typeof part === "string"
    ? part
    : `${part.key}(${Object.entries(part.details)
        .map(([name, value]) => `${name}: ${spellOut(value)}`)
        .join(", ")})`;

export const spellOut = (text: string): string => partsOf(text).map(spelled).join(" ");

/** What `claims` says that does not follow from `facts`. */
export function liesIn(claims: string, facts: string): string[] {
  const all = partsOf(facts);
  return partsOf(claims)
    .filter((claim) => !follows(claim, all))
    .map(spelled);
}
