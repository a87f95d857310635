// Text stays text, and a strict Content Security Policy has nothing to refuse.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  STRICT,
  ask,
  highlighted,
  host,
  indexedSite,
  part,
  searchIn,
  shell,
  titles,
  visit,
} from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const MARKUP = `<Carousel> & <img src=x onerror="window.ran=1"> </mark> &amp; 'q'`;
const escaped = MARKUP.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

const dir = await indexedSite({
  ...kitchen,
  "widgets/index.html": article(escaped, "<p>Widgets</p>"),
  "widgets/a.html": article(
    escaped,
    `<h2 id='"><b>'>Part ${escaped}</h2><p>gizmo ${escaped} end</p><i data-sitedig-filter="__proto__">${escaped}</i>`,
  ),
  "javascript:window.ran=1//a.html": article("Scheme", "<p>doodad</p>"),
  "script-root.html": shell(box('base-url="javascript:window.ran=1//"')),
  "fr.html": shell(box('mode="dialog"'), { html: 'lang="fr"' }),
});
const open = async (t, path, options) => visit(t, (await host(t, dir, options)).url + path);

test("a title, breadcrumb, heading, excerpt and filter show exactly their text", async (t) => {
  const page = await open(t, "/");
  await ask(page, "gizmo");
  assert.deepEqual(await titles(page), [MARKUP]);
  assert.equal(await part(page, "heading").textContent(), `Part ${MARKUP}`);
  assert.equal(await part(page, "breadcrumb").textContent(), MARKUP);
  assert.ok((await part(page, "excerpt").textContent()).includes(`gizmo ${MARKUP} end`));
  assert.equal(await part(page, "filter").textContent(), `${MARKUP} 1`);
  await part(page, "filter").click();
  await page.getByRole("button", { pressed: true }).waitFor();
  assert.deepEqual(await titles(page), [MARKUP]);
  assert.equal(await page.locator("img, carousel, b").count(), 0);
});

test("the API's excerpt has no tag but mark", async (t) => {
  const page = await open(t, "/api.html");
  const [{ excerpt }] = (await searchIn(page, "gizmo carousel img mark amp")).results;
  const tags = await page.evaluate(
    (html) =>
      [...new DOMParser().parseFromString(html, "text/html").body.querySelectorAll("*")].map(
        ({ localName }) => localName,
      ),
    excerpt,
  );
  assert.deepEqual([...new Set(tags)], ["mark"]);
});

test("a query from the address stays text", async (t) => {
  const query = "<zzzzzz yyyyyy=xxxxxx>";
  const page = await open(t, `/search.html?q=${encodeURIComponent(query)}`);
  await part(page, "summary").getByText(`No results for “${query}”`).waitFor();
  assert.equal(await page.locator("zzzzzz").count(), 0);
});

test("no file name and no base URL becomes a javascript: link", async (t) => {
  const page = await open(t, "/");
  await ask(page, "doodad");
  await page.getByRole("option").click();
  await page.getByText("doodad", { exact: true }).and(page.locator("p")).waitFor();
  await page.goto(new URL("/script-root.html", page.url()).href);
  await ask(page, "doodad");
  assert.match(await part(page, "reason").textContent(), /cannot be a site's root/);
});

test("everything works under a strict policy, with no violation", async (t) => {
  const page = await open(t, "/fr.html", { headers: STRICT });
  const refused = [];
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && refused.push(message.text()));
  await page.reload();
  await page.getByRole("button", { name: "Rechercher" }).click();
  await ask(page, "feeding");
  assert.equal(await part(page, "link").evaluate((link) => getComputedStyle(link).display), "flex");
  await page.keyboard.press("Enter");
  await page.waitForURL(/bread/);
  assert.deepEqual(await highlighted(page), ["Feed"]);
  assert.deepEqual(refused, []);
  await Promise.all([
    page.waitForEvent("console"),
    page.evaluate(() => document.body.setAttribute("style", "color: red")),
  ]);
  assert.equal(refused.length, 1, "a violation would have gone unseen");
});

test("a policy that forbids WebAssembly is named", async (t) => {
  const page = await open(t, "/", { headers: { "content-security-policy": "default-src 'self'" } });
  await ask(page, "levain");
  assert.match(await part(page, "reason").textContent(), /must allow 'wasm-unsafe-eval'/);
});
