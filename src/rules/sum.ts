/** One named part of a sum, so that a screen can show how a number came about. */
export interface Addend<Id extends string = string> {
  readonly id: Id;
  readonly value: number;
}

/** The parts that are not 0, in the order given. */
export function addends<Id extends string>(...parts: (readonly [Id, number])[]): Addend<Id>[] {
  const kept: Addend<Id>[] = [];
  for (const part of parts) if (part[1] !== 0) kept.push({ id: part[0], value: part[1] });
  return kept;
}

export function totalOf(parts: readonly Addend[]): number {
  return parts.reduce((total, { value }) => total + value, 0);
}
