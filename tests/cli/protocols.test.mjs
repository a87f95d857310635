// Headers, feeds and certificates, as their specifications have them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";

import { programs } from "../../scripts/setup.mjs";
import { crawl } from "../support/cli.mjs";
import { pagesAbout, project, succeeded } from "../support/recrawl.mjs";
import { serve, text } from "../support/server.mjs";
import { links, page, tempDir, writeSite } from "../support/site.mjs";

test("another robot's Crawl-delay is not ours, and a folder has none", async (t) => {
  const robots = "User-agent: *\nCrawl-delay: 0\n\nUser-agent: slowbot\nCrawl-delay: 600";
  const server = await serve(t, { ...pagesAbout("a"), "/robots.txt": text(robots) });
  assert.deepEqual((await crawl(server.url)).indexed, ["/", "/a.html"]);
  assert.deepEqual(
    (await crawl(writeSite({ "index.html": page("Home"), "robots.txt": "User-agent: *\nCrawl-delay: 600" }))).indexed,
    ["/"],
  );
});

test("Link and Refresh headers count as their tags do, after a 304 too", async (t) => {
  const site = await project(t, {
    "/": page("Home", links("print", "old")),
    "/print": { body: page("For printing"), headers: { link: '</a.css>; rel=preload, </a,b>; REL="Canonical"' } },
    "/old": { body: page("Moved"), headers: { refresh: "0; url=/new" } },
    "/a,b": page("Walrus"),
    "/new": page("Otter"),
  });
  for (let again = 0; again < 2; again++) {
    const { status } = await site.crawl();
    assert.deepEqual(["/print", "/a,b", "/old", "/new"].map(status), ["duplicate", "indexed", "redirect", "indexed"]);
  }
});

test("a content coding is known in any letter case, and by its old name", async (t) => {
  const codings = {
    gzip: gzipSync,
    GZIP: gzipSync,
    "x-gzip": gzipSync,
    Deflate: deflateSync,
    BR: brotliCompressSync,
    identity: String,
  };
  const routes = Object.entries(codings).map(([name, encode]) => [
    `/${name}`,
    { body: encode(page(name)), headers: { "content-encoding": name } },
  ]);
  const run = await crawl(
    (await serve(t, { "/": page("Home", links(...Object.keys(codings))), ...Object.fromEntries(routes) })).url,
  );
  for (const name of Object.keys(codings)) assert.equal(run.entry(`/${name}`).title, name);
});

test("a new Content-Type on a 304 counts", async (t) => {
  let type = "text/html";
  const site = await project(t, {
    ...pagesAbout("a", "b", "c"),
    "/a.html": ({ headers }) => ({
      status: headers["if-none-match"] ? 304 : 200,
      type,
      headers: { etag: '"1"' },
      body: page("A"),
    }),
  });
  await site.crawl();
  type = "application/octet-stream";
  assert.equal((await site.crawl()).status("/a.html"), "unsupported");
});

test("RSS and Atom feeds serve as sitemaps", async (t) => {
  const server = await serve(t, {
    "/robots.txt": text("Sitemap: /rss.xml\nSitemap: /atom.xml"),
    "/rss.xml": text(
      '<rss><channel><link>/channel</link><item><link>/a?x=1&amp;y=2</link><atom:link href="/self"/></item></channel></rss>',
    ),
    "/atom.xml": text(
      '<feed><link href="/feed"/><entry><link rel="replies" href="/replies"/><link href="/b"/></entry><entry><link rel="alternate" href="/c"></link></entry></feed>',
    ),
    "*": ({ url }) => page(url),
  });
  const run = await crawl(server.url);
  assert.deepEqual([run.indexed, run.report.warnings], [["/", "/a?x=1&y=2", "/b", "/c"], []]);
});

test("a sitemap on another host is named as it was written, and read there with --allow-host", async (t) => {
  const [server, other] = [await serve(t, { "/": page("Home"), "/lone": page("Lone") }), await serve(t, {})];
  server.routes["/robots.txt"] = text(`Sitemap: ${other.url}/map.txt`);
  other.routes["/map.txt"] = text(`${server.url}/lone`);
  const { stderr } = await crawl(server.url);
  assert.ok(stderr.includes(`${other.url}/map.txt`) && stderr.includes(`--allow-host 127.0.0.1:${other.port}`), stderr);
  assert.deepEqual(other.requests, []);
  assert.deepEqual((await crawl(server.url, "--allow-host", `127.0.0.1:${other.port}`)).indexed, ["/", "/lone"]);
});

test("a self-signed certificate works, or the message says how to make one that does", async (t) => {
  programs({ openssl: "openssl" });
  async function crawlWith(constraints, file = "cert.pem") {
    const cwd = tempDir();
    const extensions = ["subjectAltName=IP:127.0.0.1", `basicConstraints=critical,${constraints}`].flatMap((line) => [
      "-addext",
      line,
    ]);
    const request =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key.pem -out cert.pem";
    execFileSync("openssl", [...request.split(" "), ...extensions], { cwd, stdio: "ignore" });
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(cwd, name)));
    const server = createServer({ key, cert }, (_, response) =>
      response.setHeader("content-type", "text/html").end(page("Home")),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close());
    return crawl(`https://127.0.0.1:${server.address().port}`, "--retries", "0", {
      env: { SSL_CERT_FILE: join(cwd, file) },
    });
  }
  assert.match((await crawlWith("CA:TRUE")).stderr, /basicConstraints=critical,CA:FALSE/);
  succeeded(await crawlWith("CA:FALSE"));
  assert.match((await crawlWith("CA:FALSE", "cret.pem")).stderr, /cannot read .*cret\.pem, which SSL_CERT_FILE names/);
  assert.match((await crawlWith("CA:FALSE", "key.pem")).stderr, /holds no certificate/);
});
