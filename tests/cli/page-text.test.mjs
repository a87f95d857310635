import assert from "node:assert/strict";
import { test } from "node:test";

import { bare, read } from "../support/content.mjs";
import { serve, text } from "../support/server.mjs";
import { links, page } from "../support/site.mjs";

test("blocks part words, and inline markup does not", async () => {
  const site = await read(
    bare(
      "<dl><dt>apple</dt><dd>pear</dd></dl><table><tr><td>lemon<td>mango</table>grape<br>melon" +
        "<p>un<b>usual</b> water<span class=k>cress</span> pine&shy;cone black<wbr>berry",
    ),
  );
  await site.has("apple pear lemon mango grape melon unusual watercress pinecone blackberry");
  await site.lacks('"applepear" "lemonmango" "grapemelon" usual cress');
});

test("what no reader sees is not text", async () => {
  const site = await read(
    bare(
      "<p>badger</p><script>walrus</script><style>.otter{}</style><template>heron</template><!-- lizard -->" +
        '<noscript>falcon</noscript><p hidden>marmot</p><span style="DISPLAY: none">beaver</span>' +
        '<svg><title>donkey</title></svg><span class="sr-only">gibbon</span><button>Copy</button>',
    ),
  );
  await site.has("badger");
  await site.lacks("walrus otter heron lizard falcon marmot beaver donkey gibbon copy");
});

test("what is one click away is text", async () => {
  const site = await read(
    bare(
      '<details><summary>badger</summary>walrus</details><div role="tabpanel" hidden>otter</div>' +
        '<div hidden="until-found">heron</div><h2><button>lizard</button></h2>',
    ),
  );
  await site.has("badger walrus otter heron lizard");
});

test("alt text, the description and the keywords count", async () => {
  const head = '<meta NAME="Description" content="walrus"><meta name="keywords" content="otter, heron">';
  await (await read(page("Zoo", '<img src="a.png" alt="badger">', head))).has("badger walrus otter heron");
});

test("a page with no title takes its heading, and then its file's name", async () => {
  const site = await read({
    "a.html": "<svg><title>Icon</title></svg><h1>Badgers</h1>walrus",
    "my notes.html": "otter",
  });
  assert.equal((await site.first("walrus")).title, "Badgers");
  assert.equal((await site.first("otter")).title, "my notes.html");
});

const recipe = (head = "") =>
  `<html lang="fr"><head>${head}<title>Purée</title></head>\n<body><p>Une purée à €4</p>\n</body></html>`;
const windows1252 = (markup) => Buffer.from(markup.replace("€", "\x80"), "latin1");
const utf16 = Buffer.from(`\ufeff${recipe('<meta charset="utf-16">')}`, "utf16le");
const forms = {
  "a BOM that contradicts its meta tag": `\ufeff${recipe('<meta charset="windows-1252">')}`,
  "CRLF and blank lines": `\r\n\r\n${recipe().replaceAll("\n", "\r\n\r\n")}`,
  "upper-case tags": recipe().replace(/<\/?\w+/g, (tag) => tag.toUpperCase()),
  "decomposed accents": recipe().normalize("NFD"),
  entities: recipe().replaceAll("é", "&eacute;").replace("€", "&#128;"),
  "UTF-16, little-endian": utf16,
  "UTF-16, big-endian": Buffer.from(utf16).swap16(),
  "UTF-8 that calls itself UTF-16": recipe('<meta charset="utf-16">'),
  "windows-1252": windows1252(recipe("<meta charset=windows-1252>")),
  "Latin-1, declared late": windows1252(
    recipe(`<!--${" ".repeat(2000)}--><meta http-equiv="content-type" content="text/html; Charset=ISO-8859-1">`),
  ),
  "an XML declaration": windows1252(`<?xml version="1.0" encoding="windows-1252"?>${recipe()}`),
};

for (const [form, markup] of Object.entries(forms)) {
  test(`a page with ${form} reads as a clean one`, async () => {
    const { title, excerpt } = await (await read(markup)).first("purée");
    assert.deepEqual([title, excerpt], ["Purée", "Une <mark>purée</mark> à €4"]);
  });
}

test("the header's charset comes before the page's, and holds for plain text", async (t) => {
  const server = await serve(t, {
    "/": {
      type: "text/html; charset=ISO-8859-1",
      body: windows1252(recipe('<meta charset="utf-8"><link rel=next href=b>')),
    },
    "/b": { type: 'text/plain; charset="windows-1252"', body: windows1252("Crème brûlée") },
  });
  await (await read(server.url)).has("purée brûlée");
});

test("an undeclared legacy encoding is warned of", async () => {
  assert.match((await read(windows1252(recipe()))).output, /declare its charset/);
});

test("in XHTML an element may close itself", async (t) => {
  const body =
    '<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a.js"/></head><body><p><![CDATA[badger]]></p></body></html>';
  await (await read((await serve(t, { "/": { type: "application/xhtml+xml", body } })).url)).has("badger");
});

test("markup in plain text is text", async (t) => {
  const server = await serve(t, { "/": page("Home", links("a.txt")), "/a.txt": text('<a href="b">badger</a>') });
  const { title, excerpt } = await (await read(server.url)).first("badger");
  assert.equal(title, "a.txt");
  assert.match(excerpt, /^&lt;a href=/);
  assert.deepEqual(server.pages(), ["/", "/a.txt"]);
});

test("pages that JavaScript draws are warned of, and short pages are not", async () => {
  const script = '<script src="app.js"></script>';
  const shell = bare(
    `<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div>${script}`,
  );
  assert.match((await read(shell)).output, /JavaScript draws/);
  const dialog = '<div role="dialog"><div id="results"></div></div>';
  assert.doesNotMatch((await read(page("Hi", `<p>Short.</p>${dialog}${script}`))).output, /JavaScript/);
});

test("the language is the page's own, or its text's, or else its neighbours'", async () => {
  const french =
    "Les enfants jouent dans le jardin pendant que leurs parents préparent le repas du soir avec des légumes.";
  const site = await read({
    "a.html": `<html lang="pt_BR"><title>badger</title><p>${french}`,
    "b.html": `<title>walrus</title><p>${french}`,
    "c.html": `<html lang="{{ lang }}"><title>otter</title><p>${french} Il fait très beau.`,
    "d.html": "<title>heron</title><p>42",
    "e.html":
      "<title>lizard</title><p>このコマンドは apt-cache search と apt-cache show の結果をデータベースから表示します。",
  });
  const langs = await Promise.all(["badger", "walrus", "otter", "heron", "lizard"].map(site.first));
  assert.deepEqual(
    langs.map(({ lang }) => lang),
    ["pt-br", "fr", "fr", "fr", "ja"],
  );
});
