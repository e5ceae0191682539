import { readFileSync } from "node:fs";
import { Refusal } from "../../src/rules/refusal.ts";
import type { PlanFile } from "../../src/site/plan/model/schema.ts";

const json = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const ENGLISH = json("lang/en.json").BRAZEN.Refusal;

export const HOUSE: PlanFile = json("tests/house.json").plan;

/** The English sentence that this work is refused with. */
export function wordsOf(work: () => unknown): string {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const sentence: string = error.reason.split(".").reduce((node, key) => node[key], ENGLISH);
    return sentence.replace(/\{(\w+)\}/g, (_, name) => String(error.details[name]));
  }
  throw new Error("It was not refused");
}
