// Posts come before the pages that list them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { doc, searched } from "../support/searched.mjs";

const POSTS = ["Otter", "Heron", "Badger", "Marten", "Stoat"];
const opening = (name) =>
  `The ${name}kin woke before dawn and went down to the water, where nothing had stirred all night.`;
const post = (name, at) =>
  doc(
    `${name} diary | Field notes`,
    `<meta property="article:published_time" content="2024-03-0${at + 1}"><meta property="article:tag" content="${at < 4 ? "rivers" : "woods"}">
    <main><article><h1>${name} diary</h1><p>${opening(name)}</p><p>${`${name} tracks led on. `.repeat(60)}</p></article></main>`,
  );
const link = (name) => `href="/${name.toLowerCase()}.html"`;

const TEASERS = {
  "a linked heading": (name) => `<div><h2><a ${link(name)}>${name} diary</a></h2><p>${opening(name)}</p></div>`,
  "an empty link over the card": (name) =>
    `<article><header><h2>${name} diary</h2></header><p>${opening(name)}</p><a ${link(name)}></a></article>`,
  "a link that says read more": (name) =>
    `<section><h3>${name} diary</h3><p>${opening(name)}</p><p><a ${link(name)}>Read more</a></p></section>`,
  "the whole post": (name) =>
    `<article><h2><a ${link(name)}>${name} diary</a></h2><p>${opening(name)}</p><h2>Later</h2><p>${`${name} tracks led on. `.repeat(60)}</p></article>`,
  "a line with a date": (name) => `<li><a ${link(name)}>${name} diary</a> <time>March 2024</time></li>`,
};
const posts = Object.fromEntries(POSTS.map((name, at) => [name.toLowerCase(), post(name, at)]));

for (const [kind, teaser] of Object.entries(TEASERS)) {
  test(`a teaser that is ${kind} counts only for its post`, async () => {
    const listing = (title, names, heading = "Rivers") =>
      doc(
        `${title} | Field notes`,
        `<main><h1>${heading}</h1><p>Wetland writing.</p>${names.map(teaser).join("")}</main>`,
      );
    const site = await searched({
      ...posts,
      "tags/rivers/index": listing("Rivers", POSTS.slice(0, 2)),
      "tags/rivers/page/2/index": listing("Rivers – Page 2", POSTS.slice(2, 4)),
      "tags/rivers/page/3/index": listing("Rivers – Page 3", POSTS.slice(1, 4), "Rivers – Page 3"),
    });
    for (const query of ["otter diary", "otterkin"]) assert.deepEqual(await site.order(query), ["otter"]);
    const tagged = await site.order("rivers");
    assert.deepEqual([tagged.length, tagged.at(-1)], [5, "tags/rivers/"]);
    assert.deepEqual(await site.order("wetland"), ["tags/rivers/"]);
  });
}

test("a blurb that the post lacks finds the post", async () => {
  const card = (name) =>
    `<article><h2><a ${link(name)}>${name} diary</a></h2><p>A ${name}esque tale of patience, of wet feet and of very long mornings beside the weir.</p></article>`;
  const site = await searched({ ...posts, blog: doc("Blog", `<main><h1>Blog</h1>${POSTS.map(card).join("")}</main>`) });
  assert.deepEqual(await site.order("heronesque"), ["heron"]);
});

test("a manual's chapter and a shop's category come first for their names", async () => {
  const card = (name, path) => `<li><h2><a href="/${path}.html">${name}</a></h2><p>In 2024 editions.</p></li>`;
  const product = (name) =>
    doc(
      name,
      `<meta property="product:price:amount" content="9"><main><h1>${name}</h1><p>One of our lamps.</p></main>`,
    );
  const site = await searched({
    backup: doc("Backup", `<main><h1>Backup</h1><ul>${card("Dumps", "dumps")}${card("Tapes", "tapes")}</ul></main>`),
    dumps: doc("Dumps", "<main><h1>Dumps</h1><p>A backup in one file.</p></main>"),
    tapes: doc("Tapes", "<main><h1>Tapes</h1><p>A backup on a reel.</p></main>"),
    lamps: doc("Lamps", `<main><h1>Lamps</h1><ul>${card("Arco", "arco")}${card("Tizio", "tizio")}</ul></main>`),
    arco: product("Arco"),
    tizio: product("Tizio"),
  });
  assert.equal((await site.order("backup"))[0], "backup");
  assert.equal((await site.order("lamps"))[0], "lamps");
  assert.deepEqual(await site.order("tizio"), ["tizio"]);
});

test("a long section keeps its text, though its heading links to its namesake", async () => {
  const news = `<section><h2><a href="/dumps.html">Dumps</a></h2><p>${"They are now compressed by default. ".repeat(30)}</p></section>`;
  const site = await searched({
    news: doc("News", `<h1>News</h1>${news}`),
    dumps: doc("Dumps", "<h1>Dumps</h1><p>Files."),
  });
  assert.deepEqual(await site.order("compressed"), ["news"]);
});
