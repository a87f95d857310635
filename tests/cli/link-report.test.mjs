import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { crawl, search, sitedig } from "../support/cli.mjs";
import { redirect, serve, text } from "../support/server.mjs";
import { links, page, readFolder, tempDir, writeSite } from "../support/site.mjs";

test("every URL that was seen has one status, and its referrers", async (t) => {
  const routes = {
    "/indexed": page("Page", links("/not-found")),
    "/duplicate": page("Page", links("/not-found")),
    "/redirect": redirect("/indexed"),
    "/not-found": { status: 410 },
    "/protected": { status: 403 },
    "/robots": "",
    "/noindex": page("No", "", `<meta name="robots" content="noindex">`),
    "/excluded": "",
    "/unsupported": { type: "image/png" },
    "/too-large": "x".repeat(2000),
    "/failed": { status: 400 },
  };
  const others = `<a rel="nofollow" href="/not-followed">x</a>${links("https://example.org/external")}`;
  const site = await serve(t, {
    ...routes,
    "/robots.txt": text("User-agent: *\nDisallow: /robots"),
    "/": page("Home", links(...Object.keys(routes)) + others),
  });
  const { report, entry } = await crawl(site.url, "--exclude", "excluded", "--max-page-size", "1500");
  assert.equal(report.urls.length, 14);
  for (const { url, status } of report.urls) assert.equal(status, new URL(url).pathname.slice(1) || "indexed");
  assert.deepEqual(
    entry("/not-found").referrers,
    ["/", "/duplicate", "/indexed"].map((path) => site.url + path),
  );
  assert.equal(entry("/not-found").code, 410);
  assert.equal(report.counts.indexed, 2);
});

test("--fail-on-broken-links exits with 3 and still writes the bundle", async (t) => {
  const site = await serve(t, { "/": page("Home", links("/moved")), "/moved": redirect("/gone") });
  const run = await crawl(site.url, "--fail-on-broken-links");
  assert.equal(run.code, 3);
  assert.ok(run.stdout.includes(`${site.url}/gone (HTTP 404 Not Found), linked from ${site.url}/\n`), run.stdout);
  assert.equal((await search(run.out, "home")).total, 1);
  site.routes["/gone"] = page("Back");
  assert.equal((await crawl(site.url, "--fail-on-broken-links")).code, 0);
});

test("--min-pages exits with 3, writes the report and leaves the old bundle", async () => {
  const dir = writeSite({ "index.html": page("Home"), "a.html": page("A") });
  const { out, code } = await crawl(dir, "--min-pages", "2");
  assert.equal(code, 0);
  const before = readFolder(out);
  writeSite({ "a.html": page("Changed") }, dir);
  const report = join(tempDir(), "new/links.CSV");
  const run = await sitedig(["crawl", dir, "--out", out, "--min-pages", "3", "--report", report]);
  assert.equal(run.code, 3);
  assert.match(run.stderr, /found 2 pages, and --min-pages is 3/);
  assert.deepEqual(readFolder(out), before);
  assert.ok(existsSync(report));
});

test("a site's text stays text in the reports and the log", async (t) => {
  const titles = ["=1+1", "@SUM(A1)", "a;=2+2", "&lt;img src=x onerror=alert(1)>", "\x1b[2J ::error::x ##[error]"];
  const routes = Object.fromEntries(titles.map((title, n) => [`/t${n}`, page(title)]));
  const site = await serve(t, {
    ...routes,
    "/": page("Home", links(...Object.keys(routes), "/%0A::error::x%1B%3Cimg%3E", "/type", "javascript:alert(1)")),
    "/type": { type: "<img>/##[error]" },
  });
  const dir = tempDir();
  const run = await crawl(site.url, "--report", join(dir, "r.csv"), "--report", join(dir, "r.html"));
  const [csv, html] = ["r.csv", "r.html"].map((name) => readFileSync(join(dir, name), "utf8"));
  assert.match(csv, /^url,status,reason,code,target,title,broken,referrers\n/);
  assert.match(csv, /,'=1\+1,/);
  assert.doesNotMatch(csv, /(^|[,;])"?[=+@-]/m);
  assert.match(html, /&lt;img src=x/);
  assert.doesNotMatch(html, /<img|href="javascript|<link|<script src/);
  for (const output of [csv, html, run.stdout, run.stderr]) {
    assert.ok(!output.includes("\x1b"));
    assert.doesNotMatch(output, /^\s*::|##\[/m);
  }
});

test("a duplicate says why it is one, and a link that is broken behind a redirect is named as written", async (t) => {
  const server = await serve(t, {
    "/": page("Home", links("a", "copy", "print", "old")),
    "/a": page("A"),
    "/copy": page("A"),
    "/print": page("A for printing", "", '<link rel="canonical" href="/a">'),
    "/old": redirect("/gone"),
  });
  const run = await crawl(server.url);
  assert.match(run.entry("/copy").reason, /same title and text/);
  assert.match(run.entry("/print").reason, /rel=canonical/);
  assert.deepEqual(run.entry("/gone").via, { [`${server.url}/`]: `${server.url}/old` });
  assert.ok(run.stdout.includes(`${server.url}/old, which redirects to ${server.url}/gone`), run.stdout);
});

test("a folder whose links all name its published host has them resolved", async () => {
  const at = (...paths) =>
    links(...paths.map((path) => `https://example.org/blog/${path}`), "https://other.example/a/");
  const run = await crawl(
    writeSite({
      "index.html": page("Home", at("", "a/", "b/")),
      "a/index.html": page("A", at("gone/")),
      "b/index.html": page("B"),
    }),
  );
  assert.doesNotMatch(run.stdout, /Nothing links/);
  assert.deepEqual([run.indexed, run.entry("/gone/").broken], [["/", "/a/", "/b/"], true]);
  assert.equal(run.status("https://other.example/a/"), "external");
});
