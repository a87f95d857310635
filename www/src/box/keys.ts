// The keyboard inside the box.

import type { Controller } from "./controller.js";
import type { Form } from "./forms/form.js";

export function handleKeys(box: Controller, form: Form, frame: HTMLElement): void {
  const { view } = box;

  /** Moves through the links and then the field, in a ring. Past the last link, more are loaded first. */
  function step(by: 1 | -1): void {
    const { links, popup } = view;
    const from = popup ? view.active : links.indexOf(view.focused() as HTMLAnchorElement);
    if (view.panel.hidden) form.open();
    if (by > 0 && from === links.length - 1 && !view.more.hidden) box.showMore();
    else view.select(from < 0 && by < 0 ? links.length - 1 : from + by, true);
  }

  /** A quick typist means the first result of what was typed, not of what is still shown. */
  async function enter(event: KeyboardEvent): Promise<void> {
    if (view.popup && view.panel.hidden && box.shown) return form.open();
    if (box.shown?.error || box.question.query !== view.input.value) box.ask(view.input.value);
    let link = box.shown?.query === box.question.query ? view.links[view.active] : undefined;
    if (!link && (await box.settled) && form.isOpen()) link = view.links[0];
    // The click takes the key's modifiers, for a new tab.
    if (view.popup) link?.dispatchEvent(new MouseEvent("click", event));
  }

  // Outside the shadow root the target is not a field, so a site would take typing for its shortcuts.
  const keepInside = (event: KeyboardEvent) => {
    if (event.target === view.input || !view.panel.hidden) event.stopPropagation();
  };
  frame.onkeypress = frame.onkeyup = keepInside;

  frame.onkeydown = (event) => {
    const { key, target } = event;
    // Safari ends a composition before its Enter arrives, and only the legacy code tells.
    if (event.isComposing || event.keyCode === 229) return keepInside(event);
    // An Escape that the box has no use for may close a menu or a dialog of the site's.
    if (key === "Escape" && !form.escape()) return;
    keepInside(event);
    if (key === "Escape") event.stopPropagation();
    else if (key === "Enter" && target === view.input) enter(event);
    else if (
      /^Arrow(Up|Down)$/.test(key) &&
      (view.input.value || view.links[0]) &&
      (target === view.input || form.isOpen())
    )
      step(key === "ArrowUp" ? -1 : 1);
    else return;
    event.preventDefault();
  };
  view.input.addEventListener("input", () => view.select(-1));
}
