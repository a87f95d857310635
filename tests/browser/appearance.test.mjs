import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, host, indexedSite, part, shell, visit } from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const dir = await indexedSite({
  ...kitchen,
  "long.html": article(`Soup ${"x".repeat(200)}`, `<p>${"y".repeat(60)} soup</p>`),
  "late.html": article(
    "Late",
    `<p>${"and then some ".repeat(9)}saffron.</p><h2 id="b">Later</h2><p>${"水と粉を混ぜて".repeat(18)} saffron</p>`,
  ),
  "rtl.html": shell(box(), { html: 'lang="ar" dir="rtl"' }),
});
const open = async (t, path, options) => visit(t, (await host(t, dir)).url + path, options);
const style = (locator, property) =>
  locator.first().evaluate((element, name) => getComputedStyle(element)[name], property);

async function waitForTheme(page, theme) {
  await page.locator(`sitedig-search [data-theme=${theme}]`).waitFor();
  assert.equal((await style(part(page, "field"), "backgroundColor")) === "rgb(255, 255, 255)", theme === "light");
}

test("the theme follows the page's colours, else the reader's preference, unless it is set", async (t) => {
  const page = await open(t, "/", { colorScheme: "dark" });
  await waitForTheme(page, "dark");
  await page.evaluate(() => (document.body.style.background = "white"));
  await waitForTheme(page, "light");
  await page.evaluate(() => (document.body.style.background = "oklch(0.2 0 0)"));
  await waitForTheme(page, "dark");
  await page.locator("sitedig-search").evaluate((element) => element.setAttribute("theme", "light"));
  await waitForTheme(page, "light");
});

for (const path of ["/", "/dialog.html", "/search.html", "/rtl.html"]) {
  test(`${path} fits a window of 320 pixels`, async (t) => {
    const page = await open(t, path, { viewport: { width: 320, height: 568 } });
    await page.locator("sitedig-search").evaluate((element) => element.open());
    await ask(page, "soup");
    for (const name of ["field", "panel"]) {
      const { x, width } = await part(page, name).boundingBox();
      assert.ok(x >= 0 && x + width <= 320 && width > 200, name);
    }
    assert.equal(await part(page, "results").evaluate((list) => list.scrollWidth - list.clientWidth), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
}

test("in a narrow window, an excerpt is not cut off before its mark", async (t) => {
  const page = await open(t, "/", { viewport: { width: 320, height: 568 } });
  await ask(page, "saffron");
  const inSight = await part(page, "excerpt").evaluateAll((all) =>
    all.map((excerpt) => {
      const [shown, mark] = [excerpt, excerpt.querySelector("mark")].map((element) => element.getBoundingClientRect());
      return mark.right <= shown.right && mark.top < shown.bottom;
    }),
  );
  assert.deepEqual(inSight, [true, true]);
});

test("right to left, the lens is on the right", async (t) => {
  const page = await open(t, "/rtl.html");
  assert.ok((await part(page, "lens").boundingBox()).x > (await part(page, "input").boundingBox()).x);
});

test("in forced colours the chosen option still stands out", async (t) => {
  const page = await open(t, "/", { forcedColors: "active" });
  await ask(page, "soup");
  const before = await page.getByRole("option").first().screenshot();
  await page.keyboard.press("ArrowDown");
  assert.notDeepEqual(await page.getByRole("option").first().screenshot(), before);
});

test("in dark forced colours a mark has a background of its own", async (t) => {
  const page = await open(t, "/", { forcedColors: "active", colorScheme: "dark" });
  await ask(page, "levain");
  assert.match(await style(part(page, "mark"), "backgroundColor"), /^rgb\(/);
  assert.notEqual(await style(part(page, "mark"), "backgroundColor"), await style(part(page, "mark"), "color"));
});

test("a site's styles do not reach the results", async (t) => {
  const page = await open(t, "/dialog.html");
  await page.keyboard.press("/");
  await ask(page, "levain");
  const before = await part(page, "result").screenshot();
  await page.addStyleTag({
    content: `html { font-size: 62.5% } a, input, mark, span, dialog { display: none !important }
      * { color: red; font: italic 30px/3 serif; letter-spacing: 1em; text-align: right; text-transform: uppercase; white-space: pre }`,
  });
  assert.deepEqual(await part(page, "result").screenshot(), before);
});

test("custom properties and ::part theme the box", async (t) => {
  const page = await open(t, "/");
  await page.addStyleTag({
    content: ":root { --sitedig-accent: rgb(1, 2, 3) } sitedig-search::part(title) { font-size: 33px }",
  });
  await ask(page, "levain");
  assert.equal(await style(part(page, "mark"), "color"), "rgb(1, 2, 3)");
  assert.equal(await style(part(page, "title"), "fontSize"), "33px");
});
