// The browser and `sitedig search` give the same answers, in the shape that www/src/api.ts declares.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { host, indexedSite, searchIn, visit } from "../support/browser.mjs";
import { repo, search } from "../support/cli.mjs";
import { writeSite } from "../support/site.mjs";
import { kitchen } from "./kitchen.mjs";
import { seeded } from "../support/seeded.mjs";

const WORDS = {
  en: "archive archiving archived restore restores backup calibration work_mem os.path.join getElementById C++ --skip-cache 404 the for in <b> R&D",
  fr: "mémoire mémoires système installer installation paquet paquets l'archive œuvre cheval chevaux réseau",
  de: "Straße Straßen größer Häuser Haus Sicherung sichern Übung",
  ru: "архив архивы архивация память памяти система",
  ja: "リポジトリ 東京都 京都 検索エンジン 設定を変更する",
};

function generateSite(random) {
  const pages = Array.from({ length: 40 }, (_, number) => {
    const lang = random.pick(["en", ...Object.keys(WORDS)]);
    const words = (most) =>
      random
        .some(most, () => random.pick(WORDS[lang].split(" ")))
        .join(" ")
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;");
    const sections = random.some(4, (_, at) => `<h2 id="s${at}é">${words(3)}</h2><p>${words(60)}</p>`);
    const html = `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>${words(4)}</title><body>${sections.join("")}`;
    return [`${random.pick(["", "guide/", "a b/é/"])}p${number}.html`, html];
  });
  return { ...Object.fromEntries(pages), "api.html": kitchen["api.html"] };
}

function generateQuery(random) {
  const words = random.pick(Object.values(WORDS)).split(" ");
  const word = () => random.pick(words);
  const forms = [
    word,
    word,
    () => word().slice(0, 1 + random.below(5)),
    () => word().toUpperCase(),
    () => word().replace(/(?<=..)(.)(.)/u, "$2$1"),
    () => `${word()}${random.pick(["ing", "s", "ement", "ами"])}`,
    () => `"${word()} ${word()}"`,
    () => `-${word()}`,
    () => `${word()} OR ${word()}`,
    () => random.pick(['"', "zzzzzz", "\\", "😀"]),
  ];
  return random.some(3, () => random.pick(forms)()).join(" ");
}

for (const seed of [1, 2, 3]) {
  test(`generated site ${seed} gives the same answers in both`, async (t) => {
    const random = seeded(seed);
    const site = await host(t, await indexedSite(generateSite(random)));
    const page = await visit(t, `${site.url}/api.html`);
    let answered = 0;
    for (let round = 0; round < 40; round++) {
      const [query, lang, limit] = [generateQuery(random), random.pick(Object.keys(WORDS)), 1 + random.below(12)];
      const inBrowser = JSON.stringify(await searchIn(page, query, { lang, limit })).replaceAll(site.url, "");
      const inTerminal = await search(join(site.dir, "sitedig"), query, "--lang", lang, "--limit", `${limit}`);
      assert.deepEqual(JSON.parse(inBrowser), inTerminal, query);
      if (inTerminal.total) answered++;
    }
    assert.ok(answered > 20, "too few queries found anything to compare");
  });
}

/** What tsc says about `answers` as literals of the declared type: a missing, extra or mistyped field. */
function typeErrors(answers) {
  const source = `import type { SearchAnswer } from ${JSON.stringify(join(repo, "www/src/api.js"))};
    export const answers: SearchAnswer[] = ${JSON.stringify(answers)};`;
  const file = join(writeSite({ "answers.ts": source }), "answers.ts");
  const program = ts.createProgram([file], { strict: true, noEmit: true, types: [], skipLibCheck: true });
  return program
    .getSemanticDiagnostics(program.getSourceFile(file))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
}

test("the CLI's JSON is what the TypeScript declarations say", async () => {
  const bundle = join(await indexedSite(kitchen, "--min-word-length", "3"), "sitedig");
  const answers = await Promise.all(
    ["dough", "levian", "soup of levain", "ornithology"].map((query) => search(bundle, query)),
  );
  assert.ok(answers[0].results[0].sections.length && answers[1].corrected && answers[2].ignored.length);
  assert.deepEqual(typeErrors(answers), []);
  assert.match(typeErrors([{ ...answers[0], surplus: 1 }]).join(), /surplus/);
});
