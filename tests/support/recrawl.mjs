// One site, one state and one bundle, for tests that crawl more than once.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";

import { crawl, search, sitedig } from "./cli.mjs";
import { serve } from "./server.mjs";
import { links, page, readFolder, tempDir } from "./site.mjs";

const digest = (bytes) => createHash("sha1").update(bytes).digest("hex");

/** A home page that links to one page a word: `/apple.html` is about `apple`. */
export function pagesAbout(...paths) {
  const pages = paths.map((path) => [`/${path}.html`, page(path, `<p>All about ${path.split("/").at(-1)}.</p>`)]);
  return { "/": page("Home", links(...pages.map(([url]) => url))), ...Object.fromEntries(pages) };
}

/**
 * Serves `pages`, whose values are those of `serve`, with ETags and 304s unless `etags` is false.
 * `crawl` must exit with 0, and `attempt` may fail. Both return the pages that were `asked` for and
 * those that were `downloaded`, and the `status` of a path.
 */
export async function project(t, pages, { etags = true } = {}) {
  const downloads = [];
  const server = await serve(t, {
    async "*"(request, response) {
      let route = pages[request.url] ?? pages["*"] ?? { status: 404 };
      if (typeof route === "function") route = await route(request, response);
      if (typeof route === "string") route = { body: route };
      if (!route || route.status) return route;
      const headers = { ...(etags && { etag: `"${digest(route.body)}"` }), ...route.headers };
      if (headers.etag && request.headers["if-none-match"] === headers.etag) return { status: 304, headers };
      downloads.push(request.url);
      return { ...route, headers };
    },
  });
  const dir = tempDir();
  const site = {
    ...server,
    pages,
    out: join(dir, "sitedig"),
    state: join(dir, "state"),
    args: () => ["crawl", site.url, "--out", site.out, "--state", site.state, "--retries", "0"],
    async attempt(...flags) {
      const [requests, bodies, file] = [server.requests.length, downloads.length, join(tempDir(), "report.json")];
      const run = await sitedig([...site.args(), "--report", file, ...flags]);
      const isPage = (path) => !/robots|sitemap/.test(path);
      const entries = () => JSON.parse(readFileSync(file, "utf8")).urls;
      return {
        ...run,
        output: run.stdout + run.stderr,
        asked: server.paths().slice(requests).filter(isPage).sort(),
        downloaded: downloads.slice(bodies).filter(isPage).sort(),
        status: (path) => entries().find(({ url }) => url === site.url + path)?.status,
      };
    },
    crawl: async (...flags) => succeeded(await site.attempt(...flags)),
    remove: (prefix) => sitedig(["remove", prefix, "--state", site.state, "--out", site.out]),
    find: (query) => found(site.out, query),
    fresh: async (...flags) => contents(succeeded(await crawl(site.url, ...flags)).out),
  };
  return site;
}

export function succeeded(run) {
  assert.equal(run.code, 0, run.stderr);
  return run;
}

/** The paths of the pages that hold the word itself, and no correction of it. */
export async function found(bundle, word) {
  const { results } = await search(bundle, word, "--limit", "100");
  const exact = results.filter(({ title, excerpt }) => `${title} ${excerpt}`.toLowerCase().includes(word));
  return exact.map(({ url }) => url.split("#")[0]).sort();
}

/** The hash of every file under `dir`, by its path. */
export const contents = (dir) =>
  Object.fromEntries(Object.entries(readFolder(dir)).map(([name, bytes]) => [name, digest(bytes)]));

/** Whether any file under `dir` holds `text`, as it is or in a zlib stream at any offset. */
export function reveals(dir, text) {
  return Object.values(readFolder(dir)).some((bytes) => {
    if (bytes.includes(text)) return true;
    for (let at = bytes.indexOf(0x78); at >= 0; at = bytes.indexOf(0x78, at + 1)) {
      try {
        if ((0x7800 + bytes[at + 1]) % 31 === 0 && inflateSync(bytes.subarray(at)).includes(text)) return true;
      } catch {
        // Two bytes that only look like the start of a stream.
      }
    }
    return false;
  });
}
