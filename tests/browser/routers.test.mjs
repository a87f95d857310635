// Sites whose scripts replace the text of a page, or bring the next page themselves.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { UI, ask, host, indexedSite, part, shell, until, visit } from "../support/browser.mjs";
import { repo, search } from "../support/cli.mjs";
import { links, page as article } from "../support/site.mjs";
import { box } from "./kitchen.mjs";

const tea = "<main><p>Steep the sencha.</p></main>";
const hydrate = "setTimeout(() => { document.querySelector('main').innerHTML += ''; window.hydrated = true }, 700)";
const [, snippet] = /```js\n(document\.addEventListener\("sitedig-select"[^]*?)```/.exec(
  readFileSync(join(repo, "docs/box.md"), "utf8"),
);
const router = `const router = { push(path) {
  window.pushed = path;
  setTimeout(() => history.pushState(null, "", path), 300);
  setTimeout(() => (document.querySelector("main").innerHTML = "<p>Steep the sencha.</p>"), 800);
} };`;
const pages = {
  "index.html": shell(box()),
  "routed.html": shell("", { head: `${UI}<script>${router}${snippet}</script>` }).replace("<main>", `${box()}<main>`),
  "tea.html": article("Tea", tea, `${UI}<script>${hydrate}</script>`),
};
const dir = await indexedSite(pages);
const painted = (page) => page.evaluate(() => [...(CSS.highlights.get("sitedig") ?? [])].map(String));

test("the highlight outlives hydration", async (t) => {
  const page = await visit(t, (await host(t, dir)).url);
  await ask(page, "sencha");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => window.hydrated);
  await until(() => painted(page), ["sencha"]);
});

test("the manual's snippet gives a router the path, and the page that it brings is highlighted", async (t) => {
  const page = await visit(t, `${(await host(t, dir)).url}/routed.html`);
  await ask(page, "sencha");
  await page.keyboard.press("Enter");
  await until(() => painted(page), ["sencha"]);
  assert.equal(await page.evaluate(() => window.pushed), "/tea.html");
});

test("results are as clean as the site's own links, unless an option says otherwise", async (t) => {
  const clean = {
    "index.html": article("Home", box() + links("/guide/tea"), UI),
    "guide/tea.html": article("Tea", tea),
  };
  for (const [flags, path] of [
    [[], "/guide/tea"],
    [["--clean-urls=false"], "/guide/tea.html"],
  ]) {
    const site = await host(t, await indexedSite(clean, ...flags));
    const page = await visit(t, site.url);
    await ask(page, "sencha");
    assert.equal(await part(page, "link").getAttribute("href"), site.url + path);
    assert.equal((await search(join(site.dir, "sitedig"), "sencha")).results[0].url, path);
  }
});
