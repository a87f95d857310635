import assert from "node:assert/strict";
import { test } from "node:test";

import { UI, ask, highlighted, host, indexedSite, part, shell, visit } from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const dir = await indexedSite({
  ...kitchen,
  "plain.html": shell(box("no-highlight")),
  "teas.html": article(
    "Kinds",
    `<p>Of all leaves, matcha.</p>${"<br>".repeat(150)}<h2>Ground <i>matcha</i></h2><p>Whisk the matcha.</p>`,
    UI,
  ),
  "tea-questions.html": article(
    "Questions",
    `${"<br>".repeat(150)}<details><summary>Pots</summary><details><p>A gaiwan.</p></details></details><details>Cups</details>`,
    UI,
  ),
  "tea.html": article(
    "Tea",
    `${box('mode="dialog"')}<h2 id="oolong">Oolong</h2><p>An un<b>usual</b> infusion.</p><script>"unusual"</script>`,
    UI,
  ),
});

async function follow(t, query, path = "/") {
  const site = await host(t, dir);
  const page = await visit(t, site.url + path);
  await ask(page, query);
  await page.getByRole("option").first().click();
  await page.waitForURL(/bread|tea/);
  return { site, page };
}

for (const [query, marked] of [
  ["leva", ["levain"]],
  ["CAFE", ["café"]],
  ["levian", ["levain"]],
  ["feeding", ["Feed"]],
  ["unusual", ["unusual"]],
  ["levain -parsnip", ["levain"]],
]) {
  test(`"${query}" is highlighted as the engine matched it`, async (t) => {
    const { page } = await follow(t, query);
    assert.deepEqual(await highlighted(page), marked);
  });
}

test("the first match is scrolled into view, and the markup and the address are untouched", async (t) => {
  const { site, page } = await follow(t, "windowpane");
  assert.deepEqual(await highlighted(page), ["windowpane", "Windowpanes"]);
  const { top, bottom } = await page.evaluate(() =>
    [...CSS.highlights.get("sitedig")][0].getBoundingClientRect().toJSON(),
  );
  assert.ok(top >= 0 && bottom <= page.viewportSize().height, `${top}`);
  assert.equal(page.url(), `${site.url}/guide/bread.html#kneading`);
  const untouched = await visit(t, page.url());
  assert.equal(await page.content(), await untouched.content());
});

test("a section with no id is found by its heading", async (t) => {
  const { page } = await follow(t, "matcha");
  assert.equal((await highlighted(page)).length, 3);
  const { y } = await page.locator("h2").boundingBox();
  assert.ok(y >= 0 && y < page.viewportSize().height, `${y}`);
});

test("where every match is folded away, the first is unfolded", async (t) => {
  const { page } = await follow(t, "gaiwan");
  await highlighted(page);
  assert.deepEqual(await page.locator("details").evaluateAll((all) => all.map(({ open }) => open)), [
    true,
    true,
    false,
  ]);
  const { y } = await page.getByText("A gaiwan.").boundingBox();
  assert.ok(y >= 0 && y < page.viewportSize().height, `${y}`);
});

test("Escape clears the highlights, and a reload neither brings them back nor loads the engine", async (t) => {
  const { site, page } = await follow(t, "levain");
  await highlighted(page);
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => CSS.highlights.size + localStorage.length), 0);
  site.requests.length = 0;
  await page.reload({ waitUntil: "networkidle" });
  assert.deepEqual(
    site.paths().filter((path) => path.startsWith("/sitedig/")),
    ["/sitedig/sitedig-ui.js"],
  );
});

test("a result in a new tab is highlighted, and the box stays open", async (t) => {
  const page = await visit(t, (await host(t, dir)).url);
  await ask(page, "levain");
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("option").click({ modifiers: ["ControlOrMeta"] }),
  ]);
  await tab.waitForURL(/bread/);
  assert.deepEqual(await highlighted(tab), ["levain"]);
  assert.ok(await part(page, "panel").isVisible());
});

test("a result on the same page closes the dialog and is highlighted", async (t) => {
  const page = await visit(t, `${(await host(t, dir)).url}/tea.html`);
  await page.keyboard.press("/");
  await ask(page, "infusion");
  await page.keyboard.press("Enter");
  assert.deepEqual(await highlighted(page), ["infusion"]);
  assert.match(page.url(), /#oolong$/);
  assert.ok(await page.getByRole("dialog").isHidden());
});

test("a result that reloads the same page is highlighted", async (t) => {
  const page = await visit(t, `${(await host(t, dir)).url}/tea.html`);
  await page.keyboard.press("/");
  await ask(page, "tea");
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
  assert.deepEqual(await highlighted(page), ["Tea"]);
});

test("no-highlight leaves the page alone", async (t) => {
  const { site, page } = await follow(t, "levain", "/plain.html");
  await page.waitForLoadState("networkidle");
  assert.equal(site.paths().filter((path) => path.includes("manifest")).length, 1);
});

test("a result opens with its quoted sentence in view, clear of a fixed header, and few marks", async (t) => {
  const filler = "<p>Go to the value of another thing, and to the next.</p>".repeat(12);
  const body = `<header style="position: fixed; inset: 0 0 auto; height: 120px; background: #fff"></header>
    <main><h2 id="out">Output</h2>${filler.replaceAll("<p>", '<p style="height: 300px">')}
    <p id="quoted">Encode a bytea value for transmission to another host.</p>${filler.repeat(3)}</main>`;
  const site = await host(t, await indexedSite({ ...kitchen, "bytes.html": article("Bytes", body, UI) }));
  const page = await visit(t, site.url);
  await ask(page, "bytea value for transmission to another");
  await page.keyboard.press("Enter");
  await page.waitForURL(/bytes/);
  assert.equal((await highlighted(page)).filter((text) => text === "to").length, 1);
  const { y } = await page.locator("#quoted").boundingBox();
  assert.ok(y > 120 && y < 600, `${y}`);
});
