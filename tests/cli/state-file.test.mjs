import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { sitedig } from "../support/cli.mjs";
import { contents, pagesAbout, project, reveals, succeeded } from "../support/recrawl.mjs";
import { seeded } from "../support/seeded.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

async function crawled(t) {
  const site = await project(t, pagesAbout("apple", "banana"));
  await site.crawl();
  const file = join(site.state, "sitedig.sqlite");
  return { site, file, bytes: readFileSync(file) };
}

test("a state survives being moved", async (t) => {
  const { site } = await crawled(t);
  const moved = join(tempDir(), "a cache?é");
  renameSync(site.state, moved);
  site.state = moved;
  assert.deepEqual((await site.crawl()).downloaded, []);
});

test("a newer or damaged state is refused by every command, and left as it is", async (t) => {
  const { site, file, bytes } = await crawled(t);
  const bundle = contents(site.out);
  const newer = Buffer.from(bytes);
  // Where SQLite's header keeps `user_version`.
  newer.writeInt32BE(7, 60);
  for (const [content, message] of [
    [newer, /format version 7.* version 2/],
    [bytes.subarray(0, bytes.length / 2), /damaged.*delete it/],
    [Buffer.from("<html>Not found</html>".repeat(20)), /damaged.*delete it/],
  ]) {
    writeFileSync(file, content);
    for (const run of [
      site.attempt,
      () => site.remove("apple.html"),
      () => sitedig(["report", "--state", site.state]),
    ]) {
      const { code, stderr } = await run();
      assert.equal(code, 1);
      assert.match(stderr, message);
    }
    assert.deepEqual(readFileSync(file), content);
    assert.deepEqual(contents(site.out), bundle);
  }
});

test("a flipped byte gives the right bundle or a clear error", async (t) => {
  const { site, file, bytes } = await crawled(t);
  const [bundle, random] = [contents(site.out), seeded(1)];
  const used = [...bytes.keys()].filter((at) => bytes[at]);
  for (let round = 0; round < 10 * Number(process.env.SITEDIG_SEEDS ?? 3); round++) {
    const [flipped, at] = [Buffer.from(bytes), random.pick(used)];
    flipped[at] ^= 1 << random.below(8);
    writeFileSync(file, flipped);
    const { code, stderr } = await site.attempt();
    if (code !== 0) assert.match(`${code} ${stderr}`, /^1 .*the state/s, `byte ${at}`);
    assert.deepEqual(contents(site.out), bundle, `byte ${at}`);
  }
});

test("credentials never reach the state", async (t) => {
  const site = await project(t, pagesAbout("apple", "banana"));
  const typed = site.url.replace("//", "//ann:typed-secret@");
  const args = ["crawl", typed, "--out", site.out, "--state", site.state, "--header", "X-Token: header-secret"];
  site.pages["/"] = { body: site.pages["/"], headers: { "set-cookie": "id=cookie-secret" } };
  site.pages["/banana.html"] = { status: 302, headers: { location: `${typed}/apple.html` } };
  const env = { SITEDIG_USER: "bob", SITEDIG_PASSWORD: "variable-secret" };
  for (const flags of [[], ["--only", `${typed}/apple.html`]]) {
    succeeded(await sitedig([...args, ...flags], { env }));
    assert.ok(reveals(site.state, "about apple") && reveals(site.state, '"options"'));
    for (const secret of ["-secret", site.requests[0].headers.authorization.slice(6)])
      assert.ok(!reveals(site.state, secret), secret);
  }
});

test("a state may not be inside the bundle, and is warned of inside the site", async () => {
  const cwd = writeSite({ "site/index.html": page("Apple") });
  for (const state of ["site/sitedig", "./site/../site/sitedig/state"]) {
    const { code, stderr } = await sitedig(["crawl", "site", "--state", state], { cwd });
    assert.equal(code, 2);
    assert.match(stderr, /--state .*inside/);
  }
  assert.deepEqual(Object.keys(contents(cwd)), ["site/index.html"]);
  assert.match(
    succeeded(await sitedig(["crawl", "site", "--state", "site/state"], { cwd })).stderr,
    /warning: .*state.*publish/,
  );
});
