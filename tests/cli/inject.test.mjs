import assert from "node:assert/strict";
import { readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { sitedig } from "../support/cli.mjs";
import { contents } from "../support/recrawl.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

const tag = (path = "sitedig/") => `<script src="${path}sitedig-ui.js" defer data-floating></script>`;

async function inject(dir, ...flags) {
  const { code, stderr } = await sitedig(["crawl", dir, "--inject", ...flags]);
  assert.equal(code, 0, stderr);
  return (path) => readFileSync(join(dir, path));
}

test("the script comes by a relative path, and nothing else in a page changes", async () => {
  // The script belongs at each @.
  const pages = {
    "index.html": ["<html><head><title>A</title>@</head>\r\n<body>a", tag()],
    "a/b/C.HTM": ["<HTML><TITLE>B</TITLE><!-- </head> --><script>'</head>'</script>@<P>b", tag("../../sitedig/")],
    "base.html": ['<!doctype html><meta charset="latin1">@<base href="/a/"></head>caf\xe9', tag()],
    "xml.html": [
      '<?xml version="1.0"?><html><head>@</head><body>x</body></html>',
      tag().replace(/defer|floating/g, '$&=""'),
    ],
    "own.html": [page("Own", '<script src="/sitedig/sitedig-ui.js" defer></script>'), ""],
    "bare.html": ["@<h1>Bare</h1><p>Written by hand", tag()],
    "meta.html": ["<meta charset=utf-8>@<p>Written by hand", tag()],
    "fragment.html": ["<li>Included by a script</li>", ""],
    "google1234.html": ["google-site-verification: google1234.html", ""],
  };
  const bytes = (markup, script) => Buffer.from(markup.replace("@", script), "latin1");
  const file = await inject(
    writeSite(Object.fromEntries(Object.entries(pages).map(([path, [markup]]) => [path, bytes(markup, "")]))),
  );
  for (const [path, [markup, script]] of Object.entries(pages)) {
    assert.equal(file(path).toString("latin1"), markup.replace("@", script));
  }
});

test("a page in UTF-16 stays in it", async () => {
  const file = await inject(writeSite({ "index.html": Buffer.from(`\ufeff${page("Été")}`, "utf16le") }));
  assert.equal(file("index.html").toString("utf16le"), `\ufeff${page("Été", "", tag())}`);
});

test("a second run changes nothing, unless the bundle has moved", async () => {
  const dir = writeSite({ "index.html": page("Home") });
  await inject(dir);
  const state = () => [contents(join(dir, "sitedig")), statSync(join(dir, "index.html")).mtimeMs];
  const before = state();
  await inject(dir);
  assert.deepEqual(state(), before);
  const file = await inject(dir, "--out", join(dir, "my search"));
  assert.equal(file("index.html").toString(), page("Home", "", tag("my%20search/")));
});

test("nothing outside the folder is edited", async () => {
  const [dir, outside] = [writeSite({ "index.html": page("Home") }), writeSite({ "a.html": page("A") })];
  symlinkSync(join(outside, "a.html"), join(dir, "a.html"));
  symlinkSync(outside, join(dir, "more"));
  assert.equal((await inject(dir))("a.html").toString(), page("A"));
});

test("the bundle must be inside the folder", async () => {
  const { code, stderr } = await sitedig([
    "crawl",
    writeSite({ "index.html": page("Home") }),
    "--inject",
    "--out",
    tempDir(),
  ]);
  assert.equal(code, 2);
  assert.match(stderr, /--out must be inside/);
});

test("XHTML stays well-formed, with or without its declaration", async () => {
  const markup = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/>@</head><body><p>Text</p></body></html>';
  const dir = writeSite({ "index.html": page("Home"), "a.xhtml": markup.replace("@", "") });
  const script = tag().replace(/defer|floating/g, '$&=""');
  assert.equal((await inject(dir))("a.xhtml").toString(), markup.replace("@", script));
});

test("a page where the script would not run is left alone, with a warning", async () => {
  const markup = "<!doctype html><title>Never closed";
  const dir = writeSite({ "index.html": page("Home"), "open.html": markup });
  const { code, stderr } = await sitedig(["crawl", dir, "--inject"]);
  assert.equal(code, 0);
  assert.match(stderr, /open\.html was left as it is/);
  assert.equal(readFileSync(join(dir, "open.html"), "utf8"), markup);
});

test("the error page gets a path from the root", async () => {
  const file = await inject(writeSite({ "index.html": page("Home"), "404.html": page("Lost") }), "--base-url=/docs/");
  assert.equal(file("404.html").toString(), page("Lost", "", tag("/docs/sitedig/")));
});

test("the owner gives attributes, keeps it off excluded pages, and takes it out again", async () => {
  const pages = { "index.html": page("Home"), "admin/a.html": page("Admin") };
  const dir = writeSite(pages);
  await inject(dir);
  const attributes = ["--inject-attribute=corner=top-left", '--inject-attribute=placeholder="Où" <ici>'];
  const file = await inject(dir, ...attributes, "--exclude=/admin/**", "--allow-shrink");
  const given = ' data-corner="top-left" data-placeholder="&#34;O&#249;&#34; &#60;ici&#62;"';
  assert.equal(file("index.html").toString(), page("Home", "", tag().replace("></", `${given}></`)));
  assert.equal(file("admin/a.html").toString(), pages["admin/a.html"]);

  assert.equal((await sitedig(["crawl", dir, "--uninject"])).code, 0);
  assert.equal(file("index.html").toString(), pages["index.html"]);
  const { code, stderr } = await sitedig(["crawl", dir, "--inject", "--inject-attribute=colour=red"]);
  assert.equal(code, 2);
  assert.match(stderr, /no attribute `colour`/);
});

test("with --offline, the owner's own tag gets a path that works on a disk", async () => {
  const own = (path) => page("Deep", "", `<script src="${path}sitedig/sitedig-ui.js" defer></script>`);
  const file = await inject(writeSite({ "index.html": page("Home"), "a/b.html": own("/") }), "--offline");
  assert.equal(file("a/b.html").toString(), own("../"));
});
