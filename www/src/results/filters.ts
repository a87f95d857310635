// A row of toggles for each key that pages declare.

import type { SearchAnswer } from "../api.js";
import { h } from "../shared/dom.js";
import type { Question } from "../shared/presenter.js";

/** A toggle's `value` is its key and value in JSON. The order never depends on counts, so nothing jumps. */
export function drawFilters(answer: SearchAnswer, chosen: Question["filters"], tag: string): HTMLElement[] {
  const keys = new Map(Object.entries(answer.filters).map(([key, counts]) => [key, new Map(Object.entries(counts))]));
  // A chosen value stays in sight where nothing matches, or it could not be taken back.
  for (const [key, value] of chosen) {
    const counts = keys.get(key) ?? new Map<string, number>();
    keys.set(key, counts.set(value, counts.get(value) ?? 0));
  }
  const pressed = new Set(chosen.map((pair) => JSON.stringify(pair)));

  return byName(keys, tag).flatMap(([key, counts]) => {
    const toggles = byName(counts, tag).flatMap(([name, count]) => {
      const value = JSON.stringify([key, name]);
      const attributes = { value, "aria-pressed": pressed.has(value) };
      return count || pressed.has(value)
        ? h("button", "filter", attributes, h("bdi", "", {}, name), " ", h("span", "count", {}, `${count}`))
        : [];
    });
    return toggles.length
      ? h("div", "filter-group", { role: "group", "aria-label": key }, h("span", "filter-name", {}, key), ...toggles)
      : [];
  });
}

const byName = <T>(named: Map<string, T>, tag: string): [string, T][] =>
  [...named].sort(([a], [b]) => a.localeCompare(b, tag));
