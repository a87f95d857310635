import assert from "node:assert/strict";
import { Readable, pipeline } from "node:stream";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { crawl } from "../support/cli.mjs";
import { redirect, serve, text } from "../support/server.mjs";
import { links, page } from "../support/site.mjs";

const html = { "content-type": "text/html" };

/** Crawls, in 512 MB, a site with one good page and `routes`, of which the home page links to `starts`. */
async function survive(t, starts, routes, ...flags) {
  const site = await serve(t, {
    "/robots.txt": text(""),
    "/sitemap.xml": { status: 404 },
    "/": page("Home", links(...starts, "/good")),
    "/good": page("Good"),
    ...routes,
  });
  const run = await crawl(site.url, "--retries", "0", ...flags, { megabytes: 512 });
  assert.equal(run.code, 0, run.stderr);
  assert.equal(run.status("/good"), "indexed");
  return { site, ...run };
}

function* forever(chunk) {
  for (;;) yield chunk;
}

test("gzip bombs and endless bodies are refused at the size limit", async (t) => {
  const bomb = { headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(100 << 20, "a")) };
  const endless = (_, response) => {
    pipeline(Readable.from(forever(Buffer.alloc(1 << 16, "a"))), response.writeHead(200, html), () => {});
  };
  const bombs = Array.from({ length: 16 }, (_, n) => `/bomb${n}`);
  const run = await survive(t, ["/endless", ...bombs], { "/endless": endless, "*": bomb });
  assert.equal(run.report.counts["too-large"], 17);
  assert.match(run.entry("/endless").reason, /--max-page-size/);
});

test("many pages just under the size limit are not all in memory at once", async (t) => {
  const padding = gzipSync(Buffer.alloc(30 << 20, " "));
  const large = () => ({ type: "application/pdf", headers: { "content-encoding": "gzip" }, body: padding });
  const paths = Array.from({ length: 20 }, (_, n) => `/large${n}`);
  const run = await survive(t, paths, { "*": large }, "--concurrency", "20");
  assert.equal(run.report.counts.failed, 20);
});

test("a declared length past --max-page-size is refused unread", async (t) => {
  const huge = (_, response) => void response.writeHead(200, { ...html, "content-length": 2001 }).write("x");
  const run = await survive(t, ["/huge"], { "/huge": huge }, "--max-page-size", "2kB");
  assert.equal(run.status("/huge"), "too-large");
});

test("--timeout ends a body that trickles and a request that is never answered", async (t) => {
  const trickle = (_, response) => {
    const timer = setInterval(() => response.write("a"), 50);
    response.writeHead(200, html).on("close", () => clearInterval(timer));
  };
  const run = await survive(t, ["/trickle", "/silent"], { "/trickle": trickle, "/silent": () => {} }, "--timeout", "4");
  for (const path of ["/trickle", "/silent"]) assert.match(run.entry(path).reason, /--timeout/);
});

test("half a response is never indexed", async (t) => {
  const raw = (head, body) => (request) => {
    request.socket.end(
      Buffer.concat([Buffer.from(`HTTP/1.1 200 OK\r\ncontent-type: text/html\r\n${head}\r\n\r\n`), Buffer.from(body)]),
    );
  };
  const routes = {
    "/short": raw("content-length: 9999", page("Short")),
    "/chunks": raw("transfer-encoding: chunked", "5\r\n<p>Cu\r\n"),
    "/negative": raw("content-length: -1", page("Negative")),
    "/gzip": raw("content-encoding: gzip\r\nconnection: close", gzipSync(page("Gzip")).subarray(0, 60)),
    "/junk": (request) => void request.socket.end("\x1b[2J not HTTP"),
    "/nowhere": { status: 302 },
  };
  const run = await survive(t, Object.keys(routes), routes);
  for (const path of Object.keys(routes)) assert.equal(run.status(path), "failed", path);
});

test("redirects that loop or never end are broken links", async (t) => {
  const run = await survive(t, ["/self", "/ping", "/on"], {
    "/self": redirect("/self"),
    "/ping": redirect("/pong"),
    "/pong": redirect("/ping"),
    "*": (request) => redirect(`${request.url}n`),
  });
  for (const path of ["/self", "/ping"]) assert.equal(run.entry(path).reason, "a redirect loop");
  assert.match(run.entry("/on").reason, /--max-redirects/);
  assert.deepEqual(run.report.urls.filter(({ broken }) => broken).length, 3);
  assert.equal(run.site.paths().filter((path) => path.startsWith("/on")).length, 11);
});

test("an endless calendar ends", async (t) => {
  const month = (request) => {
    const n = Number(request.url.match(/\d+/)[0]);
    return page(`Month ${n}`, links(request.url.replace(n, n + 1)));
  };
  const run = await survive(t, ["/months/1", "/calendar?month=1"], { "*": month }, "--max-queries", "20");
  assert.match(run.entry("/months/1001").reason, /--max-depth/);
  assert.match(run.entry("/calendar?month=21").reason, /--max-queries/);
});

test("a calendar with a page for each day ends, and the site's other numbered pages are all found", async (t) => {
  const calendar = (request) => {
    const [month, day = ""] = request.url.match(/-?\d+/g).map(Number);
    const name = ["Spring", "Summer", "Autumn", "Winter"].at(month % 4);
    const days = Array.from({ length: 30 }, (_, n) => `/cal/${month}/${n + 1}`);
    return page(`${name} ${month} ${day}`, links(...days, ...[-12, -1, 1, 12].map((step) => `/cal/${month + step}/`)));
  };
  const stories = Array.from({ length: 50 }, (_, n) => [`/story/${n}`, page(`Story no${n}`, links(`${(n + 1) % 50}`))]);
  const run = await survive(
    t,
    ["/cal/0/", "/story/0"],
    { ...Object.fromEntries(stories), "*": calendar },
    "--max-lookalikes",
    "20",
  );
  assert.ok(run.indexed.length < 300, `${run.indexed.length} pages`);
  assert.equal(run.status("/story/49"), "indexed");
  assert.match(run.stderr, /warning: pages such as \S+\/cal\/\S+ seem to have no end.*--max-lookalikes/);
});

test("lookalikes that an ordinary page links to are all indexed", async (t) => {
  const paths = Array.from({ length: 30 }, (_, n) => `/table/${n}`);
  const routes = { "/tables": page("Tables", links(...paths)), "*": (request) => page(request.url, links(paths[0])) };
  const run = await survive(t, [paths[0], "/tables"], routes, "--max-lookalikes", "2");
  assert.deepEqual(
    paths.filter((path) => run.status(path) !== "indexed"),
    [],
  );
  assert.doesNotMatch(run.stderr, /warning/);
});

test("paths that branch for ever end, though each page prints its own", async (t) => {
  const routes = { "*": (request) => page(request.url, links("a/", "b/", "c/", "d/")) };
  const run = await survive(t, ["/a/"], routes, "--max-lookalikes", "20");
  assert.ok(run.indexed.length < 300, `${run.indexed.length} pages`);
});

test("paths that repeat for ever end", async (t) => {
  const run = await survive(t, ["/a/"], { "*": (request) => page(request.url, links("a/")) });
  assert.match(run.entry("/a/a/a/a/").reason, /--max-repeats/);
});

test("a host that answers every path with one page of relative links is soon left", async (t) => {
  const app = (token) => page("App", links("a/", "b/", "c/", "d/", "e/"), `<meta name="token" content="${token}">`);
  for (const answer of [app("fixed"), (request) => app(request.url)]) {
    const run = await survive(t, ["/app/"], { "*": answer });
    assert.deepEqual(run.indexed, ["/", "/app/", "/good"]);
    assert.equal(run.report.counts.duplicate, 5 + 25);
  }
});

test("a gallery whose pages read the same is followed to its end", async (t) => {
  const photos = [1, 2, 3, 4, 5].map((n) => [`/photos/${n}`, page("Photo", links(`${n + 1}`))]);
  const run = await survive(t, ["/photos/1"], { ...Object.fromEntries(photos), "/photos/6": page("Credits") });
  assert.equal(run.status("/photos/6"), "indexed");
});

test("a URL past the length limit is not requested", async (t) => {
  const run = await survive(t, [`/${"x".repeat(5000)}`], {});
  assert.match(run.report.urls.find(({ status }) => status === "too-large").reason, /--max-url-length/);
  assert.deepEqual(run.site.pages(), ["/", "/good"]);
});

test("--max-urls bounds what is remembered", async (t) => {
  const many = page("Many", links(...Array.from({ length: 100 }, (_, n) => `/n${n}`)));
  const run = await survive(t, ["/many"], { "/many": many }, "--max-urls", "10");
  assert.equal(run.report.urls.length, 10);
  assert.match(run.stderr, /warning: .*--max-urls/);
});

test("links to other sites do not use up --max-urls", async (t) => {
  const outward = Array.from({ length: 100 }, (_, n) => `https://example.org/${n}`);
  const routes = { "/many": page("Many", links(...outward, "/last")), "/last": page("Last") };
  const run = await survive(t, ["/many"], routes, "--max-urls", "20");
  assert.equal(run.status("/last"), "indexed");
  assert.equal(run.report.counts.external, 5);
  assert.match(run.stderr, /warning: the report leaves out .*--max-urls/);
});

test("pages that are built to exhaust a parser cost only themselves", async (t) => {
  const routes = {
    "/nested": "<div>".repeat(100_000),
    "/attributes": `<p ${Array.from({ length: 100_000 }, (_, n) => `a${n}=1`).join(" ")}>Text`,
    "/word": page("Word", "a".repeat(10 << 20)),
    "/binary": gzipSync(Array.from({ length: 100_000 }, (_, n) => n * n).join()),
    "/damaged.pdf": { type: "application/pdf", body: "%PDF-1.7\n1 0 obj <<" },
  };
  const run = await survive(t, Object.keys(routes), routes);
  assert.equal(run.status("/nested"), "too-large");
  assert.equal(run.status("/damaged.pdf"), "failed");
  assert.equal(run.entry("/damaged.pdf").broken, false);
});
