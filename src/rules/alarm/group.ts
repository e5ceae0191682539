import { STANCES, ask, type Answer, type Stance } from "./stance.ts";

export interface Reaction {
  readonly who: string;
  readonly sends: "concern" | "report" | null;
  /** Set if he asked his colleagues first. */
  readonly asked?: { readonly answer: Answer; readonly colleague: string | null };
}

/** The people of one group who have been met in one ruse, and what they tell each other. */
export class Group {
  /** What the ruse last said of each. */
  readonly #judged = new Map<string, Stance>();
  readonly #told = new Set<string>();
  /** Those who can be asked, by stance. */
  readonly #askable: Record<Stance, Set<string>> = { fooled: new Set(), doubts: new Set(), knows: new Set() };
  readonly #reassured = new Set<string>();
  readonly #isSilent: (who: string) => boolean;

  constructor(isSilent: (who: string) => boolean) {
    this.#isSilent = isSilent;
  }

  stances(): { who: string; stance: Stance; told: boolean }[] {
    return [...this.#judged].map(([who, judged]) => {
      const told = this.#told.has(who);
      return { who, stance: told ? "knows" : judged, told };
    });
  }

  /** Whether these stances have someone fooled who was not. */
  winsBack(stances: readonly (readonly [string, Stance])[]): boolean {
    return stances.some(
      ([who, stance]) =>
        stance === "fooled" && (this.#judged.get(who) ?? stance) !== stance && !this.#told.has(who),
    );
  }

  /** Those who doubt keep quiet, until the next fall. Returns everyone, since any of them may have sent word. */
  reassure(): string[] {
    for (const who of this.#askable.doubts) this.#reassured.add(who);
    return [...this.#judged.keys()];
  }

  /** Takes all of one step's stances before anyone asks, so that their order does not matter. */
  judge(stances: readonly (readonly [string, Stance])[]): Reaction[] {
    const reactions: Reaction[] = [];
    const doubters: string[] = [];
    for (const [who, stance] of stances) {
      const before = this.#judged.get(who);
      this.#judged.set(who, stance);
      // Someone who was told goes on knowing, until the ruse has him know too and the GM then clears that.
      if (before === stance || (this.#told.has(who) && before !== "knows")) continue;
      this.#told.delete(who);
      if (this.#isSilent(who)) continue;
      this.#move(who, stance);
      if (stance === "knows") reactions.push({ who, sends: "report" });
      if (stance === "doubts" && before !== "knows") doubters.push(who);
    }
    if (reactions.length + doubters.length === 0) return [];

    const answer = ask(STANCES.filter((stance) => this.#askable[stance].size > 0));
    const [colleague = null] =
      answer === "concern" ? [] : this.#askable[answer === "told" ? "knows" : "fooled"];
    // Those who were reassured ask again after any fall, but it matters only if the answer has changed.
    for (const who of answer === "reassured" ? doubters : [...this.#reassured, ...doubters]) {
      this.#move(who, answer === "told" ? "knows" : "doubts");
      if (answer === "told") this.#told.add(who);
      if (answer === "reassured") this.#reassured.add(who);
      reactions.push({ who, sends: SENDS[answer], asked: { answer, colleague } });
    }
    return reactions;
  }

  wasTold(who: string): boolean {
    return this.#told.has(who);
  }

  /** Moves someone to another group, as he stands. */
  transfer(who: string, to: Group): void {
    const judged = this.#judged.get(who);
    if (judged === undefined) return;
    const askable = STANCES.find((stance) => this.#askable[stance].has(who));
    to.#judged.set(who, judged);
    if (askable) to.#askable[askable].add(who);
    if (this.#told.delete(who)) to.#told.add(who);
    if (this.#reassured.has(who)) to.#reassured.add(who);
    this.#judged.delete(who);
    this.remove(who);
  }

  /** He neither asks nor answers any more. */
  remove(who: string): void {
    for (const stance of STANCES) this.#askable[stance].delete(who);
    this.#reassured.delete(who);
  }

  #move(who: string, stance: Stance): void {
    this.remove(who);
    this.#askable[stance].add(who);
  }
}

const SENDS = { told: "report", reassured: null, concern: "concern" } as const;
