/** Seeded chance (a 32-bit xorshift, stirred so that neighbouring seeds part ways). */
export class Chance {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1) || 1;
    for (let round = 0; round < 8; round++) this.next();
  }

  next() {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  odds = (probability: number) => this.next() < probability;
  between = (least: number, most: number) => least + Math.floor(this.next() * (most - least + 1));
  pick = <T>(items: readonly T[]) => items[this.between(0, items.length - 1)] as T;
  id = () => Array.from({ length: 16 }, () => String.fromCharCode(this.between(97, 122))).join("");

  roller = async (terms: readonly { count: number; sides: number; explodes?: boolean }[]) =>
    terms.map(({ count, sides, explodes }) => {
      const faces: number[] = [];
      for (let left = count; left > 0; left--) {
        faces.push(this.between(1, sides));
        if (explodes && faces.at(-1) === sides) left++;
      }
      return faces;
    });
}
