// Times are only ever held to a least value, which a slow machine cannot miss.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { crawl } from "../support/cli.mjs";
import { serve, text } from "../support/server.mjs";
import { links, page } from "../support/site.mjs";

const numbered = (length) => Array.from({ length }, (_, n) => `/p${n}`);
const times = (site, path) => site.requests.filter((request) => request.path === path).map(({ time }) => time);
const span = (site) => site.requests.at(-1).time - site.requests[0].time;
/** Gives each answer in turn, and the last one from then on. */
const inTurn =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0];

for (const [flags, expected] of [
  [[], 8],
  [["--concurrency", "3"], 3],
]) {
  test(`${expected} requests are open at once, and no more`, async (t) => {
    const paths = numbered(expected * 2);
    let [open, most, release] = [0, 0];
    const full = new Promise((resolve) => (release = resolve));
    const held = async (request) => {
      most = Math.max(most, ++open);
      if (open === expected) release();
      await full;
      await sleep(50);
      open--;
      return page(request.url);
    };
    const routes = Object.fromEntries(paths.map((path) => [path, held]));
    await crawl((await serve(t, { ...routes, "/": page("Home", links(...paths)) })).url, ...flags);
    assert.equal(most, expected);
  });
}

test("a slow page does not hold up those that are already known", async (t) => {
  const paths = numbered(20);
  let release;
  const lastAsked = new Promise((resolve) => (release = resolve));
  const site = await serve(t, {
    "/": page("Home", links("/slow", ...paths)),
    "/slow": () => lastAsked.then(() => page("Slow")),
    "/p19": () => (release(), page("Last")),
  });
  assert.equal((await crawl(site.url, "--retries", "0")).status("/slow"), "indexed");
});

test("--delay and Crawl-delay space all requests to a host", async (t) => {
  for (const [robots, flags] of [
    ["", ["--delay", "100ms"]],
    ["User-agent: *\nCrawl-delay: 0.1", []],
  ]) {
    const site = await serve(t, { "/robots.txt": text(robots), "/": page("Home", links(...numbered(4))) });
    await crawl(site.url, ...flags);
    assert.ok(span(site) >= 100 * (site.requests.length - 1), `${span(site)} ms`);
  }
});

test("passing failures are tried again with back-off, and lasting ones are not", async (t) => {
  let cuts = 0;
  const site = await serve(t, {
    "/": page("Home", links("/flaky", "/cut", "/down", "/gone", "/bad")),
    "/flaky": inTurn({ status: 500 }, { status: 502 }, page("Flaky")),
    "/cut": (request) => (cuts++ ? page("Cut") : void request.socket.destroy()),
    "/down": { status: 500 },
    "/bad": { status: 400 },
  });
  const run = await crawl(site.url);
  assert.equal(run.code, 0);
  assert.deepEqual(run.indexed, ["/", "/cut", "/flaky"]);
  assert.deepEqual(["/down", "/gone", "/bad"].map(site.count), [3, 1, 1]);
  assert.equal(run.status("/down"), "failed");
  const [first, second, third] = times(site, "/flaky");
  assert.ok(second - first >= 250 && third - second >= 500);
});

test("Retry-After, in seconds or as a date, holds back the whole host", async (t) => {
  for (const value of [() => "1", () => new Date(Date.now() + 2100).toUTCString()]) {
    let asked = 0;
    const site = await serve(t, {
      "/": page("Home", links("/busy", "/next")),
      "/busy": () => (asked++ ? page("Busy") : { status: 429, headers: { "retry-after": value() } }),
    });
    assert.equal((await crawl(site.url, "--concurrency", "1")).status("/busy"), "indexed");
    const refused = site.requests.findIndex(({ path }) => path === "/busy");
    assert.ok(site.requests[refused + 1].time - site.requests[refused].time >= 1000);
  }
});

test("a Retry-After of a day is not waited for", async (t) => {
  const site = await serve(t, {
    "/": page("Home", links("/closed")),
    "/closed": { status: 503, headers: { "retry-after": "86400" } },
  });
  assert.match((await crawl(site.url)).entry("/closed").reason, /Retry-After/);
  assert.equal(site.count("/closed"), 1);
});

for (const status of [429, 503]) {
  test(`the crawl slows down on ${status}`, async (t) => {
    const paths = numbered(5);
    const routes = Object.fromEntries(paths.map((path) => [path, { status }]));
    const site = await serve(t, { ...routes, "/": page("Home", links(...paths)) });
    await crawl(site.url, "--concurrency", "1", "--retries", "0");
    assert.ok(span(site) >= 50 + 100 + 150 + 200, `${span(site)} ms`);
  });
}

test("a host that has gone down is not asked for every URL that is left", async (t) => {
  const site = await serve(t, {
    "/robots.txt": text(""),
    "/sitemap.xml": { status: 404 },
    "/": page("Home", links(...numbered(1000))),
    "*": (request) => void request.socket.destroy(),
  });
  assert.equal((await crawl(site.url)).report.counts.failed, 1000);
  assert.ok(site.requests.length < 400, `${site.requests.length} requests`);
});
