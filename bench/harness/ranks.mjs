// MRR@10: the mean of one over the rank of the first right page.

/** @param {string} url */
const fileOf = (url) =>
  decodeURIComponent(new URL(url, "https://localhost").pathname).replace(/\/$/, "/index.html").slice(1);

/**
 * @param {{ query: string, right: string[] }[]} judgments
 * @param {(query: string) => string[] | Promise<string[]>} search gives URLs, the best first
 */
export async function meanReciprocalRank(judgments, search) {
  let sum = 0;
  for (const { query, right } of judgments) {
    const rank = (await search(query)).slice(0, 10).findIndex((url) => right.includes(fileOf(url))) + 1;
    if (rank > 0) sum += 1 / rank;
  }
  return sum / judgments.length;
}

/**
 * The same, in one long visit.
 * @param {Awaited<ReturnType<typeof import("./reader.mjs").readerOf>>} reader
 * @param {{ query: string, right: string[] }[]} judgments
 */
export const ranksInBrowser = (reader, judgments) =>
  reader.stay((search) => meanReciprocalRank(judgments, (query) => search.evaluate((find, text) => find(text), query)));
