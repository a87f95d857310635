import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { test } from "node:test";

import { contents, pagesAbout, project, succeeded } from "../support/recrawl.mjs";
import { redirect } from "../support/server.mjs";
import { page } from "../support/site.mjs";

const NAMES = ["apple", "old/banana", "old/cherry", "old/damson", "old/elder"];

async function crawled(t, options) {
  const site = await project(t, pagesAbout(...NAMES), options);
  await site.crawl();
  return site;
}

const lose = (site, count) => NAMES.slice(-count).forEach((name) => delete site.pages[`/${name}.html`]);

for (const witness of ["bundle", "state"]) {
  test(`under half the pages of the last ${witness} is refused until --allow-shrink`, async (t) => {
    const site = await crawled(t);
    rmSync(witness === "bundle" ? site.state : site.out, { recursive: true });
    lose(site, 4);
    for (let again = 0; again < 2; again++) {
      const { code, stderr, status } = await site.attempt();
      assert.equal(code, 3, stderr);
      assert.match(stderr, /2 pages.* 6.*--allow-shrink/s);
      assert.equal(status("/old/elder.html"), "not-found");
    }
    await site.crawl("--allow-shrink");
    await site.crawl();
  });
}

test("exactly half is enough", async (t) => {
  const site = await crawled(t);
  lose(site, 3);
  await site.crawl();
  assert.deepEqual(await site.find("elder"), []);
});

const accidents = {
  "an outage": () => ({ status: 500 }),
  "a password": () => ({ status: 401 }),
  "a login page": ({ url }) => (url === "/login" ? page("Sign in") : redirect("/login", 302)),
  "a maintenance page": () => page("Back soon"),
  "a failure of every page but robots.txt": ({ url }) => ({ status: url === "/robots.txt" ? 404 : 500 }),
};
for (const [name, answer] of Object.entries(accidents)) {
  test(`${name} spoils neither the bundle nor the state`, async (t) => {
    const site = await crawled(t);
    const [before, good] = [contents(site.out), { ...site.pages }];
    for (const path of [...Object.keys(good), "*"]) site.pages[path] = answer;
    const { code, stderr } = await site.attempt();
    assert.equal(code, 3, stderr);
    assert.deepEqual(contents(site.out), before);
    Object.assign(site.pages, good, { "*": undefined });
    assert.deepEqual((await site.crawl()).downloaded, []);
  });
}

test("a refused crawl is not resumed", async (t) => {
  const site = await crawled(t, { etags: false });
  site.pages["/apple.html"] = page("Draft");
  assert.equal((await site.attempt("--min-pages", "7")).code, 3);
  site.pages["/apple.html"] = page("Quince");
  await site.crawl();
  assert.deepEqual(await site.find("quince"), ["/apple.html"]);
});

for (const flags of [
  ["--exclude", "old/*"],
  ["--include", "apple.html"],
  ["--max-pages", "2"],
  ["--max-depth", "0"],
]) {
  test(`pages left out by ${flags[0]} are not lost`, async (t) => {
    const site = await crawled(t);
    await site.crawl(...flags);
    assert.deepEqual(await site.find("elder"), []);
  });
}

test("pages that were removed are not lost", async (t) => {
  const site = await crawled(t);
  succeeded(await site.remove("old/"));
  lose(site, 4);
  await site.crawl();
});
