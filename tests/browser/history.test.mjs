// The address of the results page, and what Back brings back.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, host, indexedSite, part, settled, titles, until, visit } from "../support/browser.mjs";
import { kitchen } from "./kitchen.mjs";

const ranked = Object.entries(kitchen).map(([path, html], at) => [
  path,
  html.replace("<p>Simmer", `<p data-sitedig-sort="rank:${at}">Simmer`),
]);
const dir = await indexedSite({
  ...Object.fromEntries(ranked),
  "few.html": kitchen["search.html"].replace('mode="page"', 'mode="page" limit="3"'),
});

test("a copied link shows the same query, filters, order and length", async (t) => {
  const site = await host(t, dir);
  const page = await visit(t, `${site.url}/few.html?sort=-rank`);
  await ask(page, "soup");
  await page.getByRole("button", { name: /Winter/ }).click();
  await settled(page);
  await part(page, "more").click();
  await page.waitForURL(/shown=6/);
  const shown = await titles(page);
  assert.deepEqual(shown.slice(0, 2), ["Turnip soup", "Tomato soup"]);
  assert.equal(new URL(page.url()).search, "?q=soup&filter.Season=Winter&sort=-rank&shown=6");

  const copy = await visit(t, page.url());
  await until(() => titles(copy), shown);
  assert.equal(await copy.getByRole("button", { name: /^Winter/ }).getAttribute("aria-pressed"), "true");
});

test("a page that was visited twice has a query for each visit", async (t) => {
  const site = await host(t, dir, { headers: { "cache-control": "no-store" } });
  const page = await visit(t, site.url);
  for (const query of ["levain", "parsnip"]) {
    await ask(page, query);
    await page.keyboard.press("Enter");
    await page.waitForURL(/guide|recipes/);
    if (query === "levain") await page.goto(site.url);
  }
  await page.goBack();
  await until(() => part(page, "input").inputValue(), "parsnip");
  await page.goBack();
  await page.goBack();
  await until(() => part(page, "input").inputValue(), "levain");
});
