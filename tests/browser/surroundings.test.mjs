// The box takes its language and its colours from the page, and lives under the page's policy.
import assert from "node:assert/strict";
import { test } from "node:test";

import { UI, ask, host, indexedSite, part, shell, titles, until, visit } from "../support/browser.mjs";
import { box, kitchen } from "./kitchen.mjs";

test("a site that declares no language gets a box in the one that it is written in", async (t) => {
  const text =
    "Le levain est une pâte que l'on nourrit chaque jour avec de la farine et de l'eau, avant de faire le pain.";
  const page = `<!doctype html><meta charset="utf-8"><title>Le pain</title>${UI}${box()}<p>${text.repeat(4)}`;
  const site = await host(t, await indexedSite({ "index.html": page }));
  await (await visit(t, site.url)).getByPlaceholder("Rechercher").waitFor();
});

test("an English excerpt in a right-to-left result runs from left to right", async (t) => {
  const mixed = `<html lang="ar"><meta charset="utf-8"><title>دليل المدير</title><p>Steep the sencha for a minute.`;
  const files = { "index.html": shell(box(), { html: 'lang="ar" dir="rtl"' }), "tea.html": mixed };
  const page = await visit(t, (await host(t, await indexedSite(files))).url);
  await ask(page, "sencha");
  const direction = (name) => part(page, name).evaluate((element) => getComputedStyle(element).direction);
  assert.deepEqual([await direction("title"), await direction("excerpt")], ["rtl", "ltr"]);
});

const styled = (css, body = box()) => shell(body, { head: `${UI}<style>${css}</style>` });
const dir = await indexedSite({
  ...kitchen,
  "sheet.html": styled("body { background: #092e20; color: #fff } main { background: #fff; color: #000 }"),
  "grey.html": styled("body { color: #888 }"),
  "night.html": styled("main { background: #111; color: #777 }"),
  "clear.html": styled(":root { --sitedig-background: transparent }"),
  "blue.html": styled(":root { --sitedig-background: #3b82f6 }"),
  "muted.html": styled(":root { --sitedig-muted: #888 }"),
  "glass.html": styled(":root { --sitedig-panel: transparent }"),
  "cream.html": styled(":root { --sitedig-panel: rgb(255, 250, 230) }"),
  "yellow.html": styled(":root { --sitedig-accent: yellow }"),
  "nonce.html": shell(box(), { head: UI.replace("defer", 'defer nonce="abc"'), html: 'lang="de"' }),
});

test("the theme follows what is painted behind the box", async (t) => {
  const site = await host(t, dir);
  const page = await visit(t, "about:blank");
  for (const [name, theme] of Object.entries({ sheet: "light", grey: "light", muted: "light", night: "dark" })) {
    await page.goto(`${site.url}/${name}.html`);
    await until(() => part(page, "box").getAttribute("data-theme"), theme);
  }
});

test("one colour of the owner's leaves the chosen result readable", async (t) => {
  const site = await host(t, dir);
  for (const [name, colour] of Object.entries({ clear: "rgb(255, 255, 255)", yellow: "rgb(20, 21, 31)" })) {
    const page = await visit(t, `${site.url}/${name}.html`);
    await ask(page, "levain");
    await page.keyboard.press("ArrowDown");
    assert.equal(await part(page, "title").evaluate((title) => getComputedStyle(title).color), colour);
  }
});

for (const policy of [
  "require-trusted-types-for 'script'; trusted-types sitedig",
  "script-src 'nonce-abc' 'wasm-unsafe-eval'; worker-src 'self'",
]) {
  test(`it searches in a worker under ${policy}`, async (t) => {
    const site = await host(t, dir, { headers: { "content-security-policy": policy } });
    const page = await visit(t, `${site.url}/nonce.html`);
    await ask(page, "levian");
    assert.deepEqual(await titles(page), ["Bread"]);
    assert.match(await part(page, "summary").textContent(), /Ergebnis/);
    assert.equal(page.workers().length, 1);
  });
}

test("on an owner's middle tone, excerpts and marks take the strongest colour", async (t) => {
  const page = await visit(t, `${(await host(t, dir)).url}/blue.html`);
  await ask(page, "levain");
  const colours = await part(page, "excerpt")
    .first()
    .evaluate((excerpt) => [excerpt, excerpt.querySelector("mark")].map((one) => getComputedStyle(one).color));
  assert.deepEqual(colours, ["rgb(27, 30, 43)", "rgb(27, 30, 43)"]);
});

test("what lies over the page has the owner's colour, unless that is see-through", async (t) => {
  const site = await host(t, dir);
  for (const [name, colour] of Object.entries({ glass: "rgb(244, 245, 249)", cream: "rgb(255, 250, 230)" })) {
    const page = await visit(t, `${site.url}/${name}.html`);
    await ask(page, "levain");
    assert.equal(await part(page, "panel").evaluate((panel) => getComputedStyle(panel).backgroundColor), colour);
  }
});
