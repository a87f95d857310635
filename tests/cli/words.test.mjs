// What counts as the same word.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { sitedig } from "../support/cli.mjs";
import { doc, namesIn, searched } from "../support/searched.mjs";
import { writeSite } from "../support/site.mjs";

/** Each row is a page's language, its text, and queries that find it first with no correction. */
async function findsEach(rows) {
  const site = await searched(
    Object.fromEntries(rows.map(([lang, text], at) => [`p${at}`, doc("Notes", `<p>${text}</p>`, lang)])),
  );
  for (const [at, [lang, , ...queries]] of rows.entries()) {
    for (const query of queries) {
      const answer = await site.ask(query, ...(lang ? ["--lang", lang] : []));
      assert.deepEqual([namesIn(answer)[0], answer.corrected, answer.partial], [`p${at}`, null, false], query);
      assert.match(answer.results[0].excerpt, /<mark>/, query);
    }
  }
}

test("case, accents and the way they are composed do not matter", () =>
  findsEach([
    ["fr", "Une PURÉE et un œuf", "puree", "purée".normalize("NFD"), "oeuf"],
    ["fr", "Le mémoire".normalize("NFD"), "mémoire", "MEMOIRE"],
    ["de", "Die Straße", "strasse", "STRAẞE"],
    ["tr", "İstanbul ve Iğdır", "istanbul", "igdir"],
    ["el", "Η οδός", "ΟΔΟΣ"],
    ["pl", "Łódź", "lodz"],
    ["ar", "كِتَاب", "كتاب"],
    ["en", "The ﬁnal ＷＩＤＥ hy&shy;phen", "final", "wide", "hyphen"],
  ]));

test("each page is stemmed in its own language", () =>
  findsEach([
    ["en", "We archived it while dying", "archiving", "archives", "died"],
    ["fr", "Les chevaux mangeaient", "cheval", "manger"],
    ["de", "Zwei Häuser", "Hauses"],
    ["es", "Las bibliotecas cantaron", "cantando"],
    ["ru", "Много книг", "книгами"],
    ["fi", "Asun talossa", "talosta"],
  ]));

test("a page with no lang is stemmed in the language of its text", () =>
  findsEach([
    [
      "",
      "Les chevaux sont dans le pré depuis ce matin, et ils ne veulent pas rentrer à la maison avant la nuit.",
      "cheval",
    ],
  ]));

test("scripts without spaces are searched by any word in them", () =>
  findsEach([
    ["ja", "このリポジトリの設定を変更する。", "リポジトリ", "設定", "設定 変更", "ﾘﾎﾟｼﾞﾄﾘ"],
    ["zh", "我们使用apt安装软件包。", "软件包", "安装", "apt", "包"],
    ["ko", "데이터베이스를 백업합니다", "데이터베이스", "백업"],
    ["ko", "저장소를 만듭니다. 검색 엔진은 빠릅니다.", "검색엔진", "저장소가", "저장ㅅ"],
    ["zh", `${"天地玄黄，".repeat(119)}宇宙洪荒日月${"天地玄黄，".repeat(100)}`, "日月"],
    ["th", "ฉันชอบกินข้าวผัด", "ข้าวผัด", "ชอบ"],
  ]));

test("a part of a katakana word does not answer for the whole", async () => {
  const site = await searched({
    bird: doc("鳥", "<p>トリが鳴く。</p>", "ja"),
    other: doc("他", "<p>リポートとポジション。</p>", "ja"),
  });
  assert.deepEqual(await site.order("リポジトリ"), []);
});

test("a word's pairs must stand together", async () => {
  const site = await searched({
    apart: doc("旅", "<p>京都は古い。東京は新しい。</p>", "ja"),
    whole: doc("都", "<p>東京都に住む。</p>", "ja"),
  });
  assert.deepEqual(await site.order("東京都"), ["whole"]);
  assert.deepEqual(await site.order("東京 -東京都"), ["apart"]);
});

test("C, C++ and C# stay apart in quotes, synonyms and pins", async () => {
  const site = await searched(
    {
      c: "<p>We use C daily.</p>",
      plus: "<p>We use C++ daily.</p>",
      sharp: "<p>We use C# daily.</p>",
      pinned: "<p>Compilers.</p>",
    },
    { config: 'synonyms = [["c++", "cpp"]]\n[pins]\n"c#" = ["pinned.html"]' },
  );
  for (const query of ['"C++"', '"use C++"', "cpp"]) assert.deepEqual(await site.order(query), ["plus"], query);
  assert.equal((await site.order("C#"))[0], "pinned");
  assert.ok(!(await site.order("C++")).includes("pinned"));
});

test("identifiers are found whole, ahead of their parts, and by their parts", async () => {
  const names = {
    work_mem: "work mem",
    "os.path.join": "os path join",
    getElementById: "get element by id",
    "--skip-cache": "skip cache",
    "C++": "C",
    "C#": "C",
    utf8: "utf 8",
    404: "4040",
  };
  const pages = Object.entries(names).flatMap(([whole, parts], at) => [
    [`parts${at}`, `<p>On ${parts}, and ${parts}, and ${parts}.</p>`],
    [`whole${at}`, `<p>See ${whole} there.</p>`],
  ]);
  const site = await searched(Object.fromEntries(pages));
  for (const [at, whole] of Object.keys(names).entries())
    assert.equal((await site.order(whole))[0], `whole${at}`, whole);
  for (const part of ["mem", "join", "Element", "cache", "utf"]) {
    const at = Object.keys(names).findIndex((whole) => whole.includes(part));
    assert.ok((await site.order(part)).includes(`whole${at}`), part);
  }
});

test("every word is searchable by default", async () => {
  const site = await searched({
    loops: "<p>Loops.</p><h2>The for-in loop</h2><p>It visits keys.</p>",
    tea: "<p>Wait for tea in a pot.</p>",
  });
  assert.deepEqual(await site.order("for in"), ["loops", "tea"]);
});

test("a leaner index passes over its left-out words, and says so", async () => {
  const stop = join(writeSite({ "stop.txt": "\uFEFF# small words\r\n\r\nWITH\r\nÜber\r\n" }), "stop.txt");
  const flags = ["--min-word-length", "3", "--skip-numbers", "--stop-words", stop];
  const site = await searched(
    { tea: "<p>Green tea.</p>", milk: "<p>Go with milk in 2024, über alles.</p>" },
    { flags },
  );
  const answer = await site.ask("go with 2024 über tea");
  assert.deepEqual([namesIn(answer), answer.ignored, answer.partial], [["tea"], ["go", "with", "2024", "über"], false]);
  assert.equal((await site.ask("with")).total, 0);
  assert.match((await site.ask('"milk in 2024, über alles"')).results[0].excerpt, /<mark>milk.*<mark>alles/);
  assert.match((await sitedig(["search", site.out, "with tea"])).stdout, /leaves out: with/);
});

test("synonyms find each other, phrases too", async () => {
  const site = await searched(
    {
      short: "<p>Flush the WAL.</p>",
      long: "<p>Flush the write ahead log.</p>",
      other: "<p>Write ahead, flush a wall, and log in.</p>",
    },
    { config: 'synonyms = [["wal", "write ahead log", "journal"]]' },
  );
  for (const query of ["wal flush", "journal flush", "bike OR journal flush"])
    assert.deepEqual(await site.found(query), ["long", "short"], query);
  assert.deepEqual(await site.found("write ahead log flush"), ["long", "other", "short"]);
  assert.equal((await site.order("wal"))[0], "short");
});

test("an emoji tells as much as a word", async () => {
  const site = await searched({ a: doc("A", "<p>The launch 🚀 ⏰</p>"), b: doc("B", "<p>The launch</p>") });
  assert.deepEqual(await site.found("launch 🚀"), ["a"]);
  assert.deepEqual(await site.found("launch ⏰"), ["a"]);
});

test("a compound is found by a short end, and by its plural", async () => {
  const german = (text) => doc("Laden", `<p>${text}</p>`, "de");
  const site = await searched({
    a: german("Ein Fahrradhelm"),
    b: german("Ein Helm"),
    c: german("Eine Regenjacke"),
    d: german("Ein Sonnenhut"),
  });
  assert.deepEqual(await site.order("helm"), ["b", "a"]);
  assert.deepEqual(await site.found("jacken"), ["c"]);
  assert.deepEqual(await site.found("hut"), ["d"]);
});
