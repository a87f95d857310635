// The rows of toggles above a pop-up's results. Their order never depends on counts, so nothing jumps.

import type { SearchAnswer } from "../api.js";
import { h } from "../shared/dom.js";
import { facetsOf, labelOf } from "../shared/facets.js";
import type { Question, Seat } from "../shared/parts.js";
import { filterToggle, group } from "../shared/toggles.js";

export const drawFilters = (box: Seat, answer: SearchAnswer, chosen: Question["filters"]): HTMLElement[] =>
  facetsOf(box, answer, chosen).map(({ key, values }) =>
    group(labelOf(box, key), ...values.map((value) => filterToggle(box, key, value))),
  );

/** The versions of the first result that has some. Choosing one searches as a reader of that version. */
export function drawVersions(box: Seat, { results }: SearchAnswer): HTMLElement[] {
  const result = results.find(({ otherVersions }) => otherVersions.length);
  if (!result) return [];
  const all = [{ version: result.version as string, url: result.url }, ...result.otherVersions];
  const toggles = all
    .sort((a, b) => b.version.localeCompare(a.version, "en", { numeric: true }))
    .map(({ version, url }) => {
      const button = h("button", "filter", { value: version, "aria-pressed": version === result.version }, version);
      button.onclick = () => box.ask(box.view.input.value, { from: url });
      return button;
    });
  return [group(labelOf(box, "version"), ...toggles)];
}
