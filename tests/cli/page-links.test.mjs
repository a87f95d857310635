import assert from "node:assert/strict";
import { test } from "node:test";

import { crawl } from "../support/cli.mjs";
import { serve } from "../support/server.mjs";
import { page } from "../support/site.mjs";

/** What is requested besides the home page, on a site that has every page. */
async function requested(t, home, ...flags) {
  const server = await serve(t, { "/": home, "/robots.txt": { status: 404 }, "*": ({ url }) => page(url) });
  const run = await crawl(server.url, ...flags);
  return {
    ...run,
    paths: server
      .pages()
      .filter((path) => path !== "/")
      .sort(),
  };
}

const cases = {
  "sloppy markup": ["<A HREF=a>x<a href=' b\n'>y</b><table><a href=\"c?x=1&amp;y=2#top\">", "/a /b /c?x=1&y=2"],
  "an image map and an iframe": ['<map><area href="a"></map><iframe src="b"></iframe>', "/a /b"],
  "a frameset": ['<frameset><frame src="a"><noframes><a href="b">b</a></noframes></frameset>', "/a /b"],
  "the first base": ['<a href="a">a</a><base href="/one/"><base href="/two/">', "/one/a"],
  "noscript and hidden parts": ['<noscript><a href="a">a</a></noscript><nav hidden><a href="b">b</a></nav>', "/a /b"],
  "link elements that lead to pages": ['<link rel="next" href="a"><link rel="stylesheet" href="b.css">', "/a"],
  scripts: [
    "<script><!--\nwindow.open('a'); if (x) window.location = \"b\"; window.location('c')\n//--></script>",
    "/a /b /c",
  ],
  "event attributes": [
    "<button onClick=\"location.href='a'\">a</button><p onmouseover='location.replace(\"b\")'>",
    "/a /b",
  ],
  "javascript: links": ["<a href=\"JavaScript:window.open(%27a%27,'w')\">a</a>", "/a"],
  "parts that are left out": [
    '<!-- sitedig:off --><a href="a">a</a><!-- sitedig:on --><p data-sitedig-ignore><a href="b">b</a>',
    "/a /b",
  ],
  "no comment, template, data or computed URL": [
    "<!-- <a href='a'> --><template><a href='b'>b</a></template><script>location = 'c' + n</script>" +
      "<script type='application/json'>\"window.open('d')\"</script><a href='mailto:e@example.org'>e</a><a href='f'>f</a>",
    "/f",
  ],
};

for (const [name, [markup, paths]] of Object.entries(cases)) {
  test(`links come from ${name}`, async (t) => {
    assert.deepEqual((await requested(t, `<title>Home</title>${markup}`)).paths, paths.split(" "));
  });
}

test("a meta refresh is a redirect, however it is spelled", async (t) => {
  for (const content of ["0;url=next", "5; URL = 'next'", "0, next", "0.5 url=next"]) {
    const run = await requested(t, page("Moved", "", `<META HTTP-EQUIV="Refresh" CONTENT="${content}">`));
    assert.deepEqual([run.status("/"), run.indexed], ["redirect", ["/next"]], content);
  }
});

test("a page that reloads itself, waits long or only moves without JavaScript is indexed", async (t) => {
  const meta = (content) => `<meta http-equiv="refresh" content="${content}">`;
  for (const head of [
    meta("5"),
    meta("5; url=/"),
    meta("900; url=next"),
    `<noscript>${meta("0; url=next")}</noscript>`,
  ]) {
    assert.equal((await requested(t, page("News", "", head))).status("/"), "indexed", head);
  }
});

test("a query is sent in the page's own encoding", async (t) => {
  const body = Buffer.from('<title>Home</title><a href="é?q=é">é</a>', "latin1");
  assert.deepEqual((await requested(t, { type: "text/html; charset=latin1", body })).paths, ["/%C3%A9?q=%E9"]);
});
