// Whole questions: how often the right page comes first, and what a first answer weighs.
// The sets are other people's data, so they are read from the folders that the environment names.
import path from "node:path";
import { build } from "../harness/build.mjs";
import { show, table, verdict } from "../harness/figures.mjs";
import { LIBRARIES, pagesIn } from "../harness/libraries.mjs";
import { meanReciprocalRank, ranksInBrowser } from "../harness/ranks.mjs";
import { readerOf } from "../harness/reader.mjs";
import { judged, siteFolder } from "../harness/sites.mjs";

const TARGETS = {
  "git.tasks": 0.63,
  "python.questions": 0.4,
  "bank.questions": 0.67,
  "xquad-en.questions": 0.95,
  "xquad-de.questions": 0.935,
  "xquad-ar.questions": 0.925,
  "xquad-tr.questions": 0.925,
  "xquad-zh.questions": 0.95,
  "xquad-th.questions": 0.925,
};

/** A question's bytes, against a keyword's on the same site. */
const MOST_BYTES = 1.4;
const ENGINES = ["sitedig", "Pagefind", ...Object.keys(LIBRARIES)];

export const lacks = () =>
  process.env.SITEDIG_QUESTIONS && process.env.SITEDIG_SITES ? undefined : "SITEDIG_QUESTIONS and SITEDIG_SITES";

/**
 * A question's longest word.
 * @param {string} question
 * @param {string} lang
 */
const keywordOf = (question, lang) =>
  [...new Intl.Segmenter(lang, { granularity: "word" }).segment(question)]
    .map(({ segment }) => segment)
    .reduce((longest, word) => (word.length > longest.length ? word : longest));

/** @param {import("../main.mjs").Settings} settings */
export async function measure({ few }) {
  const rows = [];
  for (const [set, target] of Object.entries(TARGETS)) {
    const [site] = set.split(".");
    const [folder, lang = "en"] = [siteFolder(site), site.split("-")[1]];
    const judgments = judged(path.resolve(`${process.env.SITEDIG_QUESTIONS}`, set)).slice(0, few(300));
    const questions = judgments.slice(0, few(15)).map(({ query }) => query);
    /** @type {Record<string, { rank: number, bytes: number }>} */
    const engines = {};
    let keywordBytes = 0;
    for (const engine of /** @type {const} */ (["sitedig", "pagefind"])) {
      const reader = await readerOf(engine, build(engine, folder).out, lang);
      const bytesOf = async (/** @type {string[]} */ queries) => (await reader.firstAnswer(queries, false)).bytes;
      engines[engine] = { rank: await ranksInBrowser(reader, judgments), bytes: await bytesOf(questions) };
      if (engine === "sitedig") keywordBytes = await bytesOf(questions.map((text) => keywordOf(text, lang)));
    }
    const pages = await pagesIn(folder);
    for (const [name, library] of Object.entries(LIBRARIES)) {
      const { search, bytes } = library(pages);
      engines[name.toLowerCase()] = { rank: await meanReciprocalRank(judgments, search), bytes };
    }
    rows.push({ set, target, engines, keywordBytes });
  }
  return rows;
}

/** @param {Awaited<ReturnType<typeof measure>>} rows */
export function write(rows) {
  const figures = (/** @type {(typeof rows)[0]} */ row) => ENGINES.map((name) => row.engines[name.toLowerCase()]);
  const ranks = rows.map((row) => [
    row.set,
    ...figures(row).map(({ rank }) => rank.toFixed(3)),
    verdict(row.target.toFixed(3), Number(row.engines.sitedig.rank.toFixed(3)) >= row.target),
  ]);
  const bytes = rows.map((row) => {
    const ratio = row.engines.sitedig.bytes / row.keywordBytes;
    const weights = figures(row).map(({ bytes }) => show.bytes(bytes));
    return [row.set, ...weights, ratio.toFixed(2), verdict(`${MOST_BYTES}`, ratio <= MOST_BYTES)];
  });
  return [
    table(["MRR@10", ...ENGINES, "Target"], ranks),
    table(["Bytes to a first answer", ...ENGINES, "sitedig ÷ its keyword", "Target"], bytes),
  ].join("\n\n");
}
