import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";

import { crawl } from "../support/cli.mjs";
import { redirect, serve } from "../support/server.mjs";
import { links, page, readFolder, tempDir } from "../support/site.mjs";

const password = "s3cr@t pass";
const basic = Buffer.from(`cook:${password}`).toString("base64");
const env = { SITEDIG_USER: "cook", SITEDIG_PASSWORD: password };
const guarded = (route) => (request) => (request.headers.authorization === `Basic ${basic}` ? route : { status: 401 });

test("basic authentication comes from the environment, with a warning about the bundle", async (t) => {
  const site = await serve(t, { "/": guarded(page("Home", links("/a"))), "/a": guarded(page("A")) });
  const run = await crawl(site.url, { env });
  assert.deepEqual(run.indexed, ["/", "/a"]);
  assert.match(run.stderr, /warning: .*anyone who can download it/);
});

test("without credentials a page is protected, and a whole site says what to set", async (t) => {
  const site = await serve(t, { "/": page("Home", links("/staff/")), "/staff/": guarded(page("Staff")) });
  const run = await crawl(site.url);
  assert.equal(run.status("/staff/"), "protected");
  assert.doesNotMatch(run.stderr, /warning/);
  const refused = await crawl(`${site.url}/staff/`);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /401.*SITEDIG_USER/);
});

test("credentials go to the site's own origin alone, on every hop", async (t) => {
  const other = await serve(t, { "/one": redirect("/two"), "/rules": { status: 404 } });
  const site = await serve(t, {
    "/robots.txt": redirect(`${other.url}/rules`),
    "/": { headers: { "set-cookie": "visit=1" }, body: page("Home", links("/out")) },
    "/out": redirect(`${other.url}/one`),
    "/back": guarded(page("Back")),
  });
  other.routes["/two"] = redirect(`${site.url}/back`);
  const headers = ["--header", "X-Token: t0ken", "--header", "Cookie: key=c00kie"];
  const run = await crawl(site.url, "--allow-host", `127.0.0.1:${other.port}`, ...headers, { env });
  assert.deepEqual(run.indexed, ["/", "/back"]);
  assert.deepEqual(other.paths(), ["/rules", "/robots.txt", "/one", "/two"]);
  assert.doesNotMatch(JSON.stringify(other.requests), /authorization|t0ken|cookie/);
  const last = site.requests.at(-1).headers;
  assert.equal(last["x-token"], "t0ken");
  assert.equal(last.cookie, "key=c00kie; visit=1");
});

test("a cookie that is set on the way to the start page is kept", async (t) => {
  const greeting = { status: 302, headers: { location: "/", "set-cookie": "seen=1" } };
  const needsCookie = (body) => (request) => (request.headers.cookie === "seen=1" ? body : greeting);
  const site = await serve(t, { "/": needsCookie(page("Home", links("/a"))), "/a": needsCookie(page("A")) });
  assert.deepEqual((await crawl(site.url)).indexed, ["/", "/a"]);
});

test("credentials reach no bundle, state, report or log, even from the URL", async (t) => {
  const site = await serve(t, {});
  const typed = site.url.replace("//", `//cook:${encodeURIComponent(password)}@`);
  site.routes["/"] = guarded(page("Home", links(`${typed}/a`, `${typed}/gone`, "/moved")));
  site.routes["/a"] = guarded(page("A"));
  site.routes["/moved"] = redirect(`${typed}/a`);
  const kept = tempDir();
  const reports = ["html", "csv"].flatMap((format) => ["--report", join(kept, `links.${format}`)]);
  const run = await crawl(typed, "--header", "X-Token: t0ken", "--state", join(kept, "state"), ...reports);
  assert.deepEqual(run.indexed, ["/", "/a"]);
  const data = Object.entries(readFolder(run.out)).filter(([name]) => name.endsWith(".bin"));
  const written = [
    run.stdout,
    run.stderr,
    readFileSync(join(run.out, "../report.json")),
    ...Object.values(readFolder(kept)),
    ...data.map(([, bytes]) => inflateSync(bytes)),
  ];
  for (const bytes of written) assert.doesNotMatch(bytes.toString("latin1"), new RegExp(`s3cr|t0ken|${basic}`));
});

test("an error repeats no credentials", async (t) => {
  const site = await serve(t, {});
  const typed = site.url.replace("//", "//cook:s3cret@");
  for (const args of [[typed], [`${typed}:bad`], [typed.slice("http://".length)], [site.url, "--header", "s3cret"]]) {
    const run = await crawl(...args);
    assert.notEqual(run.code, 0);
    assert.doesNotMatch(run.stdout + run.stderr + JSON.stringify(run.report), /s3cret/);
  }
});
