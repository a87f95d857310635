// Results in the flow of the page, with the query in its address.

import { ignore } from "../../shared/errors.js";
import type { Controller } from "../controller.js";
import type { Form } from "./form.js";

const inAddress = (): string => new URLSearchParams(location.search).get("q") ?? "";

export function resultsPage(box: Controller): Form {
  const { view } = box;
  view.panel.classList.add("flows");

  function read(): void {
    if (inAddress() !== box.question.query) box.ask(inAddress());
  }

  return {
    nodes: [view.field, view.panel, view.status],
    connect(signal) {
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
    // Here and not at each key, since browsers limit how often the address may change.
    drawn() {
      view.showPanel(!!box.shown);
      const query = box.shown?.query ?? "";
      if (query === inAddress()) return;
      const url = new URL(location.href);
      if (query) url.searchParams.set("q", query);
      else url.searchParams.delete("q");
      history.replaceState(history.state, "", url);
    },
  };
}
