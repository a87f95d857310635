import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { crawl, sitedig } from "../support/cli.mjs";
import { serve } from "../support/server.mjs";
import { page, readFolder, tempDir, writeSite } from "../support/site.mjs";

const scriptOf = ({ stdout }) =>
  stdout.match(/<script src="(.*)" defer><\/script>\n {2}<sitedig-search><\/sitedig-search>/)[1];

test("the summary goes to stdout, and a log gets plain lines", async () => {
  const run = await crawl(writeSite({ "index.html": page("Home", "One two three") }));
  assert.match(run.stdout, /^Indexed 1 page and \d+ words in \d+\.\d s\.\nBundle: [\d.]+ kB in \d+ files/);
  assert.match(run.stderr, /^Crawling [ -~]+\n$/);
});

test("the script tag has the site's real path", async (t) => {
  const dir = writeSite({ "index.html": page("Home") });
  const script = async (...flags) => scriptOf(await sitedig(["crawl", dir, ...flags]));
  assert.equal(await script(), "/sitedig/sitedig-ui.js");
  assert.equal(await script("--out", join(dir, "assets/my search")), "/assets/my%20search/sitedig-ui.js");
  assert.equal(await script("--base-url", "https://example.org/docs"), "/docs/sitedig/sitedig-ui.js");
  assert.equal(await script("--offline"), "sitedig/sitedig-ui.js");
  const site = await serve(t, { "/manual/": page("Home") });
  assert.equal(scriptOf(await crawl(`${site.url}/manual`)), "/manual/sitedig/sitedig-ui.js");
});

test("a bundle outside the crawled folder is told where its results need it", async () => {
  const [dir, out] = [writeSite({ "index.html": page("Home") }), join(tempDir(), "search")];
  const run = await sitedig(["crawl", dir, "--out", out]);
  assert.ok(run.stdout.includes(`copy the bundle to ${join(dir, "sitedig")}.`), run.stdout);
  assert.equal(scriptOf(run), "/sitedig/sitedig-ui.js");
  const based = await sitedig(["crawl", dir, "--out", out, "--base-url", "/docs/"]);
  assert.match(based.stdout, /Publish the bundle at \/docs\/search\/ on your site, or change the path/);
  assert.equal(scriptOf(based), "/docs/search/sitedig-ui.js");
});

test("bad input names its cause, fails and leaves the bundle as it was", async (t) => {
  const { out } = await crawl(writeSite({ "index.html": page("Home") }));
  const before = readFolder(out);
  const dead = await serve(t, { "*": (request) => void request.socket.destroy() });
  const empty = await serve(t, {});
  for (const [source, cause] of [
    [dead.url, /cannot read http:.*connection/i],
    [empty.url, /cannot read http:.*404/],
    [join(tempDir(), "missing"), /cannot read the folder .*missing/],
    [join(out, "sitedig.js"), /is a file/],
    [writeSite({ "index.md": "# Home" }), /has no HTML page/],
    [writeSite({ "a.html": page("A", "", `<meta name="robots" content="noindex">`) }), /a\.html.*noindex/],
  ]) {
    const run = await sitedig(["crawl", source, "--out", out, "--retries", "0"]);
    assert.notEqual(run.code, 0);
    assert.match(run.stderr, cause);
    assert.deepEqual(readFolder(out), before);
    assert.equal((await crawl(source, "--retries", "0")).code, 1);
  }
});

test("an --out that cannot be written fails before the first request", async (t) => {
  const site = await serve(t, { "/": page("Home") });
  const run = await sitedig(["crawl", site.url, "--out", join(writeSite({ file: "" }), "file/sitedig")]);
  assert.equal(run.code, 1);
  assert.match(run.stderr, /cannot write the bundle to .*file\/sitedig/);
  assert.deepEqual(site.paths(), []);
});

test("a site on http is crawled on a system that has no certificates", async (t) => {
  const site = await serve(t, { "/": page("Home") });
  const env = { SSL_CERT_FILE: "/dev/null", SSL_CERT_DIR: tempDir() };
  assert.deepEqual((await crawl(site.url, { env })).indexed, ["/"]);
});

test("a missing folder is not made for the sake of its bundle", async () => {
  const missing = join(tempDir(), "missing");
  assert.equal((await sitedig(["crawl", missing])).code, 1);
  assert.ok(!existsSync(missing));
});
