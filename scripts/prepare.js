// npm runs this before it packs Brazen, and when it installs Brazen from a git URL.
import { ensureBuilt } from "./lib/built.js";
import { ensureInstalled } from "./lib/install.js";

ensureInstalled();
ensureBuilt();
