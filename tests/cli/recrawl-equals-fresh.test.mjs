// For any sequence of edits, accidents and options, a recrawl writes what a fresh crawl writes.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { crawl, sitedig } from "../support/cli.mjs";
import { contents, project, succeeded } from "../support/recrawl.mjs";
import { seeded } from "../support/seeded.mjs";
import { redirect, text } from "../support/server.mjs";
import { page, tempDir, writeSite } from "../support/site.mjs";

const SEEDS = Number(process.env.SITEDIG_SEEDS ?? 3);
const ROUNDS = 6;
const WORDS = "archive archives café kettle lantern meadow 404 os.path river saddle 東京 timber".split(" ");
const PATHS = ["a", "b", "c", "guide/d", "guide/e", "guide/f", "blog/g", "blog/h"].map((name) => `/${name}.html`);
const OPTIONS = [
  [],
  [],
  ["--exclude", "blog/*"],
  ["--exclude-selector", "h2"],
  ["--offline"],
  ["--skip-numbers"],
  ["--max-depth", "1"],
];

function author(random) {
  const { pick } = random;
  const some = (most, make) => random.some(most, make).join(" ");
  const words = () => some(8, () => pick(WORDS));
  const link = (path) => `<a href="${path}">${words()}</a>`;
  const section = (_, n) => `<h2 id="s${n}">${words()}</h2><p>${words()} ${link(pick(PATHS))}</p>`;
  const meta = (name, content) => `<meta name="${name}" content="${content}">`;
  const head = () =>
    pick([
      "",
      "",
      "",
      meta("robots", "noindex"),
      meta("robots", "nofollow"),
      `<link rel="canonical" href="${pick(PATHS)}">`,
    ]);
  const article = (extra = head()) => page(words(), some(3, section), extra);
  const home = () =>
    page(
      "Home",
      PATHS.filter(() => random.below(5))
        .map(link)
        .join(" "),
    );
  const pages = { "/": home(), ...Object.fromEntries(PATHS.map((path) => [path, article()])) };
  const fileEdits = [
    (path) => (pages[path] = article()),
    (path) => delete pages[path],
    (path) => (pages[path] = pages[pick(PATHS)] ?? article()),
    () => (pages["/"] = home()),
    (path) => (pages["/robots.txt"] = text(`User-agent: *\nDisallow: ${path}`)),
    () => delete pages["/robots.txt"],
  ];
  const hostEdits = [
    (path) => (pages[path] = redirect(pick(PATHS))),
    (path) => (pages[path] = { status: 403 }),
    (path) => (pages[path] = text(words())),
    (path) =>
      (pages[path] = {
        body: pages[path]?.body ?? article(""),
        headers: random.below(2) ? { "x-robots-tag": "noindex" } : {},
      }),
    (path) => (pages["/sitemap.xml"] = { type: "text/xml", body: `<urlset><url><loc>${path}</loc></url></urlset>` }),
  ];
  const edit = (edits) => some(4, () => void pick(edits)(pick(PATHS)));
  return { pages, pick, editFiles: () => edit(fileEdits), editHost: () => edit([...fileEdits, ...hostEdits]) };
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`a live site, seed ${seed}`, async (t) => {
    const { pages, pick, editHost } = author(seeded(seed));
    const site = await project(t, pages);
    async function whileFailing(path) {
      const good = pages[path];
      pages[path] = { status: 500 };
      await site.attempt();
      pages[path] = good;
    }
    const detours = [() => {}, whileFailing, site.remove, (path) => site.attempt("--only", path)];
    for (let round = 0; round < ROUNDS; round++) {
      const flags = pick(OPTIONS);
      await site.crawl("--allow-shrink", ...flags);
      assert.deepEqual(contents(site.out), await site.fresh(...flags), `round ${round}`);
      editHost();
      await pick(detours)(pick(PATHS));
    }
  });

  test(`a folder, seed ${seed}`, async () => {
    const { pages, pick, editFiles } = author(seeded(-seed));
    const [dir, out, state] = [join(tempDir(), "site"), tempDir(), tempDir()];
    for (let round = 0; round < ROUNDS; round++) {
      rmSync(dir, { recursive: true, force: true });
      const files = Object.entries(pages).map(([path, route]) => [
        path === "/" ? "index.html" : path,
        route.body ?? route,
      ]);
      writeSite(Object.fromEntries(files), dir);
      const flags = pick(OPTIONS);
      succeeded(await sitedig(["crawl", dir, "--out", out, "--state", state, "--allow-shrink", ...flags]));
      assert.deepEqual(contents(out), contents(succeeded(await crawl(dir, ...flags)).out), `round ${round}`);
      editFiles();
    }
  });
}
