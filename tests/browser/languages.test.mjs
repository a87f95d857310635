import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";

import { ask, host, indexedSite, part, shell, visit } from "../support/browser.mjs";
import { repo } from "../support/cli.mjs";
import { box, kitchen } from "./kitchen.mjs";

const folder = join(repo, "www/locales");
const locales = Object.fromEntries(
  readdirSync(folder).map((file) => [
    basename(file, ".json"),
    Object.assign({}, ...Object.values(JSON.parse(readFileSync(join(folder, file), "utf8")))),
  ]),
);

const dir = await indexedSite({
  ...kitchen,
  "fr.html": shell(box(), { html: 'lang="fr-CA"' }),
  "own.html": shell(
    box('placeholder="Find a dish" text-count="{count} dishes" text-count-one="One dish" text-empty="No {query} here"'),
  ),
  "legacy.html":
    '<html lang="ru"><meta charset="windows-1251"><script src="/sitedig/sitedig-ui.js"></script><body><sitedig-search></sitedig-search>',
});
const setLanguage = (page, tag) => page.evaluate((lang) => (document.documentElement.lang = lang), tag);

test("at least 20 languages each have every text, with its placeholder", () => {
  assert.ok(Object.keys(locales).length >= 20);
  const shape = (texts) =>
    Object.entries(texts).flatMap(([key, text]) =>
      key.startsWith("count-") ? [] : [[key, /\{\w+\}/.exec(text)?.[0]]],
    );
  for (const [tag, texts] of Object.entries(locales)) assert.deepEqual(shape(texts), shape(locales.en), tag);
});

test("only the page's language is downloaded", async (t) => {
  const site = await host(t, dir);
  const page = await visit(t, `${site.url}/fr.html`);
  await page.getByRole("combobox", { name: "Rechercher" }).waitFor();
  await page.waitForLoadState("networkidle");
  assert.deepEqual(
    site.paths().filter((path) => path.startsWith("/sitedig/")),
    ["/sitedig/sitedig-ui.js", "/sitedig/lang-fr.js"],
  );
  await ask(page, "levain");
  assert.equal(await part(page, "summary").textContent(), "1 résultat");
});

test("every language is found by its tag, and by the other ways that pages write it", async (t) => {
  const page = await visit(t, (await host(t, dir)).url);
  const others = {
    "zh-TW": "zh-hant",
    "zh-CN": "zh",
    pt_BR: "pt",
    nb: "no",
    "DE-at": "de",
    iw: "he",
    tlh: "en",
    ja: "ja",
    "not a tag": "en",
  };
  for (const [lang, tag] of [...Object.keys(locales).map((tag) => [tag, tag]), ...Object.entries(others)]) {
    await setLanguage(page, lang);
    await page.locator(`sitedig-search [role=search][lang=${tag}]`).waitFor();
    assert.equal(await part(page, "input").getAttribute("placeholder"), locales[tag].search, lang);
  }
});

test("counts take the language's plural forms, also on a page in a legacy encoding", async (t) => {
  const site = await host(t, dir);
  site.intercept = ({ url }) =>
    url === "/" ? { type: "text/html", body: readFileSync(join(dir, "legacy.html")) } : undefined;
  const page = await visit(t, site.url);
  await page.getByPlaceholder("Поиск").waitFor();
  for (const [query, count] of [
    ["levain", "1 результат"],
    ["summer", "4 результата"],
    ["winter", "9 результатов"],
  ]) {
    await ask(page, query);
    assert.equal(await part(page, "summary").textContent(), count);
  }
});

test("English stands in for a language file that is missing", async (t) => {
  const site = await host(t, dir);
  site.intercept = ({ url }) => (url.includes("lang-") ? { status: 404 } : undefined);
  const page = await visit(t, `${site.url}/fr.html`);
  await page.locator("sitedig-search .wordless").waitFor({ state: "detached" });
  await ask(page, "levain");
  assert.equal(await part(page, "summary").textContent(), "1 result");
});

test("attributes replace the words", async (t) => {
  const page = await visit(t, `${(await host(t, dir)).url}/own.html`);
  assert.equal(await part(page, "input").getAttribute("placeholder"), "Find a dish");
  for (const [query, summary] of [
    ["levain", "One dish"],
    ["summer", "4 dishes"],
    ["zzzzzzzz$&", "No zzzzzzzz$& here"],
  ]) {
    await ask(page, query);
    assert.equal(await part(page, "summary").textContent(), summary);
  }
});
