// One page of the answer, with a link for each of its best sections.

import type { SearchResult, SearchSection } from "../api.js";
import { h } from "../shared/dom.js";
import { HASH, icon, SHEET } from "../shared/icons.js";
import { markedExcerpt, type Names } from "./marks.js";

/** In a pop-up the links are a listbox's options. On a results page they are plain links. */
export function drawResult(result: SearchResult, rank: number, popup: boolean, names: Names): HTMLElement {
  const { url, title, excerpt, breadcrumb, lang } = result;
  const [best = { url, heading: "", excerpt }, ...others] = result.sections;
  const trail = breadcrumb.join(" › ");
  const name = (part: string, text: string) =>
    h("span", part, { dir: "auto" }, ...(names.get(text)?.cloneNode(true).childNodes ?? [text]));

  const link = (section: SearchSection, at: number) => {
    const heading = section.heading || title;
    const isTop = heading === title;
    // As many lines as the styles show.
    const passage = markedExcerpt(section.excerpt, at && isTop ? "" : heading, popup ? (at ? 1 : 2) : Infinity);
    const text = h(
      "span",
      "text",
      {},
      !at && !!trail && h("span", "breadcrumb", { dir: "auto" }, trail),
      !at && name("title", title || url),
      (!isTop || (at > 0 && !passage)) && name("heading", heading),
      passage,
    );
    const option = popup && { role: "option", id: `o${rank}-${at}`, tabindex: -1, "aria-selected": false };
    return h(
      "a",
      at ? "link section" : "link",
      { href: section.url, "data-rank": rank, ...option },
      icon(at ? HASH : SHEET),
      text,
    );
  };

  const role = popup ? { role: "group", "aria-label": title } : { role: "listitem" };
  return h("div", "result", { ...role, lang, dir: "auto" }, ...[best, ...others].map(link));
}

/** Lays `text` out, unseen, in each font of a result. Loading them would make the first answer's task a long one. */
export function rehearse(parent: HTMLElement, text: string): void {
  const lines = ["breadcrumb", "title", "heading", "excerpt"].map((part) =>
    h("div", part, {}, `${text}…`, h("mark", "mark", {}, text)),
  );
  const sample = parent.appendChild(h("div", "", { class: "status" }, ...lines));
  sample.getClientRects();
  sample.remove();
}
