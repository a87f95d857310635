import assert from "node:assert/strict";
import { test } from "node:test";

import { crawl } from "../support/cli.mjs";
import { redirect, serve, text } from "../support/server.mjs";
import { links, page, writeSite } from "../support/site.mjs";

/** The paths that are requested from a site whose home page links to `paths`. */
async function requested(t, robots, paths, ...flags) {
  const site = await serve(t, {
    "/robots.txt": typeof robots === "object" && !Buffer.isBuffer(robots) ? robots : text(robots),
    "/": page("Home", links(...paths)),
  });
  await crawl(site.url, ...flags);
  return site
    .pages()
    .filter((path) => path !== "/")
    .sort();
}

const meta = (content, name = "robots") => `<meta name="${name}" content="${content}">`;
const tagged = (value, body) => ({ headers: { "x-robots-tag": value }, body });

test("the longest rule wins, Allow wins a tie, and * and $ are special", async (t) => {
  const robots =
    "User-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /t\nAllow: /t\nDisallow: /*.pdf$\nDisallow: /*?print";
  const paths = ["/A", "/a/x", "/a/b/c", "/t", "/x.pdf", "/x.pdf.html", "/y?print=1"];
  assert.deepEqual(await requested(t, robots, paths), ["/A", "/a/b/c", "/t", "/x.pdf.html"]);
});

test("our groups merge and replace *, and --agent chooses others", async (t) => {
  const robots =
    "User-agent: *\nDisallow: /all\n\nUser-agent: SiteDig\nDisallow: /one\n\n" +
    "User-agent: phpdig\nDisallow: /php\n\nUser-agent: sitedig\nDisallow: /two";
  const paths = ["/all", "/one", "/php", "/two"];
  assert.deepEqual(await requested(t, robots, paths), ["/all", "/php"]);
  assert.deepEqual(await requested(t, robots, paths, "--agent", "phpdig"), ["/all", "/one", "/two"]);
});

test("the User-Agent header gives the token and the version", async (t) => {
  const site = await serve(t, { "/": page("Home") });
  await crawl(site.url);
  for (const { headers } of site.requests.splice(0)) assert.match(headers["user-agent"], /^sitedig\/\d+\.\d+\.\d+$/);
  await crawl(site.url, "--agent", "phpdig");
  assert.match(site.requests[0].headers["user-agent"], /^phpdig\//);
});

const rules = "User-agent: *\nDisallow: /café\n";
for (const [form, robots] of Object.entries({
  "a BOM": `\ufeff${rules}`,
  "CRLF and blank lines": rules.replaceAll("\n", "\r\n\r\n"),
  "UTF-16": Buffer.from(`\ufeff${rules}`, "utf16le"),
  "upper-case keys": "USER-AGENT: *\nDISALLOW: /caf%c3%a9",
  "a huge line": `User-agent: *\nDisallow: /${"é".repeat(100_000)}\nDisallow: /café`,
  "a hundred wildcards": `${rules}Disallow: /${"*a".repeat(100)}b`,
  "500 KiB before the rule": `${"# padding\n".repeat(51_200)}${rules}`,
  "more than is read": rules + "# padding\n".repeat(400_000),
})) {
  test(`a robots.txt with ${form} still holds`, async (t) => {
    const long = `/${"a".repeat(2000)}`;
    assert.deepEqual(await requested(t, robots, ["/café", long]), [long]);
  });
}

test("a robots.txt that is refused, or is the home page, allows everything", async (t) => {
  for (const robots of [{ status: 403 }, { status: 410 }, { body: page("Home", "\nUser-agent: *\nDisallow: /") }]) {
    assert.deepEqual(await requested(t, robots, ["/a"]), ["/a"]);
  }
});

for (const status of [500, 429]) {
  test(`a robots.txt that answers ${status} disallows everything`, async (t) => {
    const site = await serve(t, { "/robots.txt": { status }, "/": page("Home") });
    const run = await crawl(site.url, "--retries", "0");
    assert.equal(run.code, 1);
    assert.match(run.stderr, new RegExp(`robots.txt answers HTTP ${status}`));
    assert.deepEqual(site.paths(), ["/robots.txt"]);
  });
}

test("robots.txt is followed through five redirects", async (t) => {
  const hops = Object.fromEntries([1, 2, 3, 4].map((n) => [`/r${n}`, redirect(`/r${n + 1}`)]));
  const site = await serve(t, {
    ...hops,
    "/robots.txt": redirect("/r1"),
    "/r5": text("User-agent: *\nDisallow: /secret"),
    "/": page("Home", links("/door")),
    "/door": redirect("/secret"),
  });
  const run = await crawl(site.url);
  assert.equal(run.entry("/secret").reason, "robots.txt, line 2: Disallow: /secret");
  assert.equal(site.count("/secret"), 0);
});

test("noindex still follows links, nofollow still indexes, and none does neither", async (t) => {
  const routes = {};
  for (const rule of ["noindex", "nofollow", "none"]) {
    routes[`/meta-${rule}`] = page(`Meta ${rule}`, links(`/after-meta-${rule}`), meta(rule));
    routes[`/header-${rule}`] = tagged(rule, page(`Header ${rule}`, links(`/after-header-${rule}`)));
  }
  const site = await serve(t, { ...routes, "/": page("Home", links(...Object.keys(routes))) });
  const run = await crawl(site.url);
  assert.deepEqual(run.indexed, ["/", "/header-nofollow", "/meta-nofollow"]);
  const followed = site.pages().filter((path) => path.startsWith("/after"));
  assert.deepEqual(followed.sort(), ["/after-header-noindex", "/after-meta-noindex"]);
  assert.equal(run.status("/meta-none"), "noindex");
  assert.equal(run.status("/after-meta-none"), "not-followed");
});

test("one followed link outweighs any number of nofollow links", async (t) => {
  const site = await serve(t, {
    "/": page("Home", `<a rel="nofollow" href="/a">a</a>${links("/b")}`),
    "/b": page("B", links("/a")),
    "/a": page("A"),
  });
  assert.deepEqual((await crawl(site.url)).indexed, ["/", "/a", "/b"]);
});

test("--ignore-robots sets aside robots.txt and X-Robots-Tag, never a meta tag", async (t) => {
  const site = await serve(t, {
    "/robots.txt": text("User-agent: *\nDisallow: /"),
    "/": tagged("none", page("Home", links("/draft"))),
    "/draft": page("Draft", "", meta("noindex")),
  });
  const run = await crawl(site.url, "--ignore-robots");
  assert.deepEqual(run.indexed, ["/"]);
  assert.equal(run.status("/draft"), "noindex");
});

test("when the rules leave nothing, the error names the rule", async (t) => {
  for (const [routes, cause] of [
    [{ "/robots.txt": text("User-agent: *\nDisallow: /") }, /robots\.txt, line 2: Disallow: \/.*--ignore-robots/],
    [{ "/": tagged("noindex", page("Home")) }, /X-Robots-Tag.*--ignore-robots/],
    [{ "/": page("Home", "", meta("noindex")) }, /meta.*noindex|noindex.*meta/],
  ]) {
    const run = await crawl((await serve(t, routes)).url);
    assert.equal(run.code, 1);
    assert.match(run.stderr, cause);
  }
});

test("a folder's own robots.txt and meta tags count", async () => {
  const files = {
    "index.html": page("Home"),
    "private/a.html": page("A"),
    "old/index.html": page("Old"),
    "draft.html": page("Draft", "", meta("noindex", "sitedig")),
  };
  const robots = (prefix) => `User-agent: *\nDisallow: ${prefix}/private/\nDisallow: ${prefix}/old/index.html`;
  const dir = writeSite({ ...files, "robots.txt": robots("") });
  assert.deepEqual((await crawl(dir)).indexed, ["/"]);
  assert.deepEqual((await crawl(dir, "--ignore-robots")).indexed, ["/", "/old/", "/private/a.html"]);
  for (const prefix of ["", "/docs"]) {
    const published = writeSite({ ...files, "robots.txt": robots(prefix) });
    assert.deepEqual((await crawl(published, "--base-url", "/docs/")).indexed, ["/docs/"]);
  }
});
