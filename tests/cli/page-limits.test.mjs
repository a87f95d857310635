import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { read } from "../support/content.mjs";
import { links, page } from "../support/site.mjs";

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("");
const beside = (markup, ...flags) =>
  read({ "index.html": page("Home"), "a.html": markup }, ...flags, { megabytes: 512 });

const refused = {
  "100,000 nested elements": [() => "<div>".repeat(100_000), /--max-nesting/],
  "a tag with 100,000 attributes": [() => `<p ${many(100_000, (n) => `a${n}=1 `)}>`, /attributes/],
  "a large tag that is copied into every paragraph": [
    () => `<p><b title="${"x".repeat(1 << 20)}">${"<p>x".repeat(100_000)}`,
    /MiB of attributes/,
  ],
  "a long base under many links": [
    () => `<base href="/${"x".repeat(1 << 20)}/">${many(1000, (n) => links(n))}`,
    /links come to more/,
  ],
  "ever new tags": [() => many(100_000, (n) => `<own-tag-${n}></own-tag-${n}>`), /kinds of tag/],
  "a script of links": [() => `<script>${many(110_000, (n) => `location="/${n}";`)}</script>`, /--max-links/],
  "a dump of hashes": [() => many(510_000, (n) => `${n * 7919} `), /--max-words/],
  "binary data": [() => gzipSync(many(5000, (n) => n * n)), /binary data/],
};

for (const [name, [markup, reason]] of Object.entries(refused)) {
  test(`a page with ${name} is refused, and the crawl goes on`, async () => {
    const site = await beside(markup());
    assert.deepEqual(site.indexed, ["/"]);
    assert.match(site.entry("/a.html").reason, reason);
  });
}

test("--max-nesting, --max-links and --max-words move their limits", async () => {
  const markup = page("Deep", `${"<font>".repeat(2500)}badger${links("a", "b", "c")}`);
  await (await beside(markup, "--max-nesting", "6000")).has("badger");
  assert.match(
    (await beside(markup, "--max-nesting", "6000", "--max-links", "2")).entry("/a.html").reason,
    /--max-links/,
  );
  assert.match(
    (await beside(page("Few", "one two three four"), "--max-words", "3")).entry("/a.html").reason,
    /--max-words/,
  );
});

test("a huge word is dropped, and its neighbours stay", async () => {
  const site = await beside(page("Word", `<p>badger ${"x".repeat(10 << 20)} walrus</p>`));
  assert.equal((await site.first("badger")).excerpt, "<mark>badger</mark> walrus");
});

test("a paragraph of 200,000 bold words is indexed", async () => {
  await (await beside(page("Bold", `${"<b>walrus</b> ".repeat(200_000)}badger`))).has("badger");
});

test("pages that are dense with tags are not parsed side by side", async () => {
  const dense = (word) => `<p>${word}${"<br>a".repeat(600_000)}`;
  const site = await read({ "a.html": dense("badger"), "b.html": dense("walrus") }, { megabytes: 512 });
  await site.has("badger walrus");
});

test("a manual of 20 MB on one page is indexed whole", async () => {
  const prose = "The function returns a <code>value</code> of the same kind, and raises an error otherwise. ".repeat(
    10,
  );
  const manual = many(21_000, (n) => `<h2 id="s${n}">Part ${n}</h2><p>${prose}</p>`);
  assert.ok(manual.length > 19e6);
  const site = await beside(page("Manual", `${manual}<h2 id="end">End</h2><p>badger</p>`));
  assert.equal((await site.first("badger")).url, "/a.html#end");
});
