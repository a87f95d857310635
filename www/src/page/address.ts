// The page's address holds all that is shown, so a reload or a link shows the same.

import type { Question, Seat } from "../shared/parts.js";

const FILTER = "filter.";
const RANGE = /^m(in|ax)\./;
/** A link cannot ask for more results than this at once. */
const MOST_SHOWN = 500;
/** WebKit throws past 100 changes of the address in 10 seconds, so after a burst they are spaced out. */
const BURST = 30;
const SPACING_MS = 200;

/** Runs what the address holds, now and after each move in the history. Returns the function that writes it. */
export function followAddress(box: Seat, signal: AbortSignal): () => void {
  let [nextAt, path] = [-BURST * SPACING_MS, location.pathname];
  let timer: number | undefined;

  function inAddress(): Question {
    const given = new URLSearchParams(location.search);
    const filters = [...given].filter(([name]) => name.startsWith(FILTER));
    return {
      query: given.get("q") ?? "",
      filters: filters.map(([name, value]) => [name.slice(FILTER.length), value]),
      ranges: Object.fromEntries([...given].filter(([name, value]) => RANGE.test(name) && value)),
      limit: Math.max(box.pageSize(), Math.min(MOST_SHOWN, parseInt(given.get("shown") ?? "") || 0)),
      sort: given.get("sort") ?? undefined,
    };
  }

  function addressOf({ query, filters, ranges = {}, limit, sort }: Question): string {
    const url = new URL(location.href);
    const given = url.searchParams;
    for (const name of [...given.keys()])
      if (name.startsWith(FILTER) || RANGE.test(name) || /^(q|shown|sort)$/.test(name)) given.delete(name);
    if (query) given.set("q", query);
    for (const [key, value] of filters) given.append(FILTER + key, value);
    for (const [name, value] of Object.entries(ranges)) given.set(name, value);
    if (sort !== undefined) given.set("sort", sort);
    if (limit > box.pageSize()) given.set("shown", `${limit}`);
    return url.href;
  }

  const isInAddress = () => addressOf(box.question) === addressOf(inAddress());

  function read(): void {
    path = location.pathname;
    const question = inAddress();
    box.fill(question.query);
    box.run(question);
  }

  function write(): void {
    clearTimeout(timer);
    // A router may have left the page meanwhile.
    if (location.pathname !== path || signal.aborted || isInAddress()) return;
    const now = performance.now();
    if (now < nextAt) return void (timer = setTimeout(write, SPACING_MS));
    nextAt = Math.max(nextAt, now - BURST * SPACING_MS) + SPACING_MS;
    history.replaceState(history.state, "", addressOf(box.question));
  }

  addEventListener("popstate", () => isInAddress() || read(), { signal });
  // The reader may have begun to type, or Back has brought a question.
  if (!box.question.limit) read();
  else if (!isInAddress() && !box.question.filters.length && !box.question.sort)
    box.run({ ...inAddress(), query: box.question.query, limit: box.question.limit });
  return write;
}
