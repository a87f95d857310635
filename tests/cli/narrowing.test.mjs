// Paths, filters, sorting and paging.
import assert from "node:assert/strict";
import { test } from "node:test";

import { searched } from "../support/searched.mjs";

const tea = (kind, origin, price) =>
  `<p>Some tea, ${kind} from ${origin}.</p><meta data-sitedig-filter="kind:${kind}"><meta data-sitedig-filter="origin:${origin}">` +
  (price === undefined ? "" : `<meta data-sitedig-sort="price:${price}">`);

const site = await searched({
  "shop/sencha": tea("green", "Japan", 10),
  "shop/longjing": tea("green", "China", 9.5),
  "café/keemun": tea("black", "China", -2),
  "café/assam": tea("black", "India"),
  coffee: '<p>Coffee.</p><meta data-sitedig-filter="kind:black">',
});

test("a search is limited to a path, however it is written", async () => {
  for (const path of ["/café/", "caf%C3%A9/"])
    assert.deepEqual(await site.found("tea", "--path", path), ["caf%C3%A9/assam", "caf%C3%A9/keemun"]);
  assert.deepEqual(await site.found("tea", "--path", "/nowhere/"), []);
});

test("a page needs one value of each key", async () => {
  const filters = ["kind=green", "origin=China", "origin=India"].flatMap((filter) => ["--filter", filter]);
  assert.deepEqual(await site.found("tea", ...filters), ["shop/longjing"]);
  assert.deepEqual(await site.found("tea", "--filter", "size=large"), []);
});

test("a value's count is what choosing it would give", async () => {
  const { filters, total } = await site.ask("tea", "--filter", "kind=green", "--count-filters");
  assert.equal(total, 2);
  assert.deepEqual(filters, { kind: { black: 2, green: 2 }, origin: { China: 1, India: 0, Japan: 1 } });
});

test("numbers sort by size, and a page with no value is last either way", async () => {
  const order = async (key) => (await site.order("tea", "--sort", key)).map((name) => name.split("/")[1]);
  assert.deepEqual(await order("price"), ["keemun", "longjing", "sencha", "assam"]);
  assert.deepEqual(await order("-price"), ["sencha", "longjing", "keemun", "assam"]);
});

test("pages of results join up", async () => {
  const pages = [...(await site.order("tea", "--limit", "3")), ...(await site.order("tea", "--offset", "3"))];
  assert.deepEqual(pages, await site.order("tea"));
  assert.equal((await site.ask("tea", "--limit", "0")).total, 4);
});
