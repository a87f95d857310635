// The round button in a corner of the window, which gives way to the site's own controls.

import type { Host } from "../host.js";

const CONTROLS = "a[href],button,input,select,textarea,summary,iframe,[role=button],[onclick]";
/** Places to try, each half a button further from the corner, and points to test along each side of one. */
const PLACES = 12;
const POINTS = 5;

export function float(host: Host, button: HTMLElement, signal: AbortSignal): void {
  const { style } = button;
  let timer: number | undefined;

  function place(): boolean {
    const corner = host.get("corner") ?? (getComputedStyle(button).direction === "rtl" ? "left" : "right");
    const down = !corner.includes("top");
    style.setProperty("--down", `${+down}`);
    style.setProperty("--across", `${+corner.includes("right")}`);
    return down;
  }

  function giveWay(): void {
    if (host.get("floating") === undefined) return;
    const down = place();
    style.removeProperty("--aside");
    const { left, top, width } = button.getBoundingClientRect();
    const page = document.scrollingElement ?? document.body;
    // Anywhere but at the page's end, the reader can scroll a control out from under the button.
    const canScroll = (down ? page.scrollHeight - scrollY - innerHeight : scrollY) > 2 * width;
    for (let step = 0; width && step < PLACES; step++) {
      const aside = (step * width) / (down ? -2 : 2);
      if (covers(left, top + aside, width, canScroll)) continue;
      return style.setProperty("--aside", `${aside}px`);
    }
  }

  function covers(left: number, top: number, size: number, canScroll: boolean): boolean {
    for (let point = 0; point < POINTS * POINTS; point++) {
      const gap = size / (POINTS - 1);
      const [x, y] = [left + gap * (point % POINTS), top + gap * Math.floor(point / POINTS)];
      const topIn = (root: DocumentOrShadowRoot | null | undefined) =>
        root?.elementsFromPoint(x, y).find((layer) => layer !== host.element);
      const outer = topIn(document);
      const under = topIn(outer?.shadowRoot) ?? outer;
      const isControl = under && (under.closest(CONTROLS) || getComputedStyle(under).cursor === "pointer");
      if (isControl && (!canScroll || isFixed(under) || isFixed(outer))) return true;
    }
    return false;
  }

  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(giveWay, 80);
  };
  // A back-to-top button fades in after the scrolling that calls for it.
  for (const type of ["scroll", "resize", "load", "transitionend", "animationend", "click"])
    addEventListener(type, soon, { signal, capture: true });
  visualViewport?.addEventListener("scroll", soon, { signal });
  // A cookie bar or a chat button comes late, and with no event.
  const observer = new MutationObserver(soon);
  observer.observe(document.body, { childList: true });
  signal.addEventListener("abort", () => observer.disconnect());
  place();
  soon();
}

const isFixed = (element?: Element | null): boolean =>
  !!element && (/fixed|sticky/.test(getComputedStyle(element).position) || isFixed(element.parentElement));
