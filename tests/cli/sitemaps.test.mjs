import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { crawl } from "../support/cli.mjs";
import { redirect, serve, text } from "../support/server.mjs";
import { page } from "../support/site.mjs";

const list =
  (root, item) =>
  (...urls) =>
    `<?xml version="1.0"?>\n<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n` +
    `${urls.map((url) => `<${item}><loc>${url}</loc></${item}>\n`).join("")}</${root}>`;
const urlset = list("urlset", "url");
const index = list("sitemapindex", "sitemap");
const xml = (body) => ({ type: "application/xml", body });
const pages = (...paths) => Object.fromEntries(paths.map((path) => [path, page(`Page ${path}`)]));

test("sitemaps come from robots.txt, /sitemap.xml, indexes, gzip and redirects", async (t) => {
  const site = await serve(t, {
    ...pages("/", "/a", "/b", "/c", "/d"),
    "/robots.txt": text("Sitemap: /maps/index.xml\nSitemap: /list.txt"),
    "/maps/index.xml": xml(index("/maps/one.xml.gz", "/maps/old.xml")),
    "/maps/one.xml.gz": { type: "application/gzip", body: gzipSync(urlset("/a")) },
    "/maps/old.xml": redirect("/maps/two.xml"),
    "/maps/two.xml": xml(urlset("/b")),
    "/list.txt": text("\nhttp://production.test/c\r\n"),
    "/sitemap.xml": xml(urlset("/d")),
  });
  const run = await crawl(site.url);
  assert.deepEqual(run.indexed, ["/", "/a", "/b", "/c", "/d"]);
  assert.deepEqual(run.entry("/d").referrers, [`${site.url}/sitemap.xml`]);
});

test("a preview takes the paths of production's sitemaps, and never asks production", async (t) => {
  const production = await serve(t, {});
  const site = await serve(t, {
    ...pages("/docs/", "/docs/a?x=1&y=2", "/blog/"),
    "/robots.txt": text(`Sitemap: ${production.url}/all.xml`),
    "/all.xml": xml(urlset(`${production.url}/docs/a?x=1&amp;y=2`, `${production.url}/blog/`)),
  });
  assert.deepEqual((await crawl(`${site.url}/docs/`)).indexed, ["/docs/", "/docs/a?x=1&y=2"]);
  assert.deepEqual(production.paths(), []);
  assert.equal(site.count("/blog/"), 0);
});

test("a site in a folder of its host may keep its sitemap there", async (t) => {
  const site = await serve(t, { ...pages("/docs/", "/docs/a"), "/docs/sitemap.xml": xml(urlset("/docs/a")) });
  assert.deepEqual((await crawl(`${site.url}/docs/`)).indexed, ["/docs/", "/docs/a"]);
});

test("robots.txt holds for sitemaps and for what they list", async (t) => {
  const site = await serve(t, {
    ...pages("/", "/secret"),
    "/robots.txt": text("User-agent: *\nDisallow: /secret"),
    "/sitemap.xml": xml(index("/secret.xml", "/open.xml")),
    "/open.xml": xml(urlset("/secret")),
  });
  assert.equal((await crawl(site.url)).status("/secret"), "robots");
  assert.deepEqual(
    site.paths().filter((path) => path.startsWith("/secret")),
    [],
  );
});

const plain = urlset("/a?x=1&amp;y=2");
for (const [form, body] of Object.entries({
  "a BOM, CRLF and blank lines": `\ufeff\r\n\r\n${plain.replaceAll("\n", "\r\n\r\n")}`,
  "UTF-16": Buffer.from(`\ufeff${plain}`, "utf16le"),
  "upper-case tags": plain.replace(/<\/?\w+/g, (tag) => tag.toUpperCase()),
  "CDATA and spaces": urlset("\n  <![CDATA[/a?x=1&y=2]]>\n"),
  "a bare ampersand": urlset("/a?x=1&y=2"),
  "a prefix and an image": "<s:urlset><s:url><i:image><i:loc>/i</i:loc></i:image><s:loc>/a?x=1&#38;y=2</s:loc></s:url>",
})) {
  test(`a sitemap with ${form} reads as a clean one`, async (t) => {
    const site = await serve(t, { ...pages("/", "/a?x=1&y=2"), "/sitemap.xml": xml(body) });
    await crawl(site.url);
    assert.deepEqual(site.pages(), ["/", "/a?x=1&y=2"]);
  });
}

test("a home page served as the sitemap is passed over in silence", async (t) => {
  const site = await serve(t, { "*": page("Home") });
  const run = await crawl(site.url);
  assert.deepEqual(run.report.warnings, []);
  assert.equal(run.report.urls.length, 1);
});

test("sitemaps that include themselves, nest for ever or define entities cost little", async (t) => {
  const laughs = Array.from({ length: 20 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`);
  const site = await serve(t, {
    ...pages("/", "/a", "/b"),
    "/sitemap.xml": xml(index("/sitemap.xml", "/deep/", "/entities.xml", "/bomb.xml.gz", "/cut.xml")),
    "/entities.xml": xml(`<!DOCTYPE urlset [<!ENTITY e0 "ha">${laughs.join("")}]>${urlset("/&e20;", "/a")}`),
    "/bomb.xml.gz": xml(Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(1 << 20))))),
    "/cut.xml": xml(urlset("/b", "/c").split("/c")[0]),
    "*": (request) => xml(index(`${request.url}x/`)),
  });
  const run = await crawl(site.url);
  assert.deepEqual(run.indexed, ["/", "/a", "/b"]);
  assert.equal(site.count("/sitemap.xml"), 1);
  assert.equal(run.status("/bomb.xml.gz"), "too-large");
  assert.match(run.entry("/deep/x/x/x/x/").reason, /nested/);
  assert.deepEqual(
    site.paths().filter((path) => /ha|e20/.test(path)),
    [],
  );
});
