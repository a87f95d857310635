// Whole sentences as queries.
import assert from "node:assert/strict";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { sitedig } from "../support/cli.mjs";
import { doc, namesIn, searched } from "../support/searched.mjs";
import { seeded } from "../support/seeded.mjs";
import { tempDir } from "../support/site.mjs";

const marked = ({ results }) => [...results[0].excerpt.matchAll(/<mark>(.*?)<\/mark>/g)].map(([, word]) => word);

const site = await searched({
  sitemap: doc("Sitemap", "<p>A sitemap lists pages for i18n. Turn the sitemap on, and a build writes it.</p>"),
  frontmatter: doc("Frontmatter", "<p>Frontmatter sets options. Frontmatter opens each file.</p>"),
  intro: doc(
    "What is this?",
    `<p>How do I begin, and what is it? I make a site. ${"Pages come from files. ".repeat(60)} See frontmatter, or a sitemap.</p>`,
  ),
  remote: doc("Remote builds", "<p>A remote machine can run themes and plugins.</p>"),
  cache: doc("Cache", "<p>Clear the cache folder after an upgrade.</p>"),
  hamlet: doc("Quotes", "<p>To be, or not to be. Loop with for in.</p>"),
});

test("the page about the subject beats the one that merely has every word", async () => {
  for (const [query, first] of [
    ["how do I make a sitemap?", "sitemap"],
    ["how do I make a sitemap", "sitemap"],
    ["what is frontmatter?", "frontmatter"],
    ["what is frontmatter", "frontmatter"],
    ["is there any way to clear a stale cache quickly", "cache"],
  ])
    assert.equal((await site.order(query))[0], first, query);
});

test("a little word is never required, and is marked only beside another", async () => {
  assert.deepEqual(await site.found("the frontmatter"), ["frontmatter", "intro"]);
  assert.equal((await site.ask("the frontmatter")).partial, false);
  assert.deepEqual(marked(await site.ask("how do I make a sitemap?")), ["A", "sitemap", "sitemap"]);
});

test("little words alone are searched for", async () => {
  for (const query of ["for in", "to be", "to be or not to be"]) assert.deepEqual(await site.order(query), ["hamlet"]);
});

test("keywords, quotes and exclusions stay strict, and a question near nothing finds nothing", async () => {
  assert.deepEqual(await site.order("cache upgrade"), ["cache"]);
  assert.deepEqual(await site.order("sitemap buil"), ["sitemap"]);
  assert.deepEqual(await site.order('how do I make a sitemap "each file"'), ["frontmatter"]);
  assert.deepEqual(await site.order("how do I make a sitemap -i18n"), ["intro"]);
  assert.equal((await site.ask("how do I knit a woollen jumper?")).total, 0);
});

test("a word that the site lacks is corrected only where the rest needs it", async () => {
  const answered = await site.ask("how do I remove the cache folder");
  assert.deepEqual([answered.corrected, namesIn(answered)[0]], [null, "cache"]);
  assert.equal((await site.ask("remove cache folder upgrade")).corrected, null);
  assert.equal((await site.ask("claer cache folder upgrade")).corrected, "clear cache folder upgrade");
  assert.equal((await site.ask("how do I get a sitmap?")).corrected, "how do I get a sitemap?");
});

test("little words are known in other languages, and sentences without spaces are taken apart", async () => {
  for (const [lang, query, right, wrong] of [
    ["de", "Wie kann ich das Passwort ändern?", "Passwort ändern: Konto öffnen.", "Wie ich das sehe, kann es regnen."],
    ["fr", "Où est le mot de passe ?", "Mot de passe perdu.", "Le chat est où il veut."],
    ["pl", "Jak mogę zmienić hasło?", "Hasło warto zmienić.", "Jak mogę pomóc?"],
    ["zh", "图书馆周末几点开门？", "图书馆的开门时间是九点。", "周末的天气很好。"],
    ["ja", "パスワードを変更するにはどうすればいいですか", "パスワードの変更は設定から。", "天気はどうですか。"],
    ["th", `ห้องสมุดเปิดกี่โมงในวันเสาร์${"และปิดเมื่อไร".repeat(6)}`, "วันเสาร์ห้องสมุดจะเปิดตอนเช้า", "ฉันชอบกินข้าวผัด"],
  ]) {
    const pages = await searched({
      right: doc("1", `<p>${right}</p>`, lang),
      other: doc("2", `<p>${wrong}</p>`, lang),
    });
    assert.equal((await pages.order(query))[0], "right", query);
  }
});

test("a question does without the files of its little words", async () => {
  const random = seeded(1);
  const word = () => Array.from({ length: 6 }, () => random.pick([..."abcdefghijklmnopqrstuvwxyz"])).join("");
  const text = () => `How do I do what there is with it? ${Array.from({ length: 100 }, word).join(" ")}`;
  const pages = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`p${at}`, `<p>${text()}</p>`]));
  const { out } = await searched({ ...pages, zebra: "<p>A zebra.</p>" });
  const bundle = tempDir();
  cpSync(out, bundle, { recursive: true });
  const works = async (query) => (await sitedig(["search", bundle, query])).code === 0;
  for (const shard of readdirSync(out).filter((name) => name.startsWith("t"))) {
    rmSync(join(bundle, shard));
    if (!(await works("zebra"))) cpSync(join(out, shard), join(bundle, shard));
  }
  assert.deepEqual([await works("what do I do with a zebra?"), await works("how")], [true, false]);
});

test("the total, the counts and the results describe one set of pages, whatever the filter", async () => {
  const random = seeded(2);
  const [words, courses] = ["fennel olive honey lemon thyme".split(" "), ["Soup", "Salad", "Dessert"]];
  const page = () =>
    `<p>${random.pick(words)} ${random.pick(words)} ${random.below(1e6)}</p><p data-sitedig-filter="Course">${random.pick(courses)}</p>`;
  const dishes = await searched(Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`dish${at}`, page()])));
  for (const query of ["fennel olive", "honey lemon", "thyme olive honey", "what goes with fennel and honey?"]) {
    const all = await dishes.ask(query, "--count-filters", "--limit", "20");
    let sum = 0;
    for (const course of courses) {
      const chosen = await dishes.ask(query, "--count-filters", "--limit", "20", "--filter", `Course=${course}`);
      const count = all.filters.Course[course];
      assert.deepEqual([chosen.total, chosen.results.length, chosen.filters], [count, count, all.filters], query);
      sum += count;
    }
    assert.equal(sum, all.total);
  }
});

test("a sentence about something else is not corrected into the site's words", async () => {
  assert.deepEqual(await site.order("how do I bake a chocolate cachet?"), []);
  assert.equal((await site.order("where is the sitmap?"))[0], "sitemap");
});
