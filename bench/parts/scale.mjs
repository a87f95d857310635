// The Rust docs: the largest real site at hand. Pagefind is not run on it.
import path from "node:path";
import { filesIn } from "../../scripts/shell.mjs";
import { build, sizeOf } from "../harness/build.mjs";
import { median, show, table, verdict } from "../harness/figures.mjs";
import { tabMemory } from "../harness/memory.mjs";
import { readerOf } from "../harness/reader.mjs";
import { queryLines, rustDocs, siteFolder } from "../harness/sites.mjs";

/** @typedef {Awaited<ReturnType<typeof readerOf>>} Reader */

/** @param {string} file */
const isPage = (file) => file.endsWith(".html");

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const COMMON_WORDS = ["the", "a", "of", "fn", "self", "impl", "for", "pub"];

/**
 * The bytes of the dearest of these as a first search.
 * @param {Reader} reader
 * @param {string[]} queries
 */
async function dearest(reader, queries) {
  let most = 0;
  for (const query of queries) most = Math.max(most, (await reader.firstAnswer([query], false)).bytes);
  return most;
}

/**
 * The tab's memory after each third of a visit that searches for items from all over the site.
 * @param {Reader} reader
 * @param {string} site
 * @param {number} third searches
 */
function longVisit(reader, site, third) {
  const items = [...new Set(filesIn(site).flatMap((file) => /([^./]+)\.html$/.exec(file)?.[1] ?? []))];
  const spread = (/** @type {number} */ round) =>
    Array.from({ length: third }, (_, index) => items[Math.floor(((index + round / 3) * items.length) / third)]);
  return reader.stay(async (search) => {
    const marks = [];
    for (const round of [0, 1, 2]) {
      await search.evaluate(async (find, texts) => {
        for (const text of texts) await find(text);
      }, spread(round));
      marks.push({ searches: (round + 1) * third, bytes: await tabMemory() });
    }
    return marks;
  });
}

/** @param {import("../main.mjs").Settings} settings */
export async function measure({ quick, few }) {
  const [site, small] = [path.join(rustDocs(), quick ? "book" : ""), siteFolder("postgres")];
  const smallSeconds = median(Array.from({ length: few(3) }, () => build("sitedig", small).seconds));
  // Counting the pages also brings their folders into the system's cache, as the small site's are.
  const html = sizeOf(site, isPage);
  const { out, seconds, peakBytes } = build("sitedig", site);
  const reader = await readerOf("sitedig", out, "en");
  return {
    html,
    seconds,
    peakBytes,
    slowdown: seconds / html.bytes / (smallSeconds / sizeOf(small, isPage).bytes),
    bundle: sizeOf(out),
    firstAnswer: await reader.firstAnswer(queryLines("rust.txt").slice(0, few(15))),
    letterBytes: await dearest(reader, LETTERS.slice(0, few(26))),
    commonBytes: await dearest(reader, COMMON_WORDS.slice(0, few(8))),
    memory: await longVisit(reader, site, few(700)),
  };
}

/** @param {Awaited<ReturnType<typeof measure>>} result */
export function write({ html, seconds, peakBytes, slowdown, bundle, firstAnswer, letterBytes, commonBytes, memory }) {
  /** @type {(name: string, unit: import("../harness/figures.mjs").Unit, value: number, most?: number) => string[]} */
  const row = (name, unit, value, most) => [
    name,
    show[unit](value),
    most ? verdict(show[unit](most), value <= most) : "",
  ];
  return table(
    ["Measure", "sitedig", "At most"],
    [
      row("HTML, files", "count", html.files),
      row("HTML, bytes", "bytes", html.bytes),
      row("Build, time", "seconds", seconds),
      row("Time per byte, over that on postgres", "count", slowdown, 1.5),
      row("Build, peak memory", "bytes", peakBytes, 1e9),
      row("Bundle, bytes", "bytes", bundle.bytes),
      row("Bundle, files", "count", bundle.files, 9999),
      row("Largest file", "bytes", bundle.largest, 20e6),
      row("First answer, time", "seconds", firstAnswer.ms / 1000),
      row("First answer, bytes", "bytes", firstAnswer.bytes, 300e3),
      row("First answer, the dearest single letter", "bytes", letterBytes, 1e6),
      row("First answer, the dearest common word", "bytes", commonBytes, 1e6),
      ...memory.map(({ searches, bytes }) =>
        row(`The tab's memory after ${show.count(searches)} searches`, "bytes", bytes),
      ),
    ],
  );
}
