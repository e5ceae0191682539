import { within } from "../engine/timer.ts";
import { timer } from "./timer.ts";

const TIMEOUT_MS = 5000;

export const keyFolder = (): string => `worlds/${game.world.id}/brazen-keys`;

export const picker = (): typeof foundry.applications.apps.FilePicker =>
  foundry.applications.apps.FilePicker.implementation;

/** Undefined where the server refuses, or gives no answer. */
export function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  return within(timer, TIMEOUT_MS, work).catch(() => undefined);
}

/** The same with no limit of time, for work that nothing waits for. */
export const patiently: typeof attempt = (work) => work.catch(() => undefined);

export interface KeyFiles {
  readonly secrets: string[];
  /** The server keeps the folder out of players' listings. */
  readonly hidden: boolean;
  /** A file is listed, but the server did not send it. */
  readonly unreached: boolean;
}

async function download(path: string): Promise<string | undefined> {
  const response = await fetch(path, { cache: "no-store" });
  return response.ok ? response.text() : undefined;
}

/** The keys that the server keeps in the world's folder. */
export async function readKeyFiles(wait = attempt): Promise<KeyFiles> {
  const listing = await wait(picker().browse("data", keyFolder()));
  // A hosting service lists the uploader's own library too, which no other GM and no backup has.
  const paths = listing?.files.filter((path) => decodeURIComponent(path).startsWith(keyFolder())) ?? [];
  const texts = await Promise.all(paths.map((path) => wait(download(path))));
  return {
    secrets: texts.flatMap((text) => /"key": "([0-9a-f]{64})"/.exec(text ?? "")?.slice(1) ?? []),
    hidden: listing?.private !== false,
    unreached: texts.includes(undefined),
  };
}
