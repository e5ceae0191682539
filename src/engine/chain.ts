import * as v from "valibot";
import { StepSchema, type Step, type StoredStep } from "./step.ts";

export interface Link {
  readonly page: string;
  readonly key: string;
  readonly step: Step;
}

/** Throws on text that is not a step. */
export function parseLink({ page, key, text }: StoredStep): Link {
  return { page, key, step: v.parse(StepSchema, JSON.parse(text)) };
}

/**
 * The steps that count, in order. Where two referees gave one step two children, the one that the server
 * stored first counts. Nobody builds on the other, so a child with children settles it too, should
 * something have put the keys in another order.
 */
export function chainOf(stored: readonly Link[]): Link[] {
  // A late write can put a step on a page that was deleted after a snapshot.
  const pages = new Set(
    stored.filter(({ step }) => step.parent === null || step.snapshot).map(({ page }) => page),
  );
  const links = stored.filter(({ page }) => pages.has(page));
  const keys = new Set(links.map(({ key }) => key));
  const children = new Map<string | null, Link[]>();
  for (const link of links) {
    const { parent, snapshot } = link.step;
    const from = snapshot && parent !== null && !keys.has(parent) ? null : parent;
    children.set(from, [...(children.get(from) ?? []), link]);
  }
  const next = (key: string | null): Link | undefined => {
    const rivals = children.get(key);
    children.delete(key);
    // A page that outlived its deletion has children too, so among beginnings the newest counts.
    return rivals?.findLast((rival) => children.has(rival.key)) ?? rivals?.[0];
  };
  const chain: Link[] = [];
  for (let link = next(null); link; link = next(link.key)) chain.push(link);
  return chain;
}

/**
 * The stored pages that `kept` has made needless, in an order that leaves the chain whole after each
 * deletion: first those of snapshots that lost to another referee's, then the oldest.
 */
export function needlessPages(stored: readonly string[], chain: readonly Link[], kept: string): string[] {
  const counted = [...new Set(chain.map(({ page }) => page))];
  if (!counted.includes(kept)) return [];
  const lost = stored.slice(0, stored.indexOf(kept)).filter((page) => !counted.includes(page));
  return [...lost, ...counted.slice(0, counted.indexOf(kept))];
}
