// Chooses colours that can be read together, whatever the page and its owner have set.

import type { Host } from "./host.js";

/** The grey on which black and white are equally legible. */
const MIDDLE = 0.46;

export const prefersDark = (): MediaQueryList => matchMedia("(prefers-color-scheme: dark)");

export function matchTheme(host: Host, frame: HTMLElement, probe: HTMLElement): void {
  const given = (name: string) => {
    probe.style.color = `var(--sitedig-${name},#0000)`;
    return lightness(getComputedStyle(probe).color);
  };
  // One colour of the owner's decides which others go with it.
  const text = given("text") ?? given("muted");
  const panel = given("panel");
  const surface = given("background") ?? panel;
  const ground = surface ?? (text === undefined ? behind(host) : 1 - text);
  const dark = (host.get("theme") ?? (ground < MIDDLE ? "dark" : "light")) === "dark";
  const accent = given("accent") ?? (dark ? 0.7 : 0.3);
  frame.dataset.theme = dark ? "dark" : "light";
  frame.style.setProperty("--on-accent", accent > 0.5 ? "#14151f" : "#fff");
  // The page's text must not show through what lies over it.
  frame.style.setProperty("--backing", panel === undefined ? null : "var(--ground)");
  // On a middle tone, only the strongest colour can be read.
  const isMiddle = Math.abs((surface ?? 1) - 0.5) < 0.25;
  frame.style.setProperty("--muted", isMiddle ? "var(--sitedig-muted,var(--text))" : null);
  frame.style.setProperty("--link", isMiddle || (dark ? accent < 0.35 : accent > 0.6) ? "var(--text)" : null);
}

/** The lightness of what is painted behind the box. A floating one lies over the middle of the page. */
function behind({ element }: Host): number {
  const layers = document.elementsFromPoint(innerWidth / 2, innerHeight / 2).filter((layer) => layer !== element);
  const floats = element.matches("[floating],[field]");
  const painters = floats ? layers.filter((layer) => layer.clientHeight > innerHeight / 2) : [];
  for (let outer = floats ? document.body : element.parentElement; outer; outer = outer.parentElement)
    painters.push(outer);
  for (const painter of painters) {
    const { backgroundColor, backgroundImage, color } = getComputedStyle(painter);
    const painted = lightness(backgroundColor);
    if (painted !== undefined) return painted;
    // Under a picture or a gradient, the text that is meant to be read on it tells.
    if (backgroundImage !== "none") return (lightness(color) ?? 0) > 0.7 ? 0 : 1;
  }
  // A page with no colours at all leaves the choice to the reader.
  const text = lightness(getComputedStyle(document.body).color) ?? 0;
  return text > 0.7 || (!text && prefersDark().matches) ? 0 : 1;
}

/** Roughly, from 0 to 1, and nothing where it is see-through. A computed colour is `rgb()`, or keeps its own notation. */
function lightness(colour: string): number | undefined {
  const [first = 0, second = 0, third = 0, alpha = 1] = (colour.match(/\b[\d.]+/g) ?? []).map(Number);
  if (alpha < 0.5) return undefined;
  const luma = 0.25 * first + 0.67 * second + 0.08 * third;
  if (colour.startsWith("rgb")) return luma / 255;
  return colour.startsWith("color") ? luma : colour.startsWith("l") ? first / 100 : first;
}
