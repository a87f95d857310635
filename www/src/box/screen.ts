// What the reader sees of the page. On a phone that is less than the window where something is wider
// than the screen, and it is drawn small where the page has no viewport tag.

/** Keeps `--left`, `--top`, `--width`, `--height` and `--zoom` on `frame`. `zoom` undoes a page's shrinking. */
export function followScreen(frame: HTMLElement, signal: AbortSignal): void {
  const screen = visualViewport as VisualViewport;
  const follow = () => {
    const { offsetLeft: left, offsetTop: top, width, height } = screen;
    for (const [name, pixels] of Object.entries({ left, top, width, height }))
      frame.style.setProperty(`--${name}`, `${pixels}px`);
    frame.style.setProperty("--zoom", `${zoom()}`);
  };
  for (const type of ["resize", "scroll"]) screen.addEventListener(type, follow, { signal });
  addEventListener("load", follow, { signal });
  follow();
}

export const zoom = (): number => Math.max(1, 1 / (visualViewport as VisualViewport).scale);
