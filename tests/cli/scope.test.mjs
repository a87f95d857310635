import assert from "node:assert/strict";
import { test } from "node:test";

import { crawl, search } from "../support/cli.mjs";
import { redirect, serve, text } from "../support/server.mjs";
import { links, page } from "../support/site.mjs";

const docs = () => ({
  "/docs/": page("Docs", links("a.html", "/blog/", "/docs-old/", "../docs/./b.html#top")),
  "/docs/index.html": page("Docs", links("a.html", "/blog/", "/docs-old/", "../docs/./b.html#top")),
  "/docs/a.html": page("Apples"),
  "/docs/b.html": page("Beans"),
  "/blog/": page("Blog"),
});

for (const start of ["/docs", "/docs/", "/docs/index.html"]) {
  test(`the site of ${start} is the folder /docs/`, async (t) => {
    const site = await serve(t, docs());
    const run = await crawl(site.url + start);
    assert.equal(run.indexed.length, 3);
    assert.equal(run.status("/blog/"), "external");
    assert.equal(run.status("/docs-old/"), "external");
    assert.deepEqual(
      site.pages().filter((path) => !path.startsWith("/docs/")),
      [],
    );
    assert.match((await search(run.out, "apples")).results[0].url, /^\/docs\/a\.html/);
  });
}

test("a host that serves its root without a slash is crawled once", async (t) => {
  for (const slashed of [redirect("/docs"), { status: 404 }]) {
    const routes = { "/docs": page("Docs", links("/docs/", "/docs/a")), "/docs/a": page("Apples") };
    const site = await serve(t, { ...routes, "/docs/": slashed });
    const run = await crawl(`${site.url}/docs`);
    assert.deepEqual(run.indexed, ["/docs", "/docs/a"]);
    assert.deepEqual(site.pages(), ["/docs/", "/docs", "/docs/a"]);
  }
});

test("a start page that is taken for a folder gets a hint", async (t) => {
  const site = await serve(t, { "/wiki/Home": page("Home", links("/wiki/Soup")) });
  assert.match((await crawl(`${site.url}/wiki/Home`)).stderr, /warning: .*outside \/wiki\/Home\//);
});

test("links and redirects out of the site are reported and never requested", async (t) => {
  const other = await serve(t, { "*": page("Other") });
  const site = await serve(t, {
    "/": page("Home", links(`${other.url}/linked`, "/away", "/refresh")),
    "/away": redirect(`${other.url}/moved`),
    "/refresh": page("Moved", "", `<meta http-equiv="refresh" content="0; url=${other.url}/refreshed">`),
  });
  const run = await crawl(site.url);
  assert.deepEqual(other.paths(), []);
  for (const path of ["/linked", "/moved", "/refreshed"]) assert.equal(run.status(other.url + path), "external");
  assert.equal(run.entry("/away").target, `${other.url}/moved`);
  assert.deepEqual(run.indexed, ["/"]);
});

test("every kind of redirect leads to its page, which is requested once", async (t) => {
  const codes = [301, 302, 303, 307, 308];
  const site = await serve(t, {
    "/": page("Home", links(...codes.map((code) => `/${code}`))),
    ...Object.fromEntries(codes.map((code) => [`/${code}`, redirect("new#part", code)])),
    "/new": page("New"),
  });
  const run = await crawl(site.url);
  assert.deepEqual(run.indexed, ["/", "/new"]);
  for (const code of codes) assert.equal(run.status(`/${code}`), "redirect");
  assert.equal(site.count("/new"), 1);
  assert.equal(site.count("/"), 1);
});

test("a start URL that redirects to www. moves the site, and its robots.txt is read there", async (t) => {
  // The server is the crawler's proxy, so that no name is looked up.
  const proxy = await serve(t, {
    "http://soup.test/": redirect("http://www.soup.test/"),
    "http://www.soup.test/robots.txt": text("User-agent: *\nDisallow: /private"),
    "http://www.soup.test/": page("Home", links("/private", "http://soup.test/old", "http://shop.soup.test/")),
    "http://www.soup.test/old": page("Old"),
  });
  const run = await crawl("http://soup.test/", { env: { http_proxy: proxy.url } });
  assert.deepEqual(run.indexed, ["http://www.soup.test/", "http://www.soup.test/old"]);
  assert.equal(run.status("http://www.soup.test/private"), "robots");
  assert.equal(run.status("http://shop.soup.test/"), "external");
});

test("a start URL that redirects elsewhere fails, and names the place", async (t) => {
  const other = await serve(t, { "*": page("Other") });
  const site = await serve(t, { "/": redirect(`${other.url}/login`) });
  const run = await crawl(site.url);
  assert.equal(run.code, 1);
  assert.ok(run.stderr.includes(`redirects out of the site, to ${other.url}/login`), run.stderr);
  assert.deepEqual(other.paths(), []);
});

test("--allow-host adds a host, under its own robots.txt and with whole URLs", async (t) => {
  const other = await serve(t, { "/robots.txt": text("User-agent: *\nDisallow: /no"), "/yes": page("Turnips") });
  const site = await serve(t, { "/": page("Home", links(`${other.url}/yes`, `${other.url}/no`)) });
  const run = await crawl(site.url, "--allow-host", `127.0.0.1:${other.port}`);
  assert.deepEqual(other.paths(), ["/robots.txt", "/yes"]);
  assert.ok((await search(run.out, "turnips")).results[0].url.startsWith(`${other.url}/yes`));
});

test("a path that looks like a URL stays a path", async (t) => {
  const site = await serve(t, {
    "/": page("Home", links("/javascript:alert(1)", "/https://evil.test/")),
    "/javascript:alert(1)": page("Trick one"),
    "/https://evil.test/": page("Trick two"),
  });
  const { results } = await search((await crawl(site.url)).out, "trick");
  assert.equal(results.length, 2);
  for (const { url } of results) assert.equal(new URL(url, site.url).origin, site.url);
});

test("--include and --exclude are globs from the site's root", async (t) => {
  const paths = ["guide/a", "guide/old/b", "guide/c.draft", "blog/d", "guide/caf%C3%A9"];
  const site = await serve(t, { "/docs/": page("Home", links(...paths)), "/docs/guide/a": page("A") });
  const exclude = ["/guide/old", "*.draft", "guide/café"].flatMap((glob) => ["--exclude", glob]);
  const run = await crawl(`${site.url}/docs/`, "--include", "guide/**", ...exclude);
  assert.deepEqual(site.pages(), ["/docs/", "/docs/guide/a"]);
  assert.deepEqual(run.indexed, ["/docs/guide/a"]);
  assert.match(run.entry("/docs/guide/old/b").reason, /--exclude \/guide\/old/);
  assert.match(run.entry("/docs/blog/d").reason, /--include/);
  assert.equal(run.status("/docs/"), "excluded");
});

test("an --exclude that was written from the host's root is pointed out", async (t) => {
  const site = await serve(t, { ...docs(), "/docs/b.html": page("Beans", links("docs/old.html")) });
  const run = await crawl(`${site.url}/docs/`, "--exclude", "/docs/a.html", "--exclude", "docs/old*");
  assert.deepEqual(run.report.warnings, [
    "--exclude /docs/a.html matches nothing: patterns start at the site's root, /docs/, so write a.html",
  ]);
});

test("--max-depth counts the shortest way in links, and a redirect is none", async (t) => {
  const site = await serve(t, {
    "/sitemap.xml": text("http://production.test/far"),
    "/": page("Home", links("/one", "/hop")),
    "/one": page("One", links("/near")),
    "/hop": redirect("/hop-again"),
    "/hop-again": redirect("/near"),
    "/near": page("Near", links("/two")),
    "/two": page("Two", links("/far")),
  });
  const run = await crawl(site.url, "--max-depth", "2");
  assert.deepEqual(run.indexed, ["/", "/near", "/one", "/two"]);
  assert.equal(run.status("/far"), "not-followed");
  assert.equal(site.count("/far"), 0);
});

test("--max-pages counts pages that are indexed, and requests no more", async (t) => {
  const paths = ["/gone", "/a", "/b", "/c", "/d"];
  const site = await serve(t, {
    "/": page("Home", links(...paths)),
    ...Object.fromEntries(paths.slice(1).map((path) => [path, page(path)])),
  });
  const run = await crawl(site.url, "--max-pages", "3");
  assert.deepEqual(run.indexed, ["/", "/a", "/b"]);
  assert.deepEqual(site.pages().sort(), ["/", "/a", "/b", "/gone"]);
  assert.equal(run.status("/d"), "not-followed");
  assert.match(run.stderr, /warning: .*--max-pages/);
});

test("the type decides what is indexed, and the body of another type is not waited for", async (t) => {
  const site = await serve(t, {
    "/": page("Home", links("/page.png", "/notes.html", "/film.html")),
    "/page.png": { type: "TEXT/HTML; Charset=UTF-8", body: page("Page") },
    "/notes.html": text("Notes <a href='/unseen'>"),
    "/film.html": (_, response) => void response.writeHead(200, { "content-type": "video/mp4" }).write("x"),
  });
  const run = await crawl(site.url);
  assert.deepEqual(run.indexed, ["/", "/notes.html", "/page.png"]);
  assert.equal(run.status("/film.html"), "unsupported");
  assert.equal(run.status("/unseen"), undefined);
});
