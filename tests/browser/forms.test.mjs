// The dialog, the results page, the floating button, and Back in every form.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, host, indexedSite, part, settled, shell, titles, visit } from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { SOUP_PAGES, box, kitchen } from "./kitchen.mjs";

const dir = await indexedSite({
  ...kitchen,
  "themed.html": shell(`<div hidden>${box('mode="dialog"')}</div>${box('mode="dialog"')}<input id="old">`),
  "nested.html": shell(
    ["dropdown", "dialog", "page"].map((mode) => `<dialog id="${mode}">${box(`mode="${mode}"`)}</dialog>`).join(""),
  ),
  "form.html": shell('<form action="search.html"><input name="q"></form>'),
});
const open = async (t, path) => visit(t, (await host(t, dir)).url + path);
const focused = (page) =>
  page.evaluate(() => document.querySelector("sitedig-search").shadowRoot.activeElement?.className.split(" ").at(-1));

test("the button, / and Ctrl-K each open the dialog with the cursor in its field", async (t) => {
  const page = await open(t, "/dialog.html");
  const ways = [
    () => part(page, "button").click(),
    ...["/", "Control+k", "Meta+k"].map((key) => () => page.keyboard.press(key)),
  ];
  for (const way of ways) {
    await way();
    assert.ok(await page.getByRole("dialog", { name: "Search" }).isVisible());
    assert.equal(await focused(page), "input");
    assert.equal(await part(page, "input").inputValue(), "");
    await page.keyboard.press("Escape");
    assert.ok(await page.getByRole("dialog").isHidden());
    assert.equal(await focused(page), "button");
  }
});

test("a slash that is typed in a field stays there", async (t) => {
  const page = await open(t, "/dialog.html");
  await page.locator("#note").pressSequentially("a/b");
  assert.equal(await page.locator("#note").inputValue(), "a/b");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("c/d");
  assert.equal(await part(page, "input").inputValue(), "c/d");
});

test("the shortcut passes over a hidden box, and a theme's old handler for it", async (t) => {
  const page = await open(t, "/themed.html");
  await page.evaluate(() =>
    document.addEventListener("keydown", ({ key }) => key === "/" && document.querySelector("#old").focus()),
  );
  await page.keyboard.type("/soup");
  assert.equal(await page.getByRole("combobox").inputValue(), "soup");
});

test("Tab goes round inside the dialog, and the backdrop closes it", async (t) => {
  const page = await open(t, "/dialog.html");
  await page.keyboard.press("/");
  await ask(page, "soup");
  const stops = [];
  for (const key of [...Array(6).fill("Tab"), "Shift+Tab"]) {
    await page.keyboard.press(key);
    stops.push(await focused(page));
  }
  assert.deepEqual(stops, ["clear", "close", "filter", "filter", "more", "input", "more"]);
  await page.mouse.click(5, 5);
  assert.ok(await page.getByRole("dialog").isHidden());
});

test("the dialog is modal, and gives the focus back to where it was", async (t) => {
  const page = await open(t, "/dialog.html");
  await page.locator("#note").press("Control+k");
  assert.equal(await page.getByRole("dialog").getAttribute("aria-modal"), "true");
  await ask(page, "ornithology");
  await part(page, "summary").click();
  await page.keyboard.press("Shift+Tab");
  assert.equal(await focused(page), "close");
  await page.keyboard.press("Enter");
  assert.ok(await part(page, "backdrop").isHidden());
  assert.equal(await page.evaluate(() => document.activeElement.id), "note");
});

test("the dialog's field does not move as results come and go", async (t) => {
  const page = await open(t, "/dialog.html");
  await page.keyboard.press("/");
  const before = await part(page, "field").boundingBox();
  for (const query of ["soup", "ornithology", "levain"]) {
    await ask(page, query);
    assert.deepEqual(await part(page, "field").boundingBox(), before);
  }
});

test("a plain form leads to the results page", async (t) => {
  const page = await open(t, "/form.html");
  await page.locator("input").fill("soup");
  await page.keyboard.press("Enter");
  await page.getByRole("listitem").first().waitFor();
  assert.equal(await part(page, "input").inputValue(), "soup");
  assert.equal(await page.getByRole("listitem").count(), 10);
  await part(page, "more").click();
  await settled(page);
  assert.equal(await page.getByRole("listitem").count(), SOUP_PAGES);
  assert.ok(
    await page
      .getByRole("link")
      .nth(10)
      .evaluate((link) => link.matches(":focus")),
  );
});

test("the results page keeps its query in the address, and adds no history", async (t) => {
  const page = await open(t, "/search.html?theme=x");
  const entries = await page.evaluate(() => history.length);
  await ask(page, "café & crust");
  assert.equal(new URL(page.url()).search, "?theme=x&q=caf%C3%A9+%26+crust");
  await ask(page, "");
  assert.equal(new URL(page.url()).search, "?theme=x");
  assert.equal(await page.evaluate(() => history.length), entries);
});

for (const path of ["/", "/dialog.html", "/search.html"]) {
  test(`the query, its filter and its results survive Back to ${path}`, async (t) => {
    const page = await open(t, path);
    await page.locator("sitedig-search").evaluate((element) => element.open());
    await ask(page, "soup");
    await part(page, "filter").first().click();
    await settled(page);
    const before = await titles(page);
    await part(page, "link").nth(1).click();
    await page.waitForURL(/recipes/);
    await page.goBack();
    await part(page, "link").first().waitFor();
    assert.equal(await part(page, "input").inputValue(), "soup");
    assert.deepEqual(await titles(page), before);
  });
}

for (const [mode, presses] of [
  ["dropdown", 2],
  ["dialog", 1],
  ["page", 1],
]) {
  test(`Escape closes a site's own dialog only once its ${mode} box has no use for the key`, async (t) => {
    const page = await open(t, "/nested.html");
    const outer = page.locator(`#${mode}`);
    await outer.evaluate((dialog) => {
      dialog.showModal();
      dialog.firstChild.open();
    });
    await page.keyboard.type("soup");
    await settled(page);
    for (let times = 0; times < presses; times++) await page.keyboard.press("Escape");
    assert.ok(await outer.isVisible());
    await page.keyboard.press("Escape");
    assert.ok(await outer.isHidden());
  });
}

test("a new visit starts with an empty box", async (t) => {
  const page = await open(t, "/");
  await ask(page, "levain");
  await page.getByRole("option").click();
  await page.getByRole("link", { name: "Home" }).evaluate((link) => location.assign(new URL(".", link.href)));
  assert.equal(await part(page, "input").inputValue(), "");
});

test("the box's script works as a module, and the API's says that it is none", async (t) => {
  const head = '<script src="sitedig/sitedig-ui.js" type="module"></script>';
  const site = await host(t, await indexedSite({ ...kitchen, "index.html": shell(box(), { head }) }), {
    prefix: "/v2/",
  });
  const page = await visit(t, `${site.url}/v2/`);
  await ask(page, "levain");
  assert.deepEqual(await titles(page), ["Bread"]);
  await assert.rejects(
    page.evaluate(() => import("/v2/sitedig/sitedig.js")),
    /Load it with a plain <script src>/,
  );
});

test("--inject adds a floating button only where the page has no box", async (t) => {
  const bare = {
    "a/floating.html": shell("", { head: "" }),
    "a/boxed.html": shell(box(), { head: "" }),
    "bread.html": article("Bread", "<p>levain</p>"),
  };
  const site = await host(t, await indexedSite(bare, "--inject"), { prefix: "/v2/" });
  const page = await visit(t, `${site.url}/v2/a/floating.html`);
  const { x, y } = await page.getByRole("button", { name: "Search" }).boundingBox();
  assert.ok(x > 1100 && y > 600);
  await part(page, "button").click();
  await ask(page, "levain");
  assert.deepEqual(await titles(page), ["Bread"]);
  await page.goto(new URL("boxed.html", page.url()).href);
  assert.equal(await page.locator("sitedig-search").count(), 1);
  assert.equal(await part(page, "button").count(), 0);
});
