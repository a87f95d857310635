// What the API makes of wrong, missing and large options, and of bundles that differ.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { host, indexedSite, searchIn, visit } from "../support/browser.mjs";
import { sitedig } from "../support/cli.mjs";
import { page as article, writeSite } from "../support/site.mjs";
import { SOUP_PAGES, kitchen } from "./kitchen.mjs";

const dir = await indexedSite(kitchen);
const open = async (t, folder = dir) => visit(t, `${(await host(t, folder)).url}/api.html`);

test("a filter with no value is passed over, and a misspelt key is reported", async (t) => {
  const page = await open(t);
  const unset = await searchIn(page, "soup", { filters: { Season: undefined } });
  assert.deepEqual([unset.total, unset.unknownKeys], [SOUP_PAGES, []]);
  const misspelt = await searchIn(page, "soup", { filters: { Saeson: "Winter" }, sort: "-dtae" });
  assert.deepEqual([misspelt.total, misspelt.unknownKeys], [0, ["Saeson", "dtae"]]);
  const { stderr } = await sitedig(["search", join(dir, "sitedig"), "soup", "--sort=dtae"]);
  assert.match(stderr, /no page declares the key `dtae`/);
});

test("every rejection has a code", async (t) => {
  const codes = await (
    await open(t)
  ).evaluate(async () => {
    const index = await sitedig.open();
    const calls = [
      index.search("soup", { limit: () => 1 }),
      index.search("soup", { filters: { Season: [Symbol()] } }),
      index.search("soup", { signal: "stop" }),
      index.matches("soup", "body"),
      index.store("progress"),
      sitedig.open("/sitedig/", { baseUrl: "http://[" }),
    ];
    return Promise.all(calls.map((call) => call.catch(({ code }) => code)));
  });
  assert.deepEqual(codes, Array(6).fill("query"));
});

test("a thousand results keep few downloads under way", async (t) => {
  const text = (at) => Array.from({ length: 300 }, (_, word) => `w${(at * 7 + word * 13) % 999}`).join(" ");
  const many = Array.from({ length: 1200 }, (_, at) => [`${at}.html`, article(`P${at}`, `<p>quince ${text(at)}`)]);
  const page = await open(t, await indexedSite({ ...kitchen, ...Object.fromEntries(many) }));
  let [underWay, most] = [0, 0];
  page.on("request", () => (most = Math.max(most, ++underWay))).on("requestfinished", () => underWay--);
  assert.equal((await searchIn(page, "quince", { limit: 1200, sections: 20 })).results.length, 1200);
  assert.ok(most < 100, `${most} at once`);
});

test("a bundle on another origin leads into that origin, and keeps its stop words to itself", async (t) => {
  const words = join(writeSite({ "words.txt": "levain" }), "words.txt");
  const posts = { "index.html": article("Rye", "<p>A levain for rye.</p>") };
  const blog = await host(t, await indexedSite(posts, "--base-url=/blog/", "--stop-words", words), {
    prefix: "/blog/",
    headers: { "access-control-allow-origin": "*" },
  });
  const found = await (
    await open(t)
  ).evaluate(async (other) => {
    const index = await sitedig.open([other, "/sitedig/"]);
    return Promise.all(["rye", "levain"].map(async (query) => (await index.search(query)).results.map((r) => r.url)));
  }, `${blog.url}/blog/sitedig/`);
  assert.deepEqual(found[0], [`${blog.url}/blog/`]);
  assert.match(found[1].join(), /^[^,]*bread\.html#starter$/);
});
