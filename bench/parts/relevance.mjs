// How often the right page comes first: MRR@10 on the judged queries.
import { bundleOf } from "../harness/build.mjs";
import { table, verdict } from "../harness/figures.mjs";
import { ranksInBrowser } from "../harness/ranks.mjs";
import { readerOf } from "../harness/reader.mjs";
import { SITES, judged } from "../harness/sites.mjs";

const SETS = [
  { set: "postgres.index", query: "an entry of the book's index", target: 0.83 },
  { set: "postgres.prefixes", query: "the same, its last word cut to two thirds", target: 0.82 },
  { set: "postgres.typos", query: "the same, with one typo", target: 0.78 },
  { set: "python.api", query: "a function, class or method", target: 0.97 },
  { set: "python.topics", query: "a topic in the general index", target: 0.66 },
  { set: "handbook-fr.headings", query: "a heading, in lower case without accents", target: 0.97 },
];

/**
 * @param {import("../harness/build.mjs").Engine} engine
 * @param {string} site
 * @param {boolean} tuned
 * @param {ReturnType<typeof judged>} judgments
 */
async function meanReciprocalRank(engine, site, tuned, judgments) {
  return ranksInBrowser(await readerOf(engine, bundleOf(engine, site, tuned), SITES[site].lang), judgments);
}

/** @param {import("../main.mjs").Settings} settings */
export async function measure({ sites, few }) {
  const rows = [];
  for (const row of SETS) {
    const [site] = row.set.split(".");
    if (!sites.includes(site)) continue;
    const judgments = judged(row.set).slice(0, few(200));
    // Nothing is timed here, so the three can share the machine.
    const [sitedig, ...pagefind] = await Promise.all([
      meanReciprocalRank("sitedig", site, false, judgments),
      meanReciprocalRank("pagefind", site, false, judgments),
      meanReciprocalRank("pagefind", site, true, judgments),
    ]);
    rows.push({ ...row, sitedig, pagefind: Math.max(...pagefind) });
  }
  return rows;
}

/** @param {Awaited<ReturnType<typeof measure>>} rows */
export const write = (rows) =>
  table(
    ["Set", "A query is", "sitedig", "Pagefind", "Target"],
    rows.map(({ set, query, sitedig, pagefind, target }) => [
      set,
      query,
      sitedig.toFixed(3),
      pagefind.toFixed(3),
      verdict(target.toFixed(2), sitedig >= target),
    ]),
  );
