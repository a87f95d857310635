// Results in the flow of the page. Its address holds all that is shown, so a reload or a link shows the same.

import { ignore } from "../../shared/errors.js";
import type { Question } from "../../shared/presenter.js";
import type { Controller } from "../controller.js";
import type { Form } from "./form.js";

const FILTER = "filter.";
/** A link cannot ask for more results than this at once. */
const MOST_SHOWN = 500;
/** WebKit throws past 100 changes of the address in 10 seconds, so after a burst they are spaced out. */
const BURST = 30;
const SPACING_MS = 200;

export function resultsPage(box: Controller): Form {
  const { view } = box;
  view.panel.classList.add("flows");
  let [nextAt, path] = [0, ""];
  let timer: number | undefined;

  function inAddress(): Question {
    const given = new URLSearchParams(location.search);
    const filters = [...given].filter(([name]) => name.startsWith(FILTER));
    return {
      query: given.get("q") ?? "",
      filters: filters.map(([name, value]) => [name.slice(FILTER.length), value]),
      limit: Math.max(box.pageSize(), Math.min(MOST_SHOWN, parseInt(given.get("shown") ?? "") || 0)),
      sort: given.get("sort") ?? undefined,
    };
  }

  function addressOf({ query, filters, limit }: Question): string {
    const url = new URL(location.href);
    const given = url.searchParams;
    for (const name of [...given.keys()]) if (name.startsWith(FILTER) || name === "shown") given.delete(name);
    if (query) given.set("q", query);
    else given.delete("q");
    for (const [key, value] of filters) given.append(FILTER + key, value);
    if (limit > box.pageSize()) given.set("shown", `${limit}`);
    return url.href;
  }

  const isInAddress = (question: Question) => addressOf(question) === addressOf(inAddress());

  function read(): void {
    path = location.pathname;
    const question = inAddress();
    if (isInAddress(box.question) && question.sort === box.question.sort) return;
    box.fill(question.query);
    box.run(question);
  }

  function write(): void {
    clearTimeout(timer);
    // A router may have left the page meanwhile.
    if (location.pathname !== path || isInAddress(box.question)) return;
    const now = performance.now();
    if (now < nextAt) return void (timer = setTimeout(write, SPACING_MS));
    nextAt = Math.max(nextAt, now - BURST * SPACING_MS) + SPACING_MS;
    history.replaceState(history.state, "", addressOf(box.question));
  }

  return {
    nodes: [view.field, view.panel, view.status],
    connect(signal) {
      nextAt = -BURST * SPACING_MS;
      addEventListener("popstate", read, { signal });
      read();
    },
    open: () => view.input.focus(),
    close: ignore,
    isOpen: () => true,
    escape() {
      if (view.focused() === view.input) return box.empty();
      view.input.focus();
      return true;
    },
    drawn() {
      view.showPanel(!!box.shown);
      write();
    },
  };
}
