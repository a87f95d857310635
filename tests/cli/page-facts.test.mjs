// What pages say of themselves in JSON-LD, Open Graph and microdata.
import assert from "node:assert/strict";
import { test } from "node:test";

import { doc, namesIn, searched } from "../support/searched.mjs";

const script = (data) => `<script type="Application/LD+JSON">${JSON.stringify(data)}</script>`;
const meta = (name, value) => `<meta property="${name}" content="${value}">`;
const text = "<p>A long enough sentence about the river and all those who live along it.</p>";
const counts = async (site, ...flags) => {
  const { filters } = await site.ask(undefined, "--count-filters", ...flags);
  return Object.fromEntries(Object.entries(filters).map(([key, values]) => [key, Object.keys(values)]));
};
const metaOf = async (site, query) => (await site.ask(query)).results[0].meta;

const POSTS = {
  "a graph": script({
    "@graph": [
      { "@type": "WebPage", datePublished: "2001-01-01" },
      {
        "@type": ["Article"],
        datePublished: "2024-03-01T23:00:00-05:00",
        author: { "@id": "#ada" },
        image: { "@id": "#cover" },
        keywords: "rivers, R&amp;D",
        articleSection: ["Nature"],
      },
      { "@type": "Person", "@id": "#ada", name: "Ada" },
      { "@type": "ImageObject", "@id": "#cover", url: "/img/otter.jpg" },
    ],
  }),
  "Open Graph": [
    meta("article:published_time", "2024-03-01T23:00:00-05:00"),
    meta("article:author", "https://social.example/ada"),
    '<meta name="Author" content="Ada">',
    meta("og:url", "https://example.org/blog/posts/otter"),
    meta("og:image", "https://example.org/blog/img/otter.jpg"),
    meta("article:tag", "rivers"),
    meta("article:tag", "R&amp;D"),
    meta("article:section", "Nature"),
  ].join(""),
  "microdata and links": `<article itemscope itemtype="https://schema.org/BlogPosting"><h1>Otter</h1>
    <time itemprop="datePublished" datetime="2024-03-01T23:00:00-05:00">Friday</time>
    <span itemprop="author" itemscope itemtype="https://schema.org/Person"><span itemprop="name">Ada</span></span>
    <img src="/img/avatar.png"><img src="/img/dot.gif" width="1"><img src="../img/otter.jpg">
    <a rel="tag" href="/t/1">#rivers</a> <a rel="tag" href="/t/2">R&amp;D</a> <a rel="category tag" href="/c">Nature</a></article>`,
};

for (const [kind, markup] of Object.entries(POSTS)) {
  test(`a post is described by ${kind}`, async () => {
    const pages = { "posts/otter": doc("Otter", markup + text) };
    const site = await searched(pages);
    const [{ meta, picture }] = (await site.ask("otter")).results;
    assert.deepEqual(meta, { image: "/img/otter.jpg", author: "Ada", date: "2024-03-01T23:00:00-05:00" });
    assert.equal(picture, "/img/otter.jpg");
    assert.deepEqual(await counts(site), { author: ["Ada"], category: ["Nature"], tag: ["R&D", "rivers"] });
    const off = await searched(pages, { flags: ["--no-metadata"] });
    assert.deepEqual([await metaOf(off, "otter"), await counts(off)], [{}, {}]);
  });
}

test("a product has its price, brand and SKU, and a page that lists several has none", async () => {
  const product = (name, ...prices) => ({
    "@type": "Product",
    name,
    sku: `${name}-4711`,
    brand: { "@type": "Brand", name: "Flos" },
    offers: prices.map((price) => ({ price, priceCurrency: "eur" })),
  });
  const site = await searched({
    arco: doc("Arco", script(product("Arco", "1.299,50", 1400))),
    all: doc("Lamps", script([product("Arco", 1), product("Taccia", 2)])),
    tizio: doc(
      "Tizio",
      `<div itemscope itemtype="http://schema.org/Product"><h1 itemprop="name">Tizio</h1>
      <p itemprop="offers" itemscope itemtype="http://schema.org/Offer"><span itemprop="price">$80</span></div>
      <div itemscope itemtype="http://schema.org/Product"><meta itemprop="price" content="5"></div>`,
    ),
  });
  assert.deepEqual(await metaOf(site, "4711"), { brand: "Flos", currency: "EUR", price: "1299.50", sku: "Arco-4711" });
  assert.deepEqual([await metaOf(site, "lamps"), await metaOf(site, "tizio")], [{}, { price: "80" }]);
  assert.deepEqual(await site.order(undefined, "--sort=-price"), ["arco", "tizio", "all"]);
  assert.deepEqual(await site.order(undefined, "--range=price=80..1000"), ["tizio"]);
});

test("what every page shares is dropped, and a picture on another host needs the owner's word", async () => {
  const page = (name, image) =>
    doc(name, `${meta("og:image", "/share.png")}<meta name="author" content="Ada"><img src="${image}">${text}`);
  const pages = {
    a: page("Otter", "/a.jpg"),
    b: page("Heron", "https://cdn.example/b.jpg"),
    c: page("Stoat", "/c.jpg"),
  };
  const site = await searched(pages);
  assert.deepEqual([await metaOf(site, "otter"), await metaOf(site, "heron")], [{ image: "/a.jpg" }, {}]);
  const allowed = await searched(pages, { flags: ["--image-host=CDN.example"] });
  assert.equal((await allowed.ask("heron")).results[0].picture, "https://cdn.example/b.jpg");
});

test("nothing is taken from what is kept out, and no key that the site declares", async () => {
  const facts = `${script({ "@type": "BlogPosting", author: "Mole" })}<a rel="tag" href="/t">secret</a><img src="/s.jpg">`;
  const site = await searched({
    a: doc("Otter", `${text}<div data-sitedig-ignore>${facts}</div>`),
    b: doc("Heron", `${text}<div data-nosnippet>${facts}</div>`),
    c: doc("Stoat", `${text}<!-- sitedig:off -->${facts.replaceAll("Mole", "Vole")}<!-- sitedig:on -->`),
    d: doc("Marten", `<meta name="robots" content="nosnippet">${text}${facts}`),
    e: doc("Badger", `${text}<p data-sitedig-filter="Categories">Own</p>${meta("article:section", "Inferred")}`),
  });
  const { results } = await site.ask(undefined);
  assert.deepEqual(
    results.map(({ meta }) => meta),
    Array(5).fill({}),
  );
  assert.deepEqual(await counts(site), { Categories: ["Own"] });
});

test("dates sort and range as instants, however they are written", async () => {
  const dates = ["2024-03-01T23:00:00-05:00", "2024-03-02T01:00:00Z", "2024-03-02 02:00", "2023-12-31"];
  const site = await searched(
    Object.fromEntries(dates.map((date, at) => [at, doc(`P${at}`, `<p data-sitedig-sort="when:${date}">`)])),
  );
  assert.deepEqual(await site.order(undefined, "--sort=when"), ["3", "1", "2", "0"]);
  assert.deepEqual(await site.found(undefined, "--range=when=..2024-03-02"), ["0", "1", "2", "3"]);
  assert.deepEqual(await site.found(undefined, "--range=when=2024.."), ["0", "1", "2"]);
  assert.deepEqual(await site.found(undefined, "--range=when=2024-03-02T03:30+02:00.."), ["0", "2"]);
});

test("all of, none of, and an empty query that still finds nothing", async () => {
  const tagged = (...tags) => doc(tags.join(), tags.map((tag) => meta("article:tag", tag)).join(""));
  const site = await searched({ a: tagged("x", "y"), b: tagged("x"), c: tagged("y", "z") });
  assert.deepEqual(await site.found(undefined, "--filter-all=tag=x", "--filter-all=tag=y"), ["a"]);
  assert.deepEqual(await site.found(undefined, "--filter=tag=y", "--filter-none=tag=z"), ["a"]);
  assert.deepEqual(namesIn(await site.ask("")), []);
});

test("Pagefind's meta url leads the result, unless it would run code", async () => {
  const site = await searched({
    a: doc("Otter", '<p data-pagefind-meta="url:/elsewhere/#top">'),
    b: doc("Heron", '<p data-pagefind-meta="url:javascript:alert(1)">'),
  });
  assert.deepEqual([await site.order("otter"), await site.order("heron")], [["elsewhere/#top"], ["b"]]);
});

test("a tag of a few pages is kept, and so is a first line that only has the year", async () => {
  const head = meta("article:tag", "prizes") + meta("article:published_time", "2022-03-09");
  const post = (name) => [name, doc(name, `${head}<h1>${name}</h1><p>Winner of the ${name} award 2022</p>${text}`)];
  const plain = (name) => [name, doc(name, `<h1>${name}</h1>`)];
  const site = await searched(Object.fromEntries([..."abc"].map(post).concat([..."defgh"].map(plain))));
  assert.deepEqual(await counts(site), { tag: ["prizes"] });
  assert.deepEqual(await site.found("winner"), ["a", "b", "c"]);
});

test("a price and its currency are of one offer", async () => {
  const offers = [
    { price: 1500, priceCurrency: "JPY" },
    { price: 10, priceCurrency: "USD" },
  ];
  const site = await searched({ lamp: doc("Lamp", script({ "@type": "Product", offers }) + text) });
  assert.deepEqual(await metaOf(site, "lamp"), { price: "1500", currency: "JPY" });
});
