// What the box offers besides results: recent searches, suggested pages, and other versions.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible } from "../support/axe.mjs";
import { UI, ask, host, indexedSite, part, settled, shell, until, visit } from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const manual = (folder) =>
  ["Install", "Routing"].map((name) => [
    `${folder}/${name}.html`,
    article(name, `<p>All that there is to know about ${name} in this program.</p>${box()}`, UI),
  ]);
const dir = await indexedSite({
  ...kitchen,
  ...Object.fromEntries(["v1", "v2"].flatMap(manual)),
  "offers.html": shell('<sitedig-search mode="dialog"><a href="guide/bread.html">Start here</a></sitedig-search>'),
  "private.html": shell(box('mode="dialog" no-recent')),
});
const options = (page) => page.getByRole("option").allTextContents();

test("an empty dialog offers recent searches, which can be removed, and the owner's pages", async (t) => {
  const site = await host(t, dir);
  const page = await visit(t, "about:blank");
  const reopen = async (path = "offers.html") => {
    await page.goto(`${site.url}/${path}`);
    await part(page, "button").click();
  };
  for (const [query, path] of [["leek"], ["levain"], ["turnip"], ["onion", "private.html"]]) {
    await reopen(path);
    await ask(page, query);
    await page.keyboard.press("Enter");
    await page.waitForURL(/guide|recipes/);
  }
  await reopen();
  await until(() => options(page), ["turnip", "levain", "leek", "Start here"]);
  await assertAccessible(page, "offers");
  await part(page, "remove").first().click();
  await until(() => options(page), ["levain", "leek", "Start here"]);
  for (const key of ["ArrowDown", "Delete"]) await page.keyboard.press(key);
  await until(() => options(page), ["leek", "Start here"]);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await until(() => part(page, "title").allTextContents(), ["Leek soup"]);

  await ask(page, "");
  await page.getByRole("button", { name: "Clear all" }).click();
  await until(() => options(page), ["Start here"]);
  await page.getByRole("option").click();
  await page.waitForURL(/bread/);
});

test("a result is in the reader's version, and the others are a click away", async (t) => {
  const site = await host(t, dir);
  const page = await visit(t, `${site.url}/v1/Install.html`);
  await ask(page, "routing");
  assert.equal(await part(page, "version").textContent(), "v1");
  await page.getByRole("button", { name: "v2" }).click();
  await settled(page);
  assert.equal(await part(page, "link").getAttribute("href"), `${site.url}/v2/Routing.html`);

  await page.goto(`${site.url}/search.html?q=routing`);
  assert.equal(await page.getByRole("link", { name: "v1" }).getAttribute("href"), `${site.url}/v1/Routing.html`);
  await assertAccessible(page, "versions");
});
