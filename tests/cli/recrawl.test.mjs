import assert from "node:assert/strict";
import { readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { sitedig } from "../support/cli.mjs";
import { contents, found, pagesAbout, project, reveals, succeeded } from "../support/recrawl.mjs";
import { redirect, text } from "../support/server.mjs";
import { links, page, tempDir, writeSite } from "../support/site.mjs";

const fruit = () => pagesAbout("apple", "banana", "cherry", "damson");

/** It differs once a file was written again, even with the same bytes. */
const stamps = (dir) =>
  readdirSync(dir).map((name) => [name, statSync(join(dir, name)).ino, statSync(join(dir, name)).mtimeMs]);

test("an unchanged site downloads no body and changes no file", async (t) => {
  const site = await project(t, fruit());
  const first = await site.crawl();
  const before = stamps(site.out);
  const again = await site.crawl();
  assert.deepEqual(again.asked, first.asked, "a 304 lost a page's links");
  assert.deepEqual(again.downloaded, []);
  assert.deepEqual(stamps(site.out), before);
});

test("If-Modified-Since repeats the host's own date", async (t) => {
  const date = "Wed, 21 Oct 2015 07:28:00 GMT";
  const home = ({ headers }) =>
    headers["if-modified-since"] === date
      ? { status: 304 }
      : { body: page("Quince"), headers: { "last-modified": date } };
  const site = await project(t, { "/": home }, { etags: false });
  await site.crawl();
  assert.deepEqual((await site.crawl()).downloaded, []);
  assert.deepEqual(await site.find("quince"), ["/"]);
});

test("a deploy that only changes every ETag changes nothing, and the new ones are kept", async (t) => {
  const site = await project(t, fruit());
  await site.crawl();
  const before = stamps(site.out);
  for (const [path, body] of Object.entries(site.pages)) site.pages[path] = { body, headers: { etag: '"second"' } };
  assert.match((await site.crawl()).output, /0 added, 0 changed, 0 removed/);
  assert.deepEqual(stamps(site.out), before);
  assert.deepEqual((await site.crawl()).downloaded, []);
});

test("a file counts as changed by its content, never by its time or its revisit-after", async () => {
  const about = (word) => ({ "index.html": page("Home", word, '<meta name="revisit-after" content="7 days">') });
  const [dir, state] = [writeSite(about("apple")), tempDir()];
  const run = async (time) => {
    utimesSync(join(dir, "index.html"), time, time);
    return succeeded(await sitedig(["crawl", dir, "--state", state]));
  };
  await run(1000);
  assert.match((await run(2000)).stdout, /0 changed/);
  writeSite(about("melon"), dir);
  assert.match((await run(2000)).stdout, /1 changed/);
  assert.deepEqual(await found(join(dir, "sitedig"), "melon"), ["/"]);
});

test("revisit-after spares a page until --force", async (t) => {
  const weekly = (body) => page("Weekly", body, '<meta name="revisit-after" content="7 days">');
  const site = await project(t, { ...fruit(), "/apple.html": weekly(links("deep.html")), "/deep.html": page("Deep") });
  const first = await site.crawl();
  site.pages["/apple.html"] = weekly("quince");
  for (let again = 0; again < 2; again++) {
    const run = await site.crawl();
    assert.deepEqual(
      run.asked,
      first.asked.filter((path) => path !== "/apple.html"),
    );
    assert.match(run.output, /1 page .*revisit-after.*--force/);
  }
  assert.equal((await site.crawl("--force")).downloaded.length, 5);
  assert.deepEqual(await site.find("quince"), ["/apple.html"]);
});

const departures = {
  "is gone": (pages) => void (pages["/secret.html"] = { status: 410 }),
  "is unlinked": (pages) => void (pages["/"] = fruit()["/"]),
  "has a noindex tag": (pages) =>
    void (pages["/secret.html"] = page("Secret", "xylophone", '<meta name="robots" content="noindex">')),
  "has X-Robots-Tag on its 304": (pages) =>
    void (pages["/secret.html"] = { body: pages["/secret.html"], headers: { "x-robots-tag": "noindex" } }),
  "is under robots.txt": (pages) => void (pages["/robots.txt"] = text("User-agent: *\nDisallow: /secret")),
  "needs a password": (pages) => void (pages["/secret.html"] = { status: 401 }),
  "is excluded": () => ["--exclude", "secret.html"],
};
for (const [name, depart] of Object.entries(departures)) {
  test(`the text of a page that now ${name} leaves every file`, async (t) => {
    const pages = { ...pagesAbout("apple", "banana", "secret"), "/secret.html": page("Secret", "xylophone") };
    const site = await project(t, pages);
    await site.crawl("--offline");
    assert.ok(reveals(site.out, "xylophone"));
    const flags = ["--offline", ...(depart(pages) ?? [])];
    await site.crawl(...flags);
    assert.ok(!reveals(site.out, "xylophone"));
    assert.deepEqual(contents(site.out), await site.fresh(...flags));
  });
}

test("a 304 without X-Robots-Tag neither lifts it nor keeps it for ever", async (t) => {
  let headers = { "x-robots-tag": "noindex" };
  const apple = (request) => (request.headers["if-none-match"] ? { status: 304 } : { body: page("Apple"), headers });
  const site = await project(t, { ...fruit(), "/apple.html": apple });
  await site.crawl();
  assert.equal((await site.crawl()).status("/apple.html"), "noindex");
  headers = {};
  assert.equal((await site.crawl()).status("/apple.html"), "indexed");
});

test("a passing failure keeps the last good copy, its links and its redirects", async (t) => {
  const good = {
    "/apple.html": page("Apple", links("old.html")),
    "/old.html": redirect("/new.html"),
    "/new.html": page("New"),
  };
  const site = await project(t, { ...fruit(), ...good });
  await site.crawl();
  const before = contents(site.out);
  Object.assign(site.pages, { "/apple.html": { status: 500 }, "/old.html": { status: 502 } });
  site.pages["/banana.html"] = (request) => void request.socket.destroy();
  for (const flags of [[], ["--force"]]) {
    const run = await site.crawl(...flags);
    assert.deepEqual(["/apple.html", "/banana.html"].map(run.status), ["stale", "stale"]);
    assert.match(run.output, /2 pages failed.*last good cop/);
    assert.deepEqual(contents(site.out), before);
  }
  Object.assign(site.pages, good);
  assert.equal((await site.crawl()).status("/apple.html"), "indexed");
});

test("changed options reach pages that are not downloaded again", async (t) => {
  const site = await project(t, fruit());
  site.pages["/apple.html"] = page("Apple", '<p>A pome.</p><p class="advert">xylophone</p>');
  site.pages["/banana.html"] = page("Banana", "long ".repeat(500));
  await site.crawl();
  const flags = ["--exclude-selector", ".advert", "--max-page-size", "1000"];
  const run = await site.crawl(...flags);
  assert.deepEqual(run.downloaded, []);
  assert.equal(run.status("/banana.html"), "too-large");
  assert.deepEqual(contents(site.out), await site.fresh(...flags));
  await site.crawl();
  assert.deepEqual(await site.find("xylophone"), ["/apple.html"]);
});
