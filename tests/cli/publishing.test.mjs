import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { crawl, sitedig } from "../support/cli.mjs";
import { contents, found, succeeded } from "../support/recrawl.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

const LEDGER = "sitedig-files.txt";
const about = (word) => writeSite({ "index.html": page(word) });
const publish = async (word, out, ...flags) => succeeded(await sitedig(["crawl", about(word), "--out", out, ...flags]));

test("--out . loses nothing, not even a file named like a shard", async () => {
  const cwd = writeSite({
    "index.html": page("Apple"),
    "t1f2e3d4c.bin": "mine",
    "notes/manifest.bin": "mine",
    lock: "mine",
  });
  const mine = contents(cwd);
  succeeded(await sitedig(["crawl", ".", "--out", ".", "--offline"], { cwd }));
  writeSite({ "b.html": page("Banana") }, cwd);
  succeeded(await sitedig(["crawl", ".", "--out", "."], { cwd }));
  assert.deepEqual(await found(cwd, "banana"), ["/b.html"]);
  for (const name of [...readFileSync(join(cwd, LEDGER), "utf8").trim().split("\n"), "b.html"]) rmSync(join(cwd, name));
  assert.deepEqual(contents(cwd), mine);
});

for (const name of ["manifest.bin", "sitedig.js", LEDGER]) {
  test(`someone else's ${name} is not replaced`, async () => {
    const out = writeSite({ [name]: "mine" });
    const before = contents(out);
    const { code, stderr } = await sitedig(["crawl", about("Apple"), "--out", out]);
    assert.equal(code, 1);
    assert.match(stderr, /sitedig did not write it/);
    assert.deepEqual(contents(out), before);
  });
}

test("a list of files with a BOM and CRLF is read, and leads nowhere outside its folder", async () => {
  const parent = writeSite({ "mine.txt": "mine" });
  const out = join(parent, "sitedig");
  await publish("Apple", out);
  const list = `\uFEFF${readFileSync(join(out, LEDGER), "utf8")}../mine.txt\n${join(parent, "mine.txt")}\n`;
  writeFileSync(join(out, LEDGER), list.replaceAll("\n", "\r\n"));
  await publish("Banana", out);
  assert.ok(existsSync(join(parent, "mine.txt")));
  assert.deepEqual(contents(out), contents((await crawl(about("Banana"))).out));
});

test("a bundle that has lost its list is replaced, with a warning", async () => {
  const out = tempDir();
  await publish("Apple", out);
  rmSync(join(out, LEDGER));
  assert.match((await publish("Banana", out)).stderr, /warning: .*sitedig-files\.txt/);
  assert.deepEqual(await found(out, "banana"), ["/"]);
});

test("the next crawl mends files that were damaged or deleted", async () => {
  const out = tempDir();
  await publish("Apple", out);
  const whole = contents(out);
  const [first, ...others] = readdirSync(out).filter((name) => name.endsWith(".bin"));
  rmSync(join(out, first));
  for (const name of others) writeFileSync(join(out, name), readFileSync(join(out, name)).fill(0));
  await publish("Apple", out);
  assert.deepEqual(contents(out), whole);
});

test("a crawl that fails leaves no folder behind", async () => {
  const dir = tempDir();
  assert.equal((await sitedig(["crawl", tempDir(), "--out", join(dir, "a/b")])).code, 1);
  assert.deepEqual(readdirSync(dir), []);
});
