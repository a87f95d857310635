// Results in the flow of the page. `sitedig-page.js` brings its address and its facets.

import { ignore } from "../../shared/errors.js";
import type { Controller } from "../controller.js";
import type { Form } from "./form.js";

export function resultsPage(box: Controller): Form {
  const { view, host } = box;
  view.panel.classList.add("flows");
  let connection: AbortSignal | undefined;
  let follow: (() => void) | undefined;

  async function equip(): Promise<void> {
    const equip = await host.setting.load("page");
    if (connection && !follow) follow = equip(box, connection);
  }

  return {
    nodes: [view.field, view.panel, view.status],
    connect(signal) {
      [connection, follow] = [signal, undefined];
      box.warmUp();
      equip().catch(() => box.question.query || box.ask(new URLSearchParams(location.search).get("q") ?? ""));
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
      if (follow) follow();
      else equip().catch(ignore);
    },
  };
}
