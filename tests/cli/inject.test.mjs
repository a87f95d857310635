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
