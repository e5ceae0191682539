// Which code is fetched together. Left to itself the bundler makes over a hundred files, and one card needs fifty.

const RULE_SETS = ["rulesets/bluff", "rulesets/disguise", "rulesets/cards", "site"];

/** What `brazen.ready` waits for: the cipher where a GM has secrets, and the kinds where the world has a ledger. */
export const EARLY = {
  cipher: ["foundry/unsealing.ts"],
  reading: RULE_SETS.map((folder) => `${folder}/reading.ts`),
};

/** What a table can play a whole evening without. */
const RARE =
  /self-check|key-making|seal-in-place|sealed-writing|manor|cipher|passphrase|swade|archive-window|windows\/(house-rules|paths-form|ruse-list)/;

const inSource = (pattern) => (id) => {
  const path = id.replaceAll("\\", "/").split("/src/").at(-1);
  return new RegExp(`^(${pattern})`).test(path) && !RARE.test(path);
};

const nameOf = (folder) => folder.split("/").at(-1);

/** A file goes to the first group that names it or imports it, so no two groups import each other. */
export const CHUNKS = [
  { name: "start", tags: ["$initial"] },
  ...Object.entries(EARLY).map(([name, files]) => ({
    name,
    test: inSource(files.join("|")),
  })),
  // A player's browser makes its key for whispers at its first visit.
  { name: "whispers", test: inSource("foundry/whispers") },
  {
    name: "shared",
    test: inSource("engine/|foundry/|runtime/|systems/|ui/|rules/(typed/|alarm/|bluff/modifiers)"),
  },
  ...RULE_SETS.map((folder) => ({
    name: nameOf(folder),
    test: inSource(`${folder}/(api|model/|foundry/|ui/presenter)`),
  })),
  ...RULE_SETS.map((folder) => ({ name: `${nameOf(folder)}-windows`, test: inSource(`${folder}/`) })),
];
