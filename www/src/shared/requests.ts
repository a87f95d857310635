// What the box and the loader, which are separate scripts, must agree on to share downloads.

import type { Sitedig } from "../api.js";

export const MANIFEST = "manifest.bin";
export const LOADER = "sitedig.js";
/** The parts of the box that are loaded when they are needed. */
export const PARTS = { results: "sitedig-results.js", page: "sitedig-page.js" };

interface PageWide {
  /** Requests that the box made while the loader was on its way, by URL. Each is read once. */
  early: Map<string, Promise<Response>>;
  /** Workers that the box started meanwhile, by URL. Each is taken once. */
  workers: Map<string, Promise<Worker | undefined>>;
  /** Each `sitedig.js` that has run or is on its way, by its folder. */
  loaders: Map<string, Promise<Sitedig>>;
  /** When any download last moved, by `performance.now()`. */
  heard?: number;
  /** Until when a stored copy is taken with no wait, since the network has just been found to hang. */
  hangsUntil?: number;
  /** A page may allow only one Trusted Types policy of each name. */
  policy?: { createScriptURL(url: string): string };
}

/** One per page, however many copies of our scripts it runs. */
export const pageWide: PageWide = ((globalThis as Record<symbol, PageWide | undefined>)[Symbol.for("sitedig")] ??= {
  early: new Map(),
  workers: new Map(),
  loaders: new Map(),
});
