// npm runs this before it packs Brazen, and when it installs Brazen from a git URL.
import { ensureBuilt } from "./lib/built.js";
import { ensureInstalled } from "./lib/install.js";

// These flags were meant for the npm that called us. The build's own tools go into this folder, for real.
for (const name of Object.keys(process.env))
  if (/^npm_config_(global|location|prefix|dry_run)$/i.test(name)) delete process.env[name];

ensureInstalled();
ensureBuilt();
