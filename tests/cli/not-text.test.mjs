// Markup that holds characters, and nothing that a reader would call the page's text.
import assert from "node:assert/strict";
import { test } from "node:test";

import { read } from "../support/content.mjs";
import { page } from "../support/site.mjs";

const excerptOf = async (body) => (await (await read(page("Code", body))).first("walrus")).excerpt;
const WALRUS = "<mark>walrus</mark>";

test("a line number that only an inline style marks is not text", async () => {
  const line = (number, code) =>
    `<span style="display:flex"><span style="white-space:pre; USER-SELECT: none">${number}</span><span>${code}\n</span></span>`;
  assert.equal(
    await excerptOf(`<pre><code>${line(71, "walrus = y")}${line(72, "f(x)")}</code></pre>`),
    `${WALRUS} = y f(x)`,
  );
  assert.equal(await excerptOf('<p style="user-select:none">A walrus</p>'), `A ${WALRUS}`);
});

test("a diagram's source is not text, and a drawn diagram's labels are", async () => {
  const site = await read(
    page(
      "Flow",
      '<p>A walrus.</p><pre class="mermaid"><code>graph badger</code></pre><div class="mermaid">graph otter</div>' +
        '<pre><code class="language-plantuml">@startuml heron</code></pre><pre data-language="mermaid">graph stoat</pre>' +
        '<div class="mermaid"><svg><text>marten</text></svg></div><p class="mermaid">A siren</p>',
    ),
  );
  await site.lacks("badger otter heron stoat");
  await site.has("walrus marten siren");
});

test("the label that names a code block's language is not text", async () => {
  for (const block of [
    '<div class="language-js"><button>Copy</button><span class="lang">js</span><pre><code>walrus()</code></pre></div>',
    '<div><div class="bar"><span class="code-language">JavaScript</span></div><pre>walrus()</pre></div>',
    '<div><div>Ruby</div><pre><code class="language-ruby">walrus()</code></pre></div>',
  ])
    assert.equal(await excerptOf(block), `${WALRUS}()`, block);
  const site = await read(page("Notes", '<p>Ruby</p><pre class="language-ruby">a</pre><p class="language">Welsh</p>'));
  await site.has("ruby welsh");
});

test("a wiki's [edit] is no part of a heading", async () => {
  const link = '<a href="/w?title=A&amp;action=edit&amp;section=1">edit</a>';
  for (const heading of [
    `<h2 id="d">Diet<span class="mw-editsection"><span>[</span>${link}<span>]</span></span></h2>`,
    `<div class="mw-heading"><h2 id="d">Diet</h2><span class="mw-editsection">[${link}]</span></div>`,
    `<h2 id="d">Diet [${link}]</h2>`,
  ]) {
    const site = await read(page("Seals", `<p>Intro.</p>${heading}<p>A walrus eats clams.</p>`));
    assert.equal((await site.first("walrus")).sections[0].heading, "Diet", heading);
    await site.lacks("edit");
  }
});
