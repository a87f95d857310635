// The ratios to Pagefind as an SVG bar chart, in light and dark.
import { measuresOf, ratioOf } from "./figures.mjs";

const [WIDTH, LEFT, RIGHT, TOP, BAR, GAP] = [760, 240, 50, 56, 13, 14];
/** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73"];

const STYLE = `svg { --ink: #1f2328; --paper: #fff; font: 13px system-ui, sans-serif }
@media (prefers-color-scheme: dark) { svg { --ink: #e6edf3; --paper: #0d1117 } }
text { fill: var(--ink); dominant-baseline: central } line { stroke: var(--ink) } .value { font-size: 11px }`;

/** @param {import("./figures.mjs").Comparison[]} comparisons */
export function chart(comparisons) {
  const sites = [...new Set(comparisons.map(({ site }) => site))];
  const measures = measuresOf(comparisons);
  const longest = Math.max(1, ...comparisons.map(ratioOf));
  const length = (/** @type {number} */ ratio) => Math.round((ratio / longest) * (WIDTH - LEFT - RIGHT));
  const topOf = (/** @type {string} */ measure) => TOP + measures.indexOf(measure) * (sites.length * BAR + GAP);
  const height = TOP + measures.length * (sites.length * BAR + GAP);

  const legend = sites.map((site, index) => {
    const x = LEFT + index * 110;
    return `<rect x="${x}" y="10" width="12" height="12" fill="${COLOURS[index]}"/><text x="${x + 17}" y="16">${site}</text>`;
  });
  const labels = measures.map(
    (name) => `<text x="${LEFT - 10}" y="${topOf(name) + (sites.length * BAR) / 2}" text-anchor="end">${name}</text>`,
  );
  const bars = comparisons.map((row) => {
    const index = sites.indexOf(row.site);
    const [y, width] = [topOf(row.measure) + index * BAR, length(ratioOf(row))];
    const value = `<text class="value" x="${LEFT + width + 5}" y="${y + BAR / 2 - 1}">${ratioOf(row).toFixed(2)}</text>`;
    return `<rect x="${LEFT}" y="${y}" width="${width}" height="${BAR - 2}" fill="${COLOURS[index]}"/>${value}`;
  });
  const par = LEFT + length(1);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">
<title>What sitedig costs as a share of what Pagefind costs. Shorter is better.</title>
<style>${STYLE}</style>
<rect width="100%" height="100%" fill="var(--paper)"/>
<line x1="${par}" x2="${par}" y1="${TOP - 8}" y2="${height - 6}" stroke-dasharray="4 3"/>
<text x="${par}" y="${TOP - 18}" text-anchor="middle">Pagefind = 1</text>
${[...legend, ...labels, ...bars].join("\n")}
</svg>
`;
}
