// Where a result leads, and bundles on other origins or behind a login.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { API, ask, build, host, indexedSite, part, searchIn, shell, titles, urls, visit } from "../support/browser.mjs";
import { links, page as article, tempDir, writeSite } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const CORS = { "access-control-allow-origin": "*" };
const pages = {
  "index.html": article("Home", links("guide/a.html")),
  "guide/a.html": article("Apples", "<p>quince</p>"),
};

/** Where the one result leads, from a page on `site` that loads the box from `bundle`. */
async function leadsTo(t, site, bundle, attributes) {
  site.routes["/deep/down/box"] = shell(box(attributes), {
    head: `<script src="${bundle}sitedig-ui.js" defer></script>`,
  });
  const page = await visit(t, `${site.url}/deep/down/box`);
  await ask(page, "quince");
  return page.getByRole("option").getAttribute("href");
}

test("base-url on the element, or baseUrl in open(), comes before --base-url", async (t) => {
  const site = await host(
    t,
    await indexedSite({ ...pages, "api.html": shell("", { head: API }) }, "--base-url", "https://built.example/v1"),
  );
  assert.equal(await leadsTo(t, site, "/sitedig/"), "https://built.example/v1/guide/a.html");
  assert.equal(await leadsTo(t, site, "/sitedig/", 'base-url="/v2"'), `${site.url}/v2/guide/a.html`);
  const page = await visit(t, `${site.url}/api.html`);
  for (const args of [[{ baseUrl: "https://own.example/v3/" }], ["/sitedig", { baseUrl: "https://own.example/v3" }]]) {
    const answer = await page.evaluate(async (args) => (await sitedig.open(...args)).search("quince"), args);
    assert.deepEqual(urls(answer), ["https://own.example/v3/guide/a.html"]);
  }
});

test("a crawled URL's folder is found on the page's own origin, wherever the bundle is", async (t) => {
  const preview = await host(t, writeSite(pages), { prefix: "/docs/" });
  const out = tempDir();
  await build(`${preview.url}/docs/`, "--out", out);
  const [production, cdn] = [await host(t, tempDir()), await host(t, out, { prefix: "/x/y/", headers: CORS })];
  assert.equal(await leadsTo(t, production, `${cdn.url}/x/y/`), `${production.url}/docs/guide/a.html`);
});

test("a bundle inside its folder leads as far up as it lay, at the root and under a sub-path", async (t) => {
  const dir = writeSite(pages);
  await build(dir, "--out", join(dir, "assets/search"));
  for (const prefix of ["/", "/project/v2/"]) {
    const site = await host(t, dir, { prefix });
    assert.equal(await leadsTo(t, site, `${prefix}assets/search/`), `${site.url}${prefix}guide/a.html`);
  }
});

test("a bundle that was written elsewhere leads into its parent folder", async (t) => {
  const [dir, out] = [writeSite(pages), tempDir()];
  await build(dir, "--out", out);
  cpSync(out, join(dir, "find"), { recursive: true });
  const site = await host(t, dir, { prefix: "/project/" });
  assert.equal(await leadsTo(t, site, "/project/find/"), `${site.url}/project/guide/a.html`);
});

test("bundles on several origins are searched as one", async (t) => {
  const blog = await host(
    t,
    await indexedSite({ "post.html": article("Levain", "<p>All about levain, the levain of Paris.</p>") }),
    { headers: CORS },
  );
  const site = await host(
    t,
    await indexedSite({ ...kitchen, "both.html": shell(box(`bundle="/sitedig/ ${blog.url}/sitedig/"`)) }),
  );
  const page = await visit(t, `${site.url}/both.html`);
  await ask(page, "levain");
  const expected = [`${blog.url}/post.html`, `${site.url}/guide/bread.html#starter`];
  assert.deepEqual(await page.getByRole("option").evaluateAll((all) => all.map(({ href }) => href)), expected);
  assert.deepEqual(
    blog.paths().filter((path) => /engine|\.js/.test(path)),
    [],
  );

  await page.goto(`${site.url}/api.html`);
  const answer = await page.evaluate(
    async (url) => (await sitedig.open([{ url, baseUrl: "/blog/" }, {}])).search("levain"),
    `${blog.url}/sitedig`,
  );
  assert.deepEqual(urls(answer), [`${site.url}/blog/post.html`, expected[1]]);
});

const dir = await indexedSite(kitchen);

test("a bundle behind the site's password works, also where that was typed into the address", async (t) => {
  const site = await host(t, dir);
  const challenge = { status: 401, headers: { "www-authenticate": 'Basic realm="kitchen"' } };
  site.intercept = ({ headers }) => (headers.authorization === `Basic ${btoa("cook:thyme")}` ? undefined : challenge);
  const page = await visit(t, site.url.replace("//", "//cook:thyme@"));
  await ask(page, "levain");
  assert.equal(await page.getByRole("option").getAttribute("href"), `${site.url}/guide/bread.html#starter`);
});

const needCookie = ({ url, headers }) =>
  url.startsWith("/sitedig/") && headers.cookie !== "session=1" ? { status: 403 } : undefined;

test("a bundle behind the site's cookie works", async (t) => {
  const site = await host(t, dir, { headers: { "set-cookie": "session=1; Path=/; HttpOnly" } });
  site.intercept = needCookie;
  assert.deepEqual(urls(await searchIn(await visit(t, `${site.url}/api.html`), "levain")), [
    `${site.url}/guide/bread.html#starter`,
  ]);
});

test("cookies go to a bundle on another origin only with credentials=include", async (t) => {
  const site = await host(t, tempDir());
  const other = await host(t, dir, {
    headers: { "access-control-allow-origin": site.url, "access-control-allow-credentials": "true" },
  });
  other.intercept = needCookie;
  site.routes["/"] = {
    headers: { "set-cookie": "session=1" },
    body: shell(box(), { head: `<script src="${other.url}/sitedig/sitedig-ui.js" defer></script>` }),
  };
  const page = await visit(t, site.url);
  await ask(page, "levain");
  assert.match(await part(page, "reason").textContent(), /HTTP 403/);
  await page.locator("sitedig-search").evaluate((element) => element.setAttribute("credentials", "include"));
  await ask(page, "levain daily");
  assert.deepEqual(await titles(page), ["Bread"]);
});
