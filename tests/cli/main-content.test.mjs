import assert from "node:assert/strict";
import { test } from "node:test";

import { bare, read } from "../support/content.mjs";

const animals = ["badger", "walrus", "otter", "heron", "lizard", "falcon", "marmot", "beaver"];
const prose = (animal) => `<p>The ${animal} spends most of the day looking for food near the water.</p>`;
const menu = ["Tulips", "Roses", "Lilies"]
  .map((name, n) => `<li><a href="${animals[n]}.html">${name}</a></li>`)
  .join("");

/** One page for each of the first `count` animals. */
const siteOf = (count, body, title = (animal) => animal) =>
  Object.fromEntries(
    animals.slice(0, count).map((animal, n) => [`${animal}.html`, bare(body(animal, n), title(animal))]),
  );

test("only <main> is read, without the navigation in it", async () => {
  const site = await read(
    bare(`<div>tulips</div><main><nav>roses</nav><h1>Page</h1>${prose("badger")}<aside>walrus</aside></main>lilies`),
  );
  await site.has("badger walrus");
  await site.lacks("tulips roses lilies");
});

test("with no <main>, the page's landmarks are left out and its article's are not", async () => {
  const site = await read(
    bare(
      '<header>tulips</header><div role="navigation">roses</div><aside>lilies</aside>' +
        "<article><header><h1>Page</h1>badger</header>walrus<footer>otter</footer></article><footer>daisies</footer>",
    ),
  );
  await site.has("badger walrus otter");
  await site.lacks("tulips roses lilies daisies");
});

test("content is found beside an empty <main>, in a banner, and in a <nav> that never closes", async () => {
  const site = await read({
    "a.html": bare("<main></main><div>badger</div>"),
    "b.html": bare("<header><h1>Seals</h1><p>walrus</p></header><main>otter</main>", "Seals"),
    "c.html": bare("<nav><h1>Birds</h1><p>heron</p>", "Birds"),
  });
  await site.has("badger walrus otter heron");
});

test("a template with no landmarks is known by what repeats", async () => {
  const site = await read(
    siteOf(
      4,
      (animal, n) =>
        `<div class="a"><h1>Acme</h1><p>Tulips since 1921</p></div><div class="b"><h2>${animal}</h2>${prose(animal).repeat(2)}</div>` +
        `<div class="c">Subscribe for roses</div><div class="footer">Lilies updated on 2024-05-0${n}</div>`,
      (animal) => `${animal} | Acme`,
    ),
  );
  await site.has("badger food");
  await site.lacks("acme tulips roses lilies");
});

test("a layout table's menu and the lines under the last rule are the template's", async () => {
  const site = await read(
    siteOf(
      3,
      (animal) =>
        `<table><tr><td>Tulips<br><a href="badger.html">Roses</a><td><h1>${animal}</h1>${prose(animal)}<hr>Lilies by the webmaster</table>`,
    ),
  );
  await site.has("food");
  await site.lacks("tulips roses lilies");
});

test("content that every page repeats is still content", async () => {
  const site = await read(
    siteOf(
      8,
      (animal) =>
        `<h1>${animal}</h1>${prose(animal)}<div class="note">Contains nuts</div><h2>Method</h2><ol><li>Preheat the oven</ol>`,
    ),
  );
  for (const word of ["nuts", "method", "preheat"]) assert.equal((await site.results(word)).length, 8, word);
});

test("a box that a few pages share is content, and so is a sidebar of a page's own", async () => {
  const site = await read(
    siteOf(
      5,
      (animal, n) =>
        `<h1>${animal}</h1>${prose(animal)}${n < 3 ? "<div>Contains nuts</div>" : ""}<div class="sidebar">${animal}s bite</div>`,
    ),
  );
  assert.equal((await site.results("nuts")).length, 3);
  assert.equal((await site.results("bite")).length, 5);
});

test("a table of contents neither matches nor speaks for the pages that it lists", async () => {
  const site = await read({ ...siteOf(3, prose), "index.html": bare(`<h1>Page</h1><p>Welcome.</p><ul>${menu}</ul>`) });
  await site.has("welcome");
  await site.lacks("tulips roses lilies");
});

test("links with words of their own stay, as do those to downloads and other sites", async () => {
  const list =
    (href, after = "") =>
    (words) =>
      `<ul>${words
        .split(" ")
        .map((word) => `<li><a href="${href(word)}">${word}</a>${after}`)
        .join("")}</ul>`;
  const site = await read(
    bare(
      list((word) => `${word}.zip`)("tulips roses lilies") +
        list((word) => `https://${word}.example/`)("badger walrus otter") +
        list((word) => `${word}.html`, " lives by the river")("heron lizard falcon"),
    ),
  );
  await site.has("tulips badger heron");
});

test("a bar with the titles of the previous and the next page does not match", async () => {
  const bar =
    '<table class="navfooter"><tr><td><a accesskey="n" href="walrus.html">Next</a><tr><td>Growing tulips</table>';
  await (await read(bare(`<h1>Page</h1>${prose("badger")}${bar}`))).lacks("tulips next");
});

for (const pattern of ["% | Acme Docs", "Acme Docs — %", "% - Guide - Acme Docs", "% (Acme Docs)", "Acme Docs: %"]) {
  test(`the site's name leaves titles of the form "${pattern}"`, async () => {
    const title = (animal) => pattern.replace("%", animal === "badger" ? "badger - a life" : animal);
    const site = await read({ ...siteOf(3, prose, title), "index.html": bare("Welcome", "Acme Docs") });
    const titles = await Promise.all(["badger", "walrus", "welcome"].map(site.first));
    assert.deepEqual(
      titles.map(({ title }) => title),
      ["badger - a life", "walrus", "Acme Docs"],
    );
  });
}

test("where all pages have one title, each takes its heading", async () => {
  const site = await read(
    siteOf(
      3,
      (animal) => `<h1>The ${animal}</h1>${prose(animal)}`,
      () => "Acme",
    ),
  );
  assert.equal((await site.first("walrus")).title, "The walrus");
});

test("a breadcrumb comes from the page's own, from rel=up, or from its folders", async () => {
  const site = await read({
    "index.html": bare("Welcome", "Home"),
    "guide/index.html": bare("Start here", "Guide"),
    "guide/deep/a.html": bare("badger"),
    "part.html": bare("Part one", "Part", '<link rel="up" href="guide/">'),
    "b.html": bare("walrus", "B", '<link rel="up" href="part.html">'),
    "c.html": bare(
      '<nav aria-label="Breadcrumb"><a href="/">Home</a> <a href="/guide/">Handbook</a> <a href="c.html">C</a></nav>otter',
      "C",
    ),
  });
  const results = await Promise.all(["badger", "walrus", "otter"].map(site.first));
  assert.deepEqual(
    results.map(({ breadcrumb }) => breadcrumb),
    [["Guide"], ["Guide", "Part"], ["Handbook"]],
  );
});
