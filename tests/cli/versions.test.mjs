// A manual in several versions shows each page once.
import assert from "node:assert/strict";
import { test } from "node:test";

import { doc, searched } from "../support/searched.mjs";

const page = (name, more = "") =>
  doc(name, `<h1>${name}</h1><p>All that there is to know about ${name} in this program.</p>${more}`);
const manual = (folder, { head = "", install = "", ...others } = {}) => ({
  [`${folder}guide/install`]: page("Install", head + install),
  [`${folder}guide/routing`]: page("Routing", head),
  [`${folder}guide/themes`]: page("Themes", head),
  ...Object.fromEntries(
    Object.entries(others).map(([name, text]) => [`${folder}guide/${name}`, page(name, head + text)]),
  ),
});
const shown = async (site, ...args) => (await site.ask(...args)).results.map(({ url, version }) => `${url} ${version}`);

const site = await searched({
  ...manual("", { install: "<p>Use the wizard.</p>" }),
  ...manual("v1/", { install: "<p>Use a floppy.</p>", legacy: "<p>Routing, routing and more routing.</p>" }),
  ...manual("v0.9/", { install: "<p>Use a floppy.</p>" }),
  blog: doc("News", "<p>We now have a wizard."),
});

test("a page is shown once, in the reader's version or else the current one, and offers the others", async () => {
  assert.deepEqual(await shown(site, "themes"), ["/guide/themes.html latest"]);
  assert.deepEqual(await shown(site, "themes", "--from=/v0.9/guide/install.html"), ["/v0.9/guide/themes.html v0.9"]);
  assert.deepEqual((await site.ask("install", "--from=/v1")).results[0].otherVersions, [
    { version: "latest", url: "/guide/install.html" },
    { version: "v0.9", url: "/v0.9/guide/install.html" },
  ]);
});

test("what only another version has comes after", async () => {
  assert.deepEqual(await shown(site, "routing"), ["/guide/routing.html latest", "/v1/guide/legacy.html v1"]);
  assert.deepEqual(await shown(site, "floppy"), ["/v1/guide/install.html v1"]);
  assert.deepEqual(await shown(site, "wizard", "--from=/v1/"), ["/blog.html null", "/guide/install.html latest"]);
});

test("equal text is stored once, and a path still finds it in each version", async () => {
  assert.match(site.stdout, /Indexed 6 pages/);
  assert.deepEqual(
    await site.found(undefined, "--path=/v1/"),
    ["install", "legacy", "routing", "themes"].map((name) => `v1/guide/${name}`),
  );
});

test("the current one is the stable or the highest, and a meta tag makes any folder a version", async () => {
  const numbered = await searched({
    ...manual("d/1.9/"),
    ...manual("d/1.10/"),
    ...manual("d/dev/"),
    ...manual("d/2.0-rc1/"),
  });
  assert.deepEqual(await shown(numbered, "themes"), ["/d/1.10/guide/themes.html 1.10"]);
  const head = (name) => ({ head: `<meta name="docsearch:version" content="${name}">` });
  const declared = await searched({ ...manual("docs/", head("Jade")), ...manual("docs/ivory/", head("Ivory")) });
  assert.deepEqual(await shown(declared, "themes"), ["/docs/guide/themes.html Jade"]);
  assert.deepEqual(await shown(declared, "themes", "--from=/docs/ivory/"), ["/docs/ivory/guide/themes.html ivory"]);
});

test("release notes and years are no versions, and --no-versions sees none", async () => {
  const notes = (folder) =>
    ["index", "changes", "thanks"].map((name) => [
      `${folder}/${name}`,
      doc(name, `<h1>${name}</h1><p>What is new in ${folder}, told at some length under ${name}.</p>`),
    ]);
  const others = await searched(Object.fromEntries(["2.0", "2.1", "2023", "2024"].flatMap(notes)));
  assert.equal((await shown(others, "thanks")).filter((line) => line.endsWith(" null")).length, 4);
  const off = await searched({ ...manual("v1/", { install: "a" }), ...manual("v2/") }, { flags: ["--no-versions"] });
  assert.deepEqual((await shown(off, "install")).sort(), [
    "/v1/guide/install.html null",
    "/v2/guide/install.html null",
  ]);
});

test("numbered products, and release notes with a paragraph in common, are no versions", async () => {
  const folders = (names, head, own) =>
    Object.fromEntries(
      names.flatMap((folder) =>
        ["index", "details", "care"].map((name) => [
          `${folder}/${name}`,
          doc(
            name,
            `${head}<h1>${name}</h1><p>${own(folder, name)}</p><p>Write to us whenever you have a question.</p>`,
          ),
        ]),
      ),
    );
  const price = '<meta property="product:price:amount" content="5">';
  const terse = (folder) => `Item ${folder}`;
  for (const pages of [
    folders(["shop/101", "shop/102", "shop/103"], "", terse),
    folders(["shop/1", "shop/2", "shop/3"], price, terse),
    folders(["2.0", "2.1", "2.2"], "", (folder, name) => `What is new in ${folder}, told at length under ${name}.`),
  ]) {
    const lines = await shown(await searched(pages), "care");
    assert.equal(lines.filter((line) => line.endsWith(" null")).length, 3, lines.join());
  }
});
