// What a GM's tab needs to read a sealed world, in one file to fetch.
export { isAltered, parseHeads } from "../engine/heads.ts";
export { seal, unseal } from "./cipher.ts";
