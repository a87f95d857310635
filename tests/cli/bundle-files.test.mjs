// The files of a bundle: their number, and what `sitedig search` makes of bad ones.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import { crawl, sitedig } from "../support/cli.mjs";
import { searched } from "../support/searched.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

const pages = Object.fromEntries(
  Array.from({ length: 120 }, (_, n) => [`p${n}`, `<p>${`Lesson ${n} is about topic${n}. `.repeat(40)}</p>`]),
);

test("--max-files caps the whole folder, the copies for file:// too", async () => {
  assert.ok(readdirSync((await searched(pages)).out).length > 120);
  for (const flags of [[], ["--offline"]]) {
    const site = await searched(pages, { flags: ["--max-files", "70", ...flags] });
    assert.ok(readdirSync(site.out).length < 70);
    assert.deepEqual(await site.order("topic77"), ["p77"]);
  }
});

test("a cap that cannot hold the runtime is refused, with the least that can", async () => {
  const site = writeSite({ "index.html": page("Home") });
  const { code, stderr } = await crawl(site, "--max-files", "5");
  assert.equal(code, 2);
  assert.equal((await crawl(site, "--max-files", /must be (\d+) or more/.exec(stderr)[1])).code, 0);
});

test("a missing, cut or changed file is named, and nothing is printed as an answer", async () => {
  const { out } = await searched({ only: "<p>Some text.</p>" });
  for (const name of readdirSync(out).filter((name) => /^(manifest|[tb][\da-f]{12})\.bin$/.test(name))) {
    const bytes = readFileSync(join(out, name));
    const flipped = bytes.map((byte, at) => (at === bytes.length >> 1 ? ~byte : byte));
    for (const damaged of [bytes.subarray(0, 20), flipped, page("Home"), undefined]) {
      if (damaged) writeFileSync(join(out, name), damaged);
      else rmSync(join(out, name));
      const { code, stdout, stderr } = await sitedig(["search", out, "text"]);
      assert.deepEqual([code, stdout], [1, ""]);
      assert.ok(stderr.includes(name) || stderr.includes("holds no bundle"), stderr);
    }
    writeFileSync(join(out, name), bytes);
  }
});

test("a bundle of a newer format is refused, with both versions named", async () => {
  const { out } = await searched({ only: "<p>Some text.</p>" });
  const manifest = inflateSync(readFileSync(join(out, "manifest.bin")));
  manifest[2] = 9;
  writeFileSync(join(out, "manifest.bin"), deflateSync(manifest));
  const { code, stderr } = await sitedig(["search", out, "text"]);
  assert.equal(code, 1);
  assert.match(stderr, /version 9.*version 2/);
});

test("a folder with no bundle says which folder to give", async () => {
  const { code, stderr } = await sitedig(["search", tempDir(), "text"]);
  assert.equal(code, 1);
  assert.match(stderr, /holds no bundle.*--out/);
});
