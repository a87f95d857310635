import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { indexedSite, visit } from "../support/browser.mjs";
import { links, page, tempDir } from "../support/site.mjs";

test("the HTML report lists broken links, says why a page is missing, and counts the tree", async (t) => {
  const file = join(tempDir(), "links.html");
  const files = {
    "index.html": page("Home", links("gone.html")),
    "guide/a.html": page("&lt;img src=x>"),
    "guide/crème.html": page("Draft", "", `<meta name="robots" content="noindex">`),
  };
  await indexedSite(files, "--report", file);
  const report = await visit(t, pathToFileURL(file).href);
  const rows = (within) => report.locator(`${within} tbody tr:visible`).allInnerTexts();

  assert.match((await rows("main > table")).join(), /^\/gone\.html\s+no such file\s+\/\s*$/);
  assert.deepEqual(await report.locator(".tree > summary").allInnerTexts(), [
    "/ 2 pages of 4 URLs 1 broken",
    "guide/ 1 page of 2 URLs",
  ]);
  await report.getByLabel("Find a URL").fill("https://example.org/guide/cr%C3%A8me.html#top");
  assert.match((await rows(".status")).join(), /^\/guide\/crème\.html\s[^,]*noindex[^,]*$/);
  for (const [asked, url] of [
    ["draft", "/guide/crème.html"],
    ["guide/a", "/guide/a.html"],
    ["/index.html", "/"],
    ["https://example.org/docs/guide/a.html?utm_source=x", "/guide/a.html"],
  ]) {
    await report.getByLabel("Find a URL").fill(asked);
    assert.deepEqual(
      (await rows(".status")).map((row) => row.split(/\s/)[0]),
      [url],
      asked,
    );
    assert.ok(await report.getByText("was never seen").isHidden());
  }
  await report.getByLabel("Find a URL").fill("https://example.org/docs/lost.html");
  assert.ok(await report.getByText("was never seen").isVisible());
  assert.equal(await report.locator("img").count(), 0);
});
