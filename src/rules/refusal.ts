/**
 * Input that is turned down, as opposed to a bug. It is thrown, so that the rules return plain results,
 * and it holds ids and no text, so that whoever asked reads it in their own language.
 */
export class Refusal extends Error {
  override readonly name = "Refusal";

  /** The end of the language key `BRAZEN.Refusal.<reason>`. */
  readonly reason: string;

  /** What that sentence's placeholders stand for. */
  readonly details: Details;

  constructor(reason: string, details: Details = {}) {
    const named = Object.entries(details).map(([key, value]) => `${key}: ${value}`);
    super(named.length > 0 ? `${reason} (${named.join(", ")})` : reason);
    this.reason = reason;
    this.details = details;
  }
}

export type Details = Readonly<Record<string, string | number>>;

export function refuse(reason: string, details?: Details): never {
  throw new Refusal(reason, details);
}
