// The engine runs in a worker, and on the page where it cannot have one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  STRICT,
  ask,
  fileAt,
  highlighted,
  host,
  indexedSite,
  searchIn,
  shell,
  titles,
  visit,
} from "../support/browser.mjs";
import { tempDir } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const dir = await indexedSite(
  { ...kitchen, "disk.html": shell(box(), { head: '<script src="sitedig/sitedig-ui.js"></script>' }) },
  "--offline",
);

/** The engine folds accents through this method. */
function breakEngine() {
  globalThis.normalize = String.prototype.normalize;
  String.prototype.normalize = () => null.normalize();
}

test("under a strict policy the engine runs in one worker, and one that breaks off there is replaced", async (t) => {
  const page = await visit(t, `${(await host(t, dir, { headers: STRICT })).url}/api.html`);
  await searchIn(page, "levain");
  const [worker] = page.workers();
  await worker.evaluate(breakEngine);
  const { code, message } = await searchIn(page, "café");
  assert.match(`${code} ${message}`, /^damaged sitedig: the engine stopped/);
  await worker.evaluate(() => void (String.prototype.normalize = globalThis.normalize));
  assert.equal((await searchIn(page, "café")).total, 1);
  assert.equal(page.workers().length, 1);
});

test("a bundle on another origin, or on a disk, gets a worker too", async (t) => {
  const [site, cdn] = [
    await host(t, tempDir()),
    await host(t, dir, { headers: { "access-control-allow-origin": "*" } }),
  ];
  site.routes["/"] = shell(box(), { head: `<script src="${cdn.url}/sitedig/sitedig-ui.js" defer></script>` });
  for (const url of [site.url, `${pathToFileURL(dir)}/disk.html`]) {
    const page = await visit(t, url);
    await page.evaluate(breakEngine);
    await ask(page, "café");
    assert.deepEqual(await titles(page), ["Bread"], url);
  }
});

const OBSTACLES = {
  "a policy forbids workers": { headers: { "content-security-policy": "worker-src 'none'" } },
  "the worker's file is missing": { answer: { status: 404 } },
  "the host sends its home page for the worker": { answer: fileAt(dir, "/") },
};

for (const [obstacle, { headers, answer }] of Object.entries(OBSTACLES)) {
  test(`where ${obstacle}, the page searches and highlights by itself`, async (t) => {
    const site = await host(t, dir, { headers });
    site.intercept = ({ url }) => (url.includes("worker-") ? answer : undefined);
    const page = await visit(t, site.url);
    await ask(page, "feeding");
    await page.getByRole("option", { name: "Bread" }).click();
    await page.waitForURL(/bread/);
    assert.deepEqual(await highlighted(page), ["Feed"]);
  });
}
