// What a result shows.
import assert from "node:assert/strict";
import { test } from "node:test";

import { reveals } from "../support/recrawl.mjs";
import { searched } from "../support/searched.mjs";

const prose = "Nothing much happened that afternoon. ".repeat(7);
const pages = {
  bread: `<p>Flour is needed. ${prose}Knead the flour with yeast until smooth. ${prose}Yeast keeps.</p>`,
  soup: '<p>Intro.</p><h2 id="hot">Hot</h2><p>The purée was archived &amp; &lt;b&gt;labelled.</p><h2 id="cold">Cold purée</h2><p>Chill it.</p>',
};
const site = await searched(pages);
const first = async (...args) => (await site.ask(...args)).results[0];

test("an excerpt is the stretch that covers most of the query", async () => {
  assert.match((await first("yeast flour")).excerpt, /Knead the <mark>flour<\/mark> with <mark>yeast<\/mark> until/);
});

test("an excerpt has about the length asked for, and cuts no word", async () => {
  for (const length of [20, 57, 100, 300]) {
    const text = (await first("knead", "--excerpt-length", String(length))).excerpt.replace(/<\/?mark>|…/g, "");
    assert.ok(text.length <= length && text.length >= length - 12, `${length}: ${text}`);
    assert.ok(pages.bread.replace(/<\/?p>/g, " ").includes(` ${text} `), text);
  }
});

test("stemmed, folded and corrected matches are marked, and the rest is escaped", async () => {
  const { excerpt } = await first("archiving puree lablled");
  assert.equal(excerpt, "The <mark>purée</mark> was <mark>archived</mark> &amp; &lt;b&gt;<mark>labelled</mark>.");
});

test("a result names its best sections, the best first", async () => {
  const { url, sections } = await first("purée", "--sections", "3");
  assert.equal(url, "/soup.html#cold");
  assert.deepEqual(
    sections.map(({ url, heading }) => [url, heading]),
    [
      ["/soup.html#cold", "Cold purée"],
      ["/soup.html#hot", "Hot"],
    ],
  );
});

test("where only a long heading matches, its start leads the text", async () => {
  const other = await searched({
    api: `<p>Intro.</p><dl><dt>dumps(${"option=None, ".repeat(20)}end)</dt><dd>Makes a string.</dd></dl>`,
  });
  assert.equal((await other.ask("dumps")).results[0].excerpt, "<mark>dumps</mark>… — Makes a string.");
});

test("the text under a page's own heading is no section of it", async () => {
  const other = await searched({
    long: `<p>Draft.</p><h1 id="notes">Notes</h1>${`<p>${prose}</p>`.repeat(9)}<p>Finally.</p>`,
  });
  const [{ sections }] = (await other.ask("nothing", "--sections", "3")).results;
  assert.deepEqual(
    sections.map(({ url, heading }) => [url, heading]),
    [["/long.html", ""]],
  );
});

test("--no-excerpts keeps the text out of the bundle, and still finds it", async () => {
  const bare = await searched(pages, { flags: ["--no-excerpts"] });
  const [result] = (await bare.ask("archived")).results;
  assert.deepEqual([result.url, result.excerpt], ["/soup.html#hot", ""]);
  assert.deepEqual(await bare.order('archived -"archived was"'), ["soup"]);
  assert.ok(reveals(site.out, "was archived"));
  assert.ok(!reveals(bare.out, "was archived"));
});
