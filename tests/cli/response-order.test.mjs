import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { crawl } from "../support/cli.mjs";
import { seeded } from "../support/seeded.mjs";
import { redirect, serve } from "../support/server.mjs";
import { links, page, readFolder } from "../support/site.mjs";

function tangledSite(random) {
  const any = () => `/p${random.below(60)}`;
  const some = () => links(any(), any(), any(), any());
  const kinds = [
    (path) => page(`Page ${path}`, `<p>word${random.below(9)}</p>${some()}`),
    (path) => page(`Page ${path}`, `<p>See <a href="${any()}">word${random.below(9)}</a>.</p>${some()}`),
    (path) => page(`Print ${path}`, some(), `<link rel="canonical" href="${any()}">`),
    (path) =>
      page(`Closed ${path}`, some(), `<meta name="robots" content="${["noindex", "nofollow"][random.below(2)]}">`),
    () => page("The same", some()),
    () => redirect(any()),
  ];
  const paths = Array.from({ length: 56 }, (_, n) => `/p${n}`);
  const pages = paths.map((path) => [path, random.pick(kinds)(path)]);
  return { "/": page("Home", some() + some()), ...Object.fromEntries(pages) };
}

for (const [seed, flags] of [
  [1, []],
  [2, ["--max-pages", "12"]],
  [3, ["--max-depth", "2"]],
]) {
  test(`the report and the bundle are the same in any order of responses ${flags.join(" ")}`, async (t) => {
    const random = seeded(seed);
    const routes = tangledSite(random);
    const site = await serve(t, { "*": (request) => sleep(random.below(25), routes[request.url] ?? { status: 404 }) });
    const first = await crawl(site.url, ...flags, "--concurrency", "1");
    assert.ok(first.indexed.length > 5, first.stderr);
    for (const concurrency of ["4", "16"]) {
      const again = await crawl(site.url, ...flags, "--concurrency", concurrency);
      assert.deepEqual(again.report, first.report);
      assert.deepEqual(readFolder(again.out), readFolder(first.out));
    }
  });
}
