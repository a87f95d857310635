// A field whose results drop down over the page.

import type { Controller } from "../controller.js";
import { fixedOrigin, zoom } from "../screen.js";
import type { Form } from "./form.js";

/** In pixels: the panel's least width where the window allows, and its distance from everything. */
const WIDTH = 560;
const GAP = 8;

export function dropdown(box: Controller): Form {
  const { view } = box;
  const { field, input, panel } = view;
  let wanted = false;

  // As a popover it lies above the page, where no header can clip or cover it.
  if ("togglePopover" in HTMLElement.prototype) panel.setAttribute("popover", "manual");
  panel.classList.add("floats");

  function place(): void {
    const { left, right, top, bottom, width: fieldWidth } = field.getBoundingClientRect();
    // The visual viewport leaves out scrollbars and a phone's keyboard.
    const { offsetLeft, offsetTop, width: across, height } = visualViewport as VisualViewport;
    const width = Math.min(Math.max(fieldWidth, WIDTH * zoom()), across - 2 * GAP);
    const start = left + right > across ? right - width : left;
    const [above, below] = [top - offsetTop, offsetTop + height - bottom];
    const upwards = below < WIDTH / 2 && above > below;
    // Without popover, a header that has a filter or a transform is what it is fixed to.
    Object.assign(panel.style, { left: 0, top: 0, translate: "" });
    const { x, y } = panel.popover ? { x: fixedOrigin(), y: 0 } : panel.getBoundingClientRect();
    Object.assign(panel.style, {
      width: `${width}px`,
      left: `${offsetLeft + Math.max(GAP, Math.min(start - offsetLeft, across - width - GAP)) - x}px`,
      top: `${(upwards ? top - GAP : bottom + GAP) - y}px`,
      translate: upwards ? "0 -100%" : "",
      maxHeight: `min(40em, ${(upwards ? above : below) - 2 * GAP}px)`,
    });
  }

  function drawn(): void {
    const shown = wanted && !!box.shown;
    const changed = shown === panel.hidden;
    view.showPanel(shown);
    if (shown && changed) place();
    if (changed && panel.isConnected) panel.togglePopover?.(shown);
  }

  function want(open: boolean): void {
    wanted = open;
    if (open) box.resume();
    drawn();
  }

  input.onfocus = input.onclick = () => want(true);
  // The field keeps the focus, also in browsers that give none to a clicked link.
  panel.onmousedown = (event) => {
    if (event.target !== view.reason) event.preventDefault();
  };

  return {
    nodes: [field, panel, view.status],
    connect(signal) {
      const follow = () => panel.hidden || place();
      addEventListener("scroll", follow, { signal, capture: true, passive: true });
      visualViewport?.addEventListener("resize", follow, { signal });
      // Not on blur: putting a phone's keyboard away must leave the results to be read.
      const leave = (event: Event) => event.composedPath().includes(box.host.element) || want(false);
      for (const type of ["pointerdown", "focusin"]) addEventListener(type, leave, { signal, capture: true });
    },
    open() {
      input.focus();
      want(true);
    },
    close: () => want(false),
    isOpen: () => wanted,
    escape() {
      if (panel.hidden) return box.empty();
      input.focus();
      want(false);
      return true;
    },
    asked: () => (wanted = true),
    drawn,
  };
}
