// A word is found however its reader writes it: code, numbers, compounds and scripts.
import assert from "node:assert/strict";
import { test } from "node:test";

import { doc, namesIn, searched } from "../support/searched.mjs";

/** Each row has a language, the text of the right page, that of another, and the queries that put the right one first. */
async function findsAndMarks(rows) {
  for (const [lang, right, other, ...queries] of rows) {
    const site = await searched({ z: doc("1", `<p>${right}</p>`, lang), a: doc("0", `<p>${other}</p>`, lang) });
    for (const query of queries) {
      const answer = await site.ask(query);
      assert.deepEqual([namesIn(answer)[0], answer.corrected], ["z", null], `${query} in ${right}`);
      assert.match(answer.results[0].excerpt, /<mark>/, `${query} in ${right}`);
    }
  }
}

test("operators, sigils, the tails of names, and emoji", () =>
  findsAndMarks([
    ["en", "Write <code>a ??= b</code>, x|&gt;y or j-&gt;&gt;k.", "Is a ?? b? Or = c.", "??=", "|>", "write ->>"],
    ["en", "A <code>~</code> means home.", "About~ten.", "~"],
    ["en", "It runs on .NET and Java.", "A net catches fish. Mend the net.Net prices rise.", ".NET", ".net"],
    [
      "en",
      "Read $state.raw in @media.",
      "The state of the media. Each state has raw media.",
      "$state",
      "@media",
      "$sta",
    ],
    ["en", "Call shop_fetchOpenInvoices.", "Loops.", "openinvoices", "OpenInvoices"],
    ["en", "Order WH1000XM4 today.", "Loops.", "1000xm4", "XM4"],
    ["en", "A 🦊fox felt ❤️ and ☀ and 👍🏽 in 🇫🇷.", "A 🐺 in 🇷🇴.", "🦊", "❤", "❤️", "☀️", "👍", "👍🏿", "🇫🇷"],
  ]));

test("versions, groups of digits, and digits of any script", () =>
  findsAndMarks([
    ["en", "Release v2.10.3 is out.", "Release v2.3.10 mends 2 of 10 tests in 3 files.", "2.10.3", "v2.10.3"],
    ["en", "Release 2.10.3 is out.", "Release v2.3.10 mends 2 of 10 tests.", "v2.10.3"],
    ...["25,000", "25.000", "25 000", "25&nbsp;000", "25000", "٢٥٬٠٠٠"].map((written) => [
      "en",
      `Up to ${written} rows.`,
      "Up to 25 rows.",
      ...["25000", "25,000", "25.000", "25 000"],
    ]),
    ["en", "It costs $1,250,000.50 now.", "Loops.", "1250000", "1 250 000"],
    ...["۱۴۰۲", "١٤٠٢", "१४०२", "๑๔๐๒", "１４０２"].flatMap((digits) => [
      ["en", `Year ${digits} it was.`, "Year 14 02.", "1402"],
      ["en", "Year 1402 it was.", "Year 14 02.", digits],
    ]),
  ]));

test("compounds, closed up or apart", () =>
  findsAndMarks([
    ["de", "Wir verkaufen eine Regenjacke.", "Morgen scheint die Sonne.", "jacke", "jacke verkaufen"],
    ["de", "Eine rote Regenjacke.", "Eine blaue Jacke im Regen.", "rote jacke", "regen rote", "jacken rote"],
    ["nl", "Een nieuwe fietsenwinkel.", "Het regent.", "winkel"],
    ["sv", "Ett nytt barnsjukhus.", "Det regnar.", "sjukhus"],
    ["fi", "Uusi rautatieasema.", "Sataa vettä.", "asema"],
    ["en", "Put the desk lamp there.", "A desk.", "desklamp"],
    ["en", "Back up the database.", "Some data is lost in that case.", "data base", "data bases"],
  ]));

test("an English word is not taken apart", async () => {
  const site = await searched({ a: "<p>The carpet and the software.</p>", b: "<p>A pet.</p>" });
  assert.deepEqual([await site.order("pet"), await site.order("ware")], [["b"], []]);
});

test("particles, prefixes, half-typed syllables and variant letters", () =>
  findsAndMarks([
    ["ko", "도서관은 문을 엽니다. 자전거를 빌립니다.", "새로운 식당이 생겼습니다.", "도서관에서", "도서관", "문은"],
    ["ko", "도서관은 문을 엽니다. 자전거를 빌립니다.", "새로운 식당.", "잦", "자저", "도석", "도서고", "자전ㄱ"],
    ["ar", "زيارة المكتبة والسفر بالقطار.", "افتتح ملعب جديد.", "سفر", "السفر", "قطار", "للقطار", "مكتبه"],
    ["he", "אפשר לנסוע ברכבת. הספר מונח כאן.", "מחר בבוקר.", "ספר", "בספר", "רכבת", "והרכבת"],
    ["fa", "کتاب\u200cها در کیف هستند.", "هوا سرد است.", "کتاب ها", "کتابها", "کتاب\u200cها", "كيف"],
    ["fa", "کتاب ها در کیف هستند.", "هوا سرد است.", "کتاب\u200cها"],
    ["uk", "Біля хати є ґанок.", "У саду яблуні.", "ган", "ґанок"],
    ["ja", "リンゴとみかんを買った。", "雨が降る。", "りんご", "ミカン"],
    ["zh", "还有电脑和网络。", "电视里说头脑风暴。", "電腦", '"電腦和網絡"'],
    ["zh-Hant", "還有電腦和網絡。", "電視裡說頭腦風暴。", "电脑", "電腦"],
  ]));

test("a page is found by its path, its filters and its metadata, after one that is about the word", async () => {
  const site = await searched({
    "heron/python": doc("Python", "<p>Load the module.</p>"),
    "egret/python": doc("Python", "<p>Use conda here, unlike on Heron.</p>"),
    "gardening/notes": "<p>Water the beans.</p>",
    tools: doc("Gardening", "<p>Spades.</p>"),
    guide: doc(
      "Guide",
      '<meta data-pagefind-meta="series[content]" content="Arctic notebooks"><meta data-pagefind-meta="image:/img/walrus.png"><p data-pagefind-filter="diet:molluscs">It dives.</p>',
    ),
  });
  assert.deepEqual(await site.order("heron python"), ["heron/python", "egret/python"]);
  assert.deepEqual(await site.order("gardening"), ["tools", "gardening/notes"]);
  for (const query of ["arctic", "molluscs"]) assert.deepEqual(await site.order(query), ["guide"]);
  for (const query of ["html", "walrus"]) assert.deepEqual(await site.order(query), []);
});
