// Sites with sessions, action links and endless variants of their pages.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text as bodyOf } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { binary, cleanEnv, crawl } from "../support/cli.mjs";
import { contents, reveals, succeeded } from "../support/recrawl.mjs";
import { seeded } from "../support/seeded.mjs";
import { redirect, serve, text } from "../support/server.mjs";
import { links, page, tempDir } from "../support/site.mjs";

const range = (count) => [...Array(count).keys()];
const PASSWORD = "p&ss wörd";
const env = { SITEDIG_USER: "ann", SITEDIG_PASSWORD: PASSWORD };
const FORM = `<form action="/search"><input name="q"></form>
  <form method="post" action="/session"><input type="hidden" name="csrf" value="a&amp;b"><input name="log">
  <input type="PASSWORD" name="pwd"><input type="checkbox" name="remember"><button name="go" value="1">Go</button></form>`;

/** A site for members. Its session ends at any URL that `ends` matches. */
function members(t, { ends, hrefs }) {
  let session = "given";
  return serve(t, {
    async "/session"(request) {
      const isRight =
        (await bodyOf(request)) === "csrf=a%26b&log=ann&pwd=p%26ss+w%C3%B6rd&go=1" &&
        request.headers.cookie === "form=1";
      return isRight
        ? { status: 303, headers: { location: "/", "set-cookie": `id=${session}` } }
        : page("Sign in", FORM);
    },
    "*"({ url, headers }) {
      if (url.startsWith("/signin"))
        return {
          body: page("Sign in", FORM, '<meta name="robots" content="noindex">'),
          headers: { "set-cookie": "form=1" },
        };
      if (/robots|sitemap/.test(url)) return { status: 404 };
      if (ends.test(url)) session = "ended";
      return headers.cookie?.includes(`id=${session}`)
        ? page(url, links(...hrefs))
        : redirect(`/signin?next=${url}`, 302);
    },
  });
}

test("no link that logs out or changes something is requested, and an article about it is", async (t) => {
  const actions = ["/wp-login.php?action=logout&_wpnonce=1a", "/logout", "/posts/12/delete", "/?add-to-cart=3"];
  const server = await members(t, {
    ends: /logout$|action=/,
    hrefs: [...actions, "/how-to-log-out/", "/docs/sign-out"],
  });
  const run = succeeded(await crawl(server.url, "--header", "Cookie: id=given"));
  assert.deepEqual(run.indexed, ["/", "/docs/sign-out", "/how-to-log-out/"]);
  for (const action of actions) assert.deepEqual([server.count(action), run.status(action)], [0, "not-followed"]);
});

test("a session that ends in the middle of a crawl is a failure", async (t) => {
  const server = await members(t, { ends: /leave/, hrefs: ["/a", "/leave", "/b", "/c"] });
  const run = await crawl(server.url, "--header", "Cookie: id=given", "--concurrency", "1");
  assert.equal(run.code, 1);
  assert.match(run.stderr, /the session ended/);
  assert.ok(!existsSync(run.out));
});

test("--login fills in the form, and the password is in no file", async (t) => {
  const server = await members(t, { ends: /never/, hrefs: ["/a"] });
  const state = tempDir();
  const run = succeeded(await crawl(server.url, "--login", `${server.url}/signin`, "--state", state, { env }));
  assert.deepEqual(run.indexed, ["/", "/a"]);
  assert.ok(server.requests.every(({ headers }) => !headers.authorization));
  assert.ok(!reveals(state, PASSWORD) && !reveals(dirname(run.out), PASSWORD));
});

test("--login says why it failed, and sends the password to no other origin", async (t) => {
  const server = await members(t, { ends: /never/, hrefs: [] });
  const other = await serve(t, {});
  Object.assign(server.routes, { "/plain": page("No form"), "/away": FORM.replace("/session", other.url) });
  for (const [path, given, code, message] of [
    ["/signin", { ...env, SITEDIG_PASSWORD: "wrong" }, 1, /did not accept/],
    ["/signin", {}, 2, /needs SITEDIG_USER/],
    ["/plain", env, 1, /no form that has one password field/],
    ["/away", env, 1, /would send the password to/],
  ]) {
    const run = await crawl(server.url, "--login", path, { env: given });
    assert.equal(run.code, code, run.stderr);
    assert.match(run.stderr, message);
  }
  assert.deepEqual(other.requests, []);
});

test("a start URL that redirects to a sign-in form says so", async (t) => {
  const server = await members(t, { ends: /never/, hrefs: [] });
  const run = await crawl(server.url);
  assert.equal(run.code, 1);
  assert.match(run.stderr, /redirects to .*a sign-in form.*--login/);
});

/** 60 posts at `?p=`. Lists link to six at a time, and one post has three lists whose pages combine. */
function blog({ url }) {
  const query = new URL(url, "http://blog").searchParams;
  const canonical = (href) => `<link rel="canonical" href="${href}">`;
  if (/robots|sitemap/.test(url)) return { status: 404 };
  if (query.has("action")) return page("Action", links(`${url}&diff=1`), '<meta name="robots" content="noindex">');
  if (url.startsWith("/lists")) {
    const turned = ["a", "b", "c"].flatMap((list) =>
      range(9).map(
        (number) =>
          `/lists?${new URLSearchParams({ ...Object.fromEntries(query), [`query-${list}-page`]: number + 2 })}`,
      ),
    );
    return page("Lists", `<p>${url}</p>${links(...turned)}`, canonical("/lists"));
  }
  if (query.has("p"))
    return page(
      `Post ${query.get("p")}`,
      links(...["edit", "history", "info"].map((action) => `${url}&action=${action}`)),
    );
  const number = Number(query.get("page") ?? 1);
  const posts = range(6).map((at) => `/?p=${6 * (number - 1) + at}`);
  return page("Blog", links("/lists", ...posts, ...(number < 10 ? [`/?page=${number + 1}`] : [])), canonical("/"));
}

test("query strings that give nothing are given up, and no post is lost", async (t) => {
  const random = seeded(1);
  const server = await serve(t, { "*": (request) => sleep(random.below(8)).then(() => blog(request)) });
  const run = succeeded(await crawl(server.url));
  assert.deepEqual(run.indexed, ["/", "/lists", ...range(60).map((number) => `/?p=${number}`)].sort());
  // The lists alone have over 4,000 URLs, and the actions have no end.
  assert.ok(server.requests.length <= 5 * run.indexed.length, `${server.requests.length} requests`);
  const serial = await crawl(server.url, "--concurrency", "1");
  assert.deepEqual([contents(serial.out), serial.report], [contents(run.out), run.report]);
});

test("progress names the path that runs away, and Ctrl-C writes the report so far", async (t) => {
  const server = await serve(t, {
    "/": page("Home", links("/events/list?day=1")),
    "*": ({ url }) => sleep(50).then(() => page(url, links(`${url}0`, `${url}1`))),
  });
  const cwd = tempDir();
  const child = spawn(binary, ["crawl", server.url, "--out", "bundle", "--report", "links.json"], {
    cwd,
    env: cleanEnv,
  });
  t.after(() => child.kill());
  let output = "";
  child.stderr.on("data", (chunk) => /to go/.test((output += chunk)) && !child.killed && child.kill("SIGINT"));
  assert.deepEqual(await once(child, "close"), [130, null]);
  assert.match(output, /most of them \/events\/list\?/);
  const { counts, urls } = JSON.parse(readFileSync(join(cwd, "links.json"), "utf8"));
  assert.ok(counts.indexed > 1 && urls.some(({ reason }) => /interrupted/.test(reason)));
  assert.ok(!existsSync(join(cwd, "bundle/manifest.bin")));
});

test("an article that is named like an action is crawled once the sitemap lists it", async (t) => {
  const server = await serve(t, { "/": page("Home", links("/manual/3/reset/")), "/manual/3/reset/": page("Reset") });
  assert.deepEqual((await crawl(server.url)).indexed, ["/"]);
  server.routes["/sitemap.xml"] = text("<urlset><url><loc>/manual/3/reset/</loc></url></urlset>");
  assert.deepEqual((await crawl(server.url)).indexed, ["/", "/manual/3/reset/"]);
});
