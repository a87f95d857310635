import assert from "node:assert/strict";
import { test } from "node:test";

import { crawl, search } from "../support/cli.mjs";
import { redirect, serve } from "../support/server.mjs";
import { links, page, writeSite } from "../support/site.mjs";

const canonical = (title, href, body = "") => page(title, body, `<link rel="canonical" href="${href}">`);

/** Crawls a site whose home page links to every route. */
async function crawlAll(t, routes) {
  const site = await serve(t, { "/": page("Home", links(...Object.keys(routes))), ...routes });
  return { site, ...(await crawl(site.url)) };
}

test("pages that differ by query string are different pages", async (t) => {
  const run = await crawlAll(t, { "/p?id=1": page("One"), "/p?id=2": page("Two"), "/p?sid=7": page("Story") });
  assert.deepEqual(run.indexed, ["/", "/p?id=1", "/p?id=2", "/p?sid=7"]);
});

test("session ids, tracking and sort links make no new URL", async (t) => {
  const spellings = [
    "/p?id=1&PHPSESSID=abc",
    "/p?utm_source=x&id=1",
    "/p;jsessionid=A1?id=1",
    "/%70?id=1&fbclid=1#top",
    "/p?id=1&sid=0123456789abcdef0123456789abcdef",
    "/files/?C=N;O=D",
    "/files/?C=M&O=A",
    "/files/?N=D",
  ];
  const site = await serve(t, { "/": page("Home", links(...spellings)) });
  await crawl(site.url);
  assert.deepEqual(site.pages().sort(), ["/", "/files/", "/p?id=1"]);
});

test("a page that insists on a session id is indexed without it", async (t) => {
  const run = await crawlAll(t, { "/p": redirect("/p?PHPSESSID=abc", 302), "/p?PHPSESSID=abc": page("Shop") });
  assert.deepEqual(run.indexed, ["/", "/p"]);
});

test("one page at several URLs appears once, and the links of each are followed", async (t) => {
  const soup = page("Soup", `<p>Leeks, and <a href="stock">stock</a>.</p>`);
  const site = await serve(t, {
    "/": page("Home", links("/soup/index.html", "/soup/", "/soup", "/soup?ref=menu")),
    ...Object.fromEntries(["", "/", "/index.html", "?ref=menu"].map((end) => [`/soup${end}`, soup])),
    "/soup/stock": page("Stock"),
  });
  const run = await crawl(site.url);
  assert.deepEqual(run.indexed, ["/", "/soup", "/soup/stock"]);
  assert.equal(run.status("/soup/"), "duplicate");
  assert.equal(run.entry("/soup/").target, `${site.url}/soup`);
  assert.equal((await search(run.out, "leeks")).total, 1);
});

test("the canonical URL is the one that is kept, even where nothing links to it", async (t) => {
  const site = await serve(t, {
    "/": page("Home", links("/p")),
    "/p": canonical("Print", "/old-name", "Parsnip"),
    "/old-name": redirect("/the-long-name"),
    "/the-long-name": page("Soup", "Leeks"),
  });
  const run = await crawl(site.url);
  assert.deepEqual(run.indexed, ["/", "/the-long-name"]);
  assert.equal((await search(run.out, "parsnip")).total, 0);
});

test("a preview's canonicals group its own pages, and production is never asked", async (t) => {
  const production = await serve(t, {});
  const href = `${production.url}/the-soup`;
  const run = await crawlAll(t, { "/p": canonical("Print", href), "/the-soup": canonical("Soup", href) });
  assert.deepEqual(run.indexed, ["/", "/the-soup"]);
  assert.deepEqual(production.paths(), []);
});

test("a canonical that leads to no indexed page loses nothing", async (t) => {
  const run = await crawlAll(t, {
    "/a": canonical("A", "file:///usr/share/doc/a.html"),
    "/b": canonical("B", "/gone"),
    "/c": canonical("C", "/gone"),
    "/d": canonical("D", "/e"),
    "/e": page("E", "", `<meta name="robots" content="noindex">`),
  });
  assert.deepEqual(run.indexed, ["/", "/a", "/b", "/c", "/d"]);
  assert.equal(run.entry("/gone").broken, false);
});

test("canonicals in a circle keep one page", async (t) => {
  const run = await crawlAll(t, { "/a": canonical("A", "/b"), "/b": canonical("B", "/a") });
  assert.deepEqual(run.indexed, ["/", "/a"]);
});

test("a template that calls the home page every page's canonical is set aside", async (t) => {
  const run = await crawlAll(t, Object.fromEntries(["/a", "/b", "/c"].map((path) => [path, canonical(path, "/")])));
  assert.deepEqual(run.indexed, ["/", "/a", "/b", "/c"]);
  assert.match(run.stderr, /warning: 3 different pages name the home page/);
});

test("a folder's duplicates are grouped too", async () => {
  const dir = writeSite({
    "index.html": page("Home"),
    "soup/index.html": page("Soup"),
    "archive/2020/soup.html": page("Soup"),
    "p.html": canonical("Print", "https://example.org/soup/"),
  });
  assert.deepEqual((await crawl(dir)).indexed, ["/", "/soup/"]);
});

test("an untranslated copy yields to the original, unless it declares a language of its own", async () => {
  const prose = "The children are playing in the garden while their parents prepare the evening meal with vegetables.";
  const copies = (lang) =>
    Object.fromEntries(
      ["da", "en", "sv"].map((code) => [`${code}/a.html`, `<html ${lang(code)}><title>A</title><p>${prose}`]),
    );
  assert.deepEqual((await crawl(writeSite(copies(() => "")))).indexed, ["/en/a.html"]);
  assert.equal((await crawl(writeSite(copies((code) => `lang=${code}`)))).indexed.length, 3);
});
