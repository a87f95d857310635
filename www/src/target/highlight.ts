// Marks the terms on the page that a result opened. Ranges are painted; no node is added or split.

import type { SearchIndex } from "../api.js";
import { adoptStyles } from "../shared/dom.js";
import { ignore } from "../shared/errors.js";
import { takeNotice } from "./arrival.js";

/** What highlighting needs of a search box. */
interface Host {
  index(): Promise<SearchIndex>;
  lang(): string | undefined;
}

const NAME = "sitedig";
const STYLE = `::highlight(${NAME}){background:var(--sitedig-highlight,#ffe066);color:var(--sitedig-highlight-text,#000)}`;

let styled = false;
let current: AbortController | undefined;

export function highlightOnArrival(host: Host): void {
  const [, query, , heading] = takeNotice() ?? [];
  // The reader has the page. A failure here is not worth a message.
  if (query) highlight(host, query, heading).catch(ignore);
}

async function highlight(host: Host, query: string, heading?: string | null): Promise<void> {
  current?.abort();
  const controller = (current = new AbortController());
  const { signal } = controller;
  const listening = { signal, capture: true, passive: true };
  signal.onabort = () => CSS.highlights?.delete(NAME);
  addEventListener("keydown", ({ key }) => key === "Escape" && controller.abort(), listening);
  // A reader who has begun to move about the page is not pulled away.
  let reading = false;
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (reading = true), listening);

  const index = await host.index();
  const section = fragmentTarget() ?? headingNamed(heading);
  const main = document.querySelector("main,[role=main]");
  const root = main?.contains(section ?? main) ? main : document.body;
  const ranges = await index.matches(query, root, { lang: host.lang() });
  if (signal.aborted) return;

  if (CSS.highlights) {
    if (!styled) adoptStyles(document, STYLE);
    styled = true;
    const painted = new Highlight();
    for (const range of ranges) painted.add(range);
    CSS.highlights.set(NAME, painted);
  }
  if (reading) return;
  const candidates = ranges.filter((range) => !section || range.comparePoint(section, 0) <= 0);
  const first = candidates.find(isVisible) ?? candidates.find(unfold);
  if (first) reveal(first);
}

/** Not `:target`, which is set only once the browser has scrolled there. */
function fragmentTarget(): Element | undefined {
  const id = new URLSearchParams(`id=${location.hash.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id");
  return id ? (document.getElementById(id) ?? document.getElementsByName(id)[0]) : undefined;
}

/** A section whose heading has no `id` has no fragment either. */
const headingNamed = (text?: string | null): Element | undefined =>
  [...document.querySelectorAll("h1,h2,h3,h4,h5,h6,dt")].find(
    ({ textContent }) => text && letters(textContent) === letters(text),
  );

/** Leaves out spaces, and the sign of a permalink. */
const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

const isVisible = (range: Range): boolean =>
  range.startContainer.parentElement?.checkVisibility?.() !== false && range.getClientRects().length > 0;

/** Opens the `details` around a match, as the browser's own Find does. False where that does not show it. */
function unfold(range: Range): boolean {
  const fold = range.startContainer.parentElement?.closest<HTMLDetailsElement>("details:not([open])");
  if (!fold) return false;
  fold.open = true;
  unfold(range);
  return isVisible(range);
}

function reveal(range: Range): void {
  const offCentre = () => range.getBoundingClientRect().top - innerHeight / 2;
  const outOfView = () => Math.abs(offCentre()) > innerHeight / 2 || range.getBoundingClientRect().bottom > innerHeight;
  if (outOfView()) range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  // Its element, such as a long listing, may be taller than the window.
  if (outOfView()) scrollBy({ top: offCentre(), behavior: "instant" });
}
