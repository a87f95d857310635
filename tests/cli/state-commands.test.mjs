// `crawl --only`, `remove` and `report`.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { crawl, sitedig } from "../support/cli.mjs";
import { contents, found, pagesAbout, project, reveals, succeeded } from "../support/recrawl.mjs";
import { links, page, tempDir, writeSite } from "../support/site.mjs";

async function crawled(t, changes, ...flags) {
  const site = await project(t, { ...pagesAbout("apple", "blog/banana", "blog/cherry", "blogroll"), ...changes });
  await site.crawl(...flags);
  return site;
}

test("--only refreshes a branch, and asks for no other page", async (t) => {
  const site = await crawled(t);
  site.pages["/blog/banana.html"] = page("Banana", `quince ${links("new.html")}`);
  site.pages["/blog/new.html"] = page("New", "quince");
  site.pages["/blogroll.html"] = page("Blogroll", "quince");
  delete site.pages["/blog/cherry.html"];
  delete site.pages["/apple.html"];
  const { asked } = await site.crawl("--only", `${site.url}/blog`);
  assert.deepEqual(asked, ["/blog/banana.html", "/blog/cherry.html", "/blog/new.html"]);
  assert.deepEqual(await site.find("quince"), ["/blog/banana.html", "/blog/new.html"]);
  assert.deepEqual([await site.find("apple"), await site.find("cherry")], [["/apple.html"], []]);
});

test("--only on an unchanged site changes nothing", async (t) => {
  const site = await crawled(t, { "/blogroll.html": pagesAbout("apple")["/apple.html"] });
  const before = contents(site.out);
  await site.crawl("--only", "blog/");
  assert.deepEqual(contents(site.out), before);
});

test("--only adds a page that no stored page links to, and keeps those that lose their link", async (t) => {
  const site = await crawled(t);
  Object.assign(site.pages, { "/": page("Home"), "/new.html": page("Quince") });
  await site.crawl("--only", "/new.html", "--only", "index.html");
  assert.deepEqual([await site.find("quince"), await site.find("apple")], [["/new.html"], ["/apple.html"]]);
});

test("--only needs a crawl of this site to keep, and a page to refresh", async (t) => {
  const site = await crawled(t);
  const before = contents(site.out);
  for (const [args, code, message] of [
    [[site.url, "--only", "blog/"], 2, /--state/],
    [[site.url, "--only", "blog/", "--state", tempDir()], 1, /no finished crawl/],
    [[writeSite({ "blog/a.html": page("A") }), "--only", "blog/", "--state", site.state], 1, /another site/],
    [[site.url, "--only", "bolg/", "--state", site.state], 1, /no page/],
  ]) {
    const run = await sitedig(["crawl", "--out", site.out, ...args]);
    assert.equal(run.code, code, run.stderr);
    assert.match(run.stderr, message);
    assert.deepEqual(contents(site.out), before);
  }
});

test("remove takes a branch out with no request, and its advice keeps it out", async (t) => {
  const site = await crawled(t, {}, "--offline", "--skip-numbers");
  const requests = site.requests.length;
  assert.ok(reveals(site.state, "about banana"));
  const { stdout, stderr } = succeeded(await site.remove("/blog"));
  assert.equal(site.requests.length, requests);
  assert.match(stdout, /Removed 2 pages/);
  assert.equal(stderr, "");
  assert.ok(!reveals(site.out, "about banana") && !reveals(site.state, "about banana"));
  const advice = [...stdout.matchAll(/(--exclude) '(.+?)'/g)].flatMap((match) => match.slice(1));
  assert.deepEqual(contents(site.out), await site.fresh("--offline", "--skip-numbers", ...advice));

  await site.crawl("--only", "apple.html");
  assert.deepEqual(await site.find("banana"), []);
  await site.crawl();
  assert.deepEqual(await site.find("banana"), ["/blog/banana.html"]);
});

test("remove keeps the pages that a removed one led to, and lets no copy take its place", async (t) => {
  const twin = page("Twin", "xylophone");
  const site = await crawled(t, { "/apple.html": twin, "/blogroll.html": twin });
  succeeded(await site.remove("index.html"));
  succeeded(await site.remove("apple.html"));
  assert.deepEqual([await site.find("home"), await site.find("xylophone")], [[], []]);
  assert.deepEqual(await site.find("cherry"), ["/blog/cherry.html"]);
});

test("remove needs neither the folder nor the files that the options named", async () => {
  const record = (url, word) => `${JSON.stringify({ url, title: word, content: word })}\n`;
  const pages = {
    "site/index.html": page("Apple", "the pome"),
    "site/old/a.html": page("Banana"),
    "site/b.html": page("Cherry"),
  };
  const cwd = writeSite({
    ...pages,
    "stop.txt": "pome",
    "more.jsonl": record("old/r", "damson") + record("new/r", "elder"),
  });
  const [out, state] = [tempDir(), tempDir()];
  succeeded(
    await sitedig(
      ["crawl", "site", "--out", out, "--state", state, "--stop-words", "stop.txt", "--records", "more.jsonl"],
      { cwd },
    ),
  );
  writeSite({ "more.jsonl": record("new/r", "elder") }, cwd);
  const flags = ["--stop-words", "stop.txt", "--records", "more.jsonl", "--exclude", "old/*", "--exclude", "b.html"];
  const expected = contents(succeeded(await crawl("site", ...flags, { cwd })).out);
  rmSync(cwd, { recursive: true });
  for (const prefix of ["old/", "b.html"]) succeeded(await sitedig(["remove", prefix, "--out", out, "--state", state]));
  assert.deepEqual(await found(out, "elder"), ["/new/r"]);
  assert.deepEqual(contents(out), expected);
});

test("remove reads its folders from sitedig.toml", async () => {
  const cwd = writeSite({
    "sitedig.toml": 'source = "site"\nstate = "state"',
    "site/index.html": page("Apple"),
    "site/b.html": page("Banana"),
  });
  for (const args of [["crawl"], ["remove", "b.html"], ["report"]]) succeeded(await sitedig(args, { cwd }));
  assert.deepEqual(await found(join(cwd, "site/sitedig"), "banana"), []);
});

test("remove refuses to take nothing, or everything", async (t) => {
  const site = await crawled(t);
  const before = contents(site.out);
  for (const [prefix, message] of [
    ["bolg/", /no page/],
    ["/", /every page/],
  ]) {
    const { code, stderr } = await site.remove(prefix);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
  assert.deepEqual(contents(site.out), before);
});

test("report gives the statistics, the changes and the link report with no request", async (t) => {
  const site = await crawled(t);
  site.pages["/apple.html"] = page("Apple", `${"about ".repeat(99)} ${links("new.html")}`);
  site.pages["/new.html"] = page("New");
  delete site.pages["/blogroll.html"];
  const [during, after] = [join(tempDir(), "report.csv"), join(tempDir(), "report.csv")];
  await site.crawl("--report", during);
  const requests = site.requests.length;

  const { stdout } = succeeded(await sitedig(["report", "--state", site.state, "--report", after]));
  assert.match(stdout, /5 pages.*1 added, 1 changed, 1 removed.*blogroll\.html/s);
  assert.equal(readFileSync(after, "utf8"), readFileSync(during, "utf8"));
  const { urls, statistics } = JSON.parse(succeeded(await sitedig(["report", "--state", site.state, "--json"])).stdout);
  assert.equal(urls.find(({ url }) => url.endsWith("/blogroll.html")).status, "not-found");
  assert.deepEqual(statistics.changes, { added: ["new.html"], changed: ["apple.html"], removed: ["blogroll.html"] });
  assert.deepEqual(
    statistics.commonest.find(({ word }) => word === "about"),
    { word: "about", pages: 3 },
  );
  assert.equal(statistics.largest[0].path, "apple.html");
  assert.equal(site.requests.length, requests);
});

test("report and remove name a missing state, and make none", async () => {
  const state = join(tempDir(), "missing");
  for (const args of [["report"], ["remove", "a", "--out", tempDir()]]) {
    const { code, stderr } = await sitedig([...args, "--state", state]);
    assert.equal(code, 1);
    assert.match(stderr, /missing holds no finished crawl/);
    assert.ok(!existsSync(state));
  }
});
