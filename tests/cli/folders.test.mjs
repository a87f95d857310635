import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { crawl, search, sitedig } from "../support/cli.mjs";
import { serve } from "../support/server.mjs";
import { links, page, writeSite } from "../support/site.mjs";

test("every HTML page is indexed but error pages, and those with no link are counted", async () => {
  const dir = writeSite({
    "index.html": page("Home", links("guide", "status/503.html", "404.html")),
    "guide/index.html": page("Guide", links("index.html")),
    "status/503.html": page("What 503 means"),
    "ALONE.HTM": page("Alone"),
    "deep/alone.xhtml": page("Deep"),
    "404.html": page("Not found"),
    "fr/404/index.html": page("Introuvable"),
  });
  const run = await crawl(dir);
  assert.deepEqual(run.indexed, ["/", "/ALONE.HTM", "/deep/alone.xhtml", "/guide/", "/status/503.html"]);
  assert.equal(run.status("/404.html"), "excluded");
  assert.match(run.stdout, /Nothing links to 2 pages/);
});

test("among numbered pages, 404.html is a page", async () => {
  const dir = writeSite({ "399.html": page("Strip 399"), "404.html": page("Strip 404") });
  const run = await crawl(dir);
  assert.deepEqual(
    run.report.urls.map(({ url, status }) => `${url} ${status}`),
    ["/399.html indexed", "/404.html indexed"],
  );
});

test("a text file is indexed only where a followed link leads to it", async () => {
  const dir = writeSite({
    "index.html": page(
      "Home",
      `${links("notes.TXT", "logo.png")}<a rel="nofollow" href="_sources/index.txt">Source</a>`,
    ),
    "notes.TXT": "Notes",
    "unlinked.txt": "Unlinked",
    "_sources/index.txt": "Source",
    "logo.png": "",
  });
  const run = await crawl(dir);
  assert.deepEqual(run.indexed, ["/", "/notes.TXT"]);
  assert.equal(run.status("/_sources/index.txt"), "not-followed");
  assert.equal(run.status("/logo.png"), "unsupported");
});

test("links resolve as on a static host", async () => {
  const dir = writeSite({
    "index.html": page("Home", links("/a", "a.html?v=2", "old/", "https://example.org/docs/a.html", "gone.html")),
    "a.html": page("A"),
    "old/index.htm": page("Old"),
  });
  const broken = (run) => run.report.urls.filter((entry) => entry.broken).map(({ url }) => url);
  assert.deepEqual(broken(await crawl(dir)), ["/gone.html"]);
  const published = await crawl(dir, "--base-url", "https://example.org/docs");
  assert.deepEqual(broken(published), ["/docs/gone.html"]);
  assert.equal(published.status("/a"), "external");
});

test("a folder whose links all start with one missing folder is told about --base-url", async () => {
  const dir = writeSite({ "index.html": page("Home", links("/book/", "/book/a.html")), "a.html": page("A") });
  assert.match((await crawl(dir)).stderr, /warning: .*--base-url \/book\//);
  assert.doesNotMatch((await crawl(dir, "--base-url", "/book/")).stderr, /warning/);
});

test("a folder crawl never uses the network", async (t) => {
  const host = await serve(t, { "*": page("Remote") });
  const dir = writeSite({
    "index.html": page("Home", links(`${host.url}/a`)),
    "robots.txt": `Sitemap: ${host.url}/sitemap.xml`,
  });
  const run = await crawl(dir, "--base-url", host.url, "--allow-host", `127.0.0.1:${host.port}`);
  assert.deepEqual(run.indexed, ["/"]);
  assert.deepEqual(host.paths(), []);
});

test("--max-depth in a folder counts links from its home page", async () => {
  const dir = writeSite({
    "index.html": page("Home", links("a.html")),
    "a.html": page("A", links("b.html")),
    "b.html": page("B"),
  });
  assert.deepEqual((await crawl(dir, "--max-depth", "1")).indexed, ["/", "/a.html"]);
});

test("the bundle goes into DIR/sitedig by default", async () => {
  const dir = writeSite({ "index.html": page("Home") });
  assert.equal((await sitedig(["crawl", dir])).code, 0);
  assert.ok(existsSync(join(dir, "sitedig/sitedig-ui.js")));
});

test("link loops, links that lead outside, pipes and unreadable files cost only themselves", async () => {
  const parent = writeSite({
    "outside/secret.html": page("Secret"),
    "site/index.html": page(
      "Home",
      links("loop/", "out/secret.html", "..%2Foutside%2Fsecret.html", "../outside/secret.html"),
    ),
  });
  const dir = join(parent, "site");
  symlinkSync(".", join(dir, "loop"));
  symlinkSync("../outside", join(dir, "out"));
  symlinkSync("../outside/secret.html", join(dir, "secret.html"));
  // Unreadable for every user, which no permission is.
  symlinkSync("itself.html", join(dir, "itself.html"));
  execFileSync("mkfifo", [join(dir, "pipe.html"), join(dir, "robots.txt")]);
  const run = await crawl(dir, { megabytes: 512 });
  assert.deepEqual(run.indexed, ["/"]);
  const statuses = ["/secret.html", "/out/secret.html", "/itself.html", "/pipe.html"].map(run.status);
  assert.deepEqual(statuses, ["external", "external", "failed", "unsupported"]);
});

test("any file name gives a URL that opens that file", async () => {
  const names = ["a b", "100%", "%41", "c#", "why?", "crème", "a;b=c", "back\\slash", "talk:soup", "x;jsessionid=1"];
  const dir = writeSite(Object.fromEntries(names.map((name, n) => [`${name}.html`, page(`Strange n${n}x`)])));
  const expected = names.map((name) => Buffer.from(`/${name}.html`));
  // Other systems refuse a name that is not UTF-8.
  if (process.platform === "linux") {
    expected.push(Buffer.from("/caf\xe9.html", "latin1"));
    writeFileSync(Buffer.concat([Buffer.from(dir), expected.at(-1)]), page("Strange bytes"));
  }
  const { results } = await search((await crawl(dir)).out, "strange", "--limit", "20");
  const opened = results.map(({ url }) => Buffer.from(unescape(new URL(url, "http://host").pathname), "latin1"));
  assert.deepEqual(opened.sort(Buffer.compare), expected.sort(Buffer.compare));
});
