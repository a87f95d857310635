// `SearchOptions` in the plain form that the engine reads.

import type { SearchOptions } from "../api.js";

type Bound = { number?: number; text: string };

export interface EngineOptions extends Omit<SearchOptions, "filters" | "ranges"> {
  filters: { key: string; rule: string; values: unknown[] }[];
  ranges: { key: string; min?: Bound; max?: Bound }[];
}

export function forEngine({ filters, ranges, ...rest }: SearchOptions): EngineOptions {
  const choices = Object.entries(filters ?? {}).flatMap(([key, given]) => {
    const rules = given && typeof given === "object" && !Array.isArray(given) ? given : { any: given };
    return Object.entries(rules).map(([rule, values]) => ({ key, rule, values: [values ?? []].flat() }));
  });
  const spans = Object.entries(ranges ?? {}).map(([key, ends]) => ({
    key,
    min: bound(ends?.min),
    max: bound(ends?.max),
  }));
  return { ...rest, filters: choices, ranges: spans.filter(({ min, max }) => min ?? max) };
}

/** Instants are stored in UTC, to the second. One with no zone is taken to be in UTC. */
function bound(value?: number | string | Date): Bound | undefined {
  if ((value ?? "") === "") return undefined;
  const text = value instanceof Date ? value.toISOString() : `${value}`;
  const time = /^\d{4}-.*T[\d:.]+(.*)/.exec(text);
  return {
    number: isNaN(+text) ? undefined : +text,
    text: time ? `${new Date(time[1] ? text : `${text}Z`).toISOString().slice(0, 19)}Z` : text,
  };
}
