import * as v from "valibot";
import { Id } from "./schemas.ts";
import { TABLE, type Audience } from "./step.ts";

/** The user whom a view is made for. */
export interface Viewer {
  readonly gm: boolean;
  owns(actorUuid: string): boolean;
  /** What they call someone whose name they may not know, in their language. */
  readonly stranger: string;
  nameNow?(token: string): NameNow | undefined;
}

/** What a token is called now. Where a part is undefined, what the ruse has stored holds. */
export interface NameNow {
  readonly name: string | undefined;
  /** Whether players may read it. */
  readonly shown: boolean | undefined;
}

/** Someone on a sheet or a card. */
export interface DisplayPerson {
  readonly id: string;
  readonly name: string;
  /** The name, with a number where several share it. */
  readonly label: string;
  readonly img?: string;
  /** The token's UUID. */
  readonly token?: string;
  /** Players do not know of them. Only in a GM's view. */
  readonly hidden?: boolean;
  /** Players read "Someone" in place of this name. Only in a GM's view. */
  readonly unnamed?: boolean;
  /** This is not the name that they were met under, so their number from then means nothing. */
  readonly renamed?: boolean;
}

/** What a ruse keeps of someone, so that they outlive their token. */
export const StoredPersonSchema = v.object({
  id: Id,
  name: v.string(),
  /** Whether players may read the name. */
  named: v.boolean(),
  img: v.optional(v.string()),
  token: v.optional(v.string()),
  actor: v.optional(v.string()),
  /** The site's key for a person of its plan who has no token. */
  planned: v.optional(v.string()),
  hidden: v.boolean(),
  player: v.boolean(),
});
export type StoredPerson = v.InferOutput<typeof StoredPersonSchema>;

/** What players may know of someone who is not hidden. */
export const PublicPersonSchema = v.object({
  id: Id,
  name: v.optional(v.string()),
  img: v.optional(v.string()),
  token: v.optional(v.string()),
});
export type PublicPerson = v.InferOutput<typeof PublicPersonSchema>;

export function publicPersonOf({ id, name, named, img, token }: StoredPerson): PublicPerson {
  return { id, name: named ? name : undefined, img, token };
}

export function displayPersonOf(
  { id, name, named, img, token, hidden }: PublicPerson & Partial<StoredPerson>,
  viewer: Viewer,
): DisplayPerson {
  const now = token === undefined ? undefined : viewer.nameNow?.(token);
  const unnamed = (now?.shown ?? named) === false;
  const current = viewer.gm || now?.shown ? (now?.name ?? name) : unnamed ? undefined : name;
  const shown = current || viewer.stranger;
  // While players read "Someone", his number is his place among those, whatever the GM calls him.
  const renamed = !unnamed && now?.shown === true && (current !== name || named === false);
  return {
    id,
    name: shown,
    label: shown,
    img,
    token,
    hidden,
    ...(viewer.gm && unnamed && { unnamed }),
    ...(renamed && { renamed }),
  };
}

/** Who may know of a ruse with one deceiver: the table, or if it is blind their own player, if they have one. */
export function audienceOf(deceiver: StoredPerson, blind: boolean): Audience | undefined {
  if (!blind) return TABLE;
  return deceiver.player ? deceiver.actor : undefined;
}

export interface Identity {
  readonly token?: string | undefined;
  readonly actor?: string | undefined;
  readonly planned?: string | undefined;
}

const sceneOf = (token: string): string | undefined => token.split(".")[1];

/** One token, or one actor seen on another scene or without a token. Two tokens side by side are two people. */
export function samePerson(a: Identity, b: Identity): boolean {
  if (a.planned !== undefined && a.planned === b.planned) return true;
  if (a.token && b.token && sceneOf(a.token) === sceneOf(b.token)) return a.token === b.token;
  return a.actor !== undefined && a.actor === b.actor;
}
