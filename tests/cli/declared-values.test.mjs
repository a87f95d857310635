import assert from "node:assert/strict";
import { test } from "node:test";

import { search } from "../support/cli.mjs";
import { read } from "../support/content.mjs";
import { page } from "../support/site.mjs";

const urls = (results) => results.map(({ url }) => url);

for (const prefix of ["data-sitedig", "data-pagefind"]) {
  test(`${prefix}-meta takes text, attributes and values`, async () => {
    const site = await read(
      page(
        "Zoo",
        `<p ${prefix}-meta="title">A <b>badger</b></p><img src="/b.png" alt="Stripes" ${prefix}-meta="image[src], image_alt[alt], note:wet, cold: dark">` +
          `<p ${prefix}-default-meta="image:/logo.png"></p><p ${prefix}-default-meta="kind:mammal"></p>` +
          `<div ${prefix}-ignore><p ${prefix}-meta="keeper">Ada</p></div><div ${prefix}-ignore="all"><p ${prefix}-meta="code">1234</p></div>`,
      ),
    );
    const { title, meta } = await site.first("badger");
    assert.equal(title, "A badger");
    assert.deepEqual(meta, {
      image: "/b.png",
      image_alt: "Stripes",
      keeper: "Ada",
      kind: "mammal",
      note: "wet, cold: dark",
    });
  });

  test(`${prefix}-filter and -sort narrow and order the results`, async () => {
    const animal = (name, legs, ...homes) =>
      page(
        name,
        `<p ${prefix}-sort="legs:${legs}">animal</p>${homes.map((home) => `<p ${prefix}-filter="home">${home}</p>`).join("")}`,
      );
    const site = await read({
      "a.html": animal("Otter", 4, "land", "water"),
      "b.html": animal("Crab", 10, "water"),
      "c.html": animal("Hen", 2, "land"),
    });
    assert.deepEqual((await search(site.out, "animal", "--count-filters")).filters, { home: { land: 2, water: 2 } });
    assert.deepEqual(urls(await site.results("animal", "--filter", "home=water", "--sort", "legs")), [
      "/a.html",
      "/b.html",
    ]);
  });

  test(`${prefix}-weight and -index-attrs change what counts`, async () => {
    const site = await read({
      "a.html": page("A", "<p>One badger lives here.</p>"),
      "b.html": page(
        "B",
        `<p ${prefix}-weight="5">One badger lives here.</p><i title="walrus" lang="otter" ${prefix}-index-attrs="title"></i>`,
      ),
    });
    assert.deepEqual(urls(await site.results("badger")), ["/b.html", "/a.html"]);
    await site.has("walrus");
    await site.lacks("otter");
  });
}

test("a page's date comes from its meta tags or its first <time>", async () => {
  const site = await read({
    "a.html": page("A", "news", '<meta property="article:published_time" content="2024-03-01T23:00:00-05:00">'),
    "b.html": page("B", 'news <time datetime="2024-03-02T01:00:00Z">today</time>'),
    "c.html": page("C", "news", '<meta name="date" content="2023-12-31">'),
  });
  assert.deepEqual(urls(await site.results("news", "--sort", "date")), ["/c.html", "/b.html", "/a.html"]);
});
