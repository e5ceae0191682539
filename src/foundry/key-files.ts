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

async function secretIn(path: string, wait: typeof attempt): Promise<string[]> {
  const text = await wait(fetch(path, { cache: "no-store" }).then((response) => response.text()));
  return /"key": "([0-9a-f]{64})"/.exec(text ?? "")?.slice(1) ?? [];
}

/** The keys that the server keeps in the world's folder, and whether it hides that folder from players. */
export async function readKeyFiles(wait = attempt): Promise<{ secrets: string[]; hidden: boolean }> {
  const listing = await wait(picker().browse("data", keyFolder()));
  // A hosting service lists the uploader's own library too, which no other GM and no backup has.
  const paths = listing?.files.filter((path) => decodeURIComponent(path).startsWith(keyFolder())) ?? [];
  return {
    secrets: (await Promise.all(paths.map((path) => secretIn(path, wait)))).flat(),
    hidden: listing?.private !== false,
  };
}
