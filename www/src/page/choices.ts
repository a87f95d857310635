// Above the results: what the reader has chosen, as chips that take it back, and the order.

import type { SearchAnswer } from "../api.js";
import { h } from "../shared/dom.js";
import { labelOf, toggle } from "../shared/facets.js";
import { CROSS, icon } from "../shared/icons.js";
import type { Seat } from "../shared/parts.js";
import { setEnd } from "./facets.js";
import { say } from "./words.js";

export function drawChips(box: Seat): HTMLElement[] {
  const { filters, ranges = {} } = box.question;
  const chip = (key: string, text: string, remove: () => unknown) => {
    const name = `${labelOf(box, key)}: ${text}`;
    const button = h(
      "button",
      "chip",
      { "aria-label": `${say(box, "remove")}: ${name}` },
      h("bdi", "", {}, name),
      icon(CROSS),
    );
    button.onclick = remove;
    return button;
  };
  const chips = [
    ...filters.map(([key, value]) => chip(key, value, () => toggle(box, key, value))),
    ...Object.entries(ranges).map(([name, value]) =>
      chip(name.slice(4), `${name.startsWith("min") ? "≥" : "≤"} ${value}`, () => setEnd(box, name, "")),
    ),
  ];
  const clear = h("button", "action clear-all", {}, say(box, "clear-all"));
  clear.onclick = () => box.ask(box.view.input.value, { filters: [], ranges: {} });
  return chips.length > 1 ? [...chips, clear] : chips;
}

export function drawSort(box: Seat, { sortKeys }: SearchAnswer): HTMLElement[] {
  const orders = Object.keys(sortKeys).flatMap((key): [string, string][] => {
    const label = labelOf(box, key);
    if (key === "date")
      return [
        ["-date", say(box, "newest")],
        ["date", say(box, "oldest")],
      ];
    if (key === "price")
      return [
        ["price", say(box, "cheapest")],
        ["-price", say(box, "dearest")],
      ];
    return [
      [key, `${label} ↑`],
      [`-${key}`, `${label} ↓`],
    ];
  });
  if (!orders.length) return [];
  const options = [["", say(box, "relevance")], ...orders].map(([value, text]) =>
    h("option", "", { value }, text as string),
  );
  const select = h("select", "sort", { name: "sort", "aria-label": say(box, "sort") }, ...options);
  const usual = box.host.get("sort") ?? "";
  select.value = box.question.sort ?? usual;
  select.onchange = () => box.ask(box.view.input.value, { sort: select.value === usual ? undefined : select.value });
  return [select];
}
