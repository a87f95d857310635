import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { renderManual } from "../../scripts/manual.mjs";
import { followFirstResult, startPreview } from "../../scripts/preview.mjs";
import { filesIn } from "../../scripts/shell.mjs";
import { host, visit } from "../support/browser.mjs";
import { binary, repo } from "../support/cli.mjs";
import { links, page, tempDir, writeSite } from "../support/site.mjs";

const SITE = { "index.html": page("Kitchen", links("leek.html")), "leek.html": page("Leek soup", "<p>Simmer it.</p>") };

async function demo(t, args, cwd) {
  const env = { SITEDIG_BIN: binary, CARGO_TARGET_DIR: tempDir() };
  const { url, stop } = await startPreview([join(repo, "build.sh"), "demo", ...args, "--port=0"], { cwd, env });
  t.after(stop);
  return visit(t, url);
}

test("the demo is the manual, searched by sitedig", async (t) => {
  const home = await demo(t, []);
  await home.goto(new URL("/", home.url()).href);
  const { pathname, hash } = await followFirstResult(home, "mdbook");
  assert.equal(pathname + hash, "/docs/generators.html#mdbook");
});

test("a demo of a folder leaves it as it was", async (t) => {
  const site = writeSite(SITE);
  assert.equal((await followFirstResult(await demo(t, ["."], site), "simmer")).pathname, "/leek.html");
  assert.deepEqual(readdirSync(site).sort(), Object.keys(SITE));
  assert.equal(readFileSync(join(site, "leek.html"), "utf8"), SITE["leek.html"]);
});

test("a demo of a URL leads to that site", async (t) => {
  const { url } = await host(t, writeSite(SITE), { prefix: "/docs/" });
  assert.equal((await followFirstResult(await demo(t, [`${url}/docs/`]), "simmer")).href, `${url}/docs/leek.html`);
});

test("every link and image in the manual leads somewhere", () => {
  const folder = tempDir();
  renderManual(folder);
  const broken = [];
  for (const name of filesIn(folder).filter((file) => file.endsWith(".html"))) {
    const file = join(folder, name);
    for (const [, link] of readFileSync(file, "utf8").matchAll(/<(?:a href|img src)="([^":]+)"/g)) {
      const url = new URL(link, pathToFileURL(file));
      const target = fileURLToPath(url);
      const found =
        existsSync(target) && (!url.hash || readFileSync(target, "utf8").includes(`id="${url.hash.slice(1)}"`));
      if (!found) broken.push(`${name}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});
