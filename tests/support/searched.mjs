// A site of short pages with one-word names, and what its bundle answers.
import assert from "node:assert/strict";
import { join } from "node:path";

import { crawl, search } from "./cli.mjs";
import { writeSite } from "./site.mjs";

export const doc = (title, body, lang = "en") =>
  `<!doctype html><html${lang ? ` lang="${lang}"` : ""}><meta charset="utf-8"><title>${title}</title><body>${body}`;

/** `/guide/a.html#top` is `guide/a`. */
export const namesIn = (answer) => answer.results.map(({ url }) => url.replace(/^\/|\.html(#.*)?$/g, ""));

/**
 * A page is a whole `doc`, or the markup of a body. `config` is the text of sitedig.toml.
 * `order` gives the names of a query's results, and `found` the same in alphabetical order.
 */
export async function searched(pages, { flags = [], config } = {}) {
  const files = Object.entries(pages).map(([name, html]) => [
    `${name}.html`,
    html.startsWith("<!doctype") ? html : doc("Notes", html),
  ]);
  const configFlags = config ? ["--config", join(writeSite({ "sitedig.toml": config }), "sitedig.toml")] : [];
  const run = await crawl(writeSite(Object.fromEntries(files)), ...flags, ...configFlags);
  assert.equal(run.code, 0, run.stderr);
  const ask = (query, ...options) => search(run.out, query, ...options);
  const order = async (query, ...options) => namesIn(await ask(query, ...options));
  return { ...run, ask, order, found: async (query, ...options) => (await order(query, ...options)).sort() };
}
