// The box's pictures: each is one stroked path on a grid of 20.

import { setAttributes } from "./dom.js";

export const LENS = "M15 9A6 6 0 1 1 3 9a6 6 0 0 1 12 0m-1.6 4.4L18 18";
export const NOTHING = "M15 9A6 6 0 1 1 3 9a6 6 0 0 1 12 0m-1.6 4.4L18 18M7 7l4 4m0-4-4 4";
export const WARNING = "M10 3 2 17h16zm0 5.5v3.5m0 2.5h0";
export const CROSS = "m5 5 10 10m0-10L5 15";
export const SHEET = "M12 2H4v16h12V6zv4h4M7 10h6m-6 4h6";
export const CLOCK = "M17 10A7 7 0 1 1 3 10a7 7 0 0 1 14 0m-7-4v4l3 2";
export const HASH = "M8 3 6 17m8-14-2 14M4 7h13M3 13h13";

export function icon(shape: string): SVGElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag)) as [
    SVGElement,
    SVGElement,
  ];
  setAttributes(svg, { viewBox: "0 0 20 20", "aria-hidden": true, part: "icon" });
  setAttributes(path, { d: shape });
  svg.append(path);
  return svg;
}
