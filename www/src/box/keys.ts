// The keyboard inside the box. The arrows come with the results.

import type { Controller } from "./controller.js";
import type { Form } from "./forms/form.js";

export function handleKeys(box: Controller, form: Form, frame: HTMLElement): void {
  const { view } = box;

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
    else return;
    event.preventDefault();
  };
}
