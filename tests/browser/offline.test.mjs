// From a disk, and with the network off.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";

import {
  ask,
  build,
  dataFiles,
  highlighted,
  host,
  indexedSite,
  part,
  searchIn,
  shell,
  titles,
  visit,
} from "../support/browser.mjs";
import { cleanEnv, repo } from "../support/cli.mjs";
import { links, page as article, tempDir, writeSite } from "../support/site.mjs";
import { box, kitchen } from "./kitchen.mjs";

const script = (up) => `<script src="${"../".repeat(up)}sitedig/sitedig-ui.js" defer></script>`;
const portable = {
  ...kitchen,
  "index.html": shell(box(), { head: script(0) }),
  "a/b/deep.html": shell(box(), { head: script(2), html: 'lang="de"' }),
  "tea/index.html": article("Tea", '<h2 id="green">Green</h2><p>Steep the sencha.</p>', script(1)),
};
const fileUrl = (...parts) => pathToFileURL(join(...parts)).href;

test("an --offline site works from file:// at any depth after it is moved, whatever its --base-url", async (t) => {
  const dir = join(tempDir(), "moved here #1 é");
  renameSync(await indexedSite(portable, "--offline", "--base-url", "https://built.example/"), dir);
  for (const start of ["index.html", "a/b/deep.html"]) {
    const page = await visit(t, fileUrl(dir, start));
    await ask(page, "steeping");
    await page.getByRole("option").click();
    await page.waitForURL(`${fileUrl(dir, "tea/index.html")}#green`);
    assert.deepEqual(await highlighted(page), ["Steep"]);
  }
});

test("from file:// a query loads only what it needs, and over HTTP none of the copies", async (t) => {
  const dir = await indexedSite(portable, "--offline");
  const page = await visit(t, fileUrl(dir, "index.html"));
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url().split("/").at(-1)));
  await ask(page, "sencha");
  const site = await host(t, dir);
  const online = await visit(t, site.url);
  await ask(online, "sencha");
  assert.deepEqual(await titles(online), ["Tea"]);
  const needed = site
    .paths()
    .filter((path) => path.includes(".bin"))
    .map((path) => `${path.split("/").at(-1)}.js`);
  assert.deepEqual(loaded.filter((name) => name.includes(".bin")).sort(), needed.sort());
  assert.ok(dataFiles(join(dir, "sitedig")).some((name) => !loaded.includes(`${name}.js`)));
});

test("a bundle without --offline says which flag it needs", async (t) => {
  const page = await visit(t, fileUrl(await indexedSite(portable), "index.html"));
  await ask(page, "sencha");
  assert.match(await part(page, "reason").textContent(), /crawl with --offline/);
});

test("a damaged copy on a disk is reported", async (t) => {
  const dir = await indexedSite(portable, "--offline");
  writeFileSync(join(dir, "sitedig/manifest.bin.js"), 'sitedigFile("manifest.bin","AAAA");');
  const page = await visit(t, fileUrl(dir, "index.html"));
  await ask(page, "sencha");
  assert.match(await part(page, "reason").textContent(), /manifest\.bin is damaged/);
});

test("results open in a mirror that wget made", async (t) => {
  const paths = {
    folder: "guide/",
    bare: "about",
    script: "list.php?kind=a/b&n=2",
    spaced: "caf%C3%A9%20menu.html",
    listing: "guide/?page=2",
    encoded: "find?q=a%20b%26c",
  };
  const site = await host(t, tempDir());
  site.routes["/docs/"] = article("Home", box() + links(...Object.values(paths)), script(0));
  for (const [word, path] of Object.entries(paths))
    site.routes[`/docs/${path}`] = article(`Page ${word}`, `<p>Only here: ${word}.</p>`);
  const mirror = tempDir();
  const flags = [
    "--mirror",
    "--convert-links",
    "--adjust-extension",
    "--no-host-directories",
    "--no-config",
    "--quiet",
  ];
  await build(`${site.url}/docs/`, "--offline", "--out", join(site.dir, "docs/sitedig"));
  await promisify(execFile)("wget", [...flags, `${site.url}/docs/`], {
    cwd: mirror,
    env: { ...cleanEnv, LC_ALL: "C.UTF-8" },
  });
  // wget follows no name that a script holds, so the bundle is copied beside what it brought.
  cpSync(join(site.dir, "docs/sitedig"), join(mirror, "docs/sitedig"), { recursive: true });

  const page = await visit(t, "about:blank");
  for (const word of Object.keys(paths)) {
    await page.goto(fileUrl(mirror, "docs/index.html"));
    await ask(page, word);
    await page.getByRole("option").first().click();
    await page.getByRole("heading", { name: `Page ${word}` }).waitFor();
  }
});

const store = (page) =>
  page.evaluate(async () => {
    const steps = [];
    await (await sitedig.open()).store((progress) => steps.push(progress));
    return steps;
  });

test("store reports its progress, and then every kind of query works with the network off", async (t) => {
  const site = await host(t, await indexedSite(kitchen), { headers: { "cache-control": "no-store" } });
  const page = await visit(t, `${site.url}/api.html`);
  const steps = await store(page);
  assert.deepEqual(
    steps,
    steps.map((_, at) => ({ done: at + 1, total: steps.length })),
  );
  await page.context().setOffline(true);
  for (const query of ["levain", "levian", "feeding", '"daily before"', "parsn"])
    assert.equal((await searchIn(page, query)).total, 1, query);
});

test("storing again after a deploy drops the old files, and a failed try keeps the old copy whole", async (t) => {
  const site = await host(t, await indexedSite(kitchen), { headers: { "cache-control": "no-store" } });
  const page = await visit(t, `${site.url}/api.html`);
  await store(page);
  await build(writeSite({ "guide/bread.html": article("Bread", "<p>poolish</p>") }, site.dir));
  const current = dataFiles(join(site.dir, "sitedig"));

  site.intercept = ({ url }) => (current.some((name) => url.endsWith(name)) ? { status: 503 } : undefined);
  await assert.rejects(store(page), /HTTP 503/);
  await page.context().setOffline(true);
  assert.equal((await searchIn(page, "levain")).total, 1);

  await page.context().setOffline(false);
  site.intercept = undefined;
  await store(page);
  const kept = await page.evaluate(async () =>
    (await (await caches.open("sitedig")).keys()).map(({ url }) => url.split("/").at(-1)),
  );
  assert.deepEqual(kept.filter((name) => !/^(manifest|engine|stem)|\.js$/.test(name)).sort(), current.sort());
});

test("with the manual's service worker, the box works on a page that is loaded with no server", async (t) => {
  const [, worker] = /```js\n(\/\/ sw\.js[^]*?)```/.exec(readFileSync(join(repo, "docs/offline.md"), "utf8"));
  const dir = await indexedSite({ ...kitchen, "index.html": shell(box(), { html: 'lang="fr"' }), "sw.js": worker });
  const site = await host(t, dir, { headers: { "cache-control": "no-store" } });
  const page = await visit(t, `${site.url}/api.html`);
  await page.evaluate(() =>
    navigator.serviceWorker
      .register("/sw.js")
      .then(() => navigator.serviceWorker.ready)
      .then(() => {}),
  );
  await store(page);
  site.routes["*"] = (request) => void request.socket.destroy();
  await page.goto(site.url);
  await page.getByPlaceholder("Rechercher").waitFor();
  await ask(page, "levian");
  assert.deepEqual(await titles(page), ["Bread"]);
});
