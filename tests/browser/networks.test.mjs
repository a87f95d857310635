// The box on a network that is slow, silent or gone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import {
  ask,
  fileAt,
  gate,
  host,
  indexedSite,
  part,
  settled,
  shell,
  titles,
  until,
  visit,
} from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

/** Long enough that each has a blob of its own. */
const essay = (at) =>
  article(
    `Essay ${at}`,
    `<p>quince ${Array.from({ length: 600 }, (_, word) => `w${at}x${word}`).join(" ")}</p>` +
      `<p data-sitedig-filter="Half">${at < 12 ? "First" : "Second"}</p>`,
  );
const dir = await indexedSite({
  ...kitchen,
  ...Object.fromEntries(Array.from({ length: 24 }, (_, at) => [`essays/${at + 10}.html`, essay(at)])),
  "fr.html": shell(box(), { html: 'lang="fr"' }),
});
const isData = (url) => /\/[tb][^/]*\.bin/.test(url);
const summary = (page) => part(page, "summary").textContent();
/** No title, mark or card stands out any more. */
const isStale = (page) =>
  part(page, "results").evaluate((list) => {
    const styles = [...list.querySelectorAll("*")].map((element) => getComputedStyle(element));
    return new Set(styles.map(({ color, backgroundColor }) => color + backgroundColor)).size === 1;
  });

async function open(t, path = "", intercept = undefined) {
  const site = Object.assign(await host(t, dir), { intercept });
  return [await visit(t, `${site.url}/${path}`), site];
}

/** Holds the site's data back until the returned gate is opened. */
function hold(site) {
  const held = gate();
  site.intercept = ({ url }) => (isData(url) ? held : undefined);
  return held;
}

test("another query's results look stale, and Enter waits for the query in the field", async (t) => {
  const [page, site] = await open(t);
  await ask(page, "quince");
  assert.equal(await isStale(page), false);
  const held = hold(site);
  await part(page, "input").fill("levain");
  await page.keyboard.press("Enter");
  await until(() => isStale(page));
  await until(() => summary(page), "Searching…");
  assert.equal(page.url(), `${site.url}/`);
  held.open();
  await page.waitForURL("**/guide/bread.html#starter");
});

for (const stalled of [/sitedig\.js/, /engine-/, /manifest/]) {
  test(`a first load that stalls at ${stalled.source} is given up, and typing tries again`, async (t) => {
    const [page, site] = await open(t, "", ({ url }) => (stalled.test(url) ? gate() : undefined));
    const start = Date.now();
    await ask(page, "levain");
    assert.match(await summary(page), /^No connection/);
    assert.ok(Date.now() - start < 20_000);
    site.intercept = undefined;
    await ask(page, "levain ");
    assert.deepEqual(await titles(page), ["Bread"]);
  });
}

test("a slow download that moves is no stall", async (t) => {
  const [page, site] = await open(t);
  const whole = site.routes["*"];
  site.routes["*"] = async (request, response) => {
    if (!request.url.includes("engine-")) return whole(request);
    const { body } = fileAt(dir, request.url);
    for (let at = 0, size = Math.ceil(body.length / 9); at < body.length; at += size) {
      response.write(body.subarray(at, at + size));
      await sleep(1000);
    }
    response.end();
  };
  await ask(page, "levain");
  assert.deepEqual(await titles(page), ["Bread"]);
});

test("the search goes on by itself when the network returns", async (t) => {
  const [page] = await open(t);
  await ask(page, "quince");
  await page.context().setOffline(true);
  await ask(page, "levain");
  assert.match(await summary(page), /^No connection/);
  await page.context().setOffline(false);
  await until(() => titles(page), ["Bread"]);
});

test("an abort rejects at once, while its download still hangs", async (t) => {
  const [page, site] = await open(t, "api.html");
  hold(site);
  const outcome = await page.evaluate(async () => {
    const index = await sitedig.open();
    const search = index.search("levain", { signal: AbortSignal.timeout(200) }).catch(({ name }) => name);
    return Promise.race([search, new Promise((done) => setTimeout(done, 4000, "still waiting"))]);
  });
  assert.equal(outcome, "TimeoutError");
});

test("More and a filter show that they wait, and a failed More keeps the list", async (t) => {
  const [page, site] = await open(t);
  await ask(page, "quince");
  const before = await titles(page);
  const held = gate();
  site.intercept = ({ url }) => (isData(url) ? held.then(() => ({ status: 503 })) : undefined);
  await part(page, "more").click();
  assert.equal(await part(page, "more").textContent(), "Searching…");
  held.open();
  await part(page, "retry").waitFor();
  assert.deepEqual(await titles(page), before);

  const second = hold(site);
  const filter = page.getByRole("button", { name: /Second/ });
  await filter.click();
  assert.equal(await filter.getAttribute("aria-pressed"), "true");
  await until(() => isStale(page));
  second.open();
  await settled(page);
  assert.equal(await summary(page), "12 results");
});

test("a language file that failed is asked for again, and errors are in that language", async (t) => {
  const [page, site] = await open(t, "fr.html", ({ url }) => (url.includes("lang-") ? { status: 503 } : undefined));
  await until(() => site.count("/sitedig/lang-fr.js") > 0);
  site.intercept = undefined;
  await ask(page, "levain");
  await page.getByPlaceholder("Rechercher").waitFor();
  await ask(page, "levain ".repeat(400));
  assert.match(await summary(page), /trop longue/);
  assert.equal(await part(page, "retry").isVisible(), false);
  assert.equal(await part(page, "reason").textContent(), "");
});

test("after a stall the search goes on by itself", async (t) => {
  const [page, site] = await open(t, "", ({ url }) => (/manifest/.test(url) ? gate() : undefined));
  await ask(page, "levain");
  assert.match(await summary(page), /^No connection/);
  site.intercept = undefined;
  await part(page, "title").waitFor();
});

test("Enter outlasts a language file that comes during the search", async (t) => {
  const [words, data] = [gate(), gate()];
  const [page, site] = await open(t);
  site.intercept = ({ url }) => (url.includes("lang-") ? words : isData(url) ? data : undefined);
  await page.evaluate(() => (document.documentElement.lang = "fr"));
  await part(page, "input").fill("levain");
  await page.keyboard.press("Enter");
  words.open();
  await page.getByPlaceholder("Rechercher").waitFor();
  data.open();
  await page.waitForURL("**/guide/bread.html#starter");
});
