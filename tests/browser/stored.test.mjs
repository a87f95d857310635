// A stored copy, and an open tab, while the site changes under them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { API, UI, ask, gate, host, indexedSite, searchIn, shell, titles, visit } from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const files = { ...kitchen, "both.html": shell(box(), { head: UI + API }) };
const older = await indexedSite(files);
const newer = await indexedSite({ ...files, "guide/bread.html": article("Bread", "<p>poolish</p>") });

const store = (page) =>
  page.evaluate(async () => (window.index ??= await sitedig.open()).store().catch(({ code }) => code));
const totals = async (page) => [(await searchIn(page, "levain ")).total, (await searchIn(page, "poolish ")).total];

async function stored(t) {
  const site = await host(t, older, { headers: { "cache-control": "no-store" } });
  const page = await visit(t, `${site.url}/api.html`);
  assert.equal(await store(page), undefined);
  return [page, site];
}

/** What the stored copy alone answers. */
async function totalsOffline(page) {
  await page.context().setOffline(true);
  await page.evaluate(() => delete window.index);
  return totals(page);
}

test("a tab that was opened before a deploy stores the edition that is live", async (t) => {
  const [page, site] = await stored(t);
  site.dir = newer;
  assert.equal(await store(page), undefined);
  assert.deepEqual(await totalsOffline(page), [0, 1]);
});

test("a sign-in page in the place of a script leaves the copy as it was", async (t) => {
  const [page, site] = await stored(t);
  site.dir = newer;
  site.intercept = ({ url }) => (url.includes("sitedig-ui.js") ? { body: "<h1>Sign in</h1>" } : undefined);
  assert.equal(await store(page), "damaged");
  assert.match(
    await page.evaluate(async () => (await caches.match("/sitedig/sitedig-ui.js")).text()),
    /sitedig-search/,
  );
  assert.deepEqual(await totalsOffline(page), [1, 0]);
});

test("where the network hangs, an open page's box soon searches the copy", async (t) => {
  const [page, site] = await stored(t);
  await page.goto(site.url);
  site.intercept = gate;
  const start = Date.now();
  await ask(page, "levain");
  assert.deepEqual(await titles(page), ["Bread"]);
  assert.ok(Date.now() - start < 15_000);
});

for (const status of [403, 410]) {
  test(`after a ${status}, the copy answers no more`, async (t) => {
    const [page, site] = await stored(t);
    await page.reload();
    site.intercept = () => ({ status });
    assert.equal((await searchIn(page, "levain")).code, "network");
    assert.deepEqual(await totalsOffline(page), [undefined, undefined]);
  });
}

test("an open tab drops a removed page when the reader comes back after some minutes", async (t) => {
  const site = await host(t, older);
  const page = await visit(t, `${site.url}/api.html`);
  assert.equal((await searchIn(page, "levain ")).total, 1);
  site.dir = newer;
  assert.equal((await searchIn(page, "levain ")).total, 1);
  await page.clock.setSystemTime(Date.now() + 300_000);
  assert.equal((await searchIn(page, "levain ")).total, 0);
});
