import type { View } from "./kind.ts";
import { isRecord } from "./patch.ts";
import type { DisplayPerson } from "./people.ts";

type Labelled = Pick<DisplayPerson, "id" | "name" | "label">;

const isLabelled = (value: unknown): value is Labelled =>
  isRecord(value) && "id" in value && "label" in value;

/** By id, everyone whom a view shows, under whichever of its fields. */
export function peopleIn(view: View | undefined): Map<string, Labelled> {
  const people = Object.values<unknown>({ ...view })
    .flat()
    .filter(isLabelled);
  return new Map(people.map(({ id, name, label }) => [id, { id, name, label }]));
}

/** A view of an earlier step, in which everyone has the label that they have in `shown`. */
export function relabelled(then: View, shown: View): View {
  const people = peopleIn(shown);
  const rename = (value: unknown): unknown =>
    isLabelled(value) ? { ...value, ...people.get(value.id) } : value;
  const fields = Object.entries<unknown>({ ...then }).map(
    ([key, value]) => [key, Array.isArray(value) ? value.map(rename) : rename(value)] as const,
  );
  return { ...then, ...Object.fromEntries(fields) };
}
