import assert from "node:assert/strict";
import { test } from "node:test";

import { read } from "../support/content.mjs";
import { page } from "../support/site.mjs";

/** Each has the word "badger" in the section "Setts", whose anchor is "here". */
const shapes = {
  "on the heading": '<h2 id="here">Setts</h2>badger',
  "in the heading": '<h2><a name="here"></a>Setts</h2>badger',
  "before the heading": '<p>Text.</p><a name="here"></a><h2>Setts</h2>badger',
  "after the heading": '<h2>Setts</h2><a id="here"></a><p>badger',
  "on a section": '<section id="here"><span id="index-1"></span><h2>Setts</h2>badger</section>',
  "on a distant wrapper": '<div id="here"><div><div><h2>Setts</h2></div></div><p>badger</div>',
  "on a wrapper that starts with a label": '<section id="here"><span>1.0</span><h2>Setts</h2></section>badger',
  "where the permalink says": '<div id="here"><h2><span id="old"></span>Setts<a href="#here">¶</a></h2>badger</div>',
  "on a heading that links to itself": '<h2 id="here"><a href="#here">Setts</a> <a href="/edit">[edit]</a></h2>badger',
  "on a term": '<dl><dt id="other">Holts<dd>otter<dt id="here">Setts<dd>badger</dl>',
  "on a signature": '<table><tr><td><p class="func_signature"><a id="here"></a>Setts</p><p>badger</table>',
  "above a note's title": '<h2 id="here">Setts</h2><p>Text.</p><div class="note"><h3>Note</h3><p>badger</p></div>',
  "above a list of fields": '<h2 id="here">Setts</h2><dl><dt>Returns:<dd>badger</dl>',
};

for (const [where, markup] of Object.entries(shapes)) {
  test(`a result leads to an id ${where}`, async () => {
    const { url, sections } = await (await read(page("Zoo", `<p>Intro.</p>${markup}`))).first("badger");
    assert.deepEqual([url, sections[0].heading], ["/#here", "Setts"]);
  });
}

test("text with no anchor of its own leads to the section that holds it", async () => {
  const site = await read(
    page(
      "Zoo",
      '<h2 id="here">Setts</h2><dl><dt id="term">Holts<dd>otter</dl><p>badger</p><h3>Deeper</h3>walrus<h2 id="here">Again</h2>heron',
    ),
  );
  const results = await Promise.all(["otter", "badger", "walrus", "heron"].map(site.first));
  assert.deepEqual(
    results.map(({ url }) => url),
    ["/#term", "/#here", "/#here", "/"],
  );
});

test("a heading that is never closed ends at the next paragraph", async () => {
  const { sections, excerpt } = await (await read(page("Zoo", '<h2 id="here">Setts<p>A badger digs.'))).first("badger");
  assert.deepEqual([sections[0].heading, excerpt], ["Setts", "A <mark>badger</mark> digs."]);
});

test("footnote marks and line numbers do not stick to words", async () => {
  const site = await read(
    page(
      "Zoo",
      '<p>badger<sup><a href="#n1">1</a></sup></p><pre><a href="#2" id="2">2</a>walrus\n<span class="lineno">3</span>otter</pre>',
    ),
  );
  assert.equal((await site.first("walrus")).excerpt.replace(/<.*?>/g, "").replace(/^badger\W*/, ""), "walrus otter");
  await site.lacks("badger1");
});
