import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { binary, crawl, sitedig } from "../support/cli.mjs";
import { succeeded } from "../support/recrawl.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

/** `get` sends its path as it is, where `fetch` would tidy it. */
async function preview(t, dir, ...flags) {
  const child = spawn(binary, ["serve", dir, "--port", "0", ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill());
  const [line] = await once(child.stdout, "data");
  const [, port] = /http:\/\/127\.0\.0\.1:(\d+)\/_sitedig\//.exec(line);
  async function get(path, options) {
    const [response] = await once(request({ host: "127.0.0.1", port, path, ...options }).end(), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return { get, port };
}

test("files are served as a static host serves them", async (t) => {
  const { get } = await preview(
    t,
    writeSite({ "index.html": "home", "guide/index.html": "guide", "a b#é.html": "odd", "404.html": "lost" }),
  );
  for (const [path, status, body] of [
    ["/?q=1", 200, "home"],
    ["/guide/", 200, "guide"],
    ["/a%20b%23%C3%A9", 200, "odd"],
    ["/none", 404, "lost"],
  ]) {
    const answer = await get(path);
    assert.deepEqual([answer.status, answer.body, answer.headers["content-type"]], [status, body, "text/html"]);
  }
  assert.equal((await get("//guide?q=1")).headers.location, "/guide/?q=1");
  assert.equal((await get("/", { method: "HEAD" })).headers["content-length"], "4");
  assert.equal((await get("/", { method: "DELETE" })).status, 405);
});

test("nothing outside the folder is served, and nothing to another host's name", async (t) => {
  const parent = writeSite({ "secret.txt": "secret", "site/index.html": "home" });
  symlinkSync(join(parent, "secret.txt"), join(parent, "site/link.txt"));
  symlinkSync(parent, join(parent, "site/up"));
  const { get } = await preview(t, join(parent, "site"));
  for (const path of [
    "/../",
    "/%2e%2e/",
    "/..%2f",
    "/..%5c",
    "/up/",
    `/${parent}/`,
    `/${encodeURIComponent(parent)}%2f`,
  ]) {
    assert.equal((await get(`${path}secret.txt`)).status, 404, path);
  }
  for (const path of ["/link.txt", "/%00"]) assert.equal((await get(path)).status, 404, path);
  assert.equal((await get("/", { headers: { host: "example.org" } })).status, 403);
});

test("the search page finds the bundle, and keeps results in the preview", async (t) => {
  const dir = writeSite({ "docs/a.html": page("Apple") });
  const { get } = await preview(t, dir);
  assert.match((await get("/_sitedig/")).body, /No bundle yet/);
  const flags = ["--out", join(dir, "docs/my search"), "--base-url", "https://example.org/v2/"];
  succeeded(await sitedig(["crawl", join(dir, "docs"), ...flags]));
  assert.match(
    (await get("/_sitedig/")).body,
    /src="\/docs\/my%20search\/sitedig-ui\.js".*<sitedig-search [^>]*base-url="\/docs\/"/s,
  );
});

test("a bundle alone is served, with results that lead to --base-url", async (t) => {
  const { out } = await crawl(writeSite({ "a.html": page("Apple") }));
  const { get } = await preview(t, out, "--base-url", "https://ann:secret@example.org/docs/index.html");
  assert.match((await get("/")).body, /src="\/sitedig-ui\.js".*base-url="https:\/\/example\.org\/docs\/"/s);
  assert.equal((await get("/sitedig-ui.js")).headers["content-type"], "text/javascript; charset=utf-8");
});

test("a missing folder and a taken port are named", async (t) => {
  const { port } = await preview(t, tempDir());
  for (const [args, message] of [
    [["nowhere"], /nowhere/],
    [[".", "--port", port], /--port 0/],
  ]) {
    const { code, stderr } = await sitedig(["serve", ...args]);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
});

test("a site that was crawled with --base-url is also served under that path", async (t) => {
  const dir = writeSite({ "a.html": page("Apple") });
  succeeded(await sitedig(["crawl", dir, "--base-url", "/docs/"]));
  const { get } = await preview(t, dir);
  assert.match((await get("/docs/a.html")).body, /Apple/);
  assert.equal((await get("/docs/sitedig/sitedig-ui.js")).headers["content-type"], "text/javascript; charset=utf-8");
  assert.doesNotMatch((await get("/docsa.html")).body, /Apple/);
});
