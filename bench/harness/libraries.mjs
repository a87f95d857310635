// Lunr and MiniSearch, as they come. Each downloads its whole index before its first answer.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import zlib from "node:zlib";
import esbuild from "esbuild";
import { npmPrograms } from "../../scripts/setup.mjs";
import { filesIn } from "../../scripts/shell.mjs";
import { theBrowser } from "./reader.mjs";

/** @typedef {{ id: string, title: string, text: string }} Page */
/** @typedef {{ search(query: string): string[], bytes: number }} Library */

/**
 * @param {string} folder
 * @returns {Promise<Page[]>}
 */
export async function pagesIn(folder) {
  const tab = await (await theBrowser()).newPage();
  const pages = [];
  for (const id of filesIn(folder).filter((file) => file.endsWith(".html"))) {
    const parts = await tab.evaluate(
      (html) => {
        const page = new DOMParser().parseFromString(html, "text/html");
        for (const part of page.querySelectorAll("script,style,nav")) part.remove();
        return { title: page.title, text: (page.querySelector("main,[role=main]") ?? page.body).textContent ?? "" };
      },
      fs.readFileSync(path.join(folder, id), "utf8"),
    );
    pages.push({ id, ...parts });
  }
  await tab.close();
  return pages;
}

/**
 * The module, and a function that weighs it together with an index, minified and gzipped.
 * @param {string} name
 * @param {string} version
 */
function load(name, version) {
  const require = createRequire(path.join(npmPrograms(name, version), "../../any.js"));
  const { code } = esbuild.transformSync(fs.readFileSync(require.resolve(name)), { minify: true });
  const weigh = (/** @type {unknown} */ index) =>
    zlib.gzipSync(code).length + zlib.gzipSync(JSON.stringify(index)).length;
  return [require(name), weigh];
}

/** @type {Record<string, (pages: Page[]) => Library>} */
export const LIBRARIES = {
  Lunr(pages) {
    const [lunr, weigh] = load("lunr", "2.3.9");
    const index = lunr((/** @type {any} */ builder) => {
      builder.field("title", { boost: 3 });
      builder.field("text");
      for (const page of pages) builder.add(page);
    });
    // Its own parser would read a question's punctuation as operators.
    const terms = (/** @type {string} */ text) =>
      lunr.tokenizer(text.replaceAll("*", " ")).map(lunr.trimmer).filter(String);
    const search = (/** @type {string} */ text) =>
      index
        .query((/** @type {any} */ query) => query.term(terms(text)))
        .map((/** @type {{ ref: string }} */ { ref }) => ref);
    return { search, bytes: weigh(index) };
  },
  MiniSearch(pages) {
    const [MiniSearch, weigh] = load("minisearch", "7.2.0");
    const index = new MiniSearch({ fields: ["title", "text"], searchOptions: { boost: { title: 2 } } });
    index.addAll(pages);
    return { search: (text) => index.search(text).map((/** @type {Page} */ { id }) => id), bytes: weigh(index) };
  },
};
