export const prefersDark = (): MediaQueryList => matchMedia("(prefers-color-scheme: dark)");

/**
 * A site's own colours count before the reader's preference: many sites have only a light theme,
 * or a switch of their own. Light text means a dark page, whatever paints its background.
 */
export function pageIsDark(): boolean {
  const { body, documentElement } = document;
  if (lightness(getComputedStyle(body).color) > 0.5) return true;
  const painted = [body, documentElement].some(
    (element) => getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)",
  );
  return !painted && prefersDark().matches;
}

/** Roughly, from 0 to 1. A computed colour is `rgb()`, or keeps the notation of its colour space. */
function lightness(colour: string): number {
  const [first = 0, second = 0] = (colour.match(/\b[\d.]+/g) ?? []).map(Number);
  if (colour.startsWith("rgb")) return second / 255;
  return colour.startsWith("l") ? first / 100 : first;
}
