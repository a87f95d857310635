// Pictures, prices and facets.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible } from "../support/axe.mjs";
import { API, ask, gate, host, indexedSite, part, settled, shell, titles, until, visit } from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box } from "./kitchen.mjs";

const product = (at) => {
  const data = {
    "@type": "Product",
    name: `Lamp ${at}`,
    image: `/img/${at}.svg`,
    brand: at < 20 ? "Flos" : `Maker ${at}`,
    category: at % 2 ? "Desk" : "Floor",
    offers: { price: at + 0.5, priceCurrency: "EUR" },
  };
  const head = `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
  const logo = at ? "https://cdn.example/logo.svg" : "/img/0.svg";
  return article(
    data.name,
    `<p data-sitedig-meta="logo:${logo}">Bright.<p data-sitedig-meta="note">&lt;b>New&lt;/b>`,
    head,
  );
};
const template = `<template><img part="logo" alt="" data-src="meta.logo"><b part="name" data-text="title"></b>
  <i part="cost" data-text="price"></i><u part="note" data-text="meta.note"></u><s part="none" data-text="meta.none"></s></template>`;
const dir = await indexedSite({
  ...Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`p/${at + 10}.html`, product(at)])),
  "img/0.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
  "index.html": shell(box()),
  "asked.html": shell(box('facets="category"')),
  "search.html": shell(box('mode="page"')),
  "own.html": shell(`<sitedig-search sort="price" limit="2">${template}</sitedig-search>`),
  "api.html": shell("", { head: API }),
});
const open = async (t, path, options) => visit(t, (await host(t, dir)).url + path, options);
const summary = (page) => part(page, "summary").textContent();
const values = (page, name) => page.getByRole("group", { name }).locator("[part~=filter]").allTextContents();

test("a pop-up shows the price and a picture that shifts nothing, and only the facets that were asked for", async (t) => {
  const site = await host(t, dir);
  const pictures = gate();
  site.intercept = ({ url }) => (url.startsWith("/img/") ? pictures : undefined);
  const page = await visit(t, site.url);
  await ask(page, '"lamp 7"');
  assert.equal(await part(page, "price").textContent(), "€7.50");
  assert.equal(await part(page, "picture").getAttribute("loading"), "lazy");
  const before = await part(page, "result").boundingBox();
  pictures.open();
  await until(() => part(page, "picture").evaluate((image) => image.complete));
  assert.deepEqual(await part(page, "result").boundingBox(), before);
  assert.equal(await part(page, "filter").count(), 0);

  await page.goto(`${site.url}/asked.html`);
  await ask(page, "lamp");
  assert.deepEqual(await part(page, "filter").allTextContents(), ["Desk 30", "Floor 30"]);
});

test("with no query the results page lists all, by facets, ranges and order", async (t) => {
  const page = await open(t, "/search.html");
  await until(() => summary(page), "60 results");
  const [column, list] = [await part(page, "filters").boundingBox(), await part(page, "results").boundingBox()];
  assert.ok(column.x + column.width <= list.x + 1);
  assert.deepEqual((await values(page, "Brand")).slice(0, 2), ["Flos 20", "Maker 20 1"]);
  assert.equal((await values(page, "Brand")).length, 6);
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal((await values(page, "Brand")).length, 36);
  await page.getByRole("searchbox", { name: "Brand" }).fill("FLO");
  await page.getByRole("button", { name: "Flos 20" }).click();
  await until(() => values(page, "Category"), ["Desk 10", "Floor 10"]);

  await page.getByLabel("From").fill("5");
  await page.keyboard.press("Tab");
  await page.keyboard.type("9");
  await until(() => summary(page), "15 results");
  await page.keyboard.press("Enter");
  await page.getByLabel("Sort by").selectOption("Highest price first");
  await until(() => titles(page), ["Lamp 8", "Lamp 7", "Lamp 6", "Lamp 5"]);
  assert.equal(new URL(page.url()).search, "?filter.brand=Flos&min.price=5&max.price=9&sort=-price");

  await page.reload();
  await page.getByRole("button", { name: "Remove: Price: ≥ 5" }).click();
  await until(() => summary(page), "9 results");
  await page.getByRole("button", { name: "Clear all" }).click();
  await until(() => summary(page), "60 results");
});

for (const colorScheme of ["light", "dark"]) {
  test(`on a phone the facets are a sheet, and axe-core finds nothing, ${colorScheme}`, async (t) => {
    const page = await open(t, "/search.html?q=lamp&filter.brand=Flos", { colorScheme });
    await until(() => summary(page), "20 results");
    await assertAccessible(page, "a column");
    await page.setViewportSize({ width: 360, height: 700 });
    await page.getByRole("button", { name: "Filters" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Desk 10" }).click();
    await settled(page);
    await assertAccessible(page, "a sheet");
    await page.getByRole("button", { name: "10 results" }).click();
    await part(page, "sheet").waitFor({ state: "hidden" });
    await assertAccessible(page, "chips");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
}

test("a template takes values as text, and no picture from another host", async (t) => {
  const page = await open(t, "/own.html");
  await ask(page, "lamp");
  const texts = (name) => part(page, name).allTextContents();
  assert.deepEqual(
    [await texts("name"), await texts("cost"), await texts("note"), await texts("none")],
    [["Lamp 0", "Lamp 1"], ["€0.50", "€1.50"], ["<b>New</b>", "<b>New</b>"], []],
  );
  assert.match(await part(page, "logo").getAttribute("src"), /^http:\/\/127.*\/img\/0\.svg$/);
});

test("the API browses with all of, none of and ranges", async (t) => {
  const { total, results, sortKeys } = await (
    await open(t, "/api.html")
  ).evaluate(async () =>
    (await sitedig.open()).browse({
      filters: { brand: { none: "Flos" }, category: { all: ["Desk"] } },
      ranges: { price: { max: 30 }, date: undefined },
      sort: "-price",
      countFilters: true,
    }),
  );
  assert.deepEqual([total, results[0].title, sortKeys], [5, "Lamp 29", { price: "number" }]);
  assert.equal(results[0].picture, new URL("/img/29.svg", results[0].url).href);
});
