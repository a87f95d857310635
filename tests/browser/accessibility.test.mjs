import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible } from "../support/axe.mjs";
import { ask, gate, host, indexedSite, part, settled, shell, visit } from "../support/browser.mjs";
import { SOUP_PAGES, box, kitchen } from "./kitchen.mjs";

const dir = await indexedSite({ ...kitchen, "floating.html": shell(box('mode="dialog" floating')) });

for (const [path, colorScheme] of ["/", "/dialog.html", "/search.html"]
  .flatMap((path) => [
    [path, "light"],
    [path, "dark"],
  ])
  .concat([["/floating.html", "light"]])) {
  test(`axe-core finds nothing in any state of ${path}, ${colorScheme}`, async (t) => {
    const site = await host(t, dir);
    const page = await visit(t, site.url + path, { colorScheme, viewport: { width: 800, height: 500 } });
    await assertAccessible(page, "at rest");

    const data = gate();
    site.intercept = ({ url }) => (url.includes(".bin") ? data.then(() => ({ status: 503 })) : undefined);
    await page.locator("sitedig-search").evaluate((element) => element.open());
    await assertAccessible(page, "empty");
    await part(page, "input").fill("soup");
    await part(page, "summary").getByText("Searching…").waitFor();
    await assertAccessible(page, "loading");
    data.open();
    await part(page, "retry").waitFor();
    await assertAccessible(page, "failed");

    site.intercept = undefined;
    await ask(page, "soup OR dough");
    await page.keyboard.press("ArrowDown");
    await assertAccessible(page, "results");
    await part(page, "filter").last().click();
    await settled(page);
    await assertAccessible(page, "filtered");
    await ask(page, "ornithology");
    await assertAccessible(page, "no results");
  });
}

const open = async (t, path = "/") => visit(t, (await host(t, dir)).url + path);

test("the field is a combobox whose arrows choose an option and whose Enter opens it", async (t) => {
  const page = await open(t);
  await page.keyboard.press("Tab");
  const field = page.getByRole("combobox", { name: "Search" });
  assert.equal(await field.getAttribute("aria-expanded"), "false");
  await page.keyboard.type("soup");
  await settled(page);
  assert.equal(await field.getAttribute("aria-expanded"), "true");
  assert.equal(await field.getAttribute("aria-controls"), await page.getByRole("listbox").getAttribute("id"));
  assert.equal(await page.getByRole("status").textContent(), `${SOUP_PAGES} results`);

  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  const second = page.getByRole("option").nth(1);
  assert.equal(await field.getAttribute("aria-activedescendant"), await second.getAttribute("id"));
  const href = await page.getByRole("option", { selected: true }).getAttribute("href");
  assert.equal(href, await second.getAttribute("href"));
  await page.keyboard.press("Enter");
  await page.waitForURL(href);
});

test("the arrow past the last option loads more", async (t) => {
  const page = await open(t);
  await ask(page, "soup");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowDown");
  await settled(page);
  assert.equal(await page.getByRole("option").nth(6).getAttribute("aria-selected"), "true");
});

test("Escape closes the drop-down, an arrow reopens it, and a second Escape empties the field", async (t) => {
  const page = await open(t);
  await ask(page, "soup");
  await page.keyboard.press("Escape");
  assert.equal(await part(page, "input").getAttribute("aria-expanded"), "false");
  assert.equal(await part(page, "input").inputValue(), "soup");
  await page.keyboard.press("ArrowDown");
  assert.ok(await page.getByRole("option", { selected: true }).isVisible());
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  assert.equal(await part(page, "input").inputValue(), "");
});

test("on the results page the arrows move the focus through the links", async (t) => {
  const page = await open(t, "/search.html");
  await ask(page, "soup");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  const href = await page.getByRole("link").nth(1).getAttribute("href");
  await page.keyboard.press("Enter");
  await page.waitForURL(href);
});

test("Enter during IME composition opens nothing", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    window.chosen = 0;
    document.addEventListener("sitedig-select", (event) => {
      window.chosen++;
      event.preventDefault();
    });
  });
  await part(page, "input").focus();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.imeSetComposition", { text: "levain", selectionStart: 6, selectionEnd: 6 });
  await page.getByRole("option").waitFor();
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
  await devtools.send("Input.insertText", { text: "levain" });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await settled(page);
  assert.equal(await page.evaluate(() => window.chosen), 0);
  await page.keyboard.press("Enter");
  assert.equal(await page.evaluate(() => window.chosen), 1);
});

test("typing does not set off the site's own shortcuts", async (t) => {
  const page = await open(t);
  await page.evaluate(() =>
    document.addEventListener("keydown", (event) => event.key === "s" && event.preventDefault()),
  );
  await part(page, "input").pressSequentially("soups");
  assert.equal(await part(page, "input").inputValue(), "soups");
});
