/** Each folder of src/, and the folders that it may import. See docs/code.md. */
const ARROWS = {
  rules: [],
  engine: ["rules"],
  systems: ["rules"],
  foundry: ["engine", "systems", "rules"],
  runtime: ["foundry", "engine", "systems", "rules"],
  ui: ["runtime", "foundry", "engine", "systems", "rules"],
};

/** A rule set's folder, the site's or the debrief's. `$1` below stands for it. */
const FEATURE = "^(src/rulesets/[^/]+|src/site|src/debrief)";
const under = (folders) => `^src/(${folders.join("|")})/`;

const only = (name, from, allowed) => ({
  name,
  severity: "error",
  from: { path: from },
  to: { path: "^src/", pathNot: allowed },
});

export default {
  forbidden: [
    { name: "no-circle", severity: "error", from: {}, to: { circular: true } },
    ...Object.entries(ARROWS).map(([folder, allowed]) =>
      only(folder, under([folder]), under([folder, ...allowed])),
    ),
    {
      name: "rules-import-no-package",
      severity: "error",
      from: { path: under(["rules"]) },
      to: { pathNot: "^src/" },
    },
    only("rule-set", `${FEATURE}/`, ["^$1/", under(Object.keys(ARROWS))]),
    only("rule-set-model", `${FEATURE}/(plan/model|model)/`, [
      "^$1/(plan/model|model)/",
      under(["engine", "rules"]),
    ]),
    only("rule-set-foundry", `${FEATURE}/(plan/foundry|foundry)/`, [
      "^$1/(plan/model|plan/foundry|model|foundry)/",
      under(ARROWS.ui),
    ]),
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: "node_modules" } },
};
