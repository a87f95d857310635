// The facets, as a shop has them: each with its commonest values, a button for more, and a field where it has many.

import type { SearchAnswer } from "../api.js";
import { h } from "../shared/dom.js";
import { type Facet, facetsAskedFor, facetsOf, labelOf } from "../shared/facets.js";
import type { Seat } from "../shared/parts.js";
import { filterToggle, group } from "../shared/toggles.js";
import { say } from "./words.js";

/** Values that are shown at first, that one "more" adds, and that call for a field. */
const FIRST = 6;
const STEP = 30;
const MANY = 12;

/** What the reader has done to a facet's list. It outlives each answer. */
type Views = Map<string, { shown: number; typed: string }>;

export function drawFacets(box: Seat, answer: SearchAnswer, views: Views): HTMLElement[] {
  const asked = facetsAskedFor(box.host);
  const ranged = Object.entries(answer.sortKeys).filter(
    ([key, kind]) => kind !== "text" && (asked?.includes(key) ?? true),
  );
  return [
    ...facetsOf(box, answer, box.question.filters).map((facet) => drawValues(box, facet, views)),
    ...ranged.map(([key, kind]) => drawRange(box, key, kind)),
  ];
}

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function drawValues(box: Seat, { key, values }: Facet, views: Views): HTMLElement {
  const view = views.get(key) ?? { shown: FIRST, typed: "" };
  views.set(key, view);
  const label = labelOf(box, key);
  const list = h("div", "filter-values");
  const more = h("button", "action more-values", { name: `more ${key}` }, say(box, "more-values"));
  const field = h("input", "filter-field", {
    type: "search",
    name: `find ${key}`,
    placeholder: box.words.say("search"),
    "aria-label": label,
  });
  const commonest = values.sort((a, b) => b.count - a.count);

  function fill(): void {
    const fitting = commonest.filter(({ value }) => plain(value).includes(plain(view.typed)));
    const shown = fitting.filter(({ isChosen }, at) => isChosen || at < view.shown);
    list.replaceChildren(...shown.map((value) => filterToggle(box, key, value)));
    more.hidden = shown.length === fitting.length;
  }

  more.onclick = () => {
    const next = view.shown;
    view.shown += STEP;
    fill();
    (list.children[next] as HTMLElement | undefined)?.focus();
  };
  field.value = view.typed;
  field.oninput = () => {
    view.typed = field.value;
    fill();
  };
  fill();
  return group(label, (values.length > MANY || !!view.typed) && field, list, more);
}

function drawRange(box: Seat, key: string, kind: string): HTMLElement {
  const ends = (["min", "max"] as const).map((end) => {
    const name = `${end}.${key}`;
    const input = h("input", "range-end", { type: kind, step: kind === "number" ? "any" : null, name });
    input.value = box.question.ranges?.[name] ?? "";
    input.onchange = () => setEnd(box, name, input.value);
    return h("label", "", {}, h("span", "", {}, say(box, end)), input);
  });
  return group(labelOf(box, key), h("div", "range", {}, ...ends));
}

/** An empty value takes the end away. */
export function setEnd(box: Seat, name: string, value: string): void {
  const ends = Object.entries({ ...box.question.ranges, [name]: value }).filter(([, value]) => value);
  box.ask(box.view.input.value, { ranges: Object.fromEntries(ends) });
}
