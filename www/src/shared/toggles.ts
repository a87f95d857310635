// The button that chooses one value of a filter.

import { h, setAttributes } from "./dom.js";
import { type Facet, toggle } from "./facets.js";
import type { Seat } from "./parts.js";

/** Its `value` tells it from the others, so that the focus can find its successor. */
export function filterToggle(box: Seat, key: string, { value, count, isChosen }: Facet["values"][0]): HTMLElement {
  const attributes = { value: JSON.stringify([key, value]), "aria-pressed": isChosen };
  const button = h("button", "filter", attributes, h("bdi", "", {}, value), " ", h("span", "count", {}, `${count}`));
  button.onclick = () => setAttributes(button, { "aria-pressed": toggle(box, key, value) });
  return button;
}

export const group = (name: string, ...controls: (HTMLElement | false)[]): HTMLElement =>
  h("div", "filter-group", { role: "group", "aria-label": name }, h("span", "filter-name", {}, name), ...controls);
