// The injected box as a guest: on pages that were not made for it, and on phones.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, host, indexedSite, part, shell, titles, until, visit } from "../support/browser.mjs";
import { page as article } from "../support/site.mjs";
import { box } from "./kitchen.mjs";

const PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true };
const VIEWPORT = '<meta name="viewport" content="width=device-width, initial-scale=1">';
const long = "<p>Plain words.</p>".repeat(80);
const CORNER = "position: fixed; right: 24px; bottom: 24px";
const ownSearch = '<form action="own.html"><input id="own" name="q" aria-label="Own"><button>Go</button></form>';

const pages = {
  "index.html": article("Tea", "<p>Steep the sencha.</p>"),
  "grid.html": article(
    "Grid",
    "<footer>End</footer>",
    "<style>body { display: grid; min-height: 100vh; margin: 0; align-content: space-between } body > :last-child { color: red }</style>",
  ),
  "next.html": article("Long", `${long}<p style="text-align: right; margin: 0 24px 30px"><a href="/">Next</a></p>`),
  "top.html": article("Top", `${long}<button style="position: fixed; right: 24px; bottom: 24px">To the top</button>`),
  "late.html": article(
    "Late",
    `${long}<script>setTimeout(() => document.body.insertAdjacentHTML("beforeend", '<button style="${CORNER}">Accept</button>'), 900)</script>`,
  ),
  "chat.html": article("Help", `${long}<iframe title="Chat" width="60" height="60" style="${CORNER}"></iframe>`),
  "shadow.html": article(
    "Shadow",
    `${long}<div><template shadowrootmode="open"><button style="${CORNER}">Upwards</button></template></div>`,
  ),
  "rtl.html": shell(`<pre>${"wide ".repeat(30)}</pre>${long}`, { html: 'dir="rtl"', head: VIEWPORT }),
  "zoomed.html": article("Zoomed", `<style>html { zoom: 1.25 }</style>${long}`, VIEWPORT),
  "own.html": article(
    "Own",
    `${ownSearch}<script>onkeydown = (event) => void (event.key === "/" && (event.preventDefault(), own.focus()))</script>`,
  ),
  "framed.html": article("Framed", '<iframe src="index.html"></iframe>'),
  "404.html": article("Lost"),
  "wide.html": article("Wide", `<pre>${"wide ".repeat(60)}</pre>${long}`, VIEWPORT),
  "unscaled.html": article("Unscaled", long),
  "base.html": shell(box(), { head: '<script src="sitedig/sitedig-ui.js" defer></script><base href="/else/where/">' }),
};
const dir = await indexedSite(pages, "--inject");

async function open(t, path, options, folder = dir) {
  const site = await host(t, folder);
  const page = await visit(t, `${site.url}/${path}`, options);
  await page.locator("sitedig-search:defined").waitFor({ state: "attached" });
  return Object.assign(page, { site });
}

/** A part's edges in the pixels of the screen, as a reader sees it. */
const onScreen = (page, name) =>
  part(page, name).evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const { offsetLeft: x, offsetTop: y, scale } = visualViewport;
    const edges = { left: left - x, right: right - x, top: top - y, bottom: bottom - y };
    return Object.fromEntries(Object.entries(edges).map(([name, edge]) => [name, Math.round(edge * scale)]));
  });

test("it takes no cell of a grid, and is nobody's last child", async (t) => {
  const page = await open(t, "grid.html");
  const footer = await page
    .locator("footer")
    .evaluate((footer) => [innerHeight - footer.getBoundingClientRect().bottom, getComputedStyle(footer).color]);
  assert.deepEqual(footer, [0, "rgb(255, 0, 0)"]);
});

for (const [path, name] of [
  ["next.html", "Next"],
  ["top.html", "To the top"],
  ["late.html", "Accept"],
  ["chat.html", "Chat"],
  ["shadow.html", "Upwards"],
]) {
  test(`the button gives way to "${name}"`, async (t) => {
    const page = await open(t, path);
    await page.evaluate(() => scrollTo(0, 1e6));
    const control = await page.getByText(name, { exact: true }).or(page.getByTitle(name)).boundingBox();
    await until(async () => (await onScreen(page, "button")).bottom <= control.y);
  });
}

test("it leaves / to the site's own search, and keeps Ctrl-K", async (t) => {
  const page = await open(t, "own.html");
  await page.keyboard.press("/");
  assert.equal(await page.evaluate(() => document.activeElement.id), "own");
  await page.keyboard.press("Control+k");
  await part(page, "dialog").waitFor();
});

test("a frame within a page has no button of its own", async (t) => {
  const page = await open(t, "framed.html");
  const frame = page.frames()[1];
  await frame.waitForFunction(() => customElements.get("sitedig-search") && document.readyState === "complete");
  assert.equal(await frame.locator("sitedig-search").count(), 0);
});

test("it searches with a <base> after its script, and on the error page at any depth", async (t) => {
  const page = await open(t, "base.html");
  await ask(page, "sencha");
  assert.deepEqual(await titles(page), ["Tea"]);

  const lost = await (await fetch(`${page.site.url}/404.html`)).text();
  page.site.intercept = ({ url }) => (url === "/a/b/nope.html" ? { status: 404, body: lost } : undefined);
  await page.goto(`${page.site.url}/a/b/nope.html`);
  await part(page, "button").click();
  await ask(page, "sencha");
  assert.equal(await part(page, "link").getAttribute("href"), `${page.site.url}/`);
});

test("it takes over the site's field, with no button where that field is", async (t) => {
  const attributes = ["field=#own", "corner=top-left", "keys=ctrl+j"].map((pair) => `--inject-attribute=${pair}`);
  const page = await open(t, "own.html", {}, await indexedSite(pages, "--inject", ...attributes));
  assert.equal(await part(page, "button").isVisible(), false);
  await page.focus("#own");
  await page.keyboard.type("sencha");
  await until(titles.bind(null, page), ["Tea"]);
  assert.equal(await page.inputValue("#own"), "");

  await page.goto(`${page.site.url}/own.html`);
  await page.focus("#own");
  await page.keyboard.insertText("steep");
  await until(titles.bind(null, page), ["Tea"]);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Go" }).click();
  await part(page, "dialog").waitFor();
  assert.deepEqual([page.url(), await page.inputValue("#own")], [`${page.site.url}/own.html`, ""]);

  await page.goto(page.site.url);
  await until(() => onScreen(page, "button"), { left: 20, right: 68, top: 20, bottom: 68 });
  await page.keyboard.press("Control+j");
  await part(page, "dialog").waitFor();
});

for (const path of ["wide.html", "unscaled.html"]) {
  test(`on a phone, the button and the dialog of ${path} fit what the reader sees`, async (t) => {
    const page = await open(t, path, PHONE);
    await until(() => onScreen(page, "button"), { left: 322, right: 370, top: 732, bottom: 780 });
    await part(page, "button").dispatchEvent("click");
    await until(() => onScreen(page, "dialog"), { left: 0, right: 390, top: 0, bottom: 800 });
    const [close, field] = [await onScreen(page, "close"), await onScreen(page, "field")];
    assert.ok(close.right <= 390 && field.bottom - field.top >= 44, JSON.stringify([close, field]));
    assert.equal(await part(page, "input").getAttribute("autocorrect"), "off");
  });
}

for (const path of ["rtl.html", "zoomed.html"]) {
  test(`on a phone, the dialog of ${path} fills the screen`, async (t) => {
    const page = await open(t, path, PHONE);
    await part(page, "button").dispatchEvent("click");
    await until(() => onScreen(page, "dialog"), { left: 0, right: 390, top: 0, bottom: 800 });
  });
}

test("without popover, the dialog gets out of a header that has a backdrop filter", async (t) => {
  const old = "<script>delete HTMLElement.prototype.togglePopover</script>";
  const header = `<header style="backdrop-filter: blur(2px); height: 50px">${box('mode="dialog"')}</header>`;
  const page = await open(t, "old.html", {}, await indexedSite({ ...pages, "old.html": shell(old + header + long) }));
  await part(page, "button").click();
  await ask(page, "sencha");
  assert.ok(await part(page, "dialog").evaluate((dialog) => dialog.matches(":modal")));
  assert.ok((await onScreen(page, "link")).top > 100);
  await page.mouse.click(5, 700);
  await part(page, "dialog").waitFor({ state: "hidden" });
});
