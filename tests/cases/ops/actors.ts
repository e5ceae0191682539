import { readSheet } from "../../../src/systems/sheet.ts";

export default {
  "actor.read": ({ actor, ...options }) => readSheet(actor, options).sheet,
};
