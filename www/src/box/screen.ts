// What the reader sees of the page. On a phone that is less than the window where something is wider
// than the screen, and it is drawn small where the page has no viewport tag.

import { h } from "../shared/dom.js";

/** Keeps `--left`, `--top`, `--width`, `--height` and `--zoom` on `frame`. `zoom` undoes a page's shrinking. */
export function followScreen(frame: HTMLElement, signal: AbortSignal): void {
  const screen = visualViewport as VisualViewport;
  const follow = () => {
    const { offsetLeft, offsetTop: top, width, height } = screen;
    const left = offsetLeft - fixedOrigin();
    for (const [name, pixels] of Object.entries({ left, top, width, height }))
      frame.style.setProperty(`--${name}`, `${pixels / (document.documentElement.currentCSSZoom || 1)}px`);
    frame.style.setProperty("--zoom", `${zoom()}`);
  };
  for (const type of ["resize", "scroll"]) screen.addEventListener(type, follow, { signal });
  addEventListener("load", follow, { signal });
  follow();
}

/** Where a fixed element's `left: 0` lies. On a phone, a wide right-to-left page moves that off the screen. */
export function fixedOrigin(): number {
  if (scrollX >= 0) return 0;
  const probe = document.documentElement.appendChild(h("div", ""));
  probe.style.cssText = "position:fixed;left:0";
  const { x } = probe.getBoundingClientRect();
  probe.remove();
  return x;
}

export const zoom = (): number => Math.max(1, 1 / (visualViewport as VisualViewport).scale);
