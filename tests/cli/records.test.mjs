// Content that is not a page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { crawl, search, sitedig } from "../support/cli.mjs";
import { read } from "../support/content.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

const urls = (results) => results.map(({ url }) => url);

const recordsFile = (text) => join(writeSite({ "more.jsonl": text }), "more.jsonl");

test("--records adds content that is not a page, in our form or Pagefind's", async () => {
  const records = [
    {
      url: "/shop#green tea",
      title: "Tea",
      content: "A badger's drink",
      filters: { kind: ["hot", "cold"] },
      sort: { price: 4 },
    },
    {
      url: "https://videos.example/1",
      content: "Un morse, ou walrus",
      language: "fr",
      meta: { title: "Film", image: "/f.png" },
    },
  ];
  const file = recordsFile(`\ufeff${records.map((record) => JSON.stringify(record)).join("\r\n\r\n")}\r\n`);
  const site = await read(page("Home"), "--records", file);
  assert.deepEqual(urls(await site.results("badger", "--filter", "kind=cold")), ["/shop#green%20tea"]);
  const { url, title, lang, meta } = await site.first("walrus");
  assert.deepEqual(
    { url, title, lang, meta },
    { url: "https://videos.example/1", title: "Film", lang: "fr", meta: { image: "/f.png" } },
  );
});

test("a bad record is an error with its line", async () => {
  const good = '{"url": "a", "title": "A", "content": "a"}';
  const faults = {
    '{"title": "B"}': /no `url`/,
    '{"url": "b", "meta": {"size": {}}}': /"size" is not a string/,
    '{"url": "javascript:alert(1)", "title": "B", "content": "b"}': /`url` is neither/,
    "[1]": /not a JSON object/,
    [good]: /line 1 has the same url/,
  };
  for (const [line, cause] of Object.entries(faults)) {
    const { code, stderr } = await crawl(
      writeSite({ "index.html": page("Home") }),
      "--records",
      recordsFile(`${good}\n${line}`),
    );
    assert.equal(code, 1);
    assert.match(stderr, /more\.jsonl, line 2/);
    assert.match(stderr, cause);
  }
});

async function alone(content, ...flags) {
  const out = tempDir();
  const run = await sitedig(["crawl", "--records", recordsFile(content), "--out", out, ...flags]);
  return { ...run, out, first: async (query, ...flags) => (await search(out, query, ...flags)).results[0] };
}

test("records work alone, as an array, with sections from HTML and Markdown", async () => {
  const { code, stderr, first } = await alone(
    JSON.stringify(
      [
        {
          url: "/a",
          html: '<h1>Otters</h1><h2 id="den">The den</h2><p>A holt.</p><script>hidden</script>',
          title: null,
        },
        { url: "/b", markdown: "# Herons\n\n## What's for lunch?\n\nMinnows.", colour: "grey", meta: { size: null } },
        { url: "/shop/green%20tea", content: "Sencha", colour: "green", filters: null },
      ],
      null,
      2,
    ),
  );
  assert.equal(code, 0, stderr);
  assert.equal(stderr.match(/passed over: `colour`/g).length, 1);
  const found = await Promise.all(["holt", "minnows", "sencha"].map((query) => first(query)));
  assert.deepEqual(
    found.map(({ title, url, meta }) => [title, url, meta]),
    [
      ["Otters", "/a#den", {}],
      ["Herons", "/b#whats-for-lunch", {}],
      ["green tea", "/shop/green%20tea", {}],
    ],
  );
  assert.equal(await first("hidden"), undefined);
});

test("CSV gives the same however a spreadsheet saves it, or says how to save it", async () => {
  const rows = [
    ["URL", "Title", "Description", "Price", "Tags", "filter.Colour"],
    ["/lamp", "Crème lamp", '"Bright, and\nwarm"', '"12,50"', "desk|sale", "red|blue"],
    ["", "", "", "", "", ""],
    ["/rug", "Rug", "Soft", "80", "", "red"],
  ];
  const saved = (delimiter, end) => rows.map((row) => row.join(delimiter)).join(end) + end;
  for (const file of [
    saved(",", "\n"),
    `\n${saved(";", "\n")}`,
    `\ufeff${saved(";", "\r\n")}`,
    `sep=;\r\n${saved(";", "\r\n")}`,
    Buffer.from(`\ufeff${saved("\t", "\r\n")}`, "utf16le"),
  ]) {
    const { code, stderr, out } = await alone(file);
    assert.equal(code, 0, stderr);
    const { results, filters } = await search(out, undefined, "--count-filters", "--range=price=..20");
    assert.deepEqual(
      results.map(({ title, excerpt, meta }) => [title, excerpt, meta]),
      [["Crème lamp", "Bright, and warm", { price: "12.50" }]],
    );
    assert.deepEqual(filters, { Colour: { blue: 1, red: 1 }, tag: { desk: 1, sale: 1 } });
  }
  assert.match((await alone(Buffer.from(saved(",", "\n"), "latin1"))).stderr, /CSV UTF-8/);
  assert.match((await alone("name,link\nLamp,/lamp\n")).stderr, /line 1: .*one of them `url`/);
});

test("a record alone can be removed", async () => {
  const state = tempDir();
  const { out, first } = await alone("url,title\n/a,Otter\n/b,Heron\n", "--state", state);
  const { code, stderr } = await sitedig(["remove", "a", "--state", state, "--out", out]);
  assert.equal(code, 0, stderr);
  assert.deepEqual([await first("otter"), (await first("heron")).url], [undefined, "/b"]);
});

test("CSV that would lose data is refused, with its line", async () => {
  for (const [file, message] of [
    ['url,title\n/a,"Otter\n/b,Heron\n', /line 2: a quote is not closed/],
    ['url,title\r\n/z,Eel\r\n/a,"Otter\r\n/b,"Heron"\r\n/c,Pike\r\n', /line 3: a quote is not closed/],
    ["url,title\n/a,Otters, herons\n", /line 2: it has more cells/],
    ["url,tags,Tags\n/a,x,y\n", /line 1: two columns are named "Tags"/],
    ["url,title\n", /has no record/],
    ["", /has no record/],
  ]) {
    const { code, stderr } = await alone(file);
    assert.equal(code, 1, file);
    assert.match(stderr, message);
  }
  assert.equal((await (await alone('url,title\n/a,27" screen,,\n')).first("screen")).title, '27" screen');
});

test("blank text is absent, and a value that cannot be read gives one warning", async () => {
  const record = (url) => ({ url, html: "", markdown: "Minnows", lang: " ", date: "03/01/2024" });
  const { stderr, first } = await alone(JSON.stringify([record("/a"), record("/b")]));
  assert.equal(stderr.match(/`date` that was passed over.*03\/01\/2024/g).length, 1);
  assert.deepEqual((await first("minnows")).meta, {});
});
