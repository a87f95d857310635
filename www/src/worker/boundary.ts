// The values that cross the wasm boundary.

import type { SearchAnswer, SearchResult } from "../api.js";

export interface BundleInfo {
  baseUrl: string | null;
  sitePath: string | null;
  up: number | null;
  stemmers: string[];
}

export interface Wanted {
  bundle: number;
  name: string;
}

/** The engine does no I/O: a call either finishes, or says what to provide before it is made again. */
export type Step<Done> = Done | { need: { files: Wanted[]; stemmers: Wanted[] } };

export interface RawAnswer extends Omit<SearchAnswer, "filters" | "results"> {
  filters: Map<string, Map<string, number>>;
  /** Their URLs are still paths from the root of each result's site. */
  results: (Omit<SearchResult, "meta"> & { bundle: number; meta: Map<string, string> })[];
}
