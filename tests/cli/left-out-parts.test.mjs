import assert from "node:assert/strict";
import { test } from "node:test";

import { crawl } from "../support/cli.mjs";
import { bare, read } from "../support/content.mjs";
import { reveals } from "../support/recrawl.mjs";
import { serve } from "../support/server.mjs";
import { links, page, writeSite } from "../support/site.mjs";

const secret = '<h2>walrus</h2> otter <img alt="heron">';
const ways = {
  "our comments": [`<!-- sitedig:off -->${secret}<!--SITEDIG: on-->`],
  "PhpDig's comments": [`<!-- phpdigExclude -->${secret}<!-- phpdigInclude -->`],
  "comments that nest": [`<!-- sitedig:off --><!-- sitedig:off --><!-- sitedig:on -->${secret}<!-- sitedig:on -->`],
  "comments around stray text in a table": [`<table><!-- sitedig:off -->${secret}<tr><td><!-- sitedig:on --></table>`],
  "the owner's comments": [
    `<!--htdig_noindex-->${secret}<!--/htdig_noindex-->`,
    "--exclude-comment",
    "htdig_noindex",
    "--include-comment",
    "<!-- /htdig_noindex -->",
  ],
  "data-sitedig-ignore": [`<span data-sitedig-ignore><span class="a">walrus</span>${secret}</span>`],
  "data-pagefind-ignore": [`<div data-pagefind-ignore>${secret}</div>`],
  "--exclude-selector": [
    `<div class="ad">${secret}</div><span class="x">otter</span>`,
    "--exclude-selector",
    "#no, div.ad",
    "--exclude-selector",
    ".x",
  ],
};

for (const [way, [markup, ...flags]] of Object.entries(ways)) {
  test(`text is left out by ${way}`, async () => {
    const site = await read(page("Zoo", `badger${markup} lizard`), ...flags);
    await site.has("badger lizard");
    await site.lacks("walrus otter heron");
    assert.ok(reveals(site.out, "badger") && !reveals(site.out, "otter"));
  });
}

test("a comment that is never closed leaves out the rest, with a warning", async () => {
  const site = await read(page("Zoo", "badger <!-- sitedig:off --> walrus"));
  await site.lacks("walrus");
  assert.match(site.output, /none switches it on/);
});

for (const [attribute, ...flags] of [
  ["data-sitedig-body"],
  ["data-pagefind-body"],
  ['class="text"', "--content-selector", ".text"],
]) {
  test(`${flags[0] ?? attribute} names the content`, async () => {
    const site = await read(
      bare(
        `<main>walrus<div ${attribute}>badger<p data-sitedig-ignore>otter</p></div></main><footer ${attribute}>lizard</footer>` +
          `<div data-sitedig-ignore><p ${attribute}>heron</p></div>`,
      ),
      ...flags,
    );
    await site.has("badger lizard");
    await site.lacks("walrus otter heron");
  });
}

test("a page that --content-selector misses is read as usual, with a warning", async () => {
  const site = await read(page("Zoo", "badger"), "--content-selector", ".text");
  await site.has("badger");
  assert.match(site.output, /--content-selector matches nothing/);
});

test("as in Pagefind, data-pagefind-body on one page keeps out the pages without it", async () => {
  const site = await read({ "a.html": bare("<p data-pagefind-body>badger"), "b.html": bare("walrus") });
  assert.deepEqual([site.indexed, site.status("/b.html")], [["/a.html"], "excluded"]);
});

test("a selector that is none is wrong usage", async () => {
  const { code, stderr } = await crawl(writeSite({ "index.html": page("Zoo") }), "--exclude-selector", "div[");
  assert.equal(code, 2);
  assert.match(stderr, /--exclude-selector cannot use "div\["/);
});

test("text that may not be shown is found, and is not stored", async (t) => {
  const body = "<h2>quiet heading</h2><p>quiet words";
  const server = await serve(t, {
    "/": page("Home", `<p>Public <span data-nosnippet>quiet badger</span> words</p>${links("a", "b", "c")}`),
    "/a": page(
      "A",
      `${body} walrus`,
      '<meta name="robots" content="nosnippet"><meta name="description" content="quiet summary">',
    ),
    "/b": { headers: { "x-robots-tag": "sitedig: nosnippet" }, body: page("B", `${body} otter`) },
    "/c": page("C", `${body} heron`, '<meta name="sitedig" content="max-snippet:0">'),
  });
  const site = await read(server.url);
  await site.has("badger walrus otter heron");
  assert.doesNotMatch(JSON.stringify(await site.results("quiet")), /quiet/);
  assert.ok(reveals(site.out, "Public"));
  for (const text of ["badger", "heading", "words", "summary"]) assert.ok(!reveals(site.out, `quiet ${text}`), text);
});

test("unavailable_after is read in every usual form of date", async (t) => {
  const forms = [
    "YEAR-06-25",
    "YEAR-06-25T15:00:00+02:00",
    "25 Jun YEAR 15:00:00 PST",
    "25-Jun-YEAR 15:00:00 UTC",
    "Friday, 25 Jun YEAR 15:00:00 GMT",
    "25 Jun YEAR",
  ];
  const dates = [...forms.map((form) => form.replace("YEAR", "2010")), "Friday, 25-Jun-10 15:00:00 GMT"];
  const later = forms.map((form) => form.replace("YEAR", "2999"));
  const pages = [...dates, ...later].map((date, n) => [
    `/${n}`,
    {
      headers: { "x-robots-tag": `noarchive, unavailable_after: ${date}` },
      body: page(date),
    },
  ]);
  const server = await serve(t, {
    "/": page("Home", links(...pages.map(([path]) => path))),
    ...Object.fromEntries(pages),
  });
  const { status } = await crawl(server.url);
  assert.deepEqual(
    pages.map(([path]) => status(path)),
    [...dates.map(() => "noindex"), ...later.map(() => "indexed")],
  );
});

test("a page whose <body> or <html> is ignored is left out, and its links are followed", async (t) => {
  const ignored = (root, body) =>
    `<html ${root}><title>Badger</title><meta name="description" content="otter"><body ${body}>${links("deep")}`;
  const server = await serve(t, {
    "/": page("Home", links("a", "b", "c", "d")),
    "/a": ignored("", "data-pagefind-ignore"),
    "/b": ignored("", 'data-sitedig-ignore="all"'),
    "/c": ignored('data-pagefind-ignore="all"', ""),
    "/d": page("Badger", "", '<meta http-equiv="X-Robots-Tag" content="googlebot: nofollow, sitedig: noindex">'),
    "/deep": page("Walrus", "", '<meta http-equiv="x-robots-tag" content="googlebot: noindex">'),
  });
  const site = await read(server.url);
  await site.lacks("badger otter");
  assert.deepEqual(site.indexed, ["/", "/deep"]);
  assert.match(site.entry("/a").reason, /data-pagefind-ignore/);
});

test("a hidden breadcrumb is not shown", async () => {
  const trail = (attributes, name) => `<nav class="breadcrumb" ${attributes}><a href="/x.html">${name}</a></nav>`;
  const site = await read({
    "a.html": page("Badger", `<div style="display:none">${trail("", "Secret")}</div>`),
    "b.html": page("Otter", trail("hidden", "Secret") + trail("", "Mammals")),
  });
  assert.deepEqual((await site.first("badger")).breadcrumb, []);
  assert.deepEqual((await site.first("otter")).breadcrumb, ["Mammals"]);
});

test("the id of a heading that may not be shown is not in a result's URL", async () => {
  const site = await read({
    "a.html": page("A", '<p>Top.</p><div data-nosnippet><h2 id="secret">Secret</h2><p>badger</p></div>'),
    "b.html": page("B", '<p>Top.</p><section id="secret"><h2 data-nosnippet>Secret</h2><p>otter</p></section>'),
    "c.html": page(
      "C",
      '<p>Top.</p><h2 id="secret">Secret</h2><p>walrus</p>',
      '<meta name="robots" content="nosnippet">',
    ),
    "d.html": page("D", '<p>Top.</p><h2>Open</h2><p id="secret" data-nosnippet>Secret</p><p>heron</p>'),
  });
  for (const word of ["badger", "otter", "walrus", "heron"])
    assert.doesNotMatch((await site.first(word)).url, /#/, word);
});
