import { MASTER_OF_DISGUISE } from "./swade.ts";

export interface EdgeItem {
  name: string;
  type: "edge";
  system: {
    swid: string;
    description: string;
    category: string;
    requirements: { type: string; value: number; selector: string; label?: string; combinator: "and" }[];
  };
}

const NOVICE = 0;

/** The Edge, with no effect of its own: the disguise rules add its +2. `description` is HTML. */
export function masterOfDisguiseItem(name: string, description: string): EdgeItem {
  return {
    name,
    type: "edge",
    system: {
      swid: MASTER_OF_DISGUISE,
      description,
      category: "Professional",
      requirements: [
        { type: "rank", selector: "novice", value: NOVICE, combinator: "and" },
        { type: "skill", selector: "persuasion", label: "Persuasion", value: 8, combinator: "and" },
        { type: "skill", selector: "stealth", label: "Stealth", value: 8, combinator: "and" },
      ],
    },
  };
}
