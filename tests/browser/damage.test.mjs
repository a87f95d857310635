// Missing and damaged files give a clear error, never a wrong answer, and the next search tries again.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";

import {
  ask,
  dataFiles,
  fileAt,
  host,
  indexedSite,
  part,
  searchIn,
  settled,
  titles,
  visit,
} from "../support/browser.mjs";
import { kitchen } from "./kitchen.mjs";
import { seeded } from "../support/seeded.mjs";

const dir = await indexedSite(kitchen);
const QUERY = '"feed the" levian';

function flip(bytes, random) {
  const copy = Buffer.from(bytes);
  copy[random.below(copy.length)] ^= 1 << random.below(8);
  return copy;
}

const otherFile = (name) =>
  readFileSync(
    join(
      dir,
      "sitedig",
      dataFiles(join(dir, "sitedig")).find((other) => !name.endsWith(other)),
    ),
  );

const FAULTS = {
  missing: () => ({ status: 404 }),
  "the home page": () => fileAt(dir, "/"),
  empty: () => ({ body: "" }),
  cut: (bytes, random) => ({ body: bytes.subarray(0, random.below(bytes.length)) }),
  flipped: (bytes, random) => ({ body: flip(bytes, random) }),
  "changed and packed again": (bytes, random) => ({ body: deflateSync(flip(inflateSync(bytes), random)) }),
  "another of the bundle's files": (_bytes, _random, path) => ({ body: otherFile(path) }),
};

for (const [name, fault] of Object.entries(FAULTS)) {
  test(`each file that a query needs, when it is ${name}`, async (t) => {
    // A bad copy that the browser's cache kept must be replaced, too.
    const site = await host(t, dir, { headers: { "cache-control": "max-age=31536000" } });
    const right = await searchIn(await visit(t, `${site.url}/api.html`), QUERY);
    assert.equal(right.total, 1);
    const needed = site.paths().filter((path) => path.endsWith(".bin"));
    assert.ok(needed.length >= 4);

    const random = seeded(name.length);
    // Only zlib's checksum guards WebAssembly, which is code and not data.
    for (const path of needed.filter((path) => !(name.includes("packed") && /engine-|stem-/.test(path)))) {
      const answer = fault(fileAt(dir, path).body, random, path);
      site.intercept = ({ url }) => (url.startsWith(path) ? answer : undefined);
      const page = await visit(t, `${site.url}/api.html`);
      const outcome = await searchIn(page, QUERY);
      if (outcome.results && name === "flipped") assert.deepEqual(outcome, right);
      else assert.match(`${outcome.code} ${outcome.message}`, /^(network|damaged|version) sitedig: .*\.bin/, path);
      site.intercept = undefined;
      assert.deepEqual(await searchIn(page, QUERY), right, path);
      await page.close();
    }
  });
}

test("a bundle of a newer format is refused, with both versions named", async (t) => {
  const site = await host(t, dir);
  const manifest = inflateSync(fileAt(dir, "/sitedig/manifest.bin").body);
  // The version follows a magic number of two bytes.
  const ours = manifest[2]++;
  site.intercept = ({ url }) => (url.includes("manifest") ? { body: deflateSync(manifest) } : undefined);
  const { code, message } = await searchIn(await visit(t, `${site.url}/api.html`), "levain");
  assert.match(`${code} ${message}`, new RegExp(`^version .*version ${ours + 1}.*version ${ours}`));
});

for (const file of ["sitedig.js", ".bin"]) {
  test(`where ${file} fails, the box says so and its button tries again`, async (t) => {
    const site = await host(t, dir);
    site.intercept = ({ url }) => (url.includes(file) ? fileAt(dir, "/") : undefined);
    const page = await visit(t, site.url);
    await page.evaluate(() => {
      // A page that is run as a script reports its own syntax error.
      addEventListener("error", (event) => event.preventDefault());
      document.addEventListener("sitedig-error", ({ detail }) => (window.code = detail.error.code));
    });
    await ask(page, "levain");
    assert.equal(await page.getByRole("status").textContent(), "The search could not be loaded");
    assert.ok((await part(page, "reason").textContent()).includes(file));
    assert.match(await page.evaluate(() => window.code), /network|damaged/);
    site.intercept = undefined;
    await page.getByRole("button", { name: "Try again" }).click();
    await settled(page);
    assert.deepEqual(await titles(page), ["Bread"]);
  });
}
